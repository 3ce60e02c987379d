#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// A file, a link or a folder of one side.
struct Original {
  std::filesystem::path path;
  std::filesystem::file_status status;

  [[nodiscard]] bool is_folder() const { return is_directory(status); }
};

/// What two folders have at one relative path.
struct FolderNode {
  std::string name;
  std::array<std::optional<Original>, 2> sides;
  int difference = unset;
  std::vector<FolderNode> children;  ///< By name.

  /// Null if the mixture has nothing here. A folder of only one side comes and goes with its files.
  [[nodiscard]] const Original* original_in(TestView test) const {
    if (difference != unset) return sides[test[difference]] ? &*sides[test[difference]] : nullptr;
    const auto is_there = [&](const FolderNode& child) {
      return child.original_in(test) != nullptr;
    };
    if (!(sides[0] && sides[1]) && std::ranges::none_of(children, is_there)) return nullptr;
    return sides[1] ? &*sides[1] : &*sides[0];
  }
};

}  // namespace caffeine
