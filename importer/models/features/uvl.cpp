#include <fmt/core.h>

#include <set>

#include "engine/model/hiding.hpp"
#include "engine/support/text.hpp"
#include "grammar/UvlLexer.h"
#include "grammar/UvlParser.h"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/parsing.hpp"
#include "importer/models/features/feature_tree.hpp"

namespace caffeine::importer {
namespace {

using Lexicon = grammar::UvlLexer;
using Grammar = grammar::UvlParser;
using Connective = Formula::Connective;

bool is_arithmetic(size_t type) {
  return type == Lexicon::ARITHMETIC || type == Lexicon::STAR || type == Lexicon::NUMBER ||
         type == Lexicon::TEXT;
}

[[noreturn]] void refuse_arithmetic(const Source& source, const antlr4::Token* token) {
  source.fail(token->getStartIndex(), "constraints on numbers and text are not read",
              "write it with features and ! & | => <=>, or as a group such as [1..2]");
}

[[noreturn]] void explain(const SyntaxError& error, const Source& source) {
  const size_t rule = error.rule->getRuleIndex();
  if (rule >= Grammar::RuleEquivalence && rule <= Grammar::RuleNegation) {
    if (is_arithmetic(error.found->getType())) refuse_arithmetic(source, error.found);
    error.fail(source, error.expects(Lexicon::CLOSE) ? "an operator or ')'" : "a feature");
  }
  if (rule == Grammar::RuleHeading) error.fail(source, "namespace, features or constraints");
  if (rule == Grammar::RuleLevel) error.fail(source, "a language level, such as Boolean.*");
  if (rule == Grammar::RuleBounds) error.fail(source, "a cardinality such as [1..2] or [1..*]");
  if (rule == Grammar::RuleFeature || rule == Grammar::RuleReference)
    error.fail(source, "a name", "put a name with other signs than letters in double quotes");
  if (error.is(Lexicon::ARITHMETIC)) refuse_arithmetic(source, error.found);
  error.fail(source, "an attribute, ',' or its closing bracket");
}

class UvlReader {
 public:
  explicit UvlReader(Source& source) : source_(source), draft_(source) {}

  Model read() {
    pipeline_.open(source_, 0, source_.text().size());
    while (pipeline_.next_statement()) read_line();
    close_to(0);
    if (draft_.model.parameters.empty())
      source_.fail(Source::nowhere, "the model has no features", "list them under 'features'");
    std::vector<int> features;
    features.reserve(mentions_.size());
    for (const WrittenName& name : mentions_) features.push_back(draft_.parameter(name));
    for (const Constraint& constraint : constraints_) {
      draft_.add_constraint(renumbered(constraint.formula, features), constraint.line);
    }
    return finish_features(draft_, source_);
  }

 private:
  /// A line of the tree that further lines may be indented below.
  struct OpenLine {
    size_t offset = 0;
    size_t indentation = 0;
    int feature = 0;
    std::optional<FeatureGroup> group;
    size_t inner_indentation = 0;
  };

  const antlr4::Token* next_token() { return pipeline_.grammar().getCurrentToken(); }

  void read_line() {
    Grammar& grammar = pipeline_.grammar();
    const size_t type = next_token()->getType();
    const size_t offset = next_token()->getStartIndex();
    const bool is_heading = type >= Lexicon::NAMESPACE && type <= Lexicon::CONSTRAINTS;
    const antlr4::ParserRuleContext* tree = nullptr;
    if (is_heading || section_ == Lexicon::NAMESPACE) {
      tree = begin_section(grammar.heading());
    } else if (section_ == Lexicon::INCLUDE) {
      tree = grammar.level();
    } else if (section_ == Lexicon::IMPORTS) {
      source_.fail(offset, "imports are not read", "put the imported features in this file");
    } else if (section_ == Lexicon::CONSTRAINTS) {
      tree = add_constraint(grammar.equivalence());
    } else if (type == Lexicon::GROUP || type == Lexicon::OPEN_SQUARE) {
      tree = begin_group(grammar.group(), place_in_tree(offset));
    } else {
      tree = begin_feature(grammar.feature(), place_in_tree(offset));
    }
    expect_line_break(tree->stop->getStopIndex() + 1);
  }

