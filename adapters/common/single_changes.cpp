#include "adapters/common/single_changes.hpp"

#include "adapters/common/extension.hpp"

namespace caffeine::fca {

std::vector<Test> blame_single_changes(Tester& tester, const Test& failure, size_t values_to_try) {
  std::vector<std::vector<Test>> mutants(failure.size());
  std::vector<Test> batch;
  for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
    mutants[parameter] = valid_mutants(tester, failure, parameter, values_to_try);
    batch.insert(batch.end(), mutants[parameter].begin(), mutants[parameter].end());
  }
  const bool is_complete = within_budget([&] { tester.run(batch); });

  const auto has_failed = [&](const Test& test) {
    return tester.has_run(test) && tester.fails(test);
  };
  Tuple needed;
  std::vector<Test> new_failures;
  for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
    // A value that constraints pin down stays, since nothing cleared it.
    const bool pinned = mutants[parameter].empty() && tester.sizes()[parameter] > 1;
    if (!pinned && std::ranges::all_of(mutants[parameter], has_failed)) continue;
    needed.push_back({parameter, failure[parameter]});
    std::ranges::copy_if(mutants[parameter], std::back_inserter(new_failures), has_failed);
  }
  if (!is_complete) {
    tester.hold(needed);
    throw OutOfTests{};
  }
  if (needed.empty()) {
    tester.announce_violated("A5");
  } else {
    tester.report(needed);
  }
  return new_failures;
}

}  // namespace caffeine::fca
