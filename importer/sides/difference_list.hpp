#pragma once

#include <unordered_map>

#include "engine/program/sides.hpp"
#include "importer/sides/outline.hpp"

namespace caffeine {

/// Collects differences by their paths.
class DifferenceList {
 public:
  /// Adds what a side has to the difference with this path, or with a start of it, as for `[a.b]`
  /// after TOML's `[a]`. Throws a LimitError if they are too
  /// many.
  Setting add(const Key& path, int side, const std::string& shown);

  /// With names that are unique, and that have gone through `censor`.
  [[nodiscard]] std::vector<Difference> named(
      const std::function<std::string(std::string_view)>& censor) const;

 private:
  std::unordered_map<std::string, int> positions_;
  std::vector<Difference> differences_;
};

}  // namespace caffeine
