#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "analysis/metrics/metric.hpp"
#include "engine/model/recorded.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

using Measured = std::map<std::string, Value>;

template <typename Evidence>
Measured measure_all(const Evidence& evidence) {
  Measured measured;
  for (const Measure& measure : measures()) {
    const auto* compute = std::get_if<Values (*)(const Evidence&)>(&measure.compute);
    const Values values = compute == nullptr ? Values() : (*compute)(evidence);
    for (size_t i = 0; i < values.size(); ++i) measured[measure.metrics.at(i).name] = values[i];
  }
  return measured;
}

double value_of(const Measured& measured, const std::string& name) {
  return std::get<double>(measured.at(name));
}

std::vector<Rule> random_rules(Random& random, std::span<const int> sizes, int most) {
  std::vector<Rule> rules(random.between(0, most));
  for (Rule& rule : rules) {
    rule.tuples.resize(random.between(1, 2));
    for (Tuple& tuple : rule.tuples) tuple = random_tuple(random, sizes, 1, 3);
  }
  return rules;
}

/// Gives the first parameter enough values to count as a range. Most behave as an earlier one does.
void widen(Problem& problem, Random& random) {
  const int size = std::exchange(problem.sizes[0], 34);
  for (int value = size; value < problem.sizes[0]; ++value) {
    const Setting original{0, random.below(size)};
    for (auto* rules : {&problem.constraints, &problem.faults}) {
      for (Rule& rule : *rules) {
        for (Tuple tuple : std::vector(rule.tuples)) {
          if (tuple.front() != original || random.chance(0.03)) continue;
          tuple.front().value = value;
          rule.tuples.push_back(std::move(tuple));
        }
      }
    }
  }
}

Problem random_problem(Random& random) {
  Problem problem{.strength = random.between(1, 3), .sizes = random_sizes(random, 6, 3)};
  problem.constraints = random_rules(random, problem.sizes, 2);
  problem.faults = random_rules(random, problem.sizes, 3);
  if (problem.sizes.size() <= 3 && random.chance(0.15)) widen(problem, random);
  if (problem.faults.size() > 1 && random.chance(0.3)) problem.cancellations = {{0, 1}};
  if (!problem.faults.empty() && random.chance(0.2))
    problem.faults.back().probability = random.below(2) * 0.5;
  return problem;
}

bool is_valid(const Problem& problem, const Test& test) {
  return std::ranges::none_of(problem.constraints,
                              [&](const Rule& rule) { return contains_any(test, rule.tuples); });
}

bool cancels(const Problem& problem, const Test& test) {
  return !problem.cancellations.empty() && contains_any(test, problem.faults[0].tuples) &&
         contains_any(test, problem.faults[1].tuples);
}

bool can_fail(const Problem& problem, const Test& test) {
  for (size_t i = cancels(problem, test) ? 2 : 0; i < problem.faults.size(); ++i) {
    if (problem.faults[i].probability > 0 && contains_any(test, problem.faults[i].tuples))
      return true;
  }
  return false;
}

std::vector<Test> those(std::vector<Test> tests, const auto& wanted) {
  std::erase_if(tests, [&](const Test& test) { return !wanted(test); });
  return tests;
}

void check_class_scores(const Measured& measured, const std::string& prefix, const Problem& problem,
                        const std::vector<Test>& inputs, const std::vector<Tuple>& found) {
  double right = 0;
  double wrong = 0;
  double missed = 0;
  for (const Test& test : inputs) {
    const bool said = contains_any(test, found);
    if (said || can_fail(problem, test))
      ++(!said ? missed : can_fail(problem, test) ? right : wrong);
  }
  const double precision = right + wrong == 0 ? 1 : right / (right + wrong);
  const double recall = right + missed == 0 ? 1 : right / (right + missed);
  REQUIRE(value_of(measured, prefix + "Precision") == precision);
  REQUIRE(value_of(measured, prefix + "Recall") == recall);
  REQUIRE(
      value_of(measured, prefix + "FScore") ==
      doctest::Approx(precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall)));
}