  void expect_line_break(size_t end) {
    const antlr4::Token* next = next_token();
    if (next->getType() == antlr4::Token::EOF) return;
    const std::string_view gap = source_.text().substr(end, next->getStartIndex() - end);
    if (gap.find_first_of("\r\n") != std::string_view::npos) return;
    if (section_ == Lexicon::CONSTRAINTS && is_arithmetic(next->getType()))
      refuse_arithmetic(source_, next);
    source_.fail(next->getStartIndex(),
                 "expected the end of the line, but found " + shown(text_of(source_, next)),
                 "put a name with blanks or other signs in double quotes");
  }

  Grammar::HeadingContext* begin_section(Grammar::HeadingContext* tree) {
    section_ = tree->start->getType();
    if (tree->reference()) draft_.model.name = name_of(*tree->reference()).text;
    return tree;
  }

  /// Closes the lines that one at this offset is not below. A tab reaches the next eighth column.
  OpenLine place_in_tree(size_t offset) {
    const std::string_view text = source_.text();
    size_t width = 0;
    for (size_t i = text.find_last_of("\r\n", offset) + 1; i < offset; ++i) {
      if (text[i] != ' ' && text[i] != '\t') break;
      width += text[i] == '\t' ? 8 - width % 8 : 1;
    }
    close_to(width);
    if (!open_.empty()) {
      size_t& expected = open_.back().inner_indentation;
      if (expected != 0 && expected != width) {
        source_.fail(offset, "this line is indented unlike those before it",
                     "indent the lines below one feature or group alike");
      }
      expected = width;
    }
    return {.offset = offset, .indentation = width};
  }

  void close_to(size_t indentation) {
    for (; !open_.empty() && open_.back().indentation >= indentation; open_.pop_back()) {
      const OpenLine& line = open_.back();
      if (!line.group) continue;
      const int count = static_cast<int>(line.group->members.size());
      if (count == 0)
        source_.fail(line.offset, "this group has no features", "indent them below it");
      if (line.group->least != FeatureGroup::all && line.group->least > count)
        source_.fail(line.offset, "this group asks for more than its " + counted(count, "feature"));
      add_group(draft_, *line.group);
    }
  }

  int bound_of(const antlr4::Token* token) const {
    if (token->getType() == Lexicon::STAR) return FeatureGroup::all;
    const int64_t bound = parse_integer(text_of(source_, token)).value_or(-1);
    if (bound < 0 || bound > most_parameters) {
      source_.fail(token->getStartIndex(),
                   fmt::format("a cardinality is a whole number from 0 to {}", most_parameters));
    }
    return static_cast<int>(bound);
  }

  Grammar::GroupContext* begin_group(Grammar::GroupContext* tree, OpenLine line) {
    if (open_.empty() || open_.back().group)
      source_.fail(line.offset, "a group belongs to a feature", "indent it below one");
    FeatureGroup group{.parent = open_.back().feature, .line = source_.line_at(line.offset)};
    const std::string_view word = text_of(source_, tree->start);
    if (const Grammar::BoundsContext* bounds = tree->bounds()) {
      group.least = bound_of(bounds->least);
      group.most = bounds->most ? bound_of(bounds->most) : group.least;
      if (group.most < group.least) source_.fail(line.offset, "this cardinality runs backwards");
    } else if (word != "optional") {
      group.least = word == "mandatory" ? FeatureGroup::all : 1;
      if (word == "alternative") group.most = 1;
    }
    line.group = std::move(group);
    open_.push_back(std::move(line));
    return tree;
  }

  Grammar::FeatureContext* begin_feature(Grammar::FeatureContext* tree, OpenLine line) {
    const WrittenName name = name_of(*tree->reference());
    expect_line_break(tree->stop->getStopIndex() + 1);
    if (open_.empty() && !draft_.model.parameters.empty())
      source_.fail(line.offset, "a feature model has one root", "indent this below a group");
    if (!open_.empty() && !open_.back().group) {
      source_.fail(line.offset, shown(name.text) + " is in no group",
                   "put mandatory, optional, or, alternative or [1..2] above it");
    }
    if (tree->TYPE() && tree->TYPE()->getText() != "Boolean")
      source_.warn(line.offset, shown(name.text) + " is only chosen or not; its value is left out");
    if (tree->bounds())
      source_.warn(line.offset,
                   shown(name.text) + " is only chosen or not; its copies are left out");
    line.feature =
        add_feature(draft_, name, tree->attributes() && read_attributes(*tree->attributes()));
    if (open_.empty()) {
      draft_.add_constraint(chosen(line.feature), source_.line_at(line.offset));
    } else {
      open_.back().group->members.push_back(line.feature);
    }
    open_.push_back(std::move(line));
    return tree;
  }

