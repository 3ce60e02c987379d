#pragma once

#include <cstdint>
#include <functional>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// What became of a property when some settings were left out.
enum class Effect : uint8_t {
  kept,
  lost,
  broken,  ///< There is no telling, as when an option has lost its value or a package its partner.
};

/// Delta debugging on settings that have the property. It returns some that have it too, of which
/// no one can be left out. It also tries to leave out two or three neighbours. Settings that break
/// a trial when they go alone are tried all at once, and in pairs if they are few. It may repeat a
/// trial.
Tuple reduce(Tuple settings, const std::function<Effect(const Tuple&)>& attempt);

}  // namespace caffeine