/// Whether some tuple explains the tests in which the FIC is alone, no worse than the FIC does.
bool has_rival(const Tuple& fic, std::span<const int> sizes, const std::vector<Test>& alone,
               const std::vector<Test>& passing) {
  return std::ranges::any_of(all_tuples(sizes), [&](const Tuple& other) {
    const auto shared =
        std::ranges::count_if(other, [&](Setting s) { return std::ranges::count(fic, s) > 0; });
    const bool adds_a_given = std::ranges::any_of(other, [&](Setting s) {
      return sizes[s.parameter] == 1 && std::ranges::count(fic, s) == 0;
    });
    return shared + 1 == std::ssize(fic) && other.size() <= fic.size() && !adds_a_given &&
           !any_contains(passing, other) &&
           std::ranges::all_of(alone, [&](const Test& test) { return contains(test, other); });
  });
}

Transcript transcript_of(const std::vector<Test>& tests) {
  Transcript transcript{.width = tests.front().size(),
                        .distinct_results = {{Outcome::passed}},
                        .result_of_test = std::vector<uint32_t>(tests.size())};
  for (const Test& test : tests)
    transcript.values.insert(transcript.values.end(), test.begin(), test.end());
  return transcript;
}

/// Faults have names, and some share a kind.
Problem problem_with_kinds(Random& random) {
  Problem problem = random_problem(random);
  for (size_t i = 0; i < problem.faults.size(); ++i) {
    problem.faults[i].name = "F" + std::to_string(i);
    if (i > 0 && random.chance(0.4)) problem.faults[i].kind = "F0";
  }
  problem.anonymous = random.chance(0.2);
  return problem;
}

/// The same system with no cancelling: each such fault has the minimal tuples under which it fires.
Problem without_cancelling(const Problem& problem) {
  Problem plain = problem;
  plain.cancellations.clear();
  for (size_t i = 0; i < 2 * problem.cancellations.size(); ++i) {
    const std::vector<Test> idle = those(all_tests(problem.sizes), [&](const Test& test) {
      return cancels(problem, test) || !contains_any(test, problem.faults[i].tuples);
    });
    plain.faults[i].tuples.clear();
    for (const Tuple& tuple : all_tuples(problem.sizes)) {
      bool is_minimal = !any_contains(idle, tuple);
      for (size_t j = 0; is_minimal && j < tuple.size(); ++j)
        is_minimal = any_contains(idle, without(tuple, j));
      if (is_minimal) plain.faults[i].tuples.push_back(tuple);
    }
  }
  return plain;
}

/// How many of the lists can each have an item of its own, by Kuhn's algorithm.
int most_paired(const std::vector<std::set<Tuple>>& lists) {
  std::map<Tuple, size_t> owners;
  std::set<Tuple> tried;
  const std::function<bool(size_t)> find = [&](size_t list) {
    return std::ranges::any_of(lists[list], [&](const Tuple& item) {
      if (!tried.insert(item).second || (owners.contains(item) && !find(owners[item])))
        return false;
      owners[item] = list;
      return true;
    });
  };
  for (size_t list = 0; list < lists.size(); ++list, tried.clear()) find(list);
  return static_cast<int>(owners.size());
}

const Rule* first_to_fire(const Problem& problem, const Test& test) {
  for (size_t i = cancels(problem, test) ? 2 : 0; i < problem.faults.size(); ++i) {
    const Rule& fault = problem.faults[i];
    if (fault.probability > 0 && contains_any(test, fault.tuples)) return &fault;
  }
  return nullptr;
}

Result reply_to(const Problem& problem, const Test& test) {
  const Rule* fault = first_to_fire(problem, test);
  if (fault == nullptr) return {Outcome::passed};
  return {Outcome::failed, problem.anonymous ? "" : fault->reply()};
}

