#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/comparison/run.hpp"
#include "engine/model/model.hpp"
#include "engine/protocol/transcript.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// Missing, a number, or text. A count that may pass 2^53 is text: its decimal digits.
using Value = std::variant<std::monostate, double, std::string>;
using Values = std::vector<Value>;

/// What a column describes. `run` is for names, end states and provenance.
enum class Level : uint8_t { run, model, scenario, trace };

enum class Better : uint8_t { neither, higher, lower };

enum class Unit : uint8_t { text, number, big_count, flag, share, milliseconds, bytes };

struct Metric {
  std::string name;
  Unit unit = Unit::number;
  Better better = Better::neither;
  std::string description;
  std::array<std::string, 2> cases;  ///< Of a flag: what 0 and what 1 mean, in a few plain words.
};

/// The words for its two cases name what holds, so that nobody has to read "no" after a negation.
Metric flag(std::string name, std::string description, std::string if_set, std::string if_clear);

struct ScenarioEvidence {
  const Problem& problem;
  const WorkBudget& budget;
};

struct ClassCounts;

/// Of a completed run.
struct TraceEvidence {
  const Problem& problem;
  const RunStatus& status;
  const Transcript& transcript;
  const WorkBudget& budget;
  /// Several measures share this count. It is null if it was past the budget.
  mutable std::optional<std::shared_ptr<const ClassCounts>> valid_classes;
};

/// Metrics that are computed together, one value for each. What the function takes is their level.
/// It may throw WorkBudgetExceeded, and then they are missing.
struct Measure {
  std::string_view name;
  int version = 1;  ///< Raise it when the values or the list change: stored ones are then redone.
  std::vector<Metric> metrics;
  std::variant<Values (*)(const Model&), Values (*)(const ScenarioEvidence&),
               Values (*)(const TraceEvidence&)>
      compute;
  /// Whether they are missing for a table whose FICs are not known.
  bool needs_real_fics = false;
  /// Whether they score the found FICs alone, and so also those of a run that is under way.
  bool scores_an_answer = false;

  [[nodiscard]] Level level() const { return static_cast<Level>(compute.index() + 1); }
};

/// The one table, from which exports, summaries and the dashboard learn of every metric.
std::span<const Measure> measures();

inline Value number(auto amount) { return static_cast<double>(amount); }

/// `part / whole`, or `if_none` when the whole is 0.
inline double ratio(auto part, auto whole, double if_none) {
  return whole == 0 ? if_none : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace caffeine
