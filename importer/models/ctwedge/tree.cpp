#include "importer/models/ctwedge/tree.hpp"

#include "engine/model/model.hpp"
#include "engine/support/text.hpp"

namespace caffeine::importer::ctwedge {
namespace {

using Kind = Expression::Kind;
using Tree = antlr4::tree::ParseTree;

size_t type_of(Tree* leaf) { return token_of(leaf)->getType(); }

Relation relation_of(Tree* leaf) {
  switch (type_of(leaf)) {
    case Lexicon::EQUAL: return Relation::equal;
    case Lexicon::UNEQUAL: return Relation::unequal;
    case Lexicon::LESS: return Relation::less;
    case Lexicon::AT_MOST: return Relation::at_most;
    case Lexicon::GREATER: return Relation::greater;
    default: return Relation::at_least;
  }
}

/// In every rule of a formula but `operand`, operands alternate with operators, and the only other
/// children are NOTs.
class Walker {
 public:
  explicit Walker(const Source& source) : source_(source) {}

  Expression walk(Tree* tree, int nesting) {
    while (tree->children.size() == 1 && !tree->children[0]->children.empty()) {
      tree = tree->children[0];
    }
    const std::span<Tree* const> parts = tree->children;
    switch (static_cast<antlr4::RuleContext*>(tree)->getRuleIndex()) {
      case Grammar::RuleFormula: return arrows(parts, nesting);
      case Grammar::RuleDisjunction: return chain(Formula::Connective::disjunction, parts, nesting);
      case Grammar::RuleConjunction: return chain(Formula::Connective::conjunction, parts, nesting);
      case Grammar::RuleNegation:
      case Grammar::RuleEquality: return equalities(parts, nesting);
      case Grammar::RuleOrder: return order(parts, nesting);
      case Grammar::RuleOperand:
        return operand(*static_cast<Grammar::OperandContext*>(tree), nesting);
      default: return arithmetic(parts, nesting);
    }
  }

 private:
  Expression chain(Formula::Connective connective, std::span<Tree* const> parts, int nesting) {
    Expression whole{.kind = Kind::connective, .connective = connective};
    whole.operands.reserve(parts.size() / 2 + 1);
    for (size_t i = 0; i < parts.size(); i += 2) whole.operands.push_back(walk(parts[i], nesting));
    whole.offset = whole.operands.front().offset;
    return whole;
  }

  /// Each change from one kind of arrow to the other nests all that stands to its left.
  Expression arrows(std::span<Tree* const> parts, int nesting) {
    bool order_matters = false;
    for (size_t i = 3; i < parts.size(); i += 2) {
      if (type_of(parts[i]) != type_of(parts[i - 2])) deepen(nesting, token_of(parts[i]));
      order_matters |= type_of(parts[i]) != Lexicon::IFF || type_of(parts[1]) != Lexicon::IFF;
    }
    if (order_matters) {
      source_.warn(token_of(parts[3])->getStartIndex(),
                   "arrows group to the left: 'a => b => c' means '(a => b) => c'",
                   "add parentheses to say which you mean");
    }
    Expression whole = walk(parts[0], nesting);
    for (size_t i = 1; i < parts.size(); i += 2) {
      if (i == 1 || type_of(parts[i]) != type_of(parts[i - 2])) {
        const bool iff = type_of(parts[i]) == Lexicon::IFF;
        whole = Expression::connect(
            iff ? Formula::Connective::equivalence : Formula::Connective::implication,
            std::move(whole));
      }
      whole.operands.push_back(walk(parts[i + 1], nesting));
    }
    return whole;
  }

  /// Takes one operand, with the NOTs before it, off the front.
  Expression negatable(std::span<Tree* const>& parts, int nesting) {
    size_t nots = 0;
    while (parts[nots]->children.empty()) ++nots;
    Expression taken = walk(parts[nots], nesting);
    parts = parts.subspan(nots + 1);
    return nots % 2 == 1 ? Expression::negate(std::move(taken)) : std::move(taken);
  }

