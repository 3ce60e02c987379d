// The words of the Universal Variability Language. The reader finds the indentation by itself.
lexer grammar UvlLexer;

SPACE : ([ \t\r\n\f\u00A0]+ | '//' ~[\r\n]* | '/*' .*? '*/') -> skip;

NAMESPACE   : 'namespace';
INCLUDE     : 'include';
IMPORTS     : 'imports';
FEATURES    : 'features';
CONSTRAINTS : 'constraints';
CONSTRAINT  : 'constraint';
AS          : 'as';
CARDINALITY : 'cardinality';
GROUP       : 'mandatory' | 'optional' | 'alternative' | 'or';
TYPE        : 'Boolean' | 'Integer' | 'Real' | 'String';
LEVEL       : ('Boolean' | 'Arithmetic' | 'Type') '.' ('*' | [a-z]+ '-' [a-z]+);

OPEN         : '(';
CLOSE        : ')';
OPEN_BRACE   : '{';
CLOSE_BRACE  : '}';
OPEN_SQUARE  : '[';
CLOSE_SQUARE : ']';
COMMA        : ',';
DOTS         : '..';
DOT          : '.';
STAR         : '*';
NOT          : '!';
AND          : '&';
OR           : '|';
IMPLIES      : '=>';
EQUIVALENT   : '<=>';
SLASH        : '/';
SIGN         : [+-];
RELATION     : [<>] | [<>=!] '=';
FUNCTION     : ('sum' | 'avg' | 'len' | 'floor' | 'ceil') ' '* '(';

NUMBER : '-'? ([0-9]+ | [0-9]* '.' [0-9]+);
TEXT   : '\'' ~['\r\n]* '\'';
QUOTED : '"' ~["\r\n]* '"';
NAME   : LETTER (LETTER | [0-9#%?\\';])*;
OTHER  : .;

fragment LETTER : [a-zA-Z_\u00A1-\u{10FFFF}];
