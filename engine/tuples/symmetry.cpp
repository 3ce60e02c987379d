#include "engine/tuples/symmetry.hpp"

#include <tuple>

namespace caffeine {

Symmetry::Symmetry(std::span<const int> sizes, std::span<const std::span<const Tuple>> lists) {
  constexpr int most_values_ignored = 32;
  // A value's role in a tuple is the list that this is in, and the rest of the tuple.
  std::map<std::tuple<size_t, int, Tuple>, int> role_numbers;
  std::map<Setting, std::vector<int>> roles;
  for (size_t list = 0; list < lists.size(); ++list) {
    for (const Tuple& tuple : lists[list]) {
      for (size_t i = 0; i < tuple.size(); ++i) {
        if (sizes[tuple[i].parameter] <= most_values_ignored) continue;
        const auto role = role_numbers.try_emplace({list, tuple[i].parameter, without(tuple, i)},
                                                   role_numbers.size());
        roles[tuple[i]].push_back(role.first->second);
      }
    }
  }
  std::map<std::vector<int>, int> lowest_with_roles;
  for (auto& [setting, own] : roles) {
    make_set(own);
    lowest_twins_[setting] =
        lowest_with_roles.try_emplace(std::move(own), setting.value).first->second;
  }
}

Tuple Symmetry::representative(Tuple tuple) const {
  for (Setting& setting : tuple) {
    if (const auto twin = lowest_twins_.find(setting); twin != lowest_twins_.end())
      setting.value = twin->second;
  }
  return tuple;
}

std::map<size_t, int> Symmetry::twins_among(std::span<const Tuple> tuples) const {
  std::map<Tuple, size_t> firsts;
  std::map<size_t, int> counts;
  for (size_t i = 0; i < tuples.size(); ++i)
    ++counts[firsts.try_emplace(representative(tuples[i]), i).first->second];
  return counts;
}

}  // namespace caffeine
