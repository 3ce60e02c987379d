#pragma once

#include "cli/common/database_option.hpp"
#include "workflows/study/results.hpp"

namespace caffeine::cli {

/// The flags by which the analysis commands choose their runs.
struct ResultsFlags {
  DatabaseOption database;
  std::vector<std::string> algorithms;
  std::vector<std::string> models;
  std::string constraints = "both";
  std::vector<std::string> where;

  void add_to(std::vector<Argument>& arguments);

  /// Throws an InputError for a name that no run has.
  [[nodiscard]] SlotFilter filter(Database& opened) const;
};

/// `--failed skip|zero`.
struct FailedFlag {
  std::string word = "zero";

  Argument argument();
  [[nodiscard]] Failed value() const { return word == "zero" ? Failed::zero : Failed::skip; }
};

/// `--unit scenario|model`.
struct UnitFlag {
  std::string word;

  Argument argument();
  [[nodiscard]] std::optional<bool> by_model() const {
    return word.empty() ? std::nullopt : std::optional(word == "model");
  }
};

/// `--format`, with text as the default.
Argument format_argument(std::string& target, std::vector<std::string> choices);

/// The one that was given, or else that of `caffeine.toml`, if it is among the algorithms. Throws
/// an InputError if the given one is not.
std::optional<std::string> baseline_for(const Results& results,
                                        const std::optional<std::string>& given);

/// Writes the report, unless the file already shows these very runs and scores. `seed` says
/// which draw of the benchmark they would be.
void refresh_report(const std::string& path, Database& database, const SlotFilter& filter,
                    const ViewDefaults& defaults, uint64_t seed);

}  // namespace caffeine::cli
