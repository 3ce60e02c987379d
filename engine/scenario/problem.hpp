#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"
#include "engine/protocol/briefing.hpp"
#include "engine/scenario/table_fics.hpp"

namespace caffeine {

/// A constraint or a fault, as the tuples that set it off.
struct Rule {
  std::string name;
  std::vector<Tuple> tuples;
  double probability = 1;
  std::string kind;          ///< Of a fault that gives the reply of another.
  std::optional<int> split;  ///< A parameter for each of whose values it gives another reply.

  [[nodiscard]] const std::string& reply() const { return kind.empty() ? name : kind; }

  bool operator==(const Rule&) const = default;
};

/// What a scenario means in one constraint mode: all that decides a dialogue or a score, and
/// nothing else. Two scenarios that differ only in wording pose the same problem.
struct Problem {
  int strength = 2;
  std::vector<int> sizes;
  std::vector<Rule> constraints;  ///< Each with minimal tuples that cover its violations.
  std::vector<Rule> faults;       ///< Each with all its minimal violating tuples.
  bool anonymous = false;
  std::vector<std::vector<int>> cancellations;  ///< Positions in `faults`.
  double noise = 0;
  /// If there is one, it has every valid test, and its results are the replies.
  std::vector<TestResult> table;
  std::vector<int> noise_like;  ///< Positions in `faults`.
  Test defaults;                ///< Empty if the FCA is told none.

  /// Of a table that declares no faults, unless they are too much work. They are not stored.
  std::optional<TableFics> table_fics;

  [[nodiscard]] bool knows_its_fics() const {
    return table.empty() || !faults.empty() || table_fics;
  }

  bool operator==(const Problem&) const = default;
};

/// Throws a LimitError if the tuples are too many.
Problem pose(const Model& model, const Scenario& scenario, bool constrained,
             const std::stop_token& stop = {});

/// Without repeats, in the order of their constraints.
std::vector<Tuple> forbidden_tuples(const Problem& problem);

/// The faults, each with its real FICs: the minimal tuples under which it always can fire. Those of
/// a fault that cancels out also rule out what cancels it. A table's own FICs are one fault.
std::vector<Rule> causes_of(const Problem& problem);

/// Those of all causes: sorted, without repeats.
std::vector<Tuple> real_fics(const Problem& problem);

Briefing briefing_of(const Problem& problem);

inline constexpr size_t split_reply_digits = 6;

/// What the FCA hears when the fault fires in that test, fit for one line of the protocol.
std::string reply_in(TestView test, const Rule& fault);

/// The kind of a failure that no fault is behind. No fault or constraint has it.
std::string noise_kind(const Problem& problem);

/// Holds in the tests in which some group of faults cancels out.
Node cancelling(Circuit& circuit, const Problem& problem);

/// Holds in the tests that a fault can make fail, valid or not.
Node failing(Circuit& circuit, const Problem& problem);

/// The stored form, as JSON. Its digest identifies the problem, so it must never change.
std::string to_definition(const Problem& problem);
Problem from_definition(std::string_view text);

}  // namespace caffeine
