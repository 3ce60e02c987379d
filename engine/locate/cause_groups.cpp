#include "engine/locate/cause_groups.hpp"

#include <map>
#include <utility>

namespace caffeine {
namespace {

/// Settings that clash with one another, and with the same others, are "any two of" a set.
std::vector<CauseGroup> take_cliques(std::span<const Tuple> causes, std::vector<bool>& is_taken) {
  std::map<Setting, Tuple> neighbours;
  for (const Tuple& cause : causes) {
    if (cause.size() != 2) continue;
    for (const Setting setting : cause)
      std::ranges::copy(cause, std::back_inserter(neighbours[setting]));
  }
  std::map<Tuple, Tuple> alike;
  for (auto& [setting, near] : neighbours) {
    make_set(near);
    alike[near].push_back(setting);
  }
  std::vector<CauseGroup> groups;
  for (const auto& [near, settings] : alike) {
    if (settings.size() < 3) continue;
    CauseGroup& group = groups.emplace_back(CauseGroup{{{settings, 2}}});
    for (size_t i = 0; i < causes.size(); ++i) {
      if (causes[i].size() != 2 || !std::ranges::includes(settings, causes[i])) continue;
      group.members.push_back(i);
      is_taken[i] = true;
    }
  }
  return groups;
}

/// Joins groups that differ in one selection, the most numerous first. Returns whether any did.
bool join_similar(std::vector<CauseGroup>& groups) {
  using Places = std::vector<std::pair<size_t, size_t>>;
  std::map<std::vector<Selection>, Places> by_rest;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (size_t place = 0; place < groups[i].selections.size(); ++place) {
      std::vector<Selection> rest = groups[i].selections;
      rest.erase(rest.begin() + static_cast<ptrdiff_t>(place));
      std::ranges::sort(rest);
      by_rest[rest].emplace_back(i, place);
    }
  }
  std::vector<Places> joinable;
  for (auto& [rest, places] : by_rest) {
    if (places.size() > 1) joinable.push_back(std::move(places));
  }
  std::ranges::stable_sort(joinable, std::greater(), &Places::size);
  std::vector<bool> has_changed(groups.size());
  for (const Places& places : joinable) {
    if (std::ranges::any_of(places, [&](auto place) { return has_changed[place.first]; })) continue;
    CauseGroup& whole = groups[places.front().first];
    Tuple& settings = whole.selections[places.front().second].settings;
    for (const auto& [i, place] : places) {
      has_changed[i] = true;
      if (&groups[i] == &whole) continue;
      std::ranges::copy(groups[i].selections[place].settings, std::back_inserter(settings));
      std::ranges::copy(std::exchange(groups[i].members, {}), std::back_inserter(whole.members));
    }
    make_set(settings);
    make_set(whole.members);
  }
  return std::erase_if(groups, [](const CauseGroup& group) { return group.members.empty(); }) > 0;
}

}  // namespace

std::vector<CauseGroup> group_causes(std::span<const Tuple> causes) {
  std::vector<bool> is_taken(causes.size());
  std::vector<CauseGroup> cliques = take_cliques(causes, is_taken);
  std::vector<CauseGroup> groups;
  for (size_t i = 0; i < causes.size(); ++i) {
    if (is_taken[i]) continue;
    CauseGroup& group = groups.emplace_back(CauseGroup{.members = {i}});
    for (const Setting setting : causes[i]) group.selections.push_back({{setting}});
  }
  while (join_similar(groups)) {
  }
  groups.insert(groups.begin(), cliques.begin(), cliques.end());
  return groups;
}

}  // namespace caffeine
