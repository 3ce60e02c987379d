#include "engine/suite/algebraic/searched_array.hpp"

#include <cmath>
#include <tuple>
#include <utility>

#include "engine/suite/algebraic/family_search.hpp"
#include "engine/tuples/subsets.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {
namespace {

/// How many of the sets of one column a random family leaves dependent.
double expected_misses(int order, ArrayShape shape, int layers) {
  const double vectors = std::pow(order, shape.strength);
  double independent = 1;
  for (int i = 1; i < shape.strength; ++i)
    independent *= (vectors - std::pow(order, i)) / (vectors - 1);
  return binomial(shape.columns - 1, shape.strength - 1) * std::pow(1 - independent, layers);
}

/// The catalogue's widest family of so many layers, or else one with no columns.
HashFamily first_family(const Catalogue& catalogue, int order, ArrayShape shape, int layers) {
  HashFamily family{.layers = std::vector<Layer>(layers), .affine = shape.strength == 3};
  for (const CataloguedFamily& entry : catalogue.families) {
    if (entry.order == order && entry.family.pairs == 0 && entry.strength() == shape.strength &&
        std::ssize(entry.family.layers) == layers && entry.columns() > std::ssize(family.layers[0]))
      family = entry.family;
  }
  for (Layer& layer : family.layers) layer.resize(std::min<size_t>(layer.size(), shape.columns));
  return family;
}

/// Puts tuples into the unset cells of an array, or into further rows.
class TuplePacker {
 public:
  TuplePacker(Array array, ArrayShape shape)
      : array_(std::move(array)),
        shape_(shape),
        matrix_(std::vector(shape.columns, shape.values + 1)) {
    for (Test row : array_) {
      std::ranges::replace(row, unset, shape.values);
      matrix_.add(row);
    }
  }

  [[nodiscard]] double rows() const { return static_cast<double>(array_.size()); }
  Array take() { return std::move(array_); }

  void cover(std::span<const uint8_t> columns) {
    std::vector<int> values(columns.size());
    Tuple tuple(columns.size());
    do {
      for (size_t i = 0; i < columns.size(); ++i) tuple[i] = {columns[i], values[i]};
      if (!matrix_.any_contains(tuple)) place(tuple);
    } while (advance_digits(values, shape_.values));
  }

 private:
  [[nodiscard]] Setting blank(int column) const { return {column, shape_.values}; }

  /// In the row that has most of it already.
  void place(TupleView tuple) {
    size_t best = array_.size();
    ptrdiff_t most = -1;
    for (size_t word = 0; word < matrix_.words(); ++word) {
      Word fitting = ~Word{0};
      for (const Setting setting : tuple)
        fitting &= matrix_.holders(setting, word) | matrix_.holders(blank(setting.parameter), word);
      for_each_member(fitting, word, [&](size_t row) {
        const auto is_there = [&](Setting s) { return array_[row][s.parameter] == s.value; };
        const ptrdiff_t there = std::ranges::count_if(tuple, is_there);
        if (there > most) std::tie(most, best) = std::pair(there, row);
      });
    }
    if (best == array_.size()) {
      array_.emplace_back(shape_.columns, unset);
      matrix_.add(Test(shape_.columns, shape_.values));
    }
    for (const Setting setting : tuple) {
      if (std::exchange(array_[best][setting.parameter], setting.value) != unset) continue;
      matrix_.toggle(best, blank(setting.parameter));
      matrix_.toggle(best, setting);
    }
  }

  Array array_;
  ArrayShape shape_;
  TestMatrix matrix_;  ///< An unset cell has a value of its own there.
};

std::optional<Array> completed(const FiniteField& field, const FamilySearch& search,
                               ArrayShape shape, double rows_to_beat) {
  Array array = tests_of(field, search.family());
  if (field.order() > shape.values) array = fused(std::move(array), shape.values);
  TuplePacker packer(std::move(array), shape);
  for (const FamilySearch::ColumnSet& set : search.dependent_sets()) {
    if (packer.rows() >= rows_to_beat) break;
    packer.cover(std::span(set).first(shape.strength));
  }
  return packer.rows() < rows_to_beat ? std::optional(packer.take()) : std::nullopt;
}

}  // namespace

std::optional<Array> searched_array(const Catalogue& catalogue, ArrayShape shape,
                                    double rows_to_beat, const WorkBudget& effort, Random& random) {
  constexpr double most_points = 70'000;
  const int strength = shape.strength;
  const std::optional<FiniteField> field = FiniteField::holding(shape.values);
  // Over the field of two, most sets are dependent in a layer.
  if (!field || field->order() == 2 || strength < 3 || strength > FamilySearch::most_strength ||
      shape.columns > FamilySearch::most_columns ||
      std::pow(field->order(), strength - 1) > most_points)
    return std::nullopt;
  const int order = field->order();
  // Start where a random family almost does, and take layers away while the search succeeds.
  int layers = 0;
  while (expected_misses(order, shape, layers) > 1 &&
         test_count(order, strength, layers + 1, false) + order < rows_to_beat)
    ++layers;
  ProjectiveSpace space(*field, strength);
  std::optional<Array> best;
  // The cells that fusion leaves unset take in the tuples of many more dependent sets.
  const double hopeless = order > shape.values ? 1000 : 100;
  for (; layers > 0 && expected_misses(order, shape, layers) < hopeless; --layers) {
    const WorkBudget budget(space.steps() + effort.steps, effort.stop);
    FamilySearch search(space, first_family(catalogue, order, shape, layers), random);
    while (search.columns() < shape.columns && search.can_go_on(budget)) search.add_column();
    if (search.columns() < shape.columns) break;
    search.improve(budget);
    if (std::optional<Array> array = completed(*field, search, shape, rows_to_beat)) {
      rows_to_beat = static_cast<double>(array->size());
      best = std::move(array);
    }
    if (!search.dependent_sets().empty()) break;
  }
  return best;
}

}  // namespace caffeine
