#include "engine/trace/scenario_oracle.hpp"

#include "engine/support/hash.hpp"

namespace caffeine {
namespace {

/// Whether a test that triggers these faults, ascending, is not failed by that one of them.
bool is_cancelled(const Problem& problem, int fault, std::span<const int> triggered) {
  return std::ranges::any_of(problem.cancellations, [&](const std::vector<int>& group) {
    return std::ranges::binary_search(group, fault) && std::ranges::includes(triggered, group);
  });
}

}  // namespace

RuleIndex::RuleIndex(std::span<const Rule> rules) {
  std::vector<Tuple> tuples;
  for (const Rule& rule : rules) {
    tuples.insert(tuples.end(), rule.tuples.begin(), rule.tuples.end());
    rule_of_tuple_.resize(tuples.size(), static_cast<int>(&rule - rules.data()));
  }
  tuples_ = TupleIndex(tuples);
}

void RuleIndex::find(TestView test, std::vector<int>& rules) const {
  rules.clear();
  tuples_.find(test, [&](int tuple) {
    rules.push_back(rule_of_tuple_[tuple]);
    return false;
  });
  if (rules.size() > 1) make_set(rules);
}

ScenarioOracle::ScenarioOracle(const Problem& problem)
    : problem_(problem), constraints_(problem.constraints), faults_(problem.faults) {}

void ScenarioOracle::reseed(uint64_t seed) {
  // Hashed, or an FCA that seeds the same generator would see the same numbers.
  random_ = Random(Hasher().add("faults").add(static_cast<int64_t>(seed)).hash64());
}

std::optional<Result> ScenarioOracle::ask(TestView test, bool /*afresh*/) {
  constraints_.find(test, hits_);
  if (!hits_.empty())
    return Result{Outcome::failed, reply_in(test, problem_.constraints[hits_.front()])};
  Result result = result_of_valid(test);
  if (result.outcome == Outcome::passed && problem_.noise > 0 && random_.chance(problem_.noise)) {
    const std::vector<int>& like = problem_.noise_like;
    result = {Outcome::failed, like.empty() ? noise_kind(problem_)
                                            : reply_in(test, problem_.faults[random_.pick(like)])};
  }
  if (problem_.anonymous) result.kind.clear();
  return result;
}

Result ScenarioOracle::result_of_valid(TestView test) {
  if (!problem_.table.empty()) {
    return std::ranges::lower_bound(problem_.table, test, std::ranges::lexicographical_compare,
                                    [](const TestResult& row) { return TestView(row.test); })
        ->result;
  }
  faults_.find(test, hits_);
  for (const int fault : hits_) {
    if (!is_cancelled(problem_, fault, hits_) && random_.chance(problem_.faults[fault].probability))
      return {Outcome::failed, reply_in(test, problem_.faults[fault])};
  }
  return {Outcome::passed};
}

}  // namespace caffeine
