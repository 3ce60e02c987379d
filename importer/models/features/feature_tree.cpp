#include "importer/models/features/feature_tree.hpp"

#include <ranges>
#include <set>

namespace caffeine::importer {
namespace {

using Connective = Formula::Connective;

Formula joined(Connective connective, std::span<const int> features, bool truth) {
  std::vector<Formula> operands;
  operands.reserve(features.size());
  for (const int feature : features) operands.push_back(chosen(feature, truth));
  return Formula::connect(connective, std::move(operands));
}

/// Compares how many of some features are chosen with a bound.
Formula count_is(std::span<const int> features, Relation relation, int bound) {
  std::vector<Term> terms;
  terms.reserve(features.size());
  for (const int feature : features) terms.push_back(Term::of(feature));
  return Formula::compare(Term::chain(std::move(terms), std::string(features.size() - 1, '+')),
                          relation, Term::constant(bound));
}

/// Halving takes n - 1 constraints where pairs would take n² / 2.
void add_at_most_one(Draft& draft, std::span<const int> features, int line) {
  if (features.size() < 2) return;
  const auto left = features.first(features.size() / 2);
  const auto right = features.subspan(left.size());
  draft.add_constraint(either(joined(Connective::conjunction, left, false),
                              joined(Connective::conjunction, right, false)),
                       line);
  add_at_most_one(draft, left, line);
  add_at_most_one(draft, right, line);
}

void add_group(Draft& draft, const FeatureGroup& group) {
  const auto& [parent, least, most, line, members] = group;
  const auto with_parent = [&](Formula formula) {
    draft.add_constraint(either(chosen(group.parent, false), std::move(formula)), group.line);
  };
  for (const int member : members)
    draft.add_constraint(either(chosen(member, false), chosen(parent)), line);
  if (least >= std::ssize(members)) {
    for (const int member : members) with_parent(chosen(member));
  } else if (least == 1) {
    with_parent(joined(Connective::disjunction, members, true));
  } else if (least > 1) {
    with_parent(count_is(members, Relation::at_least, least));
  }
  if (most == 1) {
    add_at_most_one(draft, members, line);
  } else if (most < std::ssize(members)) {
    draft.add_constraint(count_is(members, Relation::at_most, most), line);
  }
}

}  // namespace

Formula chosen(int feature, bool truth) { return Formula::is({feature, truth ? 1 : 0}); }

Formula either(Formula first, Formula second) {
  return Formula::connect(Connective::disjunction, {std::move(first), std::move(second)});
}

int add_feature(Draft& draft, const WrittenName& name, bool is_abstract) {
  const int feature = static_cast<int>(draft.model.parameters.size());
  draft.add_parameter(Parameter::boolean(name.text), name.offset);
  if (is_abstract) draft.model.hints.hidden.push_back(feature);
  return feature;
}

void add_tree(Draft& draft, Source& source, int root_line, std::span<const FeatureGroup> groups) {
  draft.add_constraint(chosen(0), root_line);
  for (const FeatureGroup& group : groups) add_group(draft, group);
  std::set<int> core{0};
  for (const FeatureGroup& group : std::views::reverse(groups)) {
    if (core.contains(group.parent) && group.least >= std::ssize(group.members))
      core.insert(group.members.begin(), group.members.end());
  }
  for (const int feature : core) source.annotations.ruled_out.push_back({feature, 0});
  source.annotations.structural_constraints = static_cast<int>(draft.model.constraints.size());
}

Model finish_features(Draft& draft, const Source& source) {
  Model model = draft.finish();
  if (model.hints.hidden.size() == model.parameters.size()) {
    source.warn(Source::nowhere, "it leaves no feature to cover, so all are covered");
    model.hints.hidden.clear();
  }
  return model;
}

}  // namespace caffeine::importer
