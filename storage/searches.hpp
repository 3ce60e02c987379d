#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/program/observation.hpp"
#include "storage/database.hpp"

namespace caffeine {

/// The stored observations of one search in a real program. Tests are stored by name, so they
/// outlast an edit that adds or reorders values.
class SearchLog {
 public:
  /// Whether a stored result holds. The digest of its command line is empty before schema 4.
  using Fits = std::function<bool(const Test&, std::string_view command_digest)>;

  /// A program's output may hold secrets, so the database becomes readable by its owner alone. If
  /// that cannot be done, no output is stored. The model must outlive the log.
  SearchLog(const std::filesystem::path& database, const Model& model);

  /// `subject` describes the command and how it is judged. Its earlier searches stay as they are.
  void start(const std::string& subject);

  /// Takes up the subject's latest search, passing over those of other options, or else starts one.
  /// Returns the results that fit, oldest first.
  Observations resume(const std::string& subject, const Fits& fits);

  void add(const Observation& observation, const std::string& command_digest);

  /// What `count` was when these settings were first used on this search.
  size_t first_count(const std::string& settings, size_t count);

 private:
  Database database_;
  bool is_private_;
  const Model& model_;
  int64_t search_ = 0;
};

}  // namespace caffeine
