#pragma once

#include <functional>
#include <limits>
#include <map>

#include "engine/suite/algebraic/array_operations.hpp"
#include "engine/suite/algebraic/catalogue.hpp"

namespace caffeine {

struct ArrayShape {
  int strength = 0;
  int values = 0;
  int columns = 0;

  auto operator<=>(const ArrayShape&) const = default;
};

/// A way to a covering array, whose size is known before it is built.
struct Construction {
  double rows = std::numeric_limits<double>::infinity();  ///< At most. Infinite if there is no way.
  std::function<Array()> build;  ///< It may give further columns, and needs its table.
};

/// The smallest construction of each shape. Many start from those of other shapes.
class ConstructionTable {
 public:
  explicit ConstructionTable(const Catalogue& catalogue = bundled_catalogue())
      : catalogue_(&catalogue) {}

  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }

  double rows(ArrayShape shape) { return smallest(shape).rows; }

  /// Its rows must be finite.
  Array build(ArrayShape shape);

 private:
  const Construction& smallest(ArrayShape shape);

  const Catalogue* catalogue_;
  std::map<ArrayShape, Construction> known_;
};

/// With the array of their inner values.
Construction construction_of(const Starters& starters, ConstructionTable& table);

}  // namespace caffeine
