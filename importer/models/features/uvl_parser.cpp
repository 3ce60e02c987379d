#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <utility>

#include "engine/support/text.hpp"
#include "grammar/UvlLexer.h"
#include "grammar/UvlParser.h"
#include "importer/models/common/parsing.hpp"
#include "importer/models/features/uvl_model.hpp"

namespace caffeine::importer {
namespace {

using Lexicon = grammar::UvlLexer;
using Grammar = grammar::UvlParser;
using Connective = Formula::Connective;
using Form = UvlExpression::Form;

[[noreturn]] void explain(const SyntaxError& error, const Source& source) {
  const size_t rule = error.rule->getRuleIndex();
  if (rule >= Grammar::RuleEquivalence && rule <= Grammar::RuleOperand)
    error.fail(source, error.expects(Lexicon::CLOSE) ? "an operator or ')'" : "a feature");
  if (rule == Grammar::RuleHeading) error.fail(source, "namespace, features or constraints");
  if (rule == Grammar::RuleLevel) error.fail(source, "a language level, such as Boolean.*");
  if (rule == Grammar::RuleBounds) error.fail(source, "a cardinality such as [1..2] or [1..*]");
  if (rule == Grammar::RuleFeature || rule == Grammar::RuleReference)
    error.fail(source, "a name", "put a name with other signs than letters in double quotes");
  error.fail(source, "an attribute, ',' or its closing bracket");
}

/// Turns parse trees into expressions, which outlast them.
class UvlExpressions {
 public:
  explicit UvlExpressions(const Source& source) : source_(source) {}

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

  UvlExpression literal(const antlr4::Token* token) const {
    const std::string_view text = text_of(source_, token);
    const bool is_number = token->getType() == Lexicon::NUMBER;
    const bool is_text = token->getType() == Lexicon::TEXT || token->getType() == Lexicon::QUOTED;
    return {.form = is_number ? Form::number
                    : is_text ? Form::text
                              : Form::name,
            .offset = token->getStartIndex(),
            .text = std::string(is_text ? text.substr(1, text.size() - 2) : text)};
  }

  UvlExpression of(Grammar::EquivalenceContext& tree) const {
    return connected(Connective::equivalence, tree.implication());
  }

 private:
  UvlExpression joined(UvlExpression whole, const auto& trees) const {
    if (trees.size() == 1) return of(*trees.front());
    whole.offset = trees.front()->start->getStartIndex();
    whole.operands.reserve(trees.size());
    for (auto* tree : trees) whole.operands.push_back(of(*tree));
    return whole;
  }

  UvlExpression connected(Connective connective, const auto& trees) const {
    return joined({.form = Form::connective, .connective = connective}, trees);
  }

  UvlExpression calculated(std::span<antlr4::Token* const> signs, const auto& trees) const {
    UvlExpression whole{.form = Form::arithmetic};
    for (const antlr4::Token* sign : signs) whole.text += text_of(source_, sign);
    return joined(std::move(whole), trees);
  }

  UvlExpression of(Grammar::ImplicationContext& tree) const {
    return connected(Connective::implication, tree.disjunction());
  }
  UvlExpression of(Grammar::DisjunctionContext& tree) const {
    return connected(Connective::disjunction, tree.conjunction());
  }
  UvlExpression of(Grammar::ConjunctionContext& tree) const {
    return connected(Connective::conjunction, tree.negation());
  }
  UvlExpression of(Grammar::NegationContext& tree) const {
    UvlExpression inner = joined(
        {.form = Form::comparison, .text = tree.RELATION() ? tree.RELATION()->getText() : ""},
        tree.sum());
    if (tree.nots.size() % 2 == 0) return inner;
    UvlExpression negation{
        .form = Form::connective, .connective = Connective::negation, .offset = inner.offset};
    negation.operands.push_back(std::move(inner));
    return negation;
  }
  UvlExpression of(Grammar::SumContext& tree) const {
    return calculated(tree.signs, tree.product());
  }
  UvlExpression of(Grammar::ProductContext& tree) const {
    return calculated(tree.signs, tree.operand());
  }
  UvlExpression of(Grammar::OperandContext& tree) const {
    if (tree.start->getType() == Lexicon::OPEN) return of(*tree.equivalence());
    if (tree.literal) return literal(tree.literal);
    if (tree.start->getType() != Lexicon::FUNCTION) return of(*tree.reference(0));
    const WrittenName function = trimmed(source_, tree.start, 1);
    UvlExpression call{.form = Form::call, .offset = function.offset, .text = function.text};
    for (const Grammar::ReferenceContext* argument : tree.reference())
      call.operands.push_back(of(*argument));
    return call;
  }
  UvlExpression of(const Grammar::ReferenceContext& tree) const {
    WrittenName name = name_of(tree);
    return {.offset = name.offset, .text = std::move(name.text)};
  }

