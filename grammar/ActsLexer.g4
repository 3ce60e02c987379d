// The words of ACTS's text format. Each heading chooses the mode for its section.
lexer grammar ActsLexer;

// Names, constraints and tests are whole lines here. Constraints go on to the CTWEDGE grammar.
SPACE   : ([ \t\r\n\f\u00A0]+ | '--' ~[\r\n]*) -> skip;
BRACKET : '[' -> more, mode(IN_HEADING);
LINE    : ~[ \t\r\n\f\u00A0[] ~[\r\n]*;

mode IN_HEADING;

PARAMETERS : ' '* [Pp] [Aa] [Rr] [Aa] [Mm] [Ee] [Tt] [Ee] [Rr] [Ss]? ' '* ']' -> mode(IN_PARAMETERS);
RELATIONS  : ' '* [Rr] [Ee] [Ll] [Aa] [Tt] [Ii] [Oo] [Nn] [Ss]? ' '* ']' -> mode(IN_RELATIONS);
HEADING    : (~[\]\r\n]* ']' | ~[\]\r\n]+ | [\r\n]) -> mode(DEFAULT_MODE);

mode IN_PARAMETERS;

PARAMETER_SPACE   : SPACE -> skip;
PARAMETER_BRACKET : '[' -> more, mode(IN_HEADING);
TYPE              : '(' ~[()\r\n]* ')';
COLON             : ':' -> pushMode(IN_VALUES);
NAME              : ('-'? ~[ \t\r\n\f\u00A0[(:-]) ~[\r\n(:]*;
OTHER             : .;

// A value can be an interval or a group with commas in it, such as (*,6] or {1,55}.
mode IN_VALUES;

END_OF_LINE : [\r\n] -> popMode, skip;
VALUE_SPACE : [ \t\f\u00A0,;]+ -> skip;
VALUE       : [[({] ~[[({})\]\r\n]* [})\]] | ~[ \t\r\n\f\u00A0,;] ~[,;\r\n]*;

mode IN_RELATIONS;

RELATION_SPACE   : (SPACE | [,;:]) -> skip;
RELATION_BRACKET : '[' -> more, mode(IN_HEADING);
OPEN             : '(';
CLOSE            : ')';
RELATION_NAME    : ('-'? ~[ \t\r\n\f\u00A0[(),;:-]) ~[\r\n(),;:]* -> type(NAME);
RELATION_OTHER   : . -> type(OTHER);
