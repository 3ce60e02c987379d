#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace caffeine {

/// The field of `order` elements, numbered from 0. Elements 0 and 1 are its zero and one.
class FiniteField {
 public:
  static constexpr int largest_order = 256;

  /// The smallest field with at least so many elements, unless that is past `largest_order`.
  static std::optional<FiniteField> holding(int elements);
  static std::optional<int> order_holding(int elements);

  [[nodiscard]] int order() const { return order_; }
  [[nodiscard]] int add(int a, int b) const { return sums_[a * order_ + b]; }
  [[nodiscard]] int multiply(int a, int b) const { return products_[a * order_ + b]; }
  [[nodiscard]] int negative(int a) const { return negatives_[a]; }
  [[nodiscard]] int inverse(int a) const { return inverses_[a]; }

  /// The powers 1, x, x^2, ... of a generator of the extension field of this degree, each as
  /// `degree` coefficients. There are order^degree - 1 of them.
  [[nodiscard]] std::vector<std::vector<int>> extension_powers(int degree) const;

 private:
  explicit FiniteField(int prime);
  FiniteField(const FiniteField& base, int degree);

  void find_inverses();

  int order_;
  std::vector<uint8_t> sums_;
  std::vector<uint8_t> products_;
  std::vector<uint8_t> negatives_;
  std::vector<uint8_t> inverses_;
};

/// Counts up with the first digit fastest. Returns false when the digits are back at zero.
bool advance_digits(std::vector<int>& digits, int base);

}  // namespace caffeine
