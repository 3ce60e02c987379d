#pragma once

#include "adapters/sleuth/belief/fault.hpp"

namespace caffeine::fca::sleuth {

/// Which of a fault's values a test keeps first. Tests that run side by side need different orders.
enum class Order : uint8_t { likeliest, random };

/// The defaults with so many of the values that a fault's failures share that they have the fault
/// with even chances. Local search finds such a test only by many small steps, so it starts here.
Test bisecting_test(InputSpace& space, const Fault& fault, Order order, Random& random);

}  // namespace caffeine::fca::sleuth