  /// Past the first, equalities compare conditions: `a = b != c` is `(a = b) <=> !c`.
  Expression equalities(std::span<Tree* const> parts, int nesting) {
    Expression whole = negatable(parts, nesting);
    for (int count = 0; !parts.empty(); ++count) {
      const Relation relation = relation_of(parts.front());
      parts = parts.subspan(1);
      Expression next = negatable(parts, nesting);
      if (count == 0) {
        whole = Expression::compare(std::move(whole), relation, std::move(next));
        continue;
      }
      if (count == 1)
        whole = Expression::connect(Formula::Connective::equivalence, std::move(whole));
      if (relation == Relation::unequal) next = Expression::negate(std::move(next));
      whole.operands.push_back(std::move(next));
    }
    return whole;
  }

  Expression order(std::span<Tree* const> parts, int nesting) {
    if (parts.size() > 3) {
      source_.fail(token_of(parts[3])->getStartIndex(), "comparisons cannot be chained",
                   "join them with &&, as in '1 < x && x < 5'");
    }
    Expression left = walk(parts[0], nesting);
    return Expression::compare(std::move(left), relation_of(parts[1]), walk(parts[2], nesting));
  }

  Expression arithmetic(std::span<Tree* const> parts, int nesting) {
    Expression whole = Expression::of(Kind::arithmetic, walk(parts[0], nesting));
    for (size_t i = 1; i < parts.size(); i += 2) {
      whole.text += text_of(source_, token_of(parts[i]));
      whole.operands.push_back(walk(parts[i + 1], nesting));
    }
    return whole;
  }

  Expression operand(Grammar::OperandContext& tree, int nesting) {
    if (!tree.word) deepen(nesting, tree.getStart());
    Expression bare = tree.word ? atom(tree.word) : walk(tree.formula(), nesting);
    if (tree.member) {
      Expression member = atom(tree.member);
      if (tree.memberSign) member.text.insert(0, "-");
      std::string text = bare.text + "." + member.text;
      bare = Expression::of(Kind::qualified, std::move(bare), std::move(member));
      bare.text = std::move(text);
    }
    if (!tree.sign || tree.sign->getType() == Lexicon::PLUS) return bare;
    const size_t offset = tree.sign->getStartIndex();
    if (tree.word && bare.kind == Kind::word && parse_decimal(bare.text)) {
      return {.offset = offset, .text = "-" + bare.text};
    }
    Expression opposite =
        Expression::of(Kind::arithmetic, {.offset = offset, .text = "0"}, std::move(bare));
    opposite.text = "-";
    return opposite;
  }

  Expression atom(const antlr4::Token* token) const {
    WrittenName word = word_of(source_, token);
    return {.kind = word.quoted ? Kind::quoted : Kind::word,
            .offset = word.offset,
            .text = std::move(word.text)};
  }

  void deepen(int& nesting, const antlr4::Token* token) const {
    if (++nesting > most_nesting) source_.refuse_nesting(token->getStartIndex());
  }

