#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engine/comparison/run.hpp"
#include "storage/database.hpp"

namespace caffeine {

/// Narrows the slots. What is left empty lets all through.
struct SlotFilter {
  std::vector<std::string> models;
  std::vector<std::string> scenarios;
  std::vector<std::string> algorithms;
  std::vector<bool> modes;
  int first_iteration = 0;
  int last_iteration = INT32_MAX;
  std::shared_ptr<const std::set<Slot>> slots;  ///< If there is a set, only those in it.

  [[nodiscard]] bool admits(const Slot& slot) const;
};

/// From the first five columns of `slots`.
Slot read_slot(SqlRow& row);

/// Visits the study's filled slots in order, each with its run and scores. It reads a page at a
/// time, so memory stays flat and `visit` may write.
void for_each_slot(Database& database, const SlotFilter& filter,
                   const std::function<void(const ScoredRun&)>& visit);

/// The same, with the runs of one scenario in one mode at a time.
void for_each_scenario(Database& database, const SlotFilter& filter,
                       const std::function<void(std::span<const ScoredRun>)>& visit);

/// A slot that points at the run, without scores.
std::optional<ScoredRun> find_slot_of(Database& database, const std::string& run);

// These three also reach the slots that have left the study, which wait there for its return.

std::optional<std::string> run_of(Database& database, const Slot& slot);
void assign(Database& database, const SlotAssignment& assignment);

/// Empties the algorithm's slots whose runs are by another version of it.
void retire_other_versions(Database& database, const std::string& algorithm,
                           const std::string& fingerprint);

/// The study's models that match these shell patterns. A model's own name, or a pattern that
/// matches none, stays as it is.
std::vector<std::string> models_matching(Database& database, std::span<const std::string> patterns);

/// Throws an InputError, with a suggestion, if the filter names what no slot has.
void check_names(Database& database, const SlotFilter& filter);

}  // namespace caffeine
