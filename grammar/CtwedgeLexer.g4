// The words of extended CTWEDGE and of CITLAB. In every mode, OTHER takes what nothing else does,
// so that all mistakes reach the parser.
lexer grammar CtwedgeLexer;

PARAMETERS  : 'Parameters' BLANK* ':';
CONSTRAINTS : 'Constraints' BLANK* ':';
SCENARIOS   : ('Scenarios' | 'Evaluation' BLANK* [Ss] 'cenarios') BLANK* ':' -> mode(IN_SCENARIOS);

MODEL       : 'Model';
BOOLEAN     : 'Boolean' | 'boolean';
ENUMERATIVE : 'Enumerative' | 'Numbers';
RANGE       : 'Range';
STEP        : 'step';
WHEN        : 'when';
END         : 'end';

COLON         : ':';
SEMICOLON     : ';';
ASSIGN        : '=';
OPEN_BRACE    : '{' -> pushMode(IN_LIST);
OPEN_BRACKET  : '[' -> pushMode(IN_RANGE);
OPEN_FORMULA  : '#' -> pushMode(IN_FORMULA);

INTEGER : '-'? DIGIT+;
NAME    : '^'? LETTER (LETTER | [.-])*;
TEXT    : '"' ('\\' ~[\r\n] | ~["\\\r\n])* '"' | '\'' ('\\' ~[\r\n] | ~['\\\r\n])* '\'';
SPACE   : (BLANK+ | COMMENT) -> skip;
OTHER   : .;

fragment DIGIT   : [0-9];
fragment LETTER  : [a-zA-Z0-9_\u00A1-\u{10FFFF}];
fragment BLANK   : [ \t\r\n\f\u00A0];
fragment COMMENT : '//' ~[\r\n]* | '/*' .*? '*/';

// A bare value runs to the next blank, comma or brace. The reader's syntax.cpp cuts off a
// comment that touches it: a predicate here would leak memory in ANTLR's runtime.
mode IN_LIST;

CLOSE_BRACE : '}' -> popMode;
LIST_SPACE  : (BLANK+ | COMMENT | ',') -> skip;
LIST_TEXT   : TEXT -> type(VALUE);
VALUE       : ~[ \t\r\n\f\u00A0,{}/"'] IN_VALUE* | '/' (~[ \t\r\n\f\u00A0,{}/*] IN_VALUE*)?;
LIST_OTHER  : (. | '/*') -> type(OTHER);

fragment IN_VALUE : ~[ \t\r\n\f\u00A0,{}];

mode IN_RANGE;

CLOSE_BRACKET : ']' -> popMode;
DOTS          : '..' '.'? | '\u2026';
RANGE_INTEGER : INTEGER -> type(INTEGER);
RANGE_SPACE   : (BLANK+ | COMMENT) -> skip;
RANGE_OTHER   : . -> type(OTHER);

// Where an operand can begin, the reader's syntax.cpp widens a token to the longest declared
// name that stands there, such as `B&W`.
mode IN_FORMULA;

CLOSE_FORMULA : '#' -> popMode;
OPEN          : '(';
CLOSE         : ')';
IMPLIES       : '=>' | '->';
IFF           : '<=>' | '<->';
OR            : '||' | '|' | 'OR' | 'or';
AND           : '&&' | '&' | 'AND' | 'and';
NOT           : '!' | 'NOT' | 'not';
EQUAL         : '=' | '==';
UNEQUAL       : '!=';
LESS          : '<';
AT_MOST       : '<=';
GREATER       : '>';
AT_LEAST      : '>=';
PLUS          : '+';
MINUS         : '-';
TIMES         : '*';
DIVIDED       : '/';
MODULO        : '%';
DOT           : '.';
WORD          : '^'? LETTER+ | DIGIT+ ('.' DIGIT+)? ([eE] [+-]? DIGIT+)?;
FORMULA_TEXT  : TEXT -> type(TEXT);
FORMULA_SPACE : (BLANK+ | COMMENT) -> skip;
FORMULA_OTHER : . -> type(OTHER);

mode IN_SCENARIOS;

HASH           : '#';
ALL_OTHERS     : '*';
SCENARIO_OPEN  : '(' -> type(OPEN);
SCENARIO_CLOSE : ')' -> type(CLOSE);
SCENARIO_COLON : ':' -> type(COLON);
SCENARIO_IS    : '=' -> type(ASSIGN);
SCENARIO_END   : END -> type(END);
SCENARIO_NAME  : ([.-]? NAME) -> type(NAME);
SCENARIO_TEXT  : TEXT -> type(TEXT);
SCENARIO_SPACE : (BLANK+ | COMMENT | ',') -> skip;
SCENARIO_OTHER : . -> type(OTHER);
