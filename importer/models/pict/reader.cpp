#include <algorithm>

#include "engine/support/text.hpp"
#include "grammar/PictLexer.h"
#include "grammar/PictParser.h"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/parsing.hpp"
#include "importer/models/common/resolver.hpp"
#include "importer/models/pict/declarations.hpp"
#include "importer/models/pict/layout.hpp"

namespace caffeine::importer {
namespace {

using Lexicon = grammar::PictLexer;
using Grammar = grammar::PictParser;
using Kind = Expression::Kind;

[[noreturn]] void explain(const SyntaxError& error, const Source& source) {
  const size_t rule = error.rule->getRuleIndex();
  const std::string_view before = error.previous ? text_of(source, error.previous) : "";
  if (error.follows(Lexicon::TEXT) && before.find('\n') != std::string_view::npos)
    source.fail(error.previous->getStartIndex(), "this quote is not closed on its line");
  if (error.expects(Lexicon::TEXT)) error.fail(source, "a value", "text goes in double quotes");
  if (error.expects(Lexicon::PARAMETER)) {
    error.fail(
        source, "a parameter in square brackets",
        error.previous
            ? "write it as [Name]"
            : "write a constraint as 'IF [A] = 1 THEN [B] = 2;', and begin a comment with '#'");
  }
  if (error.expects(Lexicon::OPEN_SET)) error.fail(source, "'{'", "write IN {1, 2}");
  if (error.expects(Lexicon::CLOSE_SET)) error.fail(source, "',' or '}'");
  if (rule == Grammar::RuleTerm) error.fail(source, "=, <>, <, <=, >, >=, IN or LIKE");
  if (error.expects(Lexicon::CLOSE)) error.fail(source, "AND, OR or ')'");
  if (error.expects(Lexicon::THEN)) error.fail(source, "AND, OR or THEN");
  error.fail(source, "AND, OR or ';'", "each constraint ends with a semicolon");
}

Relation relation_of(std::string_view sign) {
  constexpr std::array signs{"=", "<>", "<", "<=", ">", ">="};  // In the order of Relation.
  return static_cast<Relation>(std::ranges::find(signs, sign) - signs.begin());
}

/// What stands between quotes or brackets. A backslash escapes only `\`, `"` and `]`, and line
/// breaks go, with the blank lines and comments between them.
std::string inner_text(std::string_view token) {
  std::string text;
  for (std::string_view line : split(token, '\n')) {
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (line.ends_with('\r')) line.remove_suffix(1);
    for (size_t i = 0; i < line.size(); ++i) {
      if (line[i] == '\\' && line.find_first_of("\\\"]", i + 1) == i + 1) ++i;
      text += line[i];
    }
  }
  return text.size() < 2 ? "" : text.substr(1, text.size() - 2);
}

class PictReader {
 public:
  explicit PictReader(Source& source)
      : source_(source),
        draft_(source,
               source.options.pict.case_sensitive ? Dialect::case_sensitive_pict : Dialect::pict) {}

  Model read() {
    for (const auto& [begin, end] : read_declarations()) {
      pipeline_.open(source_, begin, end);
      while (pipeline_.next_statement()) add(*pipeline_.grammar().constraint());
    }
    return draft_.finish();
  }

 private:
  /// Returns where each run of constraints begins and ends.
  std::vector<std::pair<size_t, size_t>> read_declarations() {
    PictDeclarations declarations(source_, draft_);
    std::vector<std::string_view> submodels;
    std::vector<std::pair<size_t, size_t>> constraints;
    PictLine previous = PictLine::parameter;
    const auto take = [&](PictLine kind, std::string_view line) {
      const size_t offset = source_.offset_of(line);
      if (kind != PictLine::parameter) declarations.end_parameter();
      if (kind < previous) {
        source_.warn(offset, "this line is read, though PICT would refuse it here",
                     "PICT wants the parameters first, then sub-models, and then constraints");
      }
      if (kind == PictLine::parameter) declarations.add_line(line);
      if (kind == PictLine::submodel) submodels.push_back(line);
      if (kind == PictLine::constraint) {
        if (previous != kind) constraints.emplace_back(offset, offset);
        constraints.back().second = offset + line.size();
      }
      previous = kind;
    };
    for_each_pict_line(source_.text(), declarations.separator(), take);
    declarations.end_parameter();
    for (const std::string_view line : submodels) declarations.add_submodel(line);
    return constraints;
  }

