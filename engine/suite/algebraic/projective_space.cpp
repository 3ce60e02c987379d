#include "engine/suite/algebraic/projective_space.hpp"

#include <utility>

namespace caffeine {

ProjectiveSpace::ProjectiveSpace(FiniteField field, int coordinates) : field_(std::move(field)) {
  for (int zeros = 0; zeros < coordinates; ++zeros) {
    std::vector<int> rest(coordinates - zeros - 1);
    do {
      Point& point = points_.emplace_back(zeros);
      point.push_back(1);
      point.insert(point.end(), rest.rbegin(), rest.rend());
    } while (advance_digits(rest, field_.order()));
    if (zeros == 0) affine_points_ = size();
  }
  incident_.resize(points_.size());
}

int ProjectiveSpace::number_of(const Point& point) const {
  const auto one = std::ranges::find(point, 1);
  int before = 0;
  for (int zeros = 0, alike = affine_points_; zeros < one - point.begin(); ++zeros)
    before += std::exchange(alike, alike / field_.order());
  int rest = 0;
  for (auto next = one + 1; next != point.end(); ++next) rest = rest * field_.order() + *next;
  return before + rest;
}

void ProjectiveSpace::find_incident(int number) {
  BitSet& incident = incident_[number] = BitSet(points_.size());
  for (size_t other = 0; other < points_.size(); ++other) {
    if (dot(field_, points_[number], points_[other]) == 0) incident.set(other);
  }
  steps_ += points_.size() * coordinates() / 8;
}

}  // namespace caffeine
