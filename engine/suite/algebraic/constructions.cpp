#include "engine/suite/algebraic/constructions.hpp"

#include <cmath>

#include "engine/suite/algebraic/searched_array.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/usage.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// The hardest group of a goal, with its largest parameters first.
struct SortedGroup {
  SortedGroup(std::span<const int> all_sizes, std::span<const Group> goal)
      : group(hardest_group(all_sizes, goal)) {
    std::ranges::stable_sort(group.parameters, std::greater(), [&](int p) { return all_sizes[p]; });
    for (const int parameter : group.parameters) sizes.push_back(all_sizes[parameter]);
    constexpr int suites_held = 4;
    suits_arrays = group.strength >= 2 && group.strength < std::ssize(sizes) &&
                   fits_in_memory(suites_held * bytes_of_rows(all_sizes, goal));
  }

  Group group;
  std::vector<int> sizes;
  bool suits_arrays = false;
};

std::optional<Array> smallest_array(ArrayShape shape, double rows_to_beat,
                                    const ArraySearch& search) {
  ConstructionTable table;
  Random random(search.seed);
  const double rows = table.rows(shape);
  std::optional<Array> array =
      searched_array(table.catalogue(), shape, std::min(rows, rows_to_beat), search.effort, random);
  if (!array && rows < rows_to_beat) array = table.build(shape);
  return array;
}

/// The array's rows as partial tests, less the cells that are out of range or break a constraint.
std::vector<Test> valid_parts(const Array& array, const Group& group, Validity& validity) {
  const std::vector<int>& sizes = validity.sizes();
  std::vector<Test> rows;
  for (const Test& cells : array) {
    Test row(sizes.size(), unset);
    int set = 0;
    for (const auto [column, value] : to_tuple(cells)) {
      const Setting setting{group.parameters[column], value};
      if (value >= sizes[setting.parameter] || !validity.allows(row, setting)) continue;
      row[setting.parameter] = value;
      ++set;
    }
    if (set >= group.strength) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

bool are_too_many_to_search(std::span<const int> sizes) {
  constexpr int most_searched_booleans = 1000;
  constexpr int most_searched_alike = 5000;
  const int count = static_cast<int>(sizes.size());
  const auto [smallest, largest] = std::ranges::minmax(sizes);
  // The construction treats all as the largest, so for mixed sizes it is the last resort.
  const int most = largest <= 2          ? most_searched_booleans
                   : smallest == largest ? most_searched_alike
                                         : most_searched_parameters;
  return count > most && FiniteField::holding(std::max(largest, 2));
}

std::vector<Test> pairs_of_many(std::span<const int> sizes) {
  const int count = static_cast<int>(sizes.size());
  const int largest = std::ranges::max(sizes);
  const std::optional<FiniteField> field = FiniteField::holding(std::max(largest, 2));
  const HashFamily family = algebraic_family(*field, 2, count);
  require_memory(sizeof(int) * count *
                 test_count(field->order(), 2, std::ssize(family.layers), family.affine));
  std::vector<Test> tests = largest <= 2 ? boolean_pairs(count) : tests_of(*field, family);
  for (Test& test : tests) std::ranges::transform(test, sizes, test.begin(), std::modulus());
  return tests;
}

std::optional<std::vector<Test>> constructed_suite(Validity& validity, int strength,
                                                   const IpogOptions& options,
                                                   const ArraySearch& search) {
  const std::vector<Group> goal = goal_of(validity.sizes().size(), strength, options.groups);
  if (!validity.conjuncts().empty() || !options.seeds.empty() || goal.size() > 1)
    return std::nullopt;
  const auto [group, sizes, suits_arrays] = SortedGroup(validity.sizes(), goal);
  if (!suits_arrays || sizes.front() != sizes.back()) return std::nullopt;
  // IPOG's suite is within about a fifth of what is expected, so a larger array is no gain.
  std::optional<Array> array =
      smallest_array({group.strength, sizes[0], static_cast<int>(sizes.size())},
                     expected_rows(sizes, goal) * 1.2, search);
  if (array) fill_evenly(validity, *array, options.weights);
  return array;
}

void add_suites_from_arrays(std::vector<std::vector<Test>>& suites, Validity& validity,
                            int strength, const IpogOptions& options, const ArraySearch& search) {
  const SortedGroup sorted(validity.sizes(),
                           goal_of(validity.sizes().size(), strength, options.groups));
  if (!sorted.suits_arrays) return;
  const std::vector<int>& sizes = sorted.sizes;
  const int t = sorted.group.strength;
  const int count = static_cast<int>(sizes.size());
  const auto rows_to_beat = static_cast<double>(suites[0].size() - options.seeds.size());
  const auto can_improve = [&] {
    return static_cast<double>(suites.back().size() - options.seeds.size()) >
           least_rows(validity.sizes(), sorted.group);
  };
  const auto enter = [&](const std::optional<Array>& array) {
    if (!array) return;
    IpogOptions seeded = options;
    std::ranges::move(valid_parts(*array, sorted.group, validity),
                      std::back_inserter(seeded.seeds));
    if (seeded.seeds.size() < suites[0].size()) suites.push_back(ipog(validity, strength, seeded));
  };
  // Much smaller parameters fit into the rows that the large ones need.
  const int large = static_cast<int>(
      std::ranges::count_if(sizes, [&](int size) { return 4 * size >= 3 * sizes[0]; }));
  if (large <= t + 1 && can_improve()) enter(with_check_digit(std::span(sizes).first(t + 1)));
  // An orthogonal array takes all the columns that it has, and is a good start for a few more.
  const int order = FiniteField::order_holding(sizes[0]).value_or(0);
  const int orthogonal = std::min(count, most_orthogonal_columns(order, t));
  if (orthogonal > t && large <= 2 * orthogonal && std::pow(order, t) <= rows_to_beat + order &&
      can_improve()) {
    const FiniteField field = *FiniteField::holding(order);
    enter(tests_of(field, algebraic_family(field, t, orthogonal)));
  }
  if (large > t + 1 && (large > orthogonal || order > sizes[0]) && can_improve())
    enter(smallest_array({t, sizes[0], large}, rows_to_beat + sizes[0], search));
}

}  // namespace caffeine
