// Extended CTWEDGE and CITLAB, as described in docs/models.md. ACTS shares the formulas.
parser grammar CtwedgeParser;

options { tokenVocab = CtwedgeLexer; }

// The reader asks for one statement at a time, so that no tree of the whole file is ever held.
model     : header statement* EOF;
header    : (MODEL name?)? PARAMETERS;
statement : declaration | CONSTRAINTS | constraint | SCENARIOS | scenario | END;

declaration
  : ( name (COLON | ASSIGN) (BOOLEAN | values | range)
    | BOOLEAN name
    | ENUMERATIVE name values
    | RANGE name range
    ) (WHEN OPEN_FORMULA formula CLOSE_FORMULA)? SEMICOLON?
  ;
values : OPEN_BRACE items += VALUE+ CLOSE_BRACE;
range  : OPEN_BRACKET first = INTEGER DOTS last = INTEGER CLOSE_BRACKET (STEP step = INTEGER)?;
name   : NAME | TEXT | INTEGER | MODEL | BOOLEAN | ENUMERATIVE | RANGE | STEP | WHEN | END;

constraint  : (name COLON)? OPEN_FORMULA formula CLOSE_FORMULA SEMICOLON?;
loneFormula : formula EOF;

// Loosest first. Chains are loops, so that only parentheses make the parser recurse.
formula     : disjunction ((IMPLIES | IFF) disjunction)*;
disjunction : conjunction (OR conjunction)*;
conjunction : negation (AND negation)*;
negation    : NOT* equality;
equality    : order ((EQUAL | UNEQUAL) NOT* order)*;
order       : sum ((LESS | AT_MOST | GREATER | AT_LEAST) sum)*;
sum         : product ((PLUS | MINUS) product)*;
product     : operand ((TIMES | DIVIDED | MODULO) operand)*;
operand
  : sign = (PLUS | MINUS)?
    ( OPEN formula CLOSE
    | word = (WORD | TEXT) (DOT memberSign = MINUS? member = (WORD | TEXT))?
    )
  ;

scenario
  : (name COLON)? HASH strength = NAME faults = labels
    (constraints = labels | OPEN ALL_OTHERS CLOSE)? option* HASH
  ;
labels   : OPEN items += (NAME | TEXT | END)* CLOSE;
settings : OPEN (items += (NAME | TEXT | END) ASSIGN items += (NAME | TEXT | END))+ CLOSE;
option   : NAME (labels | settings)?;
