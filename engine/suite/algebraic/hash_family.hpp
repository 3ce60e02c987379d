#pragma once

#include <optional>
#include <vector>

#include "engine/suite/algebraic/finite_field.hpp"
#include "engine/support/budget.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/tuple.hpp"

// Covering perfect hash families (Sherwood, Martirosyan and Colbourn, 2006).
//
// A layer gives each column a point: a vector of t field elements. It stands for one test for each
// vector x, in which a column has the dot product of its point and x. These tests cover any t
// columns whose points are linearly independent. In a family, some layer does so for every t
// columns. An orthogonal array is a family of one layer.
namespace caffeine {

using Point = std::vector<int>;
using Layer = std::vector<Point>;

struct HashFamily {
  std::vector<Layer> layers;

  /// The layers share the q tests of x = (c, 0, 0, ...), as they can when every point starts with
  /// 1. Otherwise they share only the test of x = 0.
  bool affine = false;
};

double test_count(int order, int strength, int layers, bool affine);
std::vector<Test> tests_of(const FiniteField& field, const HashFamily& family);

/// The most columns of `orthogonal_array`.
int most_orthogonal_columns(int order, int strength);

/// Points on the normal rational curve (Bush, 1952), which need an order of at least the strength.
HashFamily orthogonal_array(const FiniteField& field, int strength, int columns);

/// The smallest family that algebra gives outright: any at strength 2, and at strength 3 one of two
/// layers for up to q^2 + q + 1 columns.
std::optional<HashFamily> algebraic_family(const FiniteField& field, int strength, int columns);

/// The smallest family of fewer than `tests` tests that a search finds in about `effort` steps of
/// arithmetic for each size.
std::optional<HashFamily> search_family(const FiniteField& field, int strength, int columns,
                                        double tests, const WorkBudget& effort, Random& random);

inline int dot(const FiniteField& field, std::span<const int> a, std::span<const int> b) {
  int sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum = field.add(sum, field.multiply(a[i], b[i]));
  return sum;
}

}  // namespace caffeine
