#include "engine/suite/algebraic/construction_table.hpp"

#include <array>
#include <cmath>

namespace caffeine {
namespace {

void keep_smaller(Construction& best, Construction other) {
  if (other.rows < best.rows) best = std::move(other);
}

Construction construction_of(const CataloguedFamily& entry) {
  const HashFamily& family = entry.family;
  return {test_count(entry.order, entry.strength(), static_cast<int>(family.layers.size()),
                     family.affine, family.pairs),
          [&entry] { return tests_of(*FiniteField::holding(entry.order), entry.family); }};
}

Construction by_check_digit(ConstructionTable& /*table*/, ArrayShape shape) {
  const auto [strength, values, columns] = shape;
  if (columns > strength + 1 && values > 1) return {};
  const std::vector<int> sizes(std::max(strength + 1, columns), values);
  return {std::pow(values, strength), [sizes] { return with_check_digit(sizes); }};
}

Construction by_halves(ConstructionTable& /*table*/, ArrayShape shape) {
  if (shape.strength != 2 || shape.values != 2) return {};
  return {static_cast<double>(boolean_pair_rows(shape.columns)),
          [=] { return boolean_pairs(shape.columns); }};
}

Construction by_binary_code(ConstructionTable& /*table*/, ArrayShape shape) {
  constexpr int strength = 7;
  const int derivations = strength - shape.strength;
  if (shape.values != 2 || derivations < 0 || shape.columns + derivations > 16) return {};
  return {std::pow(2, shape.strength + 1), [=] {
            Array array = nordstrom_robinson();
            for (int i = 0; i < derivations; ++i) array = derived(std::move(array), 2);
            return array;
          }};
}

Construction by_algebra(ConstructionTable& /*table*/, ArrayShape shape) {
  if (FiniteField::order_holding(shape.values) != shape.values) return {};
  return {algebraic_tests(shape.values, shape.strength, shape.columns), [=] {
            const FiniteField field = *FiniteField::holding(shape.values);
            return tests_of(field, algebraic_family(field, shape.strength, shape.columns));
          }};
}

Construction by_catalogue(ConstructionTable& table, ArrayShape shape) {
  const auto fits = [&](int strength, int values, int columns) {
    return strength == shape.strength && values == shape.values && columns >= shape.columns;
  };
  Construction best;
  for (const CataloguedFamily& entry : table.catalogue().families) {
    if (fits(entry.strength(), entry.order, entry.columns()))
      keep_smaller(best, construction_of(entry));
  }
  for (const Starters& entry : table.catalogue().starters) {
    if (fits(entry.strength, entry.values, entry.columns()))
      keep_smaller(best, construction_of(entry, table));
  }
  return best;
}

Construction by_derivation(ConstructionTable& table, ArrayShape shape) {
  Construction stronger =
      by_catalogue(table, {shape.strength + 1, shape.values, shape.columns + 1});
  return {std::floor(stronger.rows / shape.values),
          [=] { return derived(stronger.build(), shape.values); }};
}

/// From the next two fields: the first may have too few columns.
Construction by_fusion(ConstructionTable& table, ArrayShape shape) {
  Construction best;
  ArrayShape wider = shape;
  for (int fields = 0; fields < 2; ++fields) {
    const std::optional<int> order = FiniteField::order_holding(wider.values + 1);
    if (!order) break;
    wider.values = *order;
    Construction source = by_algebra(table, wider);
    keep_smaller(source, by_catalogue(table, wider));
    keep_smaller(best, {source.rows - 1, [=] { return fused(source.build(), shape.values); }});
  }
  return best;
}

Construction by_product(ConstructionTable& table, ArrayShape shape) {
  // Past that, the table would take longer to fill than the rows that it saves are worth.
  constexpr int most_columns = 5000;
  Construction best;
  if (shape.strength != 2 || shape.values < 3 || shape.columns > most_columns) return best;
  for (int few = 3; (few - 1) * (few - 1) < shape.columns && few < shape.columns; ++few) {
    const ArrayShape a{2, shape.values, few};
    const ArrayShape b{2, shape.values, (shape.columns + few - 1) / few};
    keep_smaller(best, {table.rows(a) + table.rows(b) - 2,
                        [=, &table] { return product(table.build(a), table.build(b), a.values); }});
  }
  return best;
}

Construction by_doubling(ConstructionTable& table, ArrayShape shape) {
  if (shape.strength != 3 || shape.columns < 5) return {};
  const ArrayShape triples{3, shape.values, (shape.columns + 1) / 2};
  const ArrayShape pairs{2, shape.values, triples.columns};
  return {table.rows(triples) + (shape.values - 1) * table.rows(pairs),
          [=, &table] { return doubled(table.build(triples), table.build(pairs), shape.values); }};
}

Construction by_squaring(ConstructionTable& table, ArrayShape shape) {
  const int copies = copies_to_square(shape.strength, shape.values);
  const int root = static_cast<int>(std::ceil(std::sqrt(shape.columns)));
  const std::optional<int> order = FiniteField::order_holding(std::max(root, copies - 1));
  if (shape.strength < 3 || !order || *order >= shape.columns) return {};
  const ArrayShape side{shape.strength, shape.values, *order};
  return {copies * (table.rows(side) - 1) + 1, [=, &table] {
            return squared(table.build(side), *FiniteField::holding(side.columns), copies);
          }};
}

}  // namespace

const Construction& ConstructionTable::smallest(ArrayShape shape) {
  static constexpr std::array methods{by_check_digit, by_halves,     by_binary_code, by_algebra,
                                      by_catalogue,   by_derivation, by_fusion,      by_product,
                                      by_doubling,    by_squaring};
  if (const auto known = known_.find(shape); known != known_.end()) return known->second;
  Construction best;
  for (const auto method : methods) {
    if (best.rows > std::pow(shape.values, shape.strength))
      keep_smaller(best, method(*this, shape));
  }
  return known_[shape] = std::move(best);
}

Array ConstructionTable::build(ArrayShape shape) {
  Array array = smallest(shape).build();
  for (Test& row : array) row.resize(shape.columns);
  return array;
}

Construction construction_of(const Starters& starters, ConstructionTable& table) {
  const auto rows = static_cast<double>(developed_rows(starters));
  if (starters.inner_values == 0) return {rows, [&starters] { return develop(starters); }};
  const ArrayShape inner{starters.strength, starters.inner_values, starters.columns()};
  return {rows + table.rows(inner), [&starters, &table, inner] {
            Array array = develop(starters);
            for (Test row : table.build(inner)) {
              for (int& cell : row)
                cell = cell == unset ? unset : cell + starters.values - inner.values;
              array.push_back(std::move(row));
            }
            return array;
          }};
}

}  // namespace caffeine
