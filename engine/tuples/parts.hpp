#pragma once

#include <iterator>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// The settings that `others` lacks.
inline Tuple without_all(TupleView tuple, TupleView others) {
  Tuple rest;
  std::ranges::set_difference(tuple, others, std::back_inserter(rest));
  return rest;
}

/// Drops the settings that the test lacks.
inline void keep_shared_with(Tuple& tuple, TestView test) {
  std::erase_if(tuple, [&](Setting setting) { return test[setting.parameter] != setting.value; });
}

}  // namespace caffeine
