#include <fmt/core.h>

#include <utility>

#include "engine/support/text.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/xml.hpp"
#include "importer/models/features/feature_tree.hpp"

namespace caffeine::importer {
namespace {

using Connective = Formula::Connective;

bool is_one_of(pugi::xml_node node, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, std::string_view(node.name())) > 0;
}

class FeatureIdeReader {
 public:
  explicit FeatureIdeReader(Source& source) : source_(source), draft_(source) {}

  Model read(pugi::xml_node root) {
    const std::vector<pugi::xml_node> tops = parts_of(root.child("struct"));
    if (tops.size() != 1) {
      source_.fail(offset_of(tops.empty() ? root : tops[1]),
                   "a feature model has one root feature, inside <struct>");
    }
    draft_.add_constraint(chosen(0), line_of(tops[0]));
    add_subtree(tops[0], 0);
    for (const pugi::xml_node rule : parts_of(root.child("constraints")))
      draft_.add_constraint(operands_of(rule, 1, 0).front(), line_of(rule));
    return finish_features(draft_, source_);
  }

 private:
  int line_of(pugi::xml_node node) { return source_.line_at(offset_of(node)); }

  /// The elements inside, less those that only describe.
  std::vector<pugi::xml_node> parts_of(pugi::xml_node node) {
    std::vector<pugi::xml_node> parts;
    for (const pugi::xml_node child : node.children()) {
      if (is_one_of(child, {"attribute"}) && !std::exchange(warned_of_attributes_, true))
        source_.warn(offset_of(child), "the attributes of features are left out");
      if (child.type() == pugi::node_element &&
          !is_one_of(child, {"description", "graphics", "property", "tags", "attribute"}))
        parts.push_back(child);
    }
    return parts;
  }

  int add_subtree(pugi::xml_node node, int depth) {
    if (depth > most_nesting) source_.refuse_nesting(offset_of(node));
    if (!is_one_of(node, {"feature", "and", "or", "alt"})) {
      source_.fail(offset_of(node),
                   "expected <feature>, <and>, <or> or <alt>, but found " + shown(node.name()));
    }
    const int feature =
        add_feature(draft_, attribute(node, "name", source_), node.attribute("abstract").as_bool());
    const bool is_choice = is_one_of(node, {"or", "alt"});
    FeatureGroup mandatory{.parent = feature, .least = FeatureGroup::all, .line = line_of(node)};
    FeatureGroup others{.parent = feature,
                        .least = is_choice ? 1 : 0,
                        .most = is_one_of(node, {"alt"}) ? 1 : FeatureGroup::all,
                        .line = mandatory.line};
    // FeatureIDE also writes `mandatory` on the members of a choice, where it means nothing.
    for (const pugi::xml_node child : parts_of(node)) {
      FeatureGroup& group =
          !is_choice && child.attribute("mandatory").as_bool() ? mandatory : others;
      group.members.push_back(add_subtree(child, depth + 1));
    }
    add_group(draft_, mandatory);
    add_group(draft_, others);
    return feature;
  }

  /// A `count` of 0 stands for one or more.
  std::vector<Formula> operands_of(pugi::xml_node node, size_t count, int depth) {
    if (depth > most_nesting) source_.refuse_nesting(offset_of(node));
    std::vector<Formula> operands;
    for (const pugi::xml_node part : parts_of(node))
      operands.push_back(formula_of(part, depth + 1));
    if (operands.empty() || (count > 0 && operands.size() != count)) {
      source_.fail(offset_of(node), fmt::format("this <{}> has {}, but needs {}", node.name(),
                                                counted(operands.size(), "operand"),
                                                count > 0 ? std::to_string(count) : "some"));
    }
    return operands;
  }

  Formula formula_of(pugi::xml_node node, int depth) {
    const std::string_view name = node.name();
    if (name == "var") return chosen(draft_.parameter(word(node.text().get(), node)));
    if (name == "not") return Formula::negate(std::move(operands_of(node, 1, depth).front()));
    if (name == "conj")
      return Formula::connect(Connective::conjunction, operands_of(node, 0, depth));
    if (name == "disj")
      return Formula::connect(Connective::disjunction, operands_of(node, 0, depth));
    if (name == "imp")
      return Formula::connect(Connective::implication, operands_of(node, 2, depth));
    if (name == "eq") return Formula::connect(Connective::equivalence, operands_of(node, 2, depth));
    if (name == "atmost1") return at_most_one(node);
    source_.fail(offset_of(node), "a rule cannot hold " + shown(name),
                 "write it with <var>, <not>, <conj>, <disj>, <imp>, <eq> and <atmost1>");
  }

  Formula at_most_one(pugi::xml_node node) {
    std::vector<int> features;
    for (const pugi::xml_node part : parts_of(node)) {
      if (!is_one_of(part, {"var"})) source_.fail(offset_of(part), "<atmost1> takes only <var>");
      features.push_back(draft_.parameter(word(part.text().get(), part)));
    }
    return features.empty() ? Formula::constant(true) : count_is(features, Relation::at_most, 1);
  }

  Source& source_;
  Draft draft_;
  bool warned_of_attributes_ = false;
};

}  // namespace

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
