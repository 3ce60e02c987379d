// The Universal Variability Language, as described in docs/models.md.
parser grammar UvlParser;

options { tokenVocab = UvlLexer; }

// The reader asks for one line at a time, by the rule of the section that it is in.
model   : (heading | level | submodel | group | feature | equivalence)* EOF;
heading : NAMESPACE reference | INCLUDE | IMPORTS | FEATURES | CONSTRAINTS;
level   : LEVEL | TYPE | NAME;
submodel : path = reference (AS alias = reference)?;
group   : GROUP | bounds;
feature : TYPE? reference (CARDINALITY bounds)? attributes?;
bounds  : OPEN_SQUARE least = NUMBER (DOTS most = (NUMBER | STAR))? CLOSE_SQUARE;

attributes : OPEN_BRACE (attribute (COMMA attribute)*)? CLOSE_BRACE;
attribute
  : CONSTRAINT equivalence
  | CONSTRAINTS OPEN_SQUARE (equivalence (COMMA equivalence)*)? CLOSE_SQUARE
  | key = (NAME | QUOTED | AS) value?
  ;
value : NUMBER | TEXT | QUOTED | NAME | AS | attributes | OPEN_SQUARE (value (COMMA value)*)? CLOSE_SQUARE;

equivalence : implication (EQUIVALENT implication)*;
implication : disjunction (IMPLIES disjunction)*;
disjunction : conjunction (OR conjunction)*;
conjunction : negation (AND negation)*;
negation    : nots += NOT* sum (RELATION sum)?;
sum         : product (signs += SIGN product)*;
product     : operand (signs += (STAR | SLASH) operand)*;
operand
  : reference
  | literal = (NUMBER | TEXT)
  | OPEN equivalence CLOSE
  | FUNCTION reference (COMMA reference)? CLOSE
  ;
reference   : parts += (NAME | QUOTED | AS) (DOT parts += (NAME | QUOTED | AS))*;
