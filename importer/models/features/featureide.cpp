#include <fmt/ranges.h>

#include <utility>

#include "engine/support/text.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/xml.hpp"
#include "importer/models/features/feature_tree.hpp"

// As FeatureIDE's XmlFeatureModelFormat reads it. What that passes over with a warning, we do too.
namespace caffeine::importer {
namespace {

using Connective = Formula::Connective;

bool is_one_of(pugi::xml_node node, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, std::string_view(node.name())) > 0;
}

bool is_set(pugi::xml_node node, const char* flag) {
  return node.attribute(flag).value() == std::string_view("true");
}

class FeatureIdeReader {
 public:
  explicit FeatureIdeReader(Source& source) : source_(source), draft_(source) {}

  Model read(pugi::xml_node root) {
    std::vector<pugi::xml_node> tops;
    for (const pugi::xml_node section : root.children("struct"))
      std::ranges::copy(features_in(section), std::back_inserter(tops));
    if (tops.size() != 1) {
      source_.fail(offset_of(tops.empty() ? root : tops[1]),
                   "a feature model has one root feature, inside <struct>");
    }
    add_subtree(tops[0], 0);
    add_tree(draft_, source_, line_of(tops[0]), groups_);
    for (const pugi::xml_node section : root.children("constraints")) {
      for (const pugi::xml_node rule : parts_of(section, {"rule"})) add_rule(rule);
    }
    return finish_features(draft_, source_);
  }

 private:
  int line_of(pugi::xml_node node) { return source_.line_at(offset_of(node)); }

  /// The elements inside that have one of these names.
  std::vector<pugi::xml_node> parts_of(pugi::xml_node node,
                                       std::initializer_list<std::string_view> names) {
    std::vector<pugi::xml_node> parts;
    for (const pugi::xml_node child : node.children()) {
      if (is_one_of(child, names)) {
        parts.push_back(child);
      } else if (is_one_of(child, {"attribute"})) {
        if (!std::exchange(warned_of_attributes_, true))
          source_.warn(offset_of(child), "the attributes of features are left out");
      } else if (child.type() == pugi::node_element &&
                 !is_one_of(child, {"description", "graphics", "property", "tags"})) {
        source_.warn(offset_of(child),
                     fmt::format("{} means nothing in <{}>, and is left out", shown(child.name()),
                                 node.name()),
                     fmt::format("write one of {}", fmt::join(names, ", ")));
      }
    }
    return parts;
  }

  std::vector<pugi::xml_node> features_in(pugi::xml_node node) {
    return parts_of(node, {"feature", "and", "or", "alt"});
  }

  int add_subtree(pugi::xml_node node, int depth) {
    if (depth > most_nesting) source_.refuse_nesting(offset_of(node));
    const int feature =
        add_feature(draft_, attribute(node, "name", source_), is_set(node, "abstract"));
    const bool is_choice = is_one_of(node, {"or", "alt"});
    FeatureGroup mandatory{.parent = feature, .least = FeatureGroup::all, .line = line_of(node)};
    FeatureGroup others{.parent = feature,
                        .least = is_choice ? 1 : 0,
                        .most = is_one_of(node, {"alt"}) ? 1 : FeatureGroup::all,
                        .line = mandatory.line};
    // FeatureIDE also writes `mandatory` on the members of a choice, where it means nothing.
    for (const pugi::xml_node child : features_in(node)) {
      FeatureGroup& group = !is_choice && is_set(child, "mandatory") ? mandatory : others;
      group.members.push_back(add_subtree(child, depth + 1));
    }
    groups_.push_back(std::move(mandatory));
    groups_.push_back(std::move(others));
    return feature;
  }

  void add_rule(pugi::xml_node rule) {
    const std::vector<Formula> formulas = operands_of(rule, 0);
    if (formulas.size() == 1) return draft_.add_constraint(formulas.front(), line_of(rule));
    source_.warn(offset_of(rule), fmt::format("this rule has {} in place of one, and is left out",
                                              counted(formulas.size(), "formula")));
  }

  /// With a `count`, there must be so many, and further ones are left out.
  std::vector<Formula> operands_of(pugi::xml_node node, int depth, size_t count = 0) {
    if (depth > most_nesting) source_.refuse_nesting(offset_of(node));
    std::vector<Formula> operands;
    for (const pugi::xml_node part :
         parts_of(node, {"var", "not", "conj", "disj", "imp", "eq", "atmost1"}))
      operands.push_back(formula_of(part, depth + 1));
    if (count == 0 || operands.size() == count) return operands;
    const std::string complaint = fmt::format("this <{}> has {}, but needs {}", node.name(),
                                              counted(operands.size(), "operand"), count);
    if (operands.size() < count) source_.fail(offset_of(node), complaint);
    source_.warn(offset_of(node), complaint + ", so the rest is left out");
    operands.resize(count);
    return operands;
  }

  Formula formula_of(pugi::xml_node node, int depth) {
    const std::string_view name = node.name();
    if (name == "var") return chosen(draft_.parameter(word(node.text().get(), node)));
    if (name == "not") return Formula::negate(std::move(operands_of(node, depth, 1).front()));
    if (name == "imp")
      return Formula::connect(Connective::implication, operands_of(node, depth, 2));
    if (name == "eq") return Formula::connect(Connective::equivalence, operands_of(node, depth, 2));
    if (name == "atmost1") return at_most_one(node, depth);
    return Formula::connect(name == "conj" ? Connective::conjunction : Connective::disjunction,
                            operands_of(node, depth));
  }

  /// Each operand is a feature or its negation, and so counts as 0 or 1.
  Formula at_most_one(pugi::xml_node node, int depth) {
    std::vector<Term> terms;
    for (const Formula& operand : operands_of(node, depth)) {
      const bool is_negated = operand.kind == Connective::negation;
      const Formula& atom = is_negated ? operand.operands.front() : operand;
      if (atom.kind != Connective::membership)
        source_.fail(offset_of(node), "<atmost1> takes only <var>, alone or in <not>");
      const Term feature = Term::of(atom.parameter);
      terms.push_back(is_negated ? Term::chain({Term::constant(1), feature}, "-") : feature);
    }
    if (terms.empty()) return Formula::constant(true);
    std::string signs(terms.size() - 1, '+');
    return Formula::compare(Term::chain(std::move(terms), std::move(signs)), Relation::at_most,
                            Term::constant(1));
  }

  Source& source_;
  Draft draft_;
  std::vector<FeatureGroup> groups_;
  bool warned_of_attributes_ = false;
};

}  // namespace

bool looks_like_splot(std::string_view text) {
  return trim(text).starts_with('<') && text.find("<feature_model") != std::string_view::npos &&
         text.find("<feature_tree") != std::string_view::npos;
}

bool looks_like_featureide(std::string_view text) {
  return trim(text).starts_with('<') &&
         (text.find("<featureModel") != std::string_view::npos ||
          text.find("<extendedFeatureModel") != std::string_view::npos);
}

Model read_featureide(Source& source) {
  const pugi::xml_document document = parse_xml(source);
  const pugi::xml_node root = document.document_element();
  if (!is_one_of(root, {"featureModel", "extendedFeatureModel"}))
    source.fail(Source::nowhere, "this is not a FeatureIDE model, whose root is <featureModel>");
  return FeatureIdeReader(source).read(root);
}

}  // namespace caffeine::importer
