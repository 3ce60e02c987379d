#include "engine/suite/mending.hpp"

#include <map>
#include <ranges>

namespace caffeine {
namespace {

/// Settings of an invalid tuple that are invalid together, none of them idle. The shortest start
/// that is invalid ends in a setting that is needed.
Tuple conflict_in(TupleView settings, Validity& validity) {
  Tuple needed;
  const auto is_valid_with_first = [&](size_t count) {
    return validity.allows(merged(settings.first(count), needed));
  };
  while (is_valid_with_first(0)) {
    const auto counts = std::views::iota(size_t{0}, settings.size() + 1);
    const size_t last = *std::ranges::partition_point(counts, is_valid_with_first) - 1;
    needed.insert(needed.begin(), settings[last]);
    settings = settings.first(last);
  }
  return needed;
}

/// One setting of each conflict has to go, so it tries those in turn.
std::optional<Tuple> valid_without(int most, const Tuple& settings, Validity& validity,
                                   int& conflicts_left) {
  if (validity.allows(settings)) return settings;
  if (most == 0 || --conflicts_left < 0) return std::nullopt;
  for (const Setting dropped : conflict_in(settings, validity) | std::views::reverse) {
    Tuple rest = settings;
    std::erase(rest, dropped);
    if (auto valid = valid_without(most - 1, rest, validity, conflicts_left)) return valid;
  }
  return std::nullopt;
}

Tuple largest_valid_part(const Tuple& settings, Validity& validity) {
  int conflicts_left = std::max(10, 50'000 / static_cast<int>(settings.size()));
  for (int most = 0; conflicts_left >= 0; ++most) {
    if (auto valid = valid_without(most, settings, validity, conflicts_left)) return *valid;
  }
  Tuple kept;
  for (const Setting setting : settings) {
    kept.push_back(setting);
    if (!validity.allows(kept)) kept.pop_back();
  }
  return kept;
}

}  // namespace

Test valid_part_of(TestView test, Validity& validity) {
  std::map<int, Tuple> by_cluster;
  for (const Setting setting : to_tuple(test))
    by_cluster[validity.cluster_of(setting.parameter)].push_back(setting);
  Test part(test.size(), unset);
  for (const auto& [cluster, settings] : by_cluster) {
    for (const auto [parameter, value] : largest_valid_part(settings, validity))
      part[parameter] = value;
  }
  return part;
}

}  // namespace caffeine
