#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/packed_formula.hpp"
#include "engine/model/parameter.hpp"
#include "engine/model/result.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

inline constexpr int most_parameters = 100'000;
inline constexpr int most_values = 1'000'000;
inline constexpr int most_constraints = 3'000'000;
inline constexpr int most_nesting = 500;

/// States what is allowed. Used as a fault, it makes the tests that violate it fail.
struct Constraint {
  std::string name;
  PackedFormula formula;
  int line = 0;  ///< In the source, for messages. Not stored.

  bool operator==(const Constraint& other) const {
    return name == other.name && formula == other.formula;
  }
};

struct Fault {
  int constraint = 0;
  double probability = 1;    ///< That a test which violates the constraint fails.
  std::optional<int> split;  ///< A parameter for each of whose values it gives another reply.

  bool operator==(const Fault&) const = default;
};

/// A system under test with known faults. Constraints are positions in the model, ascending.
struct Scenario {
  std::string name;
  int strength = 2;
  std::vector<Fault> faults;
  std::vector<int> constraints;
  bool anonymous = false;  ///< Replies hide which fault fired.

  /// Groups of faults. A test that triggers all of a group is failed by none of the group.
  std::vector<std::vector<int>> cancellations;
  /// Groups of faults, no two with one in common. Each gives the reply of its first.
  std::vector<std::vector<int>> kinds;
  double noise = 0;  ///< The probability that a test fails for no fault.
  /// If there is one, it holds the valid tests, sorted, and it answers in place of the faults.
  std::vector<TestResult> table;
  std::string family;  ///< This and `half` are only labels, for grouping results.
  std::string half;
  std::vector<int> noise_like;  ///< Faults whose replies noise gives, in place of its own.
  Test defaults;                ///< What the FCA is told, unless it is empty.

  bool operator==(const Scenario&) const = default;
};

/// Parameters, ascending, that are covered at a strength of their own.
struct Group {
  std::vector<int> parameters;
  int strength = 0;  ///< 0 means that of the whole suite.
  Tuple exempt;      ///< In a goal: the settings, ascending, whose tuples need no coverage.

  bool operator==(const Group&) const = default;
};

/// What PICT can say about one value.
struct ValueTraits {
  Setting setting;
  std::vector<std::string> aliases;  ///< Its further names, used in turn.
  int weight = 1;                    ///< How much it is preferred where coverage leaves a choice.
  bool negative = false;             ///< An invalid input, written `~value`: at most one per test.

  bool operator==(const ValueTraits&) const = default;
};

/// What a model file says about generating suites. None of it changes which tests are valid.
struct GenerationHints {
  std::optional<int> strength;
  std::vector<Group> groups;
  std::vector<Test> seeds;          ///< Whole or partial.
  std::vector<ValueTraits> values;  ///< Only those with a trait, ascending.
  std::vector<int> hidden;  ///< Parameters that a suite neither covers nor shows, ascending.
  std::string negative_mark = "~";  ///< Stands before a negative value in a suite.

  bool operator==(const GenerationHints&) const = default;
};

struct Model {
  std::string name;
  std::vector<Parameter> parameters;
  std::vector<Constraint> constraints;
  std::vector<Scenario> scenarios;
  GenerationHints hints;

  bool operator==(const Model&) const = default;
};

std::vector<int> sizes_of(const Model& model);

/// The constraints that no scenario uses as a fault: those that make a test valid.
std::vector<int> standing_constraints(const Model& model);

/// Throws an InputError, with a suggestion, if there is none of that name.
const Scenario& find_scenario(const Model& model, std::string_view name);

/// `Side=Double, Format=A2, Staple inactive`.
std::string describe(const Model& model, TupleView tuple);

/// A model from a shape such as "4^5 2^3": parameters p0, p1, ... with values 0, 1, ...
Model model_of_shape(std::string_view shape);
std::string shape_of(const Model& model);

}  // namespace caffeine
