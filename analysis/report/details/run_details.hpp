#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/comparison/run.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// Loads what is stored beside the scores.
struct Archive {
  std::function<Model(const std::string& name)> model;
  std::function<Problem(const std::string& digest)> problem;
  std::function<std::string(const std::string& run, size_t least_bytes)> transcript;
  std::function<std::string(const std::string& run)> log;
};

/// What one run's details may take: bytes for each part, and work for the verdicts on its FICs.
struct DetailsRoom {
  size_t fics = 0;  ///< For each of the two lists.
  size_t dialogue = 0;
  size_t log = 0;
  uint64_t steps = 0;

  static DetailsRoom shared_by(size_t runs);

  /// For a run that was asked for by itself.
  static DetailsRoom ample();
};

/// Writes the items of the export's `details`. It keeps what neighbouring slots share.
class DetailsReader {
 public:
  DetailsReader(Archive archive, DetailsRoom room) : archive_(std::move(archive)), room_(room) {}

  /// A JSON object.
  std::string details_of(const Slot& slot, const Run& run);

 private:
  /// Those behind ValidFScore. There are none if they are past the room for work.
  const FicVerdicts& verdicts_on(const std::vector<Tuple>& found);

  Archive archive_;
  DetailsRoom room_;
  std::optional<Model> model_;
  std::string digest_;
  Problem problem_;
  std::vector<Tuple> real_;
  std::map<std::vector<Tuple>, FicVerdicts> verdicts_;  ///< By answer to this problem.
};

}  // namespace caffeine
