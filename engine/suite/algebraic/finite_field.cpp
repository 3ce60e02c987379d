#include "engine/suite/algebraic/finite_field.hpp"

#include <algorithm>
#include <utility>

namespace caffeine {
namespace {

/// The prime and its exponent.
std::optional<std::pair<int, int>> as_prime_power(int number) {
  int prime = 2;
  while (number % prime != 0) ++prime;
  int exponent = 0;
  for (; number % prime == 0; number /= prime) ++exponent;
  return number == 1 ? std::optional(std::pair(prime, exponent)) : std::nullopt;
}

}  // namespace

bool advance_digits(std::vector<int>& digits, int base) {
  for (int& digit : digits) {
    if (++digit < base) return true;
    digit = 0;
  }
  return false;
}

std::optional<int> FiniteField::order_holding(int elements) {
  for (int order = std::max(elements, 2); order <= largest_order; ++order) {
    if (as_prime_power(order)) return order;
  }
  return std::nullopt;
}

std::optional<FiniteField> FiniteField::holding(int elements) {
  const std::optional<int> order = order_holding(elements);
  if (!order) return std::nullopt;
  const auto [prime, degree] = *as_prime_power(*order);
  return degree == 1 ? FiniteField(prime) : FiniteField(FiniteField(prime), degree);
}

FiniteField::FiniteField(int prime) : order_(prime) {
  for (int a = 0; a < prime; ++a) {
    for (int b = 0; b < prime; ++b) {
      sums_.push_back((a + b) % prime);
      products_.push_back(a * b % prime);
    }
  }
  find_inverses();
}

FiniteField::FiniteField(const FiniteField& base, int degree) {
  // An element is a polynomial, numbered by reading its coefficients as digits.
  const std::vector<std::vector<int>> powers = base.extension_powers(degree);
  order_ = static_cast<int>(powers.size()) + 1;
  const auto number = [&](const auto& coefficient) {
    int element = 0;
    for (int i = degree; i-- > 0;) element = element * base.order_ + coefficient(i);
    return element;
  };
  const auto power = [&](size_t exponent) {
    return number([&](int i) { return powers[exponent % powers.size()][i]; });
  };
  sums_.resize(order_ * order_);
  products_.resize(order_ * order_);
  for (size_t a = 0; a < powers.size(); ++a) {
    sums_[power(a)] = sums_[power(a) * order_] = power(a);
    for (size_t b = 0; b < powers.size(); ++b) {
      const int cell = power(a) * order_ + power(b);
      sums_[cell] = number([&](int i) { return base.add(powers[a][i], powers[b][i]); });
      products_[cell] = power(a + b);
    }
  }
  find_inverses();
}

void FiniteField::find_inverses() {
  negatives_.resize(order_);
  inverses_.resize(order_);
  for (int a = 0; a < order_; ++a) {
    for (int b = 0; b < order_; ++b) {
      if (add(a, b) == 0) negatives_[a] = b;
      if (multiply(a, b) == 1) inverses_[a] = b;
    }
  }
}

std::vector<std::vector<int>> FiniteField::extension_powers(int degree) const {
  size_t elements = 1;
  for (int i = 0; i < degree; ++i) elements *= order_;
  std::vector<int> one(degree);
  one[0] = 1;
  // Try each value for x^degree until x runs through all elements but zero. Some value does.
  for (std::vector<int> top(degree); advance_digits(top, order_);) {
    if (top[0] == 0) continue;
    std::vector<std::vector<int>> powers;
    std::vector<int> power = one;
    do {
      powers.push_back(power);
      const int carry = power.back();
      for (int i = degree; i-- > 0;)
        power[i] = add(i > 0 ? power[i - 1] : 0, multiply(carry, top[i]));
    } while (power != one);
    if (powers.size() + 1 == elements) return powers;
  }
  return {};
}

}  // namespace caffeine
