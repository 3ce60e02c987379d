#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/trace/trace.hpp"

namespace caffeine {

/// A place in a comparison. It points at its current run.
struct Slot {
  std::string model;
  std::string scenario;
  bool constrained = true;
  std::string algorithm;
  int iteration = 0;

  auto operator<=>(const Slot&) const = default;
};

/// A slot, and the id of the run that it is to point at, if any.
struct SlotAssignment {
  Slot slot;
  std::optional<std::string> run;
};

/// `Printer/S1 Ipog`, and the mode and iteration where they are not the usual ones.
std::string describe(const Slot& slot);

/// Where a run took place.
struct Host {
  std::string name;
  std::string hardware;  ///< The processor's model. Times compare only within one.

  static const Host& current();
};

/// A stored run, less its transcript and log.
struct Run {
  std::string id;
  std::string problem;  ///< The digest of its definition.
  std::string command;
  std::string fingerprint;  ///< Of the algorithm.
  std::string algorithm_version;
  uint64_t seed = 0;
  Limits limits;
  RunStatus status;
  Host host;
  std::string caffeine_version;
  Conditions conditions;
};

/// The values of some metrics that are computed together, for one model, problem or run.
struct Score {
  std::string subject;  ///< The model's or problem's digest, or the run's id.
  std::string measure;
  int version = 0;
  uint64_t exhausted_budget = 0;  ///< If not 0, the values are missing: this much was too little.
  std::string values;             ///< A JSON object.
};

/// A slot with its run and whatever scores there are, of all three levels.
struct ScoredRun {
  Slot slot;
  std::string model_digest;
  Run run;
  std::string family;  ///< The scenario's labels.
  std::string half;
  std::vector<Score> scores;
};

/// What `CAFFEINE_SEED` holds. It is the same for every algorithm and in both modes.
uint64_t seed_of(const Slot& slot, uint64_t base_seed);

/// Identifies a run by content, whatever its limits. A run's id starts with it.
std::string run_key(std::string_view problem, bool constrained, uint64_t seed,
                    std::string_view fingerprint, const Conditions& conditions);
std::string run_id(std::string_view key, const Limits& limits);

/// Whether the run would have ended the same way under these limits.
bool stands_for(const Run& run, const Limits& limits);

}  // namespace caffeine
