#pragma once

#include <limits>
#include <vector>

#include "importer/models/common/draft.hpp"

// What the formats of feature models share. A feature is a Boolean parameter.
namespace caffeine::importer {

/// Features below one parent. None is chosen without it, and with it from `least` to `most` are.
struct FeatureGroup {
  static constexpr int all = std::numeric_limits<int>::max();

  int parent = 0;
  int least = 0;
  int most = all;
  int line = 0;
  std::vector<int> members;
};

Formula chosen(int feature, bool truth = true);

Formula either(Formula first, Formula second);

/// Returns its number. An abstract feature is hidden.
int add_feature(Draft& draft, const WrittenName& name, bool is_abstract);

/// Adds the first constraints: feature 0 is the root, and the groups hold. Each group comes after
/// those below it. The features that every product has are noted in the source's annotations.
void add_tree(Draft& draft, Source& source, int root_line, std::span<const FeatureGroup> groups);

/// The model, in which something is left to cover.
Model finish_features(Draft& draft, const Source& source);

}  // namespace caffeine::importer
