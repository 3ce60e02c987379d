#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/suite/algebraic/hash_family.hpp"
#include "engine/suite/algebraic/starters.hpp"

namespace caffeine {

struct CataloguedFamily {
  int order = 0;
  HashFamily family;

  [[nodiscard]] int strength() const { return static_cast<int>(family.layers[0][0].size()); }
  [[nodiscard]] int columns() const { return static_cast<int>(family.layers[0].size()); }
};

/// The small results of long searches. `./dev catalogue` finds them.
struct Catalogue {
  std::vector<CataloguedFamily> families;
  std::vector<Starters> starters;
};

/// An entry is a line of words. In a word of digits, `a` is 10.
///
///     family STRENGTH ORDER AFFINE PAIRS LAYER...
///     starters STRENGTH VALUES CYCLE INNER_VALUES CONSTANT_ROWS GENERATOR,... ROW...
std::string to_text(const Catalogue& catalogue);

/// The text is one that `to_text` wrote.
Catalogue parse_catalogue(std::string_view text);

/// That of catalogue.txt.
const Catalogue& bundled_catalogue();

}  // namespace caffeine
