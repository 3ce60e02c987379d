#pragma once

#include <vector>

#include "adapters/sleuth/belief/answer.hpp"
#include "adapters/sleuth/choice/chooser.hpp"

namespace caffeine::fca::sleuth {

/// The runs that are still needed to verify these causes for a user: each reproducer fails
/// repeatedly, and no control fails like it. With `confirm`, each is run so many times more.
std::vector<DueTest> missing_checks(std::span<const Cause> causes, const Runs& runs,
                                    InputSpace& space, int confirm);

/// Each cause alone with the defaults, and for one that only seems flaky, a pass with it again,
/// until some test gives both answers or the belief gives flakiness up.
std::vector<DueTest> challenges(std::span<const Cause> causes, const Runs& runs, InputSpace& space);

/// For each fault that seems erratic, one of its failures again. If that passes, it is flaky.
std::vector<DueTest> erratic_failures(const Belief& belief, int confirm);

/// A valid test that has not been run, if there is one.
std::optional<Test> new_test(const Runs& runs, InputSpace& space, Random& random);

}  // namespace caffeine::fca::sleuth
