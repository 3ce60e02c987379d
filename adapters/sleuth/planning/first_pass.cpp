#include "adapters/sleuth/planning/first_pass.hpp"

#include "adapters/sleuth/planning/batch.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// A few small faults can fail every test of a small covering array. Failures of several kinds
/// are a sign of many such faults, and not of one that is in every test.
size_t fewest_tests(const Knowledge& knowledge) {
  const auto is_fault = [&](const FailureKind& kind) { return knowledge.is_fault(kind); };
  return std::ranges::count_if(knowledge.kinds(), is_fault) > 1 ? 96 : 32;
}

/// Up to `count` random tests that were never run.
std::vector<Test> new_tests(Investigation& investigation, size_t count) {
  InputSpace& space = investigation.space();
  std::vector<Tuple> taken;
  for (const auto& [test, record] : investigation.history().records())
    taken.push_back(to_tuple(test));
  std::vector<Test> tests;
  while (tests.size() < count) {
    auto test = Region(space, taken).test_through({}, space.random_test(investigation.random()));
    if (!test) break;
    taken.push_back(to_tuple(*test));
    tests.push_back(std::move(*test));
  }
  return tests;
}

}  // namespace

bool find_a_pass(Investigation& investigation, int jobs) {
  const Knowledge& knowledge = investigation.knowledge();
  InputSpace& space = investigation.space();
  // Where nothing is known, one test is as good as another, and this one is likeliest to pass.
  const bool wants_defaults = knowledge.tried().empty() || investigation.session().defaults();
  if (wants_defaults && !investigation.history().has(space.defaults()))
    investigation.run(space.defaults());
  if (!knowledge.passing().empty()) return true;
  Region valid(space);
  Frontier untried(space, knowledge.tried(), 1, investigation.random());
  bool all_tried = space.strength() == 0;
  while (knowledge.passing().empty()) {
    std::vector<Test> batch;
    if (!all_tried) {
      batch = choose_batch(investigation, untried, valid, {.size = jobs});
      all_tried = batch.empty();
    }
    const size_t tried = knowledge.tried().size();
    if (const size_t fewest = fewest_tests(knowledge); batch.empty() && tried < fewest)
      batch = new_tests(investigation, std::min<size_t>(jobs, fewest - tried));
    if (batch.empty()) return false;
    run_batch(investigation, batch);
  }
  return true;
}

}  // namespace caffeine::fca::sleuth
