#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/locate/observation.hpp"
#include "engine/model/model.hpp"
#include "storage/database.hpp"

namespace caffeine {

/// The stored observations of one real program. Tests are stored by name, so they outlast an edit
/// that adds or reorders values.
class SearchLog {
 public:
  /// `subject` describes the command and how it is judged. With `fresh`, what was stored for it
  /// stays in the database but is no longer used.
  SearchLog(Database& database, const Model& model, const std::string& subject, bool fresh);

  /// Those that fit the model, oldest first.
  std::vector<Observation> observations();

  void add(const Observation& observation);

  /// What `count` was when these settings were first used on this search.
  size_t first_count(const std::string& settings, size_t count);

 private:
  Database& database_;
  const Model& model_;
  int64_t search_ = 0;
};

}  // namespace caffeine
