#include <cmath>
#include <ctime>
#include <memory>

#include "engine/tuples/subsets.hpp"
#include "scripts/catalogue/growth.hpp"
#include "scripts/catalogue/orbit_search.hpp"

namespace caffeine {
namespace {

/// Cycles of `length` on the first `moved` values.
Permutation cycles(int values, int moved, int length) {
  Permutation permutation = first_subset(values);
  for (int value = 0; value < moved; ++value)
    permutation[value] = value - value % length + (value + 1) % length;
  return permutation;
}

/// All shifts of a field's elements, and the products with powers of a factor.
std::vector<Permutation> affine_maps(int values, const FiniteField& field, int factor) {
  std::vector<Permutation> generators;
  const auto add = [&](auto map) {
    Permutation permutation = first_subset(values);
    std::transform(permutation.begin(), permutation.begin() + field.order(), permutation.begin(),
                   map);
    const std::vector<Permutation> group = group_of({.values = values, .generators = generators});
    if (std::ranges::count(group, permutation) == 0) generators.push_back(permutation);
  };
  add([&](int x) { return field.multiply(x, factor); });
  for (int shift = 1; shift < field.order(); ++shift)
    add([&](int x) { return field.add(x, shift); });
  return generators;
}

/// Starters with all but their cycle and rows.
std::vector<Starters> value_symmetries(int strength, int values) {
  std::vector<Starters> kinds;
  const auto add = [&](int moved, const std::vector<Permutation>& generators) {
    for (const bool constant_rows : {false, true})
      kinds.push_back({strength, values, 1, generators, values - moved, constant_rows});
  };
  for (int moved = values; moved >= std::max(values - (strength == 2 ? 4 : 1), 1); --moved) {
    for (int length = moved < values - 1 ? 2 : 1; length <= moved; ++length) {
      if (moved % length == 0) add(moved, {cycles(values, moved, length)});
    }
    if (FiniteField::order_holding(moved) != moved || strength == 2) continue;
    std::map<size_t, std::vector<Permutation>> by_size;
    for (int factor = 2; factor < moved; ++factor) {
      const auto generators = affine_maps(values, *FiniteField::holding(moved), factor);
      by_size[group_of({.values = values, .generators = generators}).size()] = generators;
    }
    for (const auto& [size, generators] : by_size) add(moved, generators);
  }
  return kinds;
}

struct Trial {
  Starters starters;
  double difficulty = 0;  ///< The orbits that random starters leave open, for each bit of choice.
};

std::optional<Trial> random_trial(Starters starters, int columns, ConstructionTable& table,
                                  Random& random) {
  constexpr int least_symmetry = 3;
  constexpr int most_cells = 1500;
  const int strength = starters.strength;
  const int runs = random.chance(0.5) ? 1 : random.between(2, 6);
  starters.cycle = random.chance(0.05) ? 1 : std::max((columns - random.below(2)) / runs, 1);
  if (columns % starters.cycle > 2) columns -= columns % starters.cycle;
  const double tuples = std::pow(starters.values, strength);
  const double sets = binomial(columns, strength);
  const int symmetry = starters.cycle * static_cast<int>(group_of(starters).size());
  if (symmetry < least_symmetry || columns <= strength + 1) return std::nullopt;

  starters.rows = {Test(columns)};
  const double further = construction_of(starters, table).rows - symmetry;
  const double greedy = tuples * (1 + std::log(sets) / 2);
  const double known = std::min(table.rows({strength, starters.values, columns}), greedy);
  const int count = static_cast<int>(
      (known - 1 - further) * (random.chance(0.5) ? 1 : 1 - random.fraction() / 8) / symmetry);
  if (count < 1 || count > 255 || count * columns > most_cells) return std::nullopt;
  starters.rows.resize(count, Test(columns));
  const double given = std::pow(starters.inner_values, strength) +
                       (starters.constant_rows ? starters.values - starters.inner_values : 0);
  const double open =
      sets * (tuples - given) / symmetry * -std::log1p(-std::exp(-count * symmetry / tuples));
  return Trial{std::move(starters), open / (count * columns)};
}

/// Goes on for longer the nearer it has come, up to so many table lookups.
std::optional<Starters> attempt(Starters starters, double lookups, Random& random) {
  const size_t cells = starters.rows.size() * starters.columns();
  const double move_cost = binomial(starters.columns() - 1, starters.strength - 1) +
                           static_cast<double>(starters.rows.size()) * starters.cycle + 20;
  uint64_t moves = 3 * cells;
  if (3 * static_cast<double>(moves) * move_cost > lookups) return std::nullopt;
  for (Test& row : starters.rows)
    std::ranges::generate(row, [&] { return random.below(starters.values); });
  OrbitSearch search(std::move(starters), random);
  const double caution = std::exp(2 + 3 * random.fraction());
  for (size_t allowed = 3 + cells / 10; static_cast<double>(moves) * move_cost < lookups;
       moves *= 3) {
    const size_t open = search.run(moves, caution);
    if (open == 0) return search.starters();
    if (open > allowed) break;
    allowed = std::max<size_t>(allowed * 2 / 3, 1);
  }
  return std::nullopt;
}

}  // namespace

void search_starters(Catalogue& catalogue, ArrayShape widest, double seconds, Random& random) {
  const std::vector<Starters> kinds = value_symmetries(widest.strength, widest.values);
  const auto end = static_cast<double>(std::clock()) + seconds * CLOCKS_PER_SEC;
  auto table = std::make_unique<ConstructionTable>(catalogue);
  while (static_cast<double>(std::clock()) < end) {
    const double least = widest.strength + 2;
    const int columns =
        static_cast<int>(least * std::pow((widest.columns + 1) / least, random.fraction()));
    std::optional<Trial> easiest;
    for (int drawn = 1 << random.below(4); drawn > 0; --drawn) {
      std::optional<Trial> trial = random_trial(random.pick(kinds), columns, *table, random);
      if (trial && (!easiest || trial->difficulty < easiest->difficulty))
        easiest = std::move(trial);
    }
    if (!easiest || easiest->difficulty > 3 * std::log(widest.values)) continue;
    // Nothing tells how long it should take, so attempts of each length get the same time in all.
    const double lookups = 1000 * std::pow(10, widest.strength) / (random.fraction() + 0.002);
    if (std::optional<Starters> found =
            attempt(easiest->starters, std::min(lookups, 2e9), random)) {
      catalogue.starters.push_back(std::move(*found));
      table = std::make_unique<ConstructionTable>(catalogue);
    }
  }
}

}  // namespace caffeine
