#pragma once

#include <cstdint>
#include <vector>

#include "engine/suite/algebraic/starters.hpp"
#include "engine/support/random.hpp"

namespace caffeine {

/// Changes cells of starters until they have a tuple of each *orbit*: the tuples that the group
/// turns into one another. A step covers an open orbit by one cell, the likelier the fewer orbits
/// depend on that cell, as probSAT does (Balint and Schöning, 2012).
class OrbitSearch {
 public:
  OrbitSearch(Starters starters, Random& random);

  /// Each orbit that depends on a cell divides its odds by `caution`. Returns the fewest open
  /// orbits that it saw, and stops at 0.
  size_t run(uint64_t moves, double caution);

  [[nodiscard]] const Starters& starters() const { return starters_; }

 private:
  /// A *placement* is a set of columns, in the order of the first set that rotates into it.
  struct Use {
    uint32_t placement;
    uint32_t first_orbit;
    int weight;  ///< Of the column, in the code of the placement's values.
  };

  struct Orbit {
    uint32_t holders = 0;
    uint32_t sole = 0;  ///< The XOR of the holders, each a starter's placement.
  };

  struct Change {
    int starter;
    Setting setting;
  };

  void number_value_orbits();
  void find_near_codes();
  void add_placements(std::span<const int> columns);
  void hold(uint32_t orbit, uint32_t holder);
  void release(uint32_t orbit, uint32_t holder);
  void add_loss(uint32_t holder, int loss);
  void list_changes(uint32_t orbit);
  void apply(Change change);

  Starters starters_;
  Random& random_;
  std::vector<int> weights_;
  std::vector<int> value_orbit_;  ///< Of each code.
  std::vector<bool> given_;       ///< For each of those, whether the further rows cover it.
  std::vector<uint8_t> near_;     ///< For each of those and each code, the places that lead to it.
  std::vector<uint8_t> columns_;  ///< Of each placement.
  std::vector<std::vector<Use>> uses_;
  std::vector<std::vector<uint16_t>> codes_;  ///< For each starter and placement.
  std::vector<Orbit> orbits_;
  std::vector<uint32_t> open_;
  std::vector<std::vector<int>> losses_;
  std::vector<Change> changes_;
};

}  // namespace caffeine
