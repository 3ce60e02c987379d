#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/logic/validity.hpp"
#include "engine/model/model.hpp"

namespace caffeine {

/// The defaults are those of the published algorithm.
struct IpogOptions {
  enum class Order : uint8_t { declared, largest_first };

  /// What a cell gets where coverage leaves a choice.
  enum class Fill : uint8_t {
    lowest,  ///< The lowest valid value.
    even,    ///< The one used least for its weight, and as late as possible.
    none,    ///< It stays unset.
  };

  Order order = Order::declared;
  Fill fill = Fill::lowest;
  std::vector<Group> groups;
  std::vector<Test> seeds;  ///< Valid, whole or partial. They become the first rows.
  std::vector<ValueTraits> weights;
  /// Each new cell brings those that the constraints imply, and their tuples count as covered.
  bool sets_implied = false;
  /// Is told often how many parameters are placed. It may throw, to end the work.
  std::function<void(size_t placed)> on_step = [](size_t) {};
};

/// Valid tests that cover every valid tuple of `strength` values, built a parameter at a time
/// (Lei, Kacker, Kuhn, Okun and Lawrence, ECBS 2007). There are none if no test is valid.
/// A strength above the number of parameters is lowered to it. Throws a LimitError at once if the
/// work would not fit in memory.
std::vector<Test> ipog(Validity& validity, int strength, const IpogOptions& options = {});

}  // namespace caffeine
