#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/comparison/run.hpp"
#include "storage/database.hpp"

namespace caffeine {

/// A slot that points at one run here and at another in a source. Both are kept; ours stays
/// current.
struct SlotConflict {
  Slot slot;
  std::string ours;
  std::string theirs;
};

struct Merged {
  int64_t models = 0;
  int64_t runs = 0;

  std::vector<SlotConflict> conflicts;
  std::vector<std::string> differing_models;  ///< Ours is kept, with the runs that fit it.
};

/// Whether our study gains what the sources' studies have, as if by hand.
enum class Studies : uint8_t { join, keep_ours };

/// Adds all that the sources hold, in one transaction, and leaves them as they are. Doing it again
/// adds nothing.
Merged merge_databases(Database& database, std::span<const std::filesystem::path> sources,
                       Studies studies, const std::stop_token& stop,
                       Database::Sharing sharing = Database::Sharing::shared);

}  // namespace caffeine
