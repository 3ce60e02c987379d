#pragma once

#include <vector>

#include "engine/suite/algebraic/hash_family.hpp"
#include "engine/tuples/bit_set.hpp"

namespace caffeine {

/// The points with some number of coordinates, each scaled so that it starts with zeros and a 1.
/// Hyperplane number i holds the points whose dot product with point number i is zero. So as many
/// points as there are coordinates are independent just if no hyperplane holds them all.
class ProjectiveSpace {
 public:
  ProjectiveSpace(FiniteField field, int coordinates);

  [[nodiscard]] int order() const { return field_.order(); }
  [[nodiscard]] int coordinates() const { return static_cast<int>(points_[0].size()); }
  [[nodiscard]] int size() const { return static_cast<int>(points_.size()); }

  /// The points that start with 1 come first, and their last coordinates count up fastest.
  [[nodiscard]] int affine_points() const { return affine_points_; }

  [[nodiscard]] const Point& point(int number) const { return points_[number]; }
  [[nodiscard]] int number_of(const Point& point) const;

  /// The hyperplanes through a point, which are also the points on the hyperplane of that number.
  BitView incident(int number) {
    if (incident_[number].size() == 0) find_incident(number);
    return incident_[number];
  }

  bool lies_on(int point, int hyperplane) {
    return (incident(hyperplane)[point / word_bits] & bit_of(point)) != 0;
  }

  /// Of arithmetic, so far.
  [[nodiscard]] uint64_t steps() const { return steps_; }

 private:
  void find_incident(int number);

  FiniteField field_;
  std::vector<Point> points_;
  int affine_points_ = 0;
  std::vector<BitSet> incident_;
  uint64_t steps_ = 0;
};

}  // namespace caffeine