  /// Returns whether they make the feature abstract.
  bool read_attributes(Grammar::AttributesContext& tree) {
    bool is_abstract = false;
    for (Grammar::AttributeContext* attribute : tree.attribute()) {
      for (Grammar::EquivalenceContext* formula : attribute->equivalence()) add_constraint(formula);
      if (!attribute->key) continue;
      const std::string key = unquoted(attribute->key);
      if (key == "abstract") {
        const std::string value = attribute->value() ? attribute->value()->getText() : "true";
        if (value != "true" && value != "false")
          source_.fail(attribute->key->getStartIndex(), "'abstract' is true or false");
        is_abstract = value == "true";
      } else if (!key.ends_with("__") && left_out_.insert(key).second) {  // FeatureIDE's notes.
        source_.warn(attribute->key->getStartIndex(),
                     "the attribute " + shown(key) + " is left out");
      }
    }
    return is_abstract;
  }

  std::string unquoted(const antlr4::Token* token) const {
    const std::string_view text = text_of(source_, token);
    return std::string(token->getType() == Lexicon::QUOTED ? trim(text.substr(1, text.size() - 2))
                                                           : text);
  }

  WrittenName name_of(const Grammar::ReferenceContext& tree) const {
    std::vector<std::string> parts;
    parts.reserve(tree.parts.size());
    for (const antlr4::Token* part : tree.parts) parts.push_back(unquoted(part));
    return {join(parts, "."), tree.start->getStartIndex()};
  }

  Grammar::EquivalenceContext* add_constraint(Grammar::EquivalenceContext* tree) {
    constraints_.push_back(
        {.formula = formula_of(*tree), .line = source_.line_at(tree->start->getStartIndex())});
    return tree;
  }

  Formula chain(Connective connective, const auto& trees) {
    std::vector<Formula> operands;
    operands.reserve(trees.size());
    for (auto* tree : trees) operands.push_back(formula_of(*tree));
    return Formula::connect(connective, std::move(operands));
  }

  Formula formula_of(Grammar::EquivalenceContext& tree) {
    return chain(Connective::equivalence, tree.implication());
  }
  Formula formula_of(Grammar::ImplicationContext& tree) {
    return chain(Connective::implication, tree.disjunction());
  }
  Formula formula_of(Grammar::DisjunctionContext& tree) {
    return chain(Connective::disjunction, tree.conjunction());
  }
  Formula formula_of(Grammar::ConjunctionContext& tree) {
    return chain(Connective::conjunction, tree.negation());
  }
  Formula formula_of(Grammar::NegationContext& tree) {
    const bool truth = tree.nots.size() % 2 == 0;
    if (tree.reference()) {
      mentions_.push_back(name_of(*tree.reference()));
      return chosen(static_cast<int>(mentions_.size()) - 1, truth);
    }
    Formula inner = formula_of(*tree.equivalence());
    return truth ? std::move(inner) : Formula::negate(std::move(inner));
  }

  Source& source_;
  Draft draft_;
  Pipeline<Lexicon, Grammar> pipeline_{
      LimitGuard({Lexicon::OPEN, Lexicon::OPEN_BRACE, Lexicon::OPEN_SQUARE},
                 {Lexicon::CLOSE, Lexicon::CLOSE_BRACE, Lexicon::CLOSE_SQUARE}),
      explain};
  size_t section_ = Lexicon::NAMESPACE;
  std::vector<OpenLine> open_;
  std::set<std::string> left_out_;

  // A constraint may name a later feature, so until the end it refers to a place in `mentions_`.
  std::vector<Constraint> constraints_;
  std::vector<WrittenName> mentions_;
};

}  // namespace

bool looks_like_uvl(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto heading = std::ranges::find(lines, "features", trim);
  return std::any_of(heading, lines.end(), [](std::string_view line) {
    line = trim(line);
    return line == "mandatory" || line == "optional" || line == "alternative" || line == "or";
  });
}

Model read_uvl(Source& source) { return UvlReader(source).read(); }

}  // namespace caffeine::importer
