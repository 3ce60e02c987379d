#include "engine/suite/algebraic/starters.hpp"

#include <set>

#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

int constant_row_count(const Starters& starters) {
  return starters.constant_rows ? starters.values - starters.inner_values : 0;
}

}  // namespace

std::vector<Permutation> group_of(const Starters& starters) {
  std::vector<Permutation> group{first_subset(starters.values)};
  std::set<Permutation> known{group[0]};
  for (size_t i = 0; i < group.size(); ++i) {
    for (const Permutation& generator : starters.generators) {
      Permutation product = group[i];
      for (int& value : product) value = generator[value];
      if (known.insert(product).second) group.push_back(std::move(product));
    }
  }
  return group;
}

size_t developed_rows(const Starters& starters) {
  return constant_row_count(starters) +
         starters.rows.size() * starters.cycle * group_of(starters).size();
}

std::vector<Test> develop(const Starters& starters) {
  const int columns = starters.columns();
  std::vector<Test> rows;
  rows.reserve(developed_rows(starters));
  for (int value = 0; value < constant_row_count(starters); ++value)
    rows.emplace_back(columns, value);
  const std::vector<Permutation> group = group_of(starters);
  for (const Test& starter : starters.rows) {
    for (int turns = 0; turns < starters.cycle; ++turns) {
      for (const Permutation& permutation : group) {
        Test& row = rows.emplace_back(columns);
        for (int column = 0; column < columns; ++column)
          row[starters.rotated(column, turns)] = permutation[starter[column]];
      }
    }
  }
  return rows;
}

}  // namespace caffeine
