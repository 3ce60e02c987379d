#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace caffeine::fca::sleuth {

/// The ideas that Sleuth can do without. `./dev bench sleuth_parts` shows what each earns.
struct Parts {
  bool defaults = true;   ///< Values that are on are more suspect than those that are off.
  bool kinds = true;      ///< Failures of one kind are likelier to have one fault.
  bool relatives = true;  ///< Faults resemble those already found.
  bool rescue = true;     ///< A value that its failures lack may make a cause pass.
  bool erratic = true;    ///< Tests with some tuple may fail by no small rule.
  bool wariness = true;   ///< Unforeseen failures make more faults expected.
  bool bisection = true;  ///< Local search starts from a test that halves a fault's suspects.
};

inline constexpr std::array<std::pair<std::string_view, bool Parts::*>, 7> part_names{
    {{"defaults", &Parts::defaults},
     {"kinds", &Parts::kinds},
     {"relatives", &Parts::relatives},
     {"rescue", &Parts::rescue},
     {"erratic", &Parts::erratic},
     {"wariness", &Parts::wariness},
     {"bisection", &Parts::bisection}}};

}  // namespace caffeine::fca::sleuth
