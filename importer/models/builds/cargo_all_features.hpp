#pragma once

#include <set>
#include <span>
#include <string>

#include "importer/config/toml_value.hpp"
#include "importer/models/common/draft.hpp"

namespace caffeine::importer {

/// One feature of a Rust package turns on another. Both are parameters of the draft.
struct Implication {
  int feature = 0;
  int implied = 0;
  int line = 0;
};

/// Adds, as the draft's first constraints, what `[package.metadata.cargo-all-features]` excludes.
/// `dependencies` are the features that only stand for an optional dependency.
void add_exclusions(const TomlValue& table, std::span<const Implication> implications,
                    const std::set<std::string>& dependencies, Draft& draft, Source& source);

}  // namespace caffeine::importer
