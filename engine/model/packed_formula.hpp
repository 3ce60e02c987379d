#pragma once

#include <string>

#include "engine/model/formula.hpp"

namespace caffeine {

/// A formula at rest, in a few bytes for each operand where a tree takes over a hundred. Models
/// keep their constraints so, since they may have millions.
class PackedFormula {
 public:
  PackedFormula(const Formula& formula = {});

  [[nodiscard]] Formula unpack() const;

  bool operator==(const PackedFormula&) const = default;

 private:
  std::string bytes_;  ///< A short clause needs no allocation.
};

}  // namespace caffeine
