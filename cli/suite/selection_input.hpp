#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "engine/selection/selection.hpp"

namespace caffeine::cli {

/// The arguments that `suite select` and `suite evaluate` share.
struct SelectionInput {
  std::vector<std::string> paths;
  std::optional<std::string> structure;
  std::optional<std::string> test_per;
  std::vector<std::string> omitted;
  std::string scope = "program";
  uint64_t seed = 1;
  uint64_t most_combinations = selection::default_combination_limit;

  /// These, around a command's own.
  std::vector<Argument> arguments_with(std::vector<Argument> own);

  [[nodiscard]] selection::SelectionOptions options() const;

  /// Throws an InputError, also if the data does not know the scope, or has no branches where
  /// lines do not suffice.
  [[nodiscard]] selection::OutcomeTable read(bool lines_suffice = false) const;
};

inline constexpr std::string_view how_to_state_nesting =
    "use llvm-cov export, or give --branches a table with the columns branch and parent";

}  // namespace caffeine::cli
