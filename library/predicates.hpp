#pragma once

#include "engine/model/formula.hpp"
#include "library/include/caffeine/detail/positions.hpp"

namespace caffeine::detail {

/// Holds in the tests that the table allows. It mentions only the parameters that matter. Throws a
/// LimitError if the table has too little pattern to be written short.
Formula formula_of(const TruthTable& table, std::span<const int> sizes);

}  // namespace caffeine::detail
