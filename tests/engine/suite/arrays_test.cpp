#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "engine/suite/algebraic/family_search.hpp"
#include "engine/suite/algebraic/searched_array.hpp"
#include "engine/tuples/subsets.hpp"
#include "engine/tuples/tuple_walk.hpp"

using namespace caffeine;

namespace {

/// By the definition. An unset cell covers nothing.
bool covers_columns(const Array& array, std::span<const int> columns, int values) {
  size_t tuples = 1;
  for (size_t i = 0; i < columns.size(); ++i) tuples *= values;
  std::vector<char> seen(tuples);
  for (const Test& row : array) {
    size_t code = 0;
    bool is_set = true;
    for (const int column : columns) {
      is_set = is_set && row[column] >= 0 && row[column] < values;
      code = code * values + row[column];
    }
    if (is_set) seen[code] = 1;
  }
  return std::count(seen.begin(), seen.end(), 0) == 0;
}

bool is_covering_array(const Array& array, ArrayShape shape) {
  std::vector<int> columns = first_subset(shape.strength);
  do {
    if (!covers_columns(array, columns, shape.values)) return false;
  } while (advance_subset(columns, shape.columns));
  return true;
}

/// The sets of columns that no single layer covers.
std::set<std::vector<int>> plainly_dependent(const FiniteField& field, const HashFamily& family,
                                             ArrayShape shape) {
  std::vector<Array> layers;
  layers.reserve(family.layers.size());
  for (const Layer& layer : family.layers) layers.push_back(tests_of(field, {.layers = {layer}}));
  std::set<std::vector<int>> dependent;
  std::vector<int> columns = first_subset(shape.strength);
  do {
    const auto covers = [&](const Array& layer) {
      return covers_columns(layer, columns, shape.values);
    };
    if (std::ranges::none_of(layers, covers)) dependent.insert(columns);
  } while (advance_subset(columns, shape.columns));
  return dependent;
}

/// Each tuple can be rotated so that its first column starts a run, or stays.
bool covers_up_to_rotation(const Array& array, const Starters& starters) {
  TestMatrix matrix(std::vector(starters.columns(), starters.values));
  for (const Test& row : array) matrix.add(row);
  Tuple settings;
  for (int column = 0; column < starters.columns(); ++column) {
    for (int value = 0; value < starters.values; ++value) settings.push_back({column, value});
  }
  const auto is_first = [&](TupleView start) {
    const int column = start[0].parameter;
    return column % starters.cycle == 0 || starters.rotated(column, 1) == column;
  };
  bool covers = true;
  for_each_open_tuple(matrix, {.options = settings,
                               .size = starters.strength,
                               .enter = is_first,
                               .visit = [&](TupleView, int) { return covers = false; }});
  return covers;
}

}  // namespace

TEST_CASE("Every construction covers its shape, in no more rows than it said") {
  // Without the catalogue, the methods that it outdoes have their turn.
  for (const Catalogue& catalogue : {bundled_catalogue(), Catalogue()}) {
    ConstructionTable table(catalogue);
    Random random(1);
    std::vector<ArrayShape> shapes{{3, 2, 100}, {2, 25, 4}, {2, 12, 30}, {3, 8, 10},
                                   {3, 4, 21},  {4, 2, 11}, {4, 7, 11},  {2, 3, 400},
                                   {6, 3, 9},   {7, 2, 16}, {5, 2, 14}};
    for (int i = 0; i < 150; ++i)
      shapes.push_back({2, random.between(1, 10), random.between(2, 130)});
    for (int i = 0; i < 40; ++i) shapes.push_back({3, random.between(2, 6), random.between(3, 28)});
    for (int i = 0; i < 15; ++i)
      shapes.push_back({random.between(4, 5), random.between(2, 4), random.between(5, 11)});
    for (const ArrayShape shape : shapes) {
      CAPTURE(shape.strength);
      CAPTURE(shape.values);
      CAPTURE(shape.columns);
      if (shape.strength > 3 && catalogue.families.empty() && std::isinf(table.rows(shape)))
        continue;
      const Array array = table.build(shape);
      CHECK(array.size() <= table.rows(shape));
      CHECK(is_covering_array(array, shape));
    }
  }
}

