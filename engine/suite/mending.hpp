#pragma once

#include "engine/logic/validity.hpp"

namespace caffeine {

/// A whole or partial test with the fewest cells unset that make it valid. Where that search would
/// take long, it keeps less, but no further cell could have stayed. Some test must be valid.
Test valid_part_of(TestView test, Validity& validity);

}  // namespace caffeine
