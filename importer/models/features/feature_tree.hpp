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

/// Compares how many of some features are chosen with a bound.
Formula count_is(std::span<const int> features, Relation relation, int bound);

/// Returns its number. An abstract feature is hidden.
int add_feature(Draft& draft, const WrittenName& name, bool is_abstract);

void add_group(Draft& draft, const FeatureGroup& group);

/// The model, in which something is left to cover.
Model finish_features(Draft& draft, const Source& source);

}  // namespace caffeine::importer