  const Source& source_;
};

/// A hint if one of the words at the mistake is nearly a keyword.
std::string suggest_keyword(const SyntaxError& error, const Source& source) {
  static const std::vector<std::string> keywords{
      "Model", "Parameters", "Constraints", "Evaluation", "Scenarios", "Boolean", "Enumerative"};
  for (const antlr4::Token* token : {error.found, error.previous}) {
    if (!token || token->getType() != Lexicon::NAME) continue;
    const auto keyword = closest(text_of(source, token), keywords);
    if (!keyword) continue;
    if (*keyword != text_of(source, token)) return "did you mean '" + *keyword + "'?";
    return "a heading ends with a colon, as in 'Parameters:' or 'Evaluation Scenarios:'";
  }
  return {};
}

bool begins_condition(std::string_view word) {
  const std::string folded = fold_case(word);
  return folded == "when" || folded == "if";
}

[[noreturn]] void explain_formula(const SyntaxError& error, const Source& source) {
  const size_t offset = error.found->getStartIndex();
  const bool at_end = error.is(Lexicon::CLOSE_FORMULA) || error.is(antlr4::Token::EOF);
  if (error.expects(Lexicon::WORD)) {
    const bool diamond = error.follows(Lexicon::LESS) && error.is(Lexicon::GREATER);
    error.fail(source, "a name, a value or '('",
               diamond ? "write != for 'is not'" : "an operand is missing, or needs quotes");
  }
  if (error.is(Lexicon::CLOSE)) source.fail(offset, "this ')' closes nothing", "remove it");
  if (at_end && error.expects(Lexicon::CLOSE)) error.fail(source, "')'", "a '(' is still open");
  if (error.is(antlr4::Token::EOF)) error.fail(source, "'#'", "end the constraint with '#'");
  const std::string_view start = text_of(source, error.previous);
  if (error.is(Lexicon::OPEN) && parse_integer(start)) {
    error.fail(source, "an operator", "a scenario belongs below 'Evaluation Scenarios:'");
  }
  const size_t gap = error.previous->getStopIndex() + 1;
  const bool new_line = source.text().substr(gap, offset - gap).find('\n') != std::string::npos;
  error.fail(source, "an operator",
             new_line ? "the constraint above may lack its closing '#'"
                      : "join conditions with && or ||, and put a value with blanks in quotes");
}

}  // namespace

WrittenName word_of(const Source& source, const antlr4::Token* token) {
  const std::string_view text = text_of(source, token);
  const size_t offset = token->getStartIndex();
  if (text.starts_with('"') || text.starts_with('\'')) return {unquote(text), offset, true};
  const bool escaped = text.starts_with('^') && text.size() > 1 && is_word_byte(text[1]);
  return {std::string(text.substr(escaped ? 1 : 0)), offset, escaped};
}

Expression expression_of(Grammar::FormulaContext& formula, const Source& source) {
  return Walker(source).walk(&formula, 0);
}

void explain(const SyntaxError& error, const Source& source) {
  const auto fail = [&](std::string_view wanted, const std::string& hint) {
    const std::string keyword = suggest_keyword(error, source);
    error.fail(source, wanted, keyword.empty() ? hint : keyword);
  };
  switch (error.rule->getRuleIndex()) {
    case Grammar::RuleHeader:
      fail("'Parameters:'", "a model begins with 'Model Name', then 'Parameters:'");
      break;
    case Grammar::RuleValues:
      error.fail(source, error.follows(Lexicon::OPEN_BRACE) ? "a value" : "a value or '}'",
                 error.is(Lexicon::CLOSE_BRACE) ? "list at least one" : "close the list with '}'");
    case Grammar::RuleRange:
      error.fail(source, "a range of whole numbers", "write it as [1 .. 5], and a list as {1, 5}");
    case Grammar::RuleSettings:
      error.fail(source, "a parameter, '=' and a value",
                 "write it as defaults(os = linux, tls = true)");
    case Grammar::RuleScenario:
    case Grammar::RuleLabels:
    case Grammar::RuleOption:
      error.fail(source, error.expects(Lexicon::CLOSE) ? "a label or ')'" : "more of a scenario",
                 "write it as S1: # 2 (faults) (constraints) #");
    case Grammar::RuleStatement:
    case Grammar::RuleDeclaration:
    case Grammar::RuleName:
      if (error.previous && begins_condition(text_of(source, error.previous))) {
        error.fail(source, "':', or a condition",
                   "a parameter that applies only sometimes is written 'p: {a, b} when # on #'");
      }
      if (error.follows(Lexicon::COLON)) {
        fail("Boolean, '{', '[' or '#'",
             "write 'p: Boolean', 'p: {a, b}', 'p: [1 .. 5]' or 'C1: # formula #'");
      }
      fail(error.previous ? "':'" : "a parameter, a constraint or a heading",
           "a constraint stands between two '#', and a name with blanks needs quotes");
      break;
    default: break;
  }
  explain_formula(error, source);
}

}  // namespace caffeine::importer::ctwedge
