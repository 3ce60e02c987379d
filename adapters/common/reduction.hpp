#pragma once

#include <functional>
#include <vector>

#include "adapters/common/tester.hpp"

// Delta debugging shrinks a list while a test of it fails. This makes an FCA of any such method.
namespace caffeine::fca {

using StillFails = std::function<bool(std::span<const int> elements)>;

/// Returns a part of the elements that still fails. All of them fail, and the empty list passes.
using Reducer = std::vector<int> (*)(std::vector<int> elements, const StillFails& still_fails);

/// After a fault, `all` goes on with the differences that are not in it, for as long as they fail.
enum class FaultsSought : uint8_t { one, all };

/// Reduces each unexplained failure so far, and reports what is left. The first reduction is of the
/// values in which it differs from a passing test. The second is of those that the two share, since
/// a fault may need some of them too.
void reduce_failures(Tester& tester, Reducer reduce, FaultsSought sought = FaultsSought::one);

}  // namespace caffeine::fca
