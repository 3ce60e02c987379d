#include <numeric>

#include "engine/tuples/subsets.hpp"
#include "engine/tuples/tuple_walk.hpp"
#include "scripts/catalogue/growth.hpp"

namespace caffeine {
namespace {

/// The logarithm of each number but 0 to the base of a primitive root. None unless it is a prime.
std::optional<Test> logarithms(int prime) {
  for (int root = 2; root < prime; ++root) {
    Test logarithm(prime, unset);
    for (int power = 1, exponent = 0; logarithm[power] == unset; power = power * root % prime)
      logarithm[power] = exponent++;
    if (std::count(logarithm.begin() + 1, logarithm.end(), unset) == 0) return logarithm;
  }
  return std::nullopt;
}

/// Each tuple can be rotated to have the first column.
bool covers_when_rotated(const Starters& starters) {
  TestMatrix matrix(std::vector(starters.columns(), starters.values));
  for (const Test& row : develop(starters)) matrix.add(row);
  Tuple settings;
  for (int column = 0; column < starters.columns(); ++column) {
    for (int value = 0; value < starters.values; ++value) settings.push_back({column, value});
  }
  bool covers = true;
  for_each_open_tuple(matrix, {.options = settings,
                               .size = starters.strength,
                               .enter = [](TupleView start) { return start[0].parameter == 0; },
                               .visit = [&](TupleView, int) { return covers = false; }});
  return covers;
}

}  // namespace

// Column i has the logarithm of i, modulo the number of values (Colbourn, 2010).
void add_cyclotomic_starters(Catalogue& catalogue, ArrayShape widest) {
  const int values = widest.values;
  Permutation shift = first_subset(values);
  std::ranges::rotate(shift, shift.begin() + 1);
  for (int prime = values + 1; prime <= widest.columns; prime += values) {
    std::optional<Test> row = logarithms(prime);
    if (!row || prime < widest.strength) continue;
    for (int& cell : *row) cell %= values;
    // Each choice of: the values are shifted too, constant rows, a further column; and its value
    // and that of column 0, which has no logarithm.
    for (int choice = 0; choice < 8 * values * values; ++choice) {
      Starters starters{.strength = widest.strength,
                        .values = values,
                        .cycle = prime,
                        .generators = {(choice & 1) != 0 ? shift : first_subset(values)},
                        .constant_rows = (choice & 2) != 0,
                        .rows = {*row}};
      starters.rows[0][0] = choice / 8 % values;
      if ((choice & 4) != 0) starters.rows[0].push_back(choice / 8 / values);
      const double known =
          ConstructionTable(catalogue).rows({widest.strength, values, starters.columns()});
      if (static_cast<double>(developed_rows(starters)) < known && covers_when_rotated(starters))
        catalogue.starters.push_back(std::move(starters));
    }
  }
}

}  // namespace caffeine
