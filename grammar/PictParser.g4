// PICT's constraints, as described in docs/models.md.
parser grammar PictParser;

options { tokenVocab = PictLexer; }

// The reader asks for one constraint at a time.
constraints : constraint* EOF;
constraint  : (IF disjunction THEN disjunction (ELSE disjunction)? | disjunction) SEMICOLON;
disjunction : conjunction (OR conjunction)*;
conjunction : negation (AND negation)*;
negation    : nots += NOT* (OPEN disjunction CLOSE | sign = (IS_NEGATIVE | IS_POSITIVE) | term);
term
  : subject = PARAMETER
    ( relation = RELATION operands += (PARAMETER | TEXT | NUMBER)
    | NOT? ( LIKE operands += TEXT
           | IN OPEN_SET operands += (TEXT | NUMBER) (COMMA operands += (TEXT | NUMBER))* CLOSE_SET
           )
    )
  ;
