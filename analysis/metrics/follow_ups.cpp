// Assumption 5: the tests that follow up a failure meet no further fault. The protocol does not say
// which tests those are, so they are told by content.

#include <bit>
#include <map>

#include "analysis/metrics/metric.hpp"
#include "engine/tuples/tuple_index.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

/// The tests with each parameter's values numbered as they appear, so that unused ones cost
/// nothing.
std::vector<Test> renumbered(std::span<const TestView> tests, std::vector<int>& sizes) {
  std::vector<Test> rows(tests.size(), Test(tests.front().size()));
  for (size_t parameter = 0; parameter < tests.front().size(); ++parameter) {
    std::map<int, int> numbers;
    for (size_t i = 0; i < tests.size(); ++i)
      rows[i][parameter] = numbers.try_emplace(tests[i][parameter], numbers.size()).first->second;
    sizes.push_back(static_cast<int>(numbers.size()));
  }
  return rows;
}

/// The last test that is the first to hold some tuple of the strength. One that is the first to
/// hold a smaller tuple is such a test, so each size need only look beyond the answer for the last.
size_t last_novel_test(std::span<const TestView> tests, int strength, const WorkBudget& budget) {
  std::vector<int> sizes;
  const std::vector<Test> rows = renumbered(tests, sizes);
  WorkMeter work(budget);
  TestMatrix all(sizes);
  TestMatrix opening(sizes);
  work.spend(100 * all.index().size() * words_for(rows.size()));  // Bounds the memory.
  for (const Test& row : rows) all.add(row);
  const Tuple options = all_settings(sizes);

  size_t last = 0;
  TupleWalk walk{.options = options};
  walk.enter = [&](TupleView start) {
    const bool is_held = all.any_contains(start);
    work.spend(all.words() + (is_held ? options.size() - all.index()(start.back()) : 0));
    return is_held;
  };
  walk.visit = [&](TupleView tuple, int /*count*/) {
    size_t word = 0;
    while (word < all.words() && all.holders(tuple, word) == 0) ++word;
    work.spend(1 + word);
    if (word < all.words())
      last = std::max(last, word * word_bits + std::countr_zero(all.holders(tuple, word)));
    return true;
  };
  for (; walk.size <= std::min<int>(strength, std::ssize(sizes)); ++walk.size) {
    while (opening.size() <= last) opening.add(rows[opening.size()]);
    for_each_open_tuple(opening, walk);
  }
  return last;
}

struct Failure {
  size_t position;
  TestView test;
  std::vector<int> fics;
};

/// Whether one of the nearest failures of the opening suite holds all FICs of the follow-up.
bool stays_with_its_origin(const Failure& follow_up, std::span<const Failure> opening) {
  int least = INT32_MAX;
  bool stays = false;
  for (const Failure& origin : opening) {
    const int distance = caffeine::distance(origin.test, follow_up.test);
    if (distance > least) continue;
    stays = (distance == least && stays) || std::ranges::includes(origin.fics, follow_up.fics);
    least = distance;
  }
  return stays;
}

Values check_follow_ups(const TraceEvidence& evidence) {
  const TupleIndex forbidden(forbidden_tuples(evidence.problem));
  const TupleIndex fics(real_fics(evidence.problem));
  std::vector<TestView> tests;
  std::vector<Failure> failures;
  const std::vector<TestResult>& offered = evidence.transcript.offered;
  for (size_t i = 0; i < offered.size() + evidence.transcript.test_count(); ++i) {
    Failure failure{tests.size(),
                    i < offered.size() ? TestView(offered[i].test)
                                       : evidence.transcript.test(i - offered.size()),
                    {}};
    if (forbidden.any_in(failure.test)) continue;
    tests.push_back(failure.test);
    fics.find(failure.test, [&](int fic) {
      failure.fics.push_back(fic);
      return false;
    });
    std::ranges::sort(failure.fics);
    if (!failure.fics.empty()) failures.push_back(std::move(failure));
  }
  // One FIC, met again and again, is no further fault.
  if (std::ranges::all_of(failures,
                          [&](const Failure& f) { return f.fics == failures.front().fics; }))
    return {1.0};

  const size_t last_opening = last_novel_test(tests, evidence.problem.strength, evidence.budget);
  const auto follow_ups = std::ranges::upper_bound(failures, last_opening, {}, &Failure::position);
  const std::span<const Failure> opening(failures.begin(), follow_ups);
  if (opening.size() * (failures.size() - opening.size()) / 8 >
      evidence.budget.steps / evidence.transcript.width)
    throw WorkBudgetExceeded();
  return {number(std::all_of(follow_ups, failures.end(),
                             [&](const Failure& f) { return stays_with_its_origin(f, opening); }))};
}

}  // namespace

Measure follow_up_faults() {
  return {"follow_up_faults",
          2,
          {flag("A5", "No follow-up test met a FIC that the failure it follows up lacks",
                "Follow-ups stay with their FIC", "Follow-ups meet a new FIC")},
          check_follow_ups,
          true};
}

}  // namespace caffeine
