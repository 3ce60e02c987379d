#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace caffeine {

/// What the user asks of `sbatch`. An option is named in its long form, without the dashes.
struct SbatchOptions {
  std::vector<std::string> words;
  std::vector<std::string> removals;  ///< Options of ours that are to be left out.

  /// The last value that the words give it, in any of its spellings.
  [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
  [[nodiscard]] bool removes(std::string_view name) const;

  /// These two may also come from the environment, which wins, as it does over any job script.
  /// They are lists with commas, and empty for the default.
  [[nodiscard]] std::string partitions() const;
  [[nodiscard]] std::string clusters() const;
};

/// The value of an environment variable, unless it is empty.
std::optional<std::string> environment_value(const char* name);

/// A time limit in one of Slurm's forms, such as `90` or `1-12:00:00`. Nothing if it sets none.
std::optional<std::chrono::minutes> parse_time_limit(std::string_view text);

}  // namespace caffeine
