// The words of PICT's constraints. Its declarations are lines, which the reader splits itself.
lexer grammar PictLexer;

IF          : I F;
THEN        : T H E N;
ELSE        : E L S E;
OR          : O R;
AND         : A N D;
NOT         : N O T;
IN          : I N;
LIKE        : L I K E;
IS_NEGATIVE : I S N E G A T I V E ARGUMENT;
IS_POSITIVE : I S P O S I T I V E ARGUMENT;

RELATION    : '=' | '<>' | '<' | '<=' | '>' | '>=';
OPEN        : '(';
CLOSE       : ')';
OPEN_SET    : '{';
CLOSE_SET   : '}';
COMMA       : ',';
SEMICOLON   : ';';

// PICT joins the lines of its constraints, so a name or a text may go on in the next one.
PARAMETER : '[' ('\\' . | ~[\]\\])* ']';
TEXT      : '"' ('\\' . | ~["\\])* '"';
NUMBER    : [+-]? (DECIMAL | HEXADECIMAL | I N F (I N I T Y)? | N A N);
WORD      : [a-zA-Z_\u00A1-\u{10FFFF}]+;  // Always a mistake, but one to quote whole.
SPACE     : (BLANK+ | '#' ~[\r\n]*) -> skip;
OTHER     : .;

fragment BLANK       : [ \t\r\n\f\u00A0];
fragment DECIMAL     : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) (E [+-]? [0-9]+)?;
fragment HEXADECIMAL : '0' [Xx] [0-9a-fA-F]+ ('.' [0-9a-fA-F]*)? (P [+-]? [0-9]+)?;
fragment ARGUMENT    : BLANK* '(' ~[)]* ')';

fragment A : [Aa];
fragment D : [Dd];
fragment E : [Ee];
fragment F : [Ff];
fragment G : [Gg];
fragment H : [Hh];
fragment I : [Ii];
fragment K : [Kk];
fragment L : [Ll];
fragment N : [Nn];
fragment O : [Oo];
fragment P : [Pp];
fragment R : [Rr];
fragment S : [Ss];
fragment T : [Tt];
fragment V : [Vv];
fragment Y : [Yy];
