// AIFL changes each value of each failing test, then reports every tuple, of any size, that is
// still suspicious. IterAIFL goes on to change the follow-ups that failed.
//
// The suspicious tuples are exponentially many, so they are never stored. They are counted in
// blocks, and listed only if the count fits.

#include <utility>

#include "adapters/common/extension.hpp"
#include "adapters/common/hitting_sets.hpp"
#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

constexpr size_t most_follow_ups = size_t{1} << 20;

/// The parameter sets of a failure's suspicious tuples, less those that an earlier failure has.
HittingSets own_suspects(const Tester& tester, size_t position) {
  const std::vector<Test>& failures = tester.failing().tests();
  const BitSet all = ~BitSet(tester.sizes().size());
  std::vector<BitSet> family = differences(failures[position], tester.passing());
  for (size_t i = 0; i < position; ++i)
    family.push_back(difference(failures[position], failures[i]));
  family.push_back(all);  // This leaves out the empty tuple.
  return {std::move(family), all};
}

/// Counting stops as soon as it is past `most_reported`.
uint64_t count_suspects(const Tester& tester, size_t initial_failures) {
  uint64_t count = 0;
  for (size_t i = 0; i < initial_failures && count <= most_reported; ++i) {
    own_suspects(tester, i).find([&](const BitSet&, const BitSet& free) {
      count += uint64_t{1} << std::min<size_t>(free.count(), 62);
      return count > most_reported;
    });
  }
  return count;
}

void report_suspects(const Tester& tester, size_t initial_failures) {
  // A later round may withdraw some.
  const auto report = tester.options().spends_budget ? &Session::report : &Session::report_in_bulk;
  for (size_t i = 0; i < initial_failures; ++i) {
    own_suspects(tester, i).find([&](BitSet parameters, const BitSet& free) {
      const std::vector<int> optional = members(free);
      for (uint64_t subset = 0; subset >> optional.size() == 0; ++subset) {
        for (size_t j = 0; j < optional.size(); ++j)
          parameters.set(optional[j], (subset >> j & 1) != 0);
        (tester.session().*report)(restricted(tester.failing().tests()[i], parameters));
      }
      return false;
    });
  }
}

/// The test with another value of the parameter, and with further changes only where constraints
/// demand them. It is unchanged if the parameter has no other valid value.
Test valid_mutant(Tester& tester, const Test& test, int parameter) {
  const std::vector<Test> alone = valid_mutants(tester, test, parameter, 1);
  if (!alone.empty()) return alone.front();
  const int size = tester.sizes()[parameter];
  Test mutant(test.size(), unset);
  int value = (test[parameter] + 1) % size;
  while (!tester.validity().allows(mutant, {parameter, value})) value = (value + 1) % size;
  mutant[parameter] = value;
  tester.validity().complete(mutant, test);
  return mutant;
}

/// Shifts each parameter of each failing test from `first` on, as far as the budget allows.
void run_round(Tester& tester, size_t first) {
  std::vector<Test> batch;
  for (const Test& failure : std::span(tester.failing().tests()).subspan(first)) {
    for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
      batch.push_back(tester.options().valid_only
                          ? valid_mutant(tester, failure, parameter)
                          : tester.shifted(failure, BitSet(failure.size()).set(parameter)));
    }
  }
  within_budget([&] { tester.run(batch); });
}

}  // namespace

void aifl(Tester& tester) {
  tester.assume_no_constraints();
  const size_t initial_failures = tester.failing().size();
  run_round(tester, 0);
  require_report_fits(count_suspects(tester, initial_failures));
  report_suspects(tester, initial_failures);
}

void iter_aifl(Tester& tester) {
  tester.assume_no_constraints();
  const size_t initial_failures = tester.failing().size();
  uint64_t suspects = count_suspects(tester, initial_failures);
  size_t shifted = 0;
  for (int round = 1; round < tester.parameter_count() && suspects > 1; ++round) {
    if (round > 1 && tester.failing().size() * tester.sizes().size() > most_follow_ups) break;
    run_round(tester, std::exchange(shifted, tester.failing().size()));
    const uint64_t before = std::exchange(suspects, count_suspects(tester, initial_failures));
    // Later rounds multiply the tests and rarely halve the report, so there is no waiting for them.
    require_report_fits(suspects);
    if (suspects == before || tester.session().out_of_tests()) break;
  }
  report_suspects(tester, initial_failures);
}

}  // namespace caffeine::fca