/// Whether every valid test gets the same reply with `stand_ins` in the place of the FIC.
bool replies_stay(const Problem& problem, const Tuple& fic, const std::vector<Tuple>& stand_ins) {
  Problem changed = problem;
  for (Rule& fault : changed.faults) {
    if (std::erase(fault.tuples, fic) > 0)
      std::ranges::copy(stand_ins, std::back_inserter(fault.tuples));
  }
  return std::ranges::all_of(all_tests(problem.sizes), [&](const Test& test) {
    return !is_valid(problem, test) || reply_to(problem, test) == reply_to(changed, test);
  });
}

/// Removes the FICs in turn. For each that has to stay, the found ones that can stand in for it.
std::vector<std::set<Tuple>> stand_ins_of_those_left(Problem problem,
                                                     const std::vector<Tuple>& fics,
                                                     const std::vector<Tuple>& found) {
  std::vector<std::set<Tuple>> stand_ins;
  for (const Tuple& fic : fics) {
    if (replies_stay(problem, fic, {})) {
      for (Rule& fault : problem.faults) std::erase(fault.tuples, fic);
      continue;
    }
    std::set<Tuple>& own = stand_ins.emplace_back();
    std::ranges::copy_if(found, std::inserter(own, own.end()),
                         [&](const Tuple& other) { return replies_stay(problem, fic, {other}); });
  }
  return stand_ins;
}

/// Near misses of the real FICs, which constraints or other faults may make as good as them.
std::vector<Tuple> random_answer(Random& random, const Problem& problem) {
  std::vector<Tuple> found{random_tuple(random, problem.sizes, 0, 3)};
  for (const Tuple& fic : real_fics(problem)) {
    std::map<int, int> values;
    for (const Setting setting : fic) {
      if (random.chance(0.85)) values[setting.parameter] = setting.value;
    }
    for (const Setting setting : random_tuple(random, problem.sizes, 0, 1))
      values.emplace(setting.parameter, setting.value);
    Tuple& near = found.emplace_back();
    for (const auto& [parameter, value] : values) near.push_back({parameter, value});
  }
  make_set(found);
  return found;
}

/// Pearson's correlation of the two indicators, which is Matthews'.
double correlation(const std::vector<std::pair<bool, bool>>& pairs) {
  double x = 0;
  double y = 0;
  double both = 0;
  for (const auto& [first, second] : pairs) {
    x += first ? 1 : 0;
    y += second ? 1 : 0;
    both += first && second ? 1 : 0;
  }
  const auto n = static_cast<double>(pairs.size());
  const double spread = std::sqrt(x * (n - x) * y * (n - y));
  return spread == 0 ? 0 : (n * both - x * y) / spread;
}

}  // namespace

TEST_CASE("the valid tuple scores and the correlation equal enumeration") {
  int unlike_but_matching = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = problem_with_kinds(random);
    const Transcript answer{.width = problem.sizes.size(), .found = random_answer(random, problem)};
    const Problem plain = without_cancelling(problem);
    REQUIRE(real_fics(problem) == real_fics(plain));
    std::vector<std::set<Tuple>> stand_ins;
    std::set<Tuple> for_spares;
    std::vector<Tuple> spares;
    for (const Tuple& fic : real_fics(plain)) {
      const bool is_spare = replies_stay(plain, fic, {});
      std::set<Tuple>& own = is_spare ? for_spares : stand_ins.emplace_back();
      std::ranges::copy_if(answer.found, std::inserter(own, own.end()),
                           [&](const Tuple& found) { return replies_stay(plain, fic, {found}); });
      unlike_but_matching += !is_spare && !own.empty() && !own.contains(fic) ? 1 : 0;
      if (is_spare) spares.push_back(fic);
    }
    std::ranges::stable_partition(
        spares, [&](const Tuple& fic) { return !std::ranges::binary_search(answer.found, fic); });
    std::ranges::copy(stand_ins_of_those_left(plain, spares, answer.found),
                      std::back_inserter(stand_ins));
    const size_t asked_for = stand_ins.size();
    const int matched = most_paired(stand_ins);
    stand_ins.resize(real_fics(plain).size(), for_spares);
    const size_t wrong = answer.found.size() - most_paired(stand_ins);
    std::vector<std::pair<bool, bool>> verdicts;
    for (const Test& test : all_tests(problem.sizes)) {
      if (is_valid(problem, test))
        verdicts.emplace_back(contains_any(test, answer.found), can_fail(problem, test));
    }

    const Measured measured = measure_all(TraceEvidence{problem, {}, answer, default_work_budget});
    REQUIRE(value_of(measured, "ValidPrecision") == ratio(matched, matched + wrong, 1));
    REQUIRE(value_of(measured, "ValidRecall") == ratio(matched, asked_for, 1));
    REQUIRE(value_of(measured, "ValidMcc") == doctest::Approx(correlation(verdicts)));
  }
  CHECK(unlike_but_matching > 30);
}