  void add(Grammar::ConstraintContext& tree) {
    using enum Formula::Connective;
    std::vector<Formula> parts;
    for (auto* part : tree.disjunction())
      parts.push_back(resolve(expression(*part), draft_, source_));
    if (parts.size() == 3) {
      parts = {Formula::connect(implication, {parts[0], parts[1]}),
               Formula::connect(disjunction, {parts[0], parts[2]})};
    }
    draft_.add_constraint(
        Formula::connect(tree.ELSE() ? conjunction : implication, std::move(parts)),
        source_.line_at(tree.getStart()->getStartIndex()));
  }

  Expression chain(Formula::Connective connective, const auto& trees) {
    if (trees.size() == 1) return expression(*trees.front());
    Expression whole{.kind = Kind::connective, .connective = connective};
    for (auto* tree : trees) whole.operands.push_back(expression(*tree));
    return whole;
  }

  Expression expression(Grammar::DisjunctionContext& tree) {
    return chain(Formula::Connective::disjunction, tree.conjunction());
  }

  Expression expression(Grammar::ConjunctionContext& tree) {
    return chain(Formula::Connective::conjunction, tree.negation());
  }

  Expression expression(Grammar::NegationContext& tree) {
    bool negated = tree.nots.size() % 2 == 1;
    if (tree.sign && tree.sign->getType() == Lexicon::IS_POSITIVE) negated = !negated;
    Expression bare = tree.sign     ? negative(trimmed(source_, tree.sign, 1))
                      : tree.term() ? expression(*tree.term())
                                    : expression(*tree.disjunction());
    return negated ? Expression::negate(std::move(bare)) : std::move(bare);
  }

  /// With no name between its parentheses, `IsNegative` asks about every parameter.
  [[nodiscard]] Expression negative(const WrittenName& call) const {
    Expression asked{.kind = Kind::negative, .offset = call.offset};
    const std::string name(trim(call.text.substr(call.text.find('(') + 1)));
    if (!name.empty())
      asked.operands.push_back({.kind = Kind::parameter, .offset = call.offset, .text = name});
    return asked;
  }

  Expression expression(Grammar::TermContext& tree) {
    if (tree.relation) {
      return Expression::compare(atom(tree.subject), relation_of(text_of(source_, tree.relation)),
                                 atom(tree.operands.front()));
    }
    Expression test = Expression::of(tree.LIKE() ? Kind::like : Kind::among, atom(tree.subject));
    for (const antlr4::Token* operand : tree.operands) test.operands.push_back(atom(operand));
    return tree.NOT() ? Expression::negate(std::move(test)) : std::move(test);
  }

  [[nodiscard]] Expression atom(const antlr4::Token* token) const {
    const std::string_view text = text_of(source_, token);
    const size_t offset = token->getStartIndex();
    if (token->getType() == Lexicon::NUMBER) return {.offset = offset, .text = std::string(text)};
    std::string inner = inner_text(text);
    if (token->getType() == Lexicon::TEXT)
      return {.kind = Kind::literal, .offset = offset + 1, .text = std::move(inner)};
    return {.kind = Kind::parameter, .offset = offset + 1, .text = std::string(trim(inner))};
  }

  Source& source_;
  Draft draft_;
  Pipeline<Lexicon, Grammar> pipeline_{{Lexicon::OPEN, Lexicon::CLOSE, antlr4::Token::INVALID_TYPE},
                                       explain};
};

}  // namespace

Model read_pict(Source& source) { return PictReader(source).read(); }

}  // namespace caffeine::importer