  const Source& source_;
};

class UvlReader {
 public:
  /// Where an imported file's root stands in the tree.
  struct Mount {
    const UvlReader* importer = nullptr;
    std::string prefix;
    int feature = 0;
    int line = 0;
  };

  UvlReader(Source& source, UvlModel& model, Mount mount)
      : source_(source),
        model_(model),
        mount_(std::move(mount)),
        scope_(model.scopes.emplace_back(UvlScope{&source, mount_.prefix})),
        expressions_(source) {}

  void read() {
    pipeline_.open(source_, 0, source_.text().size());
    while (pipeline_.next_statement()) read_line();
    close_to(0);
    if (!has_root_)
      source_.fail(Source::nowhere, "the model has no features", "list them under 'features'");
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

  int line_at(size_t offset) { return mount_.importer ? mount_.line : source_.line_at(offset); }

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
      tree = add_import(grammar.submodel());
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
    source_.fail(next->getStartIndex(),
                 "expected the end of the line, but found " + shown(text_of(source_, next)),
                 "put a name with blanks or other signs in double quotes");
  }

  Grammar::HeadingContext* begin_section(Grammar::HeadingContext* tree) {
    section_ = tree->start->getType();
    if (tree->reference() && !mount_.importer)
      model_.name = expressions_.name_of(*tree->reference()).text;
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
      model_.groups.push_back(*line.group);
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
    FeatureGroup group{.parent = open_.back().feature, .line = line_at(line.offset)};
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
    const WrittenName name = expressions_.name_of(*tree->reference());
    expect_line_break(tree->stop->getStopIndex() + 1);
    if (open_.empty() && std::exchange(has_root_, true))
      source_.fail(line.offset, "a feature model has one root", "indent this below a group");
    if (!open_.empty() && !open_.back().group) {
      source_.fail(line.offset, shown(name.text) + " is in no group",
                   "put mandatory, optional, or, alternative or [1..2] above it");
    }
    if (tree->bounds())
      source_.warn(line.offset,
                   shown(name.text) + " is only chosen or not; its copies are left out");
    line.feature = open_.empty() && mount_.importer ? mounted_root(name) : new_feature(name);
    UvlFeature& feature = model_.features[line.feature];
    if (tree->TYPE()) {
      constexpr std::array<std::string_view, 4> types{"Boolean", "Integer", "Real", "String"};
      feature.type = static_cast<UvlFeature::Type>(
          std::ranges::find(types, tree->TYPE()->getText()) - types.begin());
    }
    if (tree->attributes()) read_attributes(*tree->attributes(), feature);
    if (const auto found = imports_.find(name.text.substr(0, name.text.rfind('.') + 1));
        found != imports_.end())
      read_import(found->second,
                  {this, scope_.prefix + found->first, line.feature, line_at(line.offset)});
    open_.push_back(std::move(line));
    return tree;
  }

  int new_feature(const WrittenName& name) {
    const int feature = static_cast<int>(model_.features.size());
    if (feature == most_parameters)
      source_.refuse(name.offset, "the model has more features than", most_parameters);
    if (name.text.empty()) source_.fail(name.offset, "a feature needs a name");
    if (!model_.positions.try_emplace(scope_.prefix + name.text, feature).second)
      source_.fail(name.offset, "there is already a feature " + shown(name.text),
                   "rename or remove one of them");
    model_.features.push_back({{scope_.prefix + name.text, name.offset},
                               &source_,
                               open_.empty() ? unset : open_.back().group->parent});
    if (open_.empty()) {
      model_.root_line = line_at(name.offset);
    } else {
      open_.back().group->members.push_back(feature);
    }
    return feature;
  }