TEST_CASE("A family search knows just which sets of columns are dependent") {
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Over 64 columns take further words.
    const ArrayShape shape =
        seed == 0 ? ArrayShape{3, 3, 67}
                  : ArrayShape{random.between(3, 4), random.between(2, 4), random.between(5, 13)};
    const FiniteField field = *FiniteField::holding(shape.values);
    const int layers = random.between(1, 4);
    const int pairs = random.between(0, layers / 2);
    ProjectiveSpace space(field, shape.strength);
    FamilySearch search(space, {std::vector<Layer>(layers), pairs > 0 || random.chance(0.5), pairs},
                        random);
    while (search.columns() < shape.columns) search.add_column();
    search.improve(search.steps() + 20'000);
    std::set<std::vector<int>> listed;
    for (const FamilySearch::ColumnSet& set : search.dependent_sets()) {
      std::vector<int> columns(set.begin(), set.begin() + shape.strength);
      make_set(columns);
      CHECK(listed.insert(columns).second);
    }
    const HashFamily family = search.family();
    CHECK(listed == plainly_dependent(field, family, shape));
    const Array array = tests_of(field, family);
    CHECK(array.size() == test_count(shape.values, shape.strength, layers, family.affine, pairs));
    if (listed.empty()) CHECK(is_covering_array(array, shape));
  }
}

TEST_CASE("Further rows complete a family that is not perfect") {
  Random random(1);
  for (const auto& [shape, rows] :
       {std::pair(ArrayShape{4, 3, 12}, 237), {{3, 6, 9}, 679}, {{4, 3, 18}, 315}}) {
    CAPTURE(rows);
    const std::optional<Array> array = searched_array({}, shape, rows, 1'000'000, random);
    REQUIRE(array);
    CHECK(array->size() < rows);
    CHECK(is_covering_array(*array, shape));
  }
}

TEST_CASE("Each starter of the catalogue gives a covering array") {
  ConstructionTable table;
  REQUIRE(!table.catalogue().starters.empty());
  for (const Starters& starters : table.catalogue().starters) {
    const ArrayShape shape{starters.strength, starters.values, starters.columns()};
    CAPTURE(to_text({.starters = {starters}}));
    const Array array = construction_of(starters, table).build();
    // The array of several inner values does not rotate.
    CHECK((starters.inner_values > 1 ? is_covering_array(array, shape)
                                     : covers_up_to_rotation(array, starters)));
  }
}

TEST_CASE("Each family of the catalogue is perfect") {
  const Catalogue& catalogue = bundled_catalogue();
  REQUIRE(!catalogue.families.empty());
  CHECK(to_text(parse_catalogue(to_text(catalogue))) == to_text(catalogue));
  Random random(1);
  for (const CataloguedFamily& entry : catalogue.families) {
    CAPTURE(to_text({.families = {entry}}));
    const HashFamily& family = entry.family;
    ProjectiveSpace space(*FiniteField::holding(entry.order), entry.strength());
    CHECK(FamilySearch(space, family, random).dependent_sets().empty());
    bool shares_its_rows = true;
    for (int layer = 0; layer < std::ssize(family.layers); ++layer) {
      for (int column = 0; column < entry.columns(); ++column) {
        const Point& point = family.layers[layer][column];
        shares_its_rows &=
            space.point(space.number_of(point)) == point && (!family.affine || point[0] == 1);
        if (family.is_second_of_pair(layer))
          shares_its_rows &=
              std::equal(point.begin(), point.end() - 1, family.layers[layer - 1][column].begin());
      }
    }
    CHECK(shares_its_rows);
  }
}
