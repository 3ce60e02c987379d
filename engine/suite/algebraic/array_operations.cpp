#include "engine/suite/algebraic/array_operations.hpp"

#include <array>

#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// Swaps values within columns, which keeps the coverage, so that the row has `value` throughout.
void make_constant(Array& array, size_t row, int value) {
  for (int& cell : array[row]) cell = cell == unset ? value : cell;
  const Test before = array[row];
  for (Test& test : array) {
    for (size_t column = 0; column < test.size(); ++column) {
      int& cell = test[column];
      cell = cell == before[column] ? value : cell == value ? before[column] : cell;
    }
  }
}

/// Takes out rows that differ in every column, one for each value from `first` on and below `end`.
/// What is then missing are at most the constant tuples of those values. Returns the next value.
int drop_constant_rows(Array& array, int first, int end) {
  int value = first;
  for (; value < end; ++value) {
    const auto is_apart = [&](const Test& test) {
      return std::ranges::none_of(test, [&](int cell) { return cell >= first && cell < value; });
    };
    const auto row = std::ranges::find_if(array, is_apart);
    if (row == array.end()) break;
    make_constant(array, row - array.begin(), value);
    array.erase(row);
  }
  return value;
}

}  // namespace

int boolean_pair_rows(int columns) {
  int rows = 4;
  while (binomial(rows - 1, (rows + 1) / 2) < columns) ++rows;
  return rows;
}

// Below a row of zeros, each column has its ones in another half of the rows.
Array boolean_pairs(int columns) {
  const int rows = boolean_pair_rows(columns);
  Array tests(rows, Test(columns));
  std::vector<int> ones = first_subset((rows + 1) / 2);
  for (int column = 0; column < columns; ++column) {
    for (const int row : ones) tests[row + 1][column] = 1;
    advance_subset(ones, rows - 1);
  }
  return tests;
}

Array with_check_digit(std::span<const int> sizes) {
  Array tests{Test(sizes.size())};
  for (size_t column = 0; column + 1 < sizes.size(); ++column) {
    const size_t before = tests.size();
    for (size_t row = before; row < before * sizes[column]; ++row) {
      Test test = tests[row - before];
      ++test[column];
      test.back() = (test.back() + 1) % sizes.back();
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

// The Gray map of an extended cyclic code modulo 4 (Hammons, Kumar, Calderbank, Sloane and Solé,
// 1994).
Array nordstrom_robinson() {
  constexpr std::array generator{3, 1, 2, 1};
  Array array;
  std::vector<int> message(4);
  do {
    std::array<int, 8> word{};
    for (size_t i = 0; i < message.size(); ++i) {
      for (size_t j = 0; j < generator.size(); ++j) word[i + j] += message[i] * generator[j];
      word.back() += message[i];
    }
    Test& row = array.emplace_back();
    for (const int digit : word) row.insert(row.end(), {digit / 2 % 2, (digit + 1) / 2 % 2});
  } while (advance_digits(message, 4));
  return array;
}

Array fused(Array array, int values) {
  drop_constant_rows(array, values, values + 1);
  for (Test& test : array) {
    for (int& cell : test) cell = cell < values ? cell : unset;
  }
  return array;
}

Array derived(Array array, int values) {
  const auto rows_with = [&](int value) {
    return std::ranges::count_if(array, [&](const Test& test) { return test.back() == value; });
  };
  const int rarest = std::ranges::min(first_subset(values), {}, rows_with);
  std::erase_if(array, [&](const Test& test) { return test.back() != rarest; });
  for (Test& test : array) test.pop_back();
  return array;
}

// Columns that share one of `a` get their constant pairs there, and the others from `b`. So each
// value's constant row can go from one of the two.
Array product(Array a, Array b, int values) {
  const size_t a_columns = a[0].size();
  const size_t b_columns = b[0].size();
  drop_constant_rows(b, drop_constant_rows(a, 0, values - 1), values);
  Array array;
  for (const Test& test : a) {
    Test& row = array.emplace_back();
    for (size_t i = 0; i < b_columns; ++i) row.insert(row.end(), test.begin(), test.end());
  }
  for (const Test& test : b) {
    Test& row = array.emplace_back();
    for (const int cell : test) row.insert(row.end(), a_columns, cell);
  }
  return array;
}

Array doubled(const Array& triples, const Array& pairs, int values) {
  Array array;
  for (int shift = 0; shift < values; ++shift) {
    for (const Test& test : shift == 0 ? triples : pairs) {
      Test& row = array.emplace_back();
      for (const int cell : test)
        row.insert(row.end(), {cell, cell == unset ? unset : (cell + shift) % values});
    }
  }
  return array;
}

int copies_to_square(int strength, int values) {
  int differing = 0;
  for (int second = 0; second < strength; ++second) {
    for (int first = 0; first < second; ++first)
      differing += first % values == second % values ? 0 : 1;
  }
  return differing + 1;
}

// Two columns take the same column of the array in at most one copy.
Array squared(Array array, const FiniteField& field, int copies) {
  const int order = field.order();
  drop_constant_rows(array, 0, 1);
  Array square{Test(order * order)};
  for (int slope = 0; slope < copies; ++slope) {
    for (const Test& test : array) {
      Test& row = square.emplace_back();
      for (int x = 0; x < order; ++x) {
        for (int y = 0; y < order; ++y)
          row.push_back(test[slope == order ? x : field.add(field.multiply(slope, x), y)]);
      }
    }
  }
  return square;
}

}  // namespace caffeine