  [[nodiscard]] int mounted_root(const WrittenName& name) const {
    const UvlFeature& feature = model_.features[mount_.feature];
    if (feature.name.text != scope_.prefix + name.text) {
      feature.source->fail(feature.name.offset,
                           "only the root of an imported model can stand in the tree",
                           fmt::format("that of {} is {}", source_.name(), shown(name.text)));
    }
    return mount_.feature;
  }

  /// `parts.Engine` is the file `parts/Engine.uvl`, beside this one.
  Grammar::SubmodelContext* add_import(Grammar::SubmodelContext* tree) {
    std::filesystem::path path = std::filesystem::path(source_.name()).parent_path();
    for (const antlr4::Token* part : tree->path->parts) path /= expressions_.unquoted(part);
    const WrittenName alias = expressions_.name_of(*(tree->alias ? tree->alias : tree->path));
    if (!imports_
             .try_emplace(alias.text + '.',
                          WrittenName{path.string() + ".uvl", tree->start->getStartIndex()})
             .second)
      source_.fail(alias.offset, "there is already an import " + shown(alias.text),
                   "name one with 'as'");
    return tree;
  }

  /// An import counts only once its root stands in the tree.
  void read_import(const WrittenName& path, Mount mount) {
    constexpr int deepest = 50;
    if (std::error_code unreadable; !std::filesystem::is_regular_file(path.text, unreadable))
      source_.fail(path.offset,
                   "this imports " + printable(path.text, 300) + ", and there is no such file");
    int depth = 0;
    for (const UvlReader* outer = this; outer != nullptr; outer = outer->mount_.importer) {
      if (is_same_file(outer->source_.name(), path.text))
        source_.fail(path.offset, "these imports run in a circle");
      if (++depth > deepest)
        source_.refuse(path.offset, "the imports are nested deeper than", deepest);
    }
    const TextFile& file = model_.files.emplace_back(read_text_file(path.text));
    UvlReader(model_.sources.emplace_back(source_.beside(file)), model_, std::move(mount)).read();
  }

  void read_attributes(Grammar::AttributesContext& tree, UvlFeature& feature) {
    for (Grammar::AttributeContext* attribute : tree.attribute()) {
      for (Grammar::EquivalenceContext* formula : attribute->equivalence()) add_constraint(formula);
      if (!attribute->key) continue;
      const std::string key = expressions_.unquoted(attribute->key);
      UvlExpression value = attribute->value() ? expressions_.literal(attribute->value()->start)
                                               : UvlExpression{.text = "true"};
      value.offset = attribute->key->getStartIndex();
      if (key != "abstract") {
        feature.attributes[key] = {std::move(value), &source_};
      } else if (value.text == "true" || value.text == "false") {
        feature.is_abstract = value.text == "true";
      } else {
        source_.fail(value.offset, "'abstract' is true or false");
      }
    }
  }

  Grammar::EquivalenceContext* add_constraint(Grammar::EquivalenceContext* tree) {
    const size_t offset = tree->start->getStartIndex();
    if (model_.constraints.size() == most_constraints)
      source_.refuse(offset, "the model has more constraints than", most_constraints);
    model_.constraints.push_back({expressions_.of(*tree), &scope_, line_at(offset)});
    return tree;
  }

  Source& source_;
  UvlModel& model_;
  Mount mount_;
  const UvlScope& scope_;
  UvlExpressions expressions_;
  Pipeline<Lexicon, Grammar> pipeline_{
      LimitGuard({Lexicon::OPEN, Lexicon::FUNCTION, Lexicon::OPEN_BRACE, Lexicon::OPEN_SQUARE},
                 {Lexicon::CLOSE, Lexicon::CLOSE_BRACE, Lexicon::CLOSE_SQUARE}),
      explain};
  size_t section_ = Lexicon::NAMESPACE;
  bool has_root_ = false;
  std::vector<OpenLine> open_;
  std::map<std::string, WrittenName> imports_;  ///< The paths, by the alias and its dot.
};

}  // namespace

void parse_uvl(Source& source, UvlModel& model) { UvlReader(source, model, {}).read(); }

}  // namespace caffeine::importer
