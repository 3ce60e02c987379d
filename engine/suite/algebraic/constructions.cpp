#include "engine/suite/algebraic/constructions.hpp"

#include "engine/suite/algebraic/hash_family.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// The fewest pairwise tests of Booleans (Katona; Kleitman and Spencer; both 1973). Below a row of
/// zeros, each column has its ones in another half of the rows.
std::vector<Test> boolean_pairs(int columns) {
  int rows = 4;
  while (binomial(rows - 1, (rows + 1) / 2) < columns) ++rows;
  std::vector<Test> tests(rows, Test(columns));
  std::vector<int> ones = first_subset((rows + 1) / 2);
  for (int column = 0; column < columns; ++column) {
    for (const int row : ones) tests[row + 1][column] = 1;
    advance_subset(ones, rows - 1);
  }
  return tests;
}

/// Every combination of all columns but the last and smallest, which holds their sum.
std::vector<Test> with_check_digit(std::span<const int> sizes) {
  std::vector<Test> tests{Test(sizes.size())};
  for (size_t column = 0; column + 1 < sizes.size(); ++column) {
    const size_t before = tests.size();
    for (size_t row = before; row < before * sizes[column]; ++row) {
      Test test = tests[row - before];
      ++test[column];
      test.back() = (test.back() + 1) % sizes.back();
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

class SmallestSuite {
 public:
  SmallestSuite(Validity& validity, int strength, const IpogOptions& options)
      : validity_(validity),
        strength_(strength),
        options_(options),
        best_(ipog(validity, strength, options)) {}

  [[nodiscard]] double rows_to_beat() const {
    return static_cast<double>(best_.size() - options_.seeds.size());
  }

  /// Column i of the array is for `parameters[i]`.
  void enter(const std::vector<Test>& array, std::span<const int> parameters, int least_set) {
    const std::vector<int>& sizes = validity_.sizes();
    IpogOptions options = options_;
    for (const Test& cells : array) {
      Test row(sizes.size(), unset);
      int set = 0;
      for (size_t i = 0; i < cells.size(); ++i) {
        const Setting setting{parameters[i], cells[i]};
        if (setting.value >= sizes[setting.parameter] || !validity_.allows(row, setting)) continue;
        row[setting.parameter] = setting.value;
        ++set;
      }
      if (set >= least_set) options.seeds.push_back(std::move(row));
    }
    if (options.seeds.size() >= best_.size()) return;
    std::vector<Test> suite = ipog(validity_, strength_, options);
    if (suite.size() < best_.size()) best_ = std::move(suite);
  }

  std::vector<Test> winner() { return std::move(best_); }

 private:
  Validity& validity_;
  int strength_;
  const IpogOptions& options_;
  std::vector<Test> best_;
};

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
  const HashFamily family = *algebraic_family(*field, 2, count);
  require_memory(sizeof(int) * count *
                 test_count(field->order(), 2, std::ssize(family.layers), family.affine));
  std::vector<Test> tests = largest <= 2 ? boolean_pairs(count) : tests_of(*field, family);
  for (Test& test : tests) std::ranges::transform(test, sizes, test.begin(), std::modulus());
  return tests;
}

std::vector<Test> smallest_construction(Validity& validity, int strength,
                                        const IpogOptions& options, uint64_t seed,
                                        const WorkBudget& effort) {
  const std::vector<int>& all_sizes = validity.sizes();
  SmallestSuite smallest(validity, strength, options);
  const std::vector<Group> goal = goal_of(all_sizes.size(), strength, options.groups);
  constexpr int suites_held = 4;
  if (!fits_in_memory(suites_held * bytes_of_rows(all_sizes, goal))) return smallest.winner();
  Group group = hardest_group(all_sizes, goal);
  const int t = group.strength;
  const int count = static_cast<int>(group.parameters.size());
  const auto can_improve = [&] { return smallest.rows_to_beat() > least_rows(all_sizes, group); };
  if (t < 2 || t == count || !can_improve()) return smallest.winner();

  std::ranges::stable_sort(group.parameters, std::greater(), [&](int p) { return all_sizes[p]; });
  std::vector<int> sizes;
  sizes.reserve(count);
  for (const int parameter : group.parameters) sizes.push_back(all_sizes[parameter]);
  // Much smaller parameters fit into the rows that the large ones need.
  const int large = static_cast<int>(
      std::ranges::count_if(sizes, [&](int size) { return 4 * size >= 3 * sizes[0]; }));
  const auto enter = [&](const std::vector<Test>& array) {
    smallest.enter(array, group.parameters, t);
  };
  if (t == 2 && sizes[0] == 2) enter(boolean_pairs(large));
  if (large <= t + 1) enter(with_check_digit(std::span(sizes).first(t + 1)));

  const auto enter_family = [&](const FiniteField& field, const std::optional<HashFamily>& family) {
    if (family && can_improve() &&
        test_count(field.order(), t, std::ssize(family->layers), family->affine) <=
            smallest.rows_to_beat() + field.order())
      enter(tests_of(field, *family));
  };
  const std::optional<FiniteField> field = FiniteField::holding(sizes[0]);
  if (!field) return smallest.winner();
  const int orthogonal = std::min(count, most_orthogonal_columns(field->order(), t));
  // An orthogonal array is a good start only for a few more columns than it has.
  if (orthogonal > t && large <= 2 * orthogonal)
    enter_family(*field, orthogonal_array(*field, t, orthogonal));
  if (large <= std::max(orthogonal, t)) return smallest.winner();

  enter_family(*field, algebraic_family(*field, t, large));
  if (const auto wider = FiniteField::holding(field->order() + 1))
    enter_family(*wider, algebraic_family(*wider, t, large));
  if (t > 2 && can_improve()) {
    Random random(seed);
    enter_family(*field, search_family(*field, t, large, smallest.rows_to_beat(), effort, random));
  }
  return smallest.winner();
}

}  // namespace caffeine