TEST_CASE("the triggered share counts the FICs that decided a reply") {
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = problem_with_kinds(random);
    const std::vector<Test> inputs = all_tests(problem.sizes);
    Transcript transcript{.width = problem.sizes.size()};
    const Problem plain = without_cancelling(problem);
    std::set<Tuple> deciding;
    for (uint32_t i = 0; i < 6; ++i) {
      const Test& test = random.pick(inputs);
      const bool valid = is_valid(problem, test);
      transcript.values.insert(transcript.values.end(), test.begin(), test.end());
      transcript.distinct_results.push_back(valid ? reply_to(problem, test)
                                                  : Result{Outcome::failed, "C"});
      transcript.result_of_test.push_back(i);
      const Rule* fault = first_to_fire(plain, test);
      if (!valid || fault == nullptr) continue;
      std::ranges::copy_if(fault->tuples, std::inserter(deciding, deciding.end()),
                           [&](const Tuple& fic) { return contains(test, fic); });
    }
    REQUIRE(value_of(measure_all(TraceEvidence{problem, {}, transcript, default_work_budget}),
                     "TriggeredShare") == ratio(deciding.size(), real_fics(problem).size(), 1));
  }
}

TEST_CASE("a table's forbidden tuples allow exactly its rows, over which it is scored") {
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Problem problem{.sizes = random_sizes(random, 6, 3)};
    const std::vector<Test> inputs = all_tests(problem.sizes);
    const double density = random.between(1, 10) / 10.0;
    std::set<Test> rows{random.pick(inputs)};
    std::ranges::copy_if(inputs, std::inserter(rows, rows.end()),
                         [&](const Test& /*test*/) { return random.chance(density); });
    const Transcript answer{.width = problem.sizes.size(), .found = random_answer(random, problem)};
    std::vector<std::pair<bool, bool>> verdicts;
    for (const Test& test : rows) {
      verdicts.emplace_back(contains_any(test, answer.found), random.chance(0.4));
      problem.table.push_back({test, {verdicts.back().second ? Outcome::failed : Outcome::passed}});
    }

    const std::vector<Tuple> forbidden = tuples_outside(problem.table, problem.sizes);
    for (const Test& test : inputs) REQUIRE(contains_any(test, forbidden) != rows.contains(test));
    problem.constraints = {{"C", forbidden}};
    REQUIRE(value_of(measure_all(TraceEvidence{problem, {}, answer, default_work_budget}),
                     "ValidMcc") == doctest::Approx(correlation(verdicts)));
  }
}

TEST_CASE("class scores equal enumeration") {
  for (int seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_problem(random);
    Transcript transcript{.width = problem.sizes.size()};
    if (random.chance(0.3)) transcript.found = real_fics(problem);
    for (int more = random.below(6); more > 0; --more)
      transcript.found.push_back(
          random_tuple(random, problem.sizes, random.chance(0.05) ? 0 : 1, 4));
    make_set(transcript.found);

    const Measured measured =
        measure_all(TraceEvidence{problem, {}, transcript, default_work_budget});
    const std::vector<Test> inputs = all_tests(problem.sizes);
    check_class_scores(measured, "Class", problem, inputs, transcript.found);
    check_class_scores(measured, "ValidClass", problem,
                       those(inputs, [&](const Test& test) { return is_valid(problem, test); }),
                       transcript.found);
  }
}

