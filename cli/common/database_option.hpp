#pragma once

#include <filesystem>
#include <iosfwd>

#include "cli/common/command.hpp"
#include "engine/comparison/study.hpp"
#include "storage/database.hpp"

namespace caffeine::cli {

/// `--db`, which wins over `caffeine.toml`, which wins over the default.
struct DatabaseOption {
  std::optional<std::string> given;

  Argument argument();
  [[nodiscard]] std::filesystem::path path() const;
  [[nodiscard]] Database open(Database::Missing missing = Database::Missing::refuse) const {
    return {path(), missing};
  }
};

/// Writes to the file, or to standard output if the path is `-`. It warns of an extension that is
/// not the format's.
void write_output(const std::string& path, std::string_view format,
                  const std::function<void(std::ostream&)>& write);

void warn_of_missing_runs(const StudySize& study_size);

}  // namespace caffeine::cli
