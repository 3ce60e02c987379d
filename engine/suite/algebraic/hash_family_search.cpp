#include <array>
#include <cmath>
#include <limits>

#include "engine/suite/algebraic/hash_family.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

constexpr int most_layers = 32;
constexpr int highest_strength = 8;
constexpr double most_column_sets = 4e6;

/// Moves one point at a time until every set of columns is independent in some layer. A set that
/// stays uncovered gains weight, which drives the search out of local optima.
class FamilySearch {
 public:
  FamilySearch(const FiniteField& field, int strength, int columns, int layers, bool affine,
               Random& random)
      : field_(field), strength_(strength), random_(random), sets_of_(columns) {
    Point point(strength);
    while (advance_digits(point, field.order())) {
      const int leading = *std::ranges::find_if(point, [](int element) { return element != 0; });
      if (affine ? point[0] == 1 : leading == 1) points_.push_back(point);
    }
    family_ = {.layers = std::vector<Layer>(layers), .affine = affine};
    for (Layer& layer : family_.layers) {
      random.shuffle(points_);
      for (int i = 0; i < columns; ++i) layer.push_back(points_[i % points_.size()]);
      random.shuffle(layer);
    }
    std::vector<int> members = first_subset(strength);
    do {
      add_set(members);
    } while (advance_subset(members, columns));
  }

  std::optional<HashFamily> run(const WorkBudget& effort) {
    for (work_ = 0; !uncovered_.empty();) {
      if (work_ > static_cast<double>(effort.steps) || effort.stop.stop_requested())
        return std::nullopt;
      step();
    }
    return family_;
  }

 private:
  struct ColumnSet {
    uint32_t layers = 0;  ///< Those in which it is independent, a bit each.
    int weight = 1;
  };

  struct Move {
    int64_t gain = std::numeric_limits<int64_t>::min();
    int layer = 0;
    int column = 0;
    size_t point = 0;
  };

  using Vector = std::array<int, highest_strength>;

  [[nodiscard]] std::span<const int> members_of(size_t set) const {
    return std::span(members_).subspan(set * strength_, strength_);
  }

  void add_set(std::span<const int> members) {
    const size_t set = sets_.size();
    sets_.emplace_back();
    members_.insert(members_.end(), members.begin(), members.end());
    for (const int column : members) sets_of_[column].push_back(static_cast<int>(set));
    for (int layer = 0; layer < std::ssize(family_.layers); ++layer) update(set, layer, members[0]);
    if (sets_[set].layers == 0) uncovered_.push_back(static_cast<int>(set));
  }

  /// A vector whose dot product with a point is zero just if the point, given to `column`, would
  /// leave the set dependent in this layer.
  Vector normal(size_t set, int layer, int column) {
    // Start with all vectors, and keep those orthogonal to each other member in turn.
    std::array<Vector, highest_strength> basis;
    for (int i = 0; i < strength_; ++i) (basis[i] = {})[i] = 1;
    int size = strength_;
    work_ += strength_ * strength_ * strength_;
    for (const int member : members_of(set)) {
      if (member == column) continue;
      Vector products{};
      int pivot = -1;
      for (int i = 0; i < size; ++i) {
        products[i] = dot(field_, family_.layers[layer][member], basis[i]);
        if (products[i] != 0) pivot = i;
      }
      if (pivot < 0) return {};
      const int scale = field_.negative(field_.inverse(products[pivot]));
      for (int i = 0; i < pivot; ++i) {
        const int factor = field_.multiply(products[i], scale);
        for (int j = 0; j < strength_; ++j)
          basis[i][j] = field_.add(basis[i][j], field_.multiply(factor, basis[pivot][j]));
      }
      basis[pivot] = basis[--size];
    }
    return basis[0];
  }

  void update(size_t set, int layer, int column) {
    const bool independent =
        dot(field_, family_.layers[layer][column], normal(set, layer, column)) != 0;
    sets_[set].layers = (sets_[set].layers & ~(1U << layer)) | uint32_t{independent} << layer;
  }

