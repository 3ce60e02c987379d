// ACTS's text format, as described in docs/models.md.
parser grammar ActsParser;

options { tokenVocab = ActsLexer; }

// The reader asks for one statement at a time.
model     : statement* EOF;
statement : PARAMETERS | RELATIONS | HEADING | LINE | declaration | relation;

declaration : NAME TYPE? COLON values += VALUE*;
relation    : NAME? OPEN items += NAME+ CLOSE;  // The last item is the strength.
