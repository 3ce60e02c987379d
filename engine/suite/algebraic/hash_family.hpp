#pragma once

#include <span>
#include <vector>

#include "engine/suite/algebraic/finite_field.hpp"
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

  /// In so many pairs of layers, the first of an affine family, a column's points differ only in
  /// their last element. Those two share the tests of every x that ends in 0 (Colbourn and Lanus,
  /// 2018).
  int pairs = 0;

  [[nodiscard]] bool is_second_of_pair(int layer) const {
    return layer < 2 * pairs && layer % 2 == 1;
  }
};

double test_count(int order, int strength, int layers, bool affine, int pairs = 0);
std::vector<Test> tests_of(const FiniteField& field, const HashFamily& family);

int most_orthogonal_columns(int order, int strength);

/// The tests, at most, of the smallest family that algebra gives outright: an orthogonal array, any
/// at strength 2, and at strength 3 one of two layers for up to q^2 + q + 1 columns. Else infinity.
double algebraic_tests(int order, int strength, int columns);

/// That family. There must be one.
HashFamily algebraic_family(const FiniteField& field, int strength, int columns);

inline int dot(const FiniteField& field, std::span<const int> a, std::span<const int> b) {
  int sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum = field.add(sum, field.multiply(a[i], b[i]));
  return sum;
}

}  // namespace caffeine
