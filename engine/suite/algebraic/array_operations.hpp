#pragma once

#include <span>
#include <vector>

#include "engine/suite/algebraic/finite_field.hpp"
#include "engine/tuples/tuple.hpp"

// Covering arrays that need no search, and ways to make one from others. An array's columns all
// have the same values, and a cell is unset where any value will do.
namespace caffeine {

using Array = std::vector<Test>;

/// The fewest pairwise tests of Booleans (Katona; Kleitman and Spencer; both 1973).
int boolean_pair_rows(int columns);
Array boolean_pairs(int columns);

/// Every combination of all columns but the last, which holds their sum. The sizes descend.
Array with_check_digit(std::span<const int> sizes);

/// The 256 words of Nordstrom and Robinson's code, which cover 16 Booleans at strength 7.
Array nordstrom_robinson();

/// With only the first `values`, and at least a row less.
Array fused(Array array, int values);

/// The rows that have the rarest value of the last column, without it. The strength falls by one.
Array derived(Array array, int values);

/// Pairwise, with a column for each two columns of `a` and `b`. It has at least two rows less than
/// both.
Array product(Array a, Array b, int values);

/// Strength 3 for twice the columns (Roux, 1987; Chateauneuf and Kreher, 2002).
Array doubled(const Array& triples, const Array& pairs, int values);

/// How many copies `squared` needs: one more than the pairs of a tuple that can differ in value.
int copies_to_square(int strength, int values);

/// From an array with a column for each element of the field, one with a column for each two
/// (Hartman, 2005). The copies share a row. The field has at least `copies` - 1 elements.
Array squared(Array array, const FiniteField& field, int copies);

}  // namespace caffeine
