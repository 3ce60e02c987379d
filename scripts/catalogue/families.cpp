#include <cmath>

#include "engine/suite/algebraic/family_search.hpp"
#include "scripts/catalogue/growth.hpp"

namespace caffeine {
namespace {

/// The widest family that is of the wanted kind once random layers are added.
HashFamily family_to_widen(const Catalogue& catalogue, const ProjectiveSpace& space,
                           const HashFamily& kind, Random& random) {
  HashFamily family = kind;
  for (const CataloguedFamily& entry : catalogue.families) {
    if (entry.order == space.order() && entry.strength() == space.coordinates() &&
        (entry.family.affine || !kind.affine) && entry.family.pairs >= kind.pairs &&
        entry.family.layers.size() <= kind.layers.size() &&
        entry.columns() > std::ssize(family.layers[0]))
      family.layers = entry.family.layers;
  }
  while (family.layers.size() < kind.layers.size()) {
    for (Point& point : family.layers.emplace_back(family.layers[0].size()))
      point = space.point(random.below(space.affine_points()));
  }
  return family;
}

/// Returns whether it got stuck, which another layer would help.
bool widen(Catalogue& catalogue, ProjectiveSpace& space, const HashFamily& kind, int most_columns,
           double seconds, Random& random) {
  const WorkBudget budget(space.steps() + static_cast<uint64_t>(seconds * steps_per_second));
  FamilySearch search(space, family_to_widen(catalogue, space, kind, random), random);
  HashFamily perfect = search.family();
  while (search.columns() < most_columns && search.can_go_on(budget)) {
    search.add_column();
    search.improve(budget);
    if (search.dependent_sets().empty()) perfect = search.family();
  }
  if (std::ssize(perfect.layers[0]) > space.coordinates())
    catalogue.families.push_back({space.order(), perfect});
  return !search.dependent_sets().empty();
}

}  // namespace

void widen_families(Catalogue& catalogue, ArrayShape widest, double seconds, Random& random) {
  const auto [strength, order, most_columns] = widest;
  if (strength < 3 || order == 2 || FiniteField::order_holding(order) != order) return;
  ProjectiveSpace space(*FiniteField::holding(order), strength);
  bool needs_more = true;
  for (int layers = 2; needs_more; ++layers) {
    HashFamily kind{.layers = std::vector<Layer>(layers), .affine = true};
    // With many layers, a few more columns are cheaper than pairs.
    for (kind.pairs = strength > 3 && layers < 7 ? layers / 2 : 0; kind.pairs > 0; --kind.pairs)
      widen(catalogue, space, kind, most_columns, seconds, random);
    // Affine families have a few columns less, which only pays where they save 1% of the rows.
    if (space.affine_points() <= 100) widen(catalogue, space, kind, most_columns, seconds, random);
    kind.affine = false;
    needs_more = widen(catalogue, space, kind, most_columns, seconds, random);
  }
}

}  // namespace caffeine
