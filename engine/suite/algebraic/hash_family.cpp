#include "engine/suite/algebraic/hash_family.hpp"

#include <cmath>
#include <limits>

namespace caffeine {
namespace {

int pairwise_layers(int order, int columns) {
  int layers = 1;
  while (std::pow(order, layers - 1) * (order + layers) < columns) ++layers;
  return layers;
}

/// Columns count in base q, a digit for each layer. One digit of a column may also be the point at
/// infinity, as in the product of Colbourn, Martirosyan, Mullen, Shasha, Sherwood and Yucas (2006).
HashFamily pairwise_family(int order, int columns) {
  const int layers = pairwise_layers(order, columns);
  HashFamily family{.layers = std::vector<Layer>(layers), .affine = true};
  std::vector<int> digits(layers);
  for (; std::ssize(family.layers[0]) < columns; advance_digits(digits, order + 1)) {
    if (std::ranges::count(digits, order) > 1) continue;
    for (int i = 0; i < layers; ++i)
      family.layers[i].push_back(digits[i] < order ? Point{1, digits[i]} : Point{0, 1});
  }
  return family;
}

/// Column i is x^i in one layer and x^-i in the other, in the field of q^3 elements: what is a line
/// in one is a conic in the other (Raaphorst, Moura and Stevens, 2014).
HashFamily line_and_conic_family(const FiniteField& field, int columns) {
  const int order = field.order();
  const int most = order * order + order + 1;
  const std::vector<Point> powers = field.extension_powers(3);
  std::vector<std::pair<Point, Point>> pairs;
  pairs.reserve(most);
  for (int i = 0; i < most; ++i) pairs.emplace_back(powers[i], powers[powers.size() - 1 - i]);
  const auto at_infinity = std::ranges::stable_partition(
      pairs, [](const auto& pair) { return pair.first[0] != 0 && pair.second[0] != 0; });
  HashFamily family{.layers = {{}, {}}, .affine = columns <= most - std::ssize(at_infinity)};
  const auto scaled = [&](Point point) {
    const int factor = point[0] == 0 ? 1 : field.inverse(point[0]);
    for (int& element : point) element = field.multiply(element, factor);
    return point;
  };
  for (const auto& [first, second] : std::span(pairs).first(columns)) {
    family.layers[0].push_back(scaled(first));
    family.layers[1].push_back(scaled(second));
  }
  return family;
}

/// Points on the normal rational curve (Bush, 1952).
HashFamily orthogonal_array(const FiniteField& field, int strength, int columns) {
  Layer layer(columns, Point(strength));
  for (int column = 0; column < columns; ++column) {
    Point& point = layer[column];
    if (column >= field.order()) {
      point[strength - 1 - (column - field.order())] = 1;  // Infinity, then the conic's nucleus.
      continue;
    }
    point[0] = 1;
    for (int i = 1; i < strength; ++i) point[i] = field.multiply(point[i - 1], column);
  }
  return {.layers = {layer}};
}

}  // namespace

double test_count(int order, int strength, int layers, bool affine, int pairs) {
  const int shared = affine ? order : 1;
  return layers * (std::pow(order, strength) - shared) + shared -
         pairs * (std::pow(order, strength - 1) - shared);
}

std::vector<Test> tests_of(const FiniteField& field, const HashFamily& family) {
  const size_t columns = family.layers[0].size();
  const int shared = family.affine ? field.order() : 1;
  std::vector<Test> tests;
  for (int constant = 0; constant < shared; ++constant) {
    Test& test = tests.emplace_back(columns, constant);
    for (const Layer& layer : family.layers) {
      for (size_t i = 0; i < columns; ++i) test[i] = field.multiply(test[i], layer[i][0]);
    }
  }
  for (const Layer& layer : family.layers) {
    Point x(layer[0].size());
    x[0] = shared - 1;
    const bool is_second =
        family.is_second_of_pair(static_cast<int>(&layer - family.layers.data()));
    while (advance_digits(x, field.order())) {
      if (is_second && x.back() == 0) continue;
      Test& test = tests.emplace_back(columns);
      for (size_t i = 0; i < columns; ++i) test[i] = dot(field, layer[i], x);
    }
  }
  return tests;
}

int most_orthogonal_columns(int order, int strength) {
  if (order < strength) return 0;
  return order + (strength == 3 && order % 2 == 0 ? 2 : 1);
}

double algebraic_tests(int order, int strength, int columns) {
  constexpr int largest_cubed_order = 64;
  if (columns <= most_orthogonal_columns(order, strength)) return std::pow(order, strength);
  if (strength == 2) return test_count(order, 2, pairwise_layers(order, columns), true);
  if (strength == 3 && columns <= order * order + order + 1 && order <= largest_cubed_order)
    return test_count(order, 3, 2, columns < order * order - order);
  return std::numeric_limits<double>::infinity();
}

HashFamily algebraic_family(const FiniteField& field, int strength, int columns) {
  if (columns <= most_orthogonal_columns(field.order(), strength))
    return orthogonal_array(field, strength, columns);
  return strength == 2 ? pairwise_family(field.order(), columns)
                       : line_and_conic_family(field, columns);
}

}  // namespace caffeine