TEST_CASE("class scores of hundreds of found tuples equal enumeration") {
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Problem problem{.sizes = {3, 1, 4, 2, 5, 3, 2, 3, random.between(2, 7), 4}};
    problem.constraints = random_rules(random, problem.sizes, 2);
    problem.faults = random_rules(random, problem.sizes, 3);
    if (!problem.faults.empty()) problem.faults[0].probability = random.below(3) * 0.5;
    Transcript transcript{.width = problem.sizes.size()};
    for (int i = 0; i < 400; ++i)
      transcript.found.push_back(random_tuple(random, problem.sizes, 5, 6));
    make_set(transcript.found);

    const Measured measured =
        measure_all(TraceEvidence{problem, {}, transcript, default_work_budget});
    check_class_scores(
        measured, "ValidClass", problem,
        those(all_tests(problem.sizes), [&](const Test& test) { return is_valid(problem, test); }),
        transcript.found);
  }
}

TEST_CASE("the scenario analysis equals enumeration") {
  for (int seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_problem(random);
    const std::vector<Tuple> fics = real_fics(problem);
    const std::vector<Test> valid =
        those(all_tests(problem.sizes), [&](const Test& test) { return is_valid(problem, test); });
    const std::vector<Test> passing =
        those(valid, [&](const Test& test) { return !can_fail(problem, test); });
    const auto fics_in = [&](const Test& test) {
      return std::ranges::count_if(fics, [&](const Tuple& fic) { return contains(test, fic); });
    };
    int masked = 0;
    int ambiguous = 0;
    int overlap = 0;
    for (const Tuple& fic : fics) {
      const std::vector<Test> alone =
          those(valid, [&](const Test& test) { return contains(test, fic) && fics_in(test) == 1; });
      masked += alone.empty() ? 1 : 0;
      ambiguous += !alone.empty() && has_rival(fic, problem.sizes, alone, passing) ? 1 : 0;
      for (const Tuple& other : fics)
        overlap += other != fic && std::ranges::find_first_of(fic, other) != fic.end() ? 1 : 0;
    }

    const Measured measured = measure_all(ScenarioEvidence{problem, default_work_budget});
    REQUIRE(std::get<std::string>(measured.at("ValidCombinations")) ==
            std::to_string(valid.size()));
    if (!valid.empty())
      REQUIRE(value_of(measured, "FailingShare") ==
              ratio(valid.size() - passing.size(), valid.size(), 0));
    REQUIRE(value_of(measured, "A8") ==
            std::ranges::all_of(valid, [&](const Test& test) { return fics_in(test) < 2; }));
    REQUIRE(value_of(measured, "A9") ==
            std::ranges::none_of(valid, [&](const Test& test) { return cancels(problem, test); }));
    REQUIRE(value_of(measured, "Overlap") == overlap);
    REQUIRE(value_of(measured, "MaskedFaults") == masked);
    REQUIRE(value_of(measured, "AmbiguousFaults") == ambiguous);
  }
}

TEST_CASE("assumption 5 looks at follow-ups only") {
  const Problem problem{
      1, {2, 2, 2, 2}, {}, {{"F", {{{0, 0}, {1, 0}}}}, {"G", {{{2, 1}, {3, 0}}}}}};
  const auto a5 = [&](const std::vector<Test>& tests) {
    return value_of(
        measure_all(TraceEvidence{problem, {}, transcript_of(tests), default_work_budget}), "A5");
  };
  CHECK(a5({{0, 0, 0, 1}, {1, 1, 1, 0}}) == 1);
  CHECK(a5({{0, 0, 0, 1}, {1, 1, 1, 0}, {0, 0, 1, 1}, {0, 1, 1, 0}}) == 1);
  CHECK(a5({{0, 0, 0, 0}, {1, 1, 1, 1}, {0, 0, 1, 0}}) == 0);
}

}  // namespace caffeine::testing