  /// The best new point for a column in a layer, among a random window of the points.
  Move best_move(int layer, int column) {
    constexpr size_t most_tried = 128;
    const size_t tried = std::min(points_.size(), most_tried);
    const size_t first = random_.below(points_.size() - tried + 1);
    std::array<int64_t, most_tried> covered{};
    int64_t covered_now = 0;
    for (const int set : sets_of_[column]) {
      const auto [layers, weight] = sets_[set];
      if ((layers & ~(1U << layer)) != 0) continue;
      if (layers != 0) covered_now += weight;
      const Vector across = normal(set, layer, column);
      for (size_t i = 0; i < tried; ++i)
        covered[i] += dot(field_, points_[first + i], across) != 0 ? weight : 0;
      work_ += static_cast<double>(tried * strength_);
    }
    work_ += static_cast<double>(sets_of_[column].size());
    Move best;
    for (size_t i = 0; i < tried; ++i) {
      if (covered[i] - covered_now > best.gain &&
          points_[first + i] != family_.layers[layer][column])
        best = {covered[i] - covered_now, layer, column, first + i};
    }
    return best;
  }

  void step() {
    const int target = random_.pick(uncovered_);
    Move best;
    for (const int column : members_of(target)) {
      for (int layer = 0; layer < std::ssize(family_.layers); ++layer) {
        const Move move = best_move(layer, column);
        if (move.gain > best.gain) best = move;
      }
    }
    if (best.gain <= 0) ++sets_[target].weight;
    if (best.gain < 0) return;
    family_.layers[best.layer][best.column] = points_[best.point];
    for (const int set : sets_of_[best.column]) {
      const bool was_covered = sets_[set].layers != 0;
      update(set, best.layer, best.column);
      if (was_covered && sets_[set].layers == 0) uncovered_.push_back(set);
    }
    std::erase_if(uncovered_, [&](int set) { return sets_[set].layers != 0; });
  }

  const FiniteField& field_;
  int strength_;
  Random& random_;
  std::vector<Point> points_;
  HashFamily family_;
  std::vector<ColumnSet> sets_;
  std::vector<int> members_;
  std::vector<std::vector<int>> sets_of_;
  std::vector<int> uncovered_;
  double work_ = 0;
};

/// How many of the sets of one column a random family leaves uncovered.
double expected_misses(int order, int strength, int columns, int layers) {
  double independent = 1;
  for (int i = 1; i < strength; ++i)
    independent *=
        (std::pow(order, strength) - std::pow(order, i)) / (std::pow(order, strength) - 1);
  return binomial(columns - 1, strength - 1) * std::pow(1 - independent, layers);
}

}  // namespace

std::optional<HashFamily> search_family(const FiniteField& field, int strength, int columns,
                                        double tests, const WorkBudget& effort, Random& random) {
  if (strength > highest_strength || binomial(columns, strength) > most_column_sets) return {};
  const int order = field.order();
  const auto attempt = [&](int layers, bool affine) -> std::optional<HashFamily> {
    if (test_count(order, strength, layers, affine) >= tests) return std::nullopt;
    return FamilySearch(field, strength, columns, layers, affine, random).run(effort);
  };
  // Start where a random family almost does, and take layers away while the search succeeds.
  int layers = 1;
  while (layers < most_layers && expected_misses(order, strength, columns, layers) > 1 &&
         test_count(order, strength, layers + 1, true) < tests)
    ++layers;
  std::optional<HashFamily> best;
  constexpr double hopeless = 40;
  for (; layers > 1 && expected_misses(order, strength, columns, layers) < hopeless; --layers) {
    std::optional<HashFamily> found = attempt(layers, true);
    if (!found) found = attempt(layers, false);
    if (!found) break;
    best = std::move(found);
    if (!best->affine) break;
  }
  return best;
}

}  // namespace caffeine
