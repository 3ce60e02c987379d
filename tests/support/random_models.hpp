#pragma once

#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/support/random.hpp"

// Small random inputs, and the plain enumeration that the fast code is checked against.
namespace caffeine::testing {

/// Up to six parameters of every kind, under constraints that use every connective and arithmetic.
Model random_model(Random& random);

/// Two or three ranges under arithmetic, with too many tests for a cluster to list.
Model random_model_of_ranges(Random& random);

/// A formula over the model's parameters, nested at most so deep.
Formula random_formula(Random& random, const Model& model, int depth);

std::vector<int> random_sizes(Random& random, int most_count = 6, int largest = 4);
Tuple random_tuple(Random& random, std::span<const int> sizes, int least, int most);

std::vector<Test> all_tests(std::span<const int> sizes);

/// Every tuple, the empty one and whole tests included.
std::vector<Tuple> all_tuples(std::span<const int> sizes);

/// The tests that obey these constraints, found by evaluating each formula as written.
std::vector<Test> valid_tests(const Model& model, std::span<const int> constraints);

bool any_contains(std::span<const Test> tests, const Tuple& tuple);
bool contains_any(const Test& test, std::span<const Tuple> tuples);

}  // namespace caffeine::testing
