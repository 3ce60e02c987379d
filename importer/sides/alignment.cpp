#include "importer/sides/alignment.hpp"

#include <unordered_map>
#include <utility>

namespace caffeine {
namespace {

using Items = std::span<const uint64_t>;

/// The first of an item goes with its first, and so on. They are in the order of the bad side.
std::vector<Match> equal_items(Items good, Items bad, bool only_unique) {
  struct Uses {
    std::vector<int> in_good;
    size_t in_bad = 0;
    size_t matched = 0;
  };
  std::unordered_map<uint64_t, Uses> uses;
  for (int i = 0; i < std::ssize(good); ++i) uses[good[i]].in_good.push_back(i);
  for (const uint64_t item : bad) ++uses[item].in_bad;
  std::vector<Match> matches;
  for (int i = 0; i < std::ssize(bad); ++i) {
    auto& [in_good, in_bad, matched] = uses[bad[i]];
    if (matched < in_good.size() && (!only_unique || in_good.size() + in_bad == 2))
      matches.push_back({in_good[matched++], i});
  }
  return matches;
}

/// The most of them that are in the good side's order too.
std::vector<Match> longest_chain(const std::vector<Match>& matches) {
  std::vector<int> ends;
  std::vector<int> before;
  for (const Match& match : matches) {
    const auto place =
        std::ranges::lower_bound(ends, match.good, {}, [&](int i) { return matches[i].good; });
    const int own = static_cast<int>(before.size());
    before.push_back(place == ends.begin() ? unset : place[-1]);
    (place == ends.end() ? ends.emplace_back() : *place) = own;
  }
  std::vector<Match> chain;
  for (int i = ends.empty() ? unset : ends.back(); i != unset; i = before[i])
    chain.push_back(matches[i]);
  std::ranges::reverse(chain);
  return chain;
}

/// Aligns what lies from `first` up to `end`.
void align_stretch(Items good, Items bad, Match first, Match end, int depth,
                   std::vector<Match>& aligned) {
  constexpr int deepest = 32;
  const auto has_both = [&] { return first.good < end.good && first.bad < end.bad; };
  while (has_both() && good[first.good] == bad[first.bad])
    aligned.push_back({first.good++, first.bad++});
  int common_tail = 0;
  for (; has_both() && good[end.good - 1] == bad[end.bad - 1]; ++common_tail)
    end = {end.good - 1, end.bad - 1};
  std::vector<Match> anchors;
  for (const bool only_unique : {true, false}) {
    if (anchors.empty() && has_both() && depth < deepest)
      anchors =
          longest_chain(equal_items(good.subspan(first.good, end.good - first.good),
                                    bad.subspan(first.bad, end.bad - first.bad), only_unique));
  }
  Match next = first;
  for (const Match& anchor : anchors) {
    const Match at{first.good + anchor.good, first.bad + anchor.bad};
    align_stretch(good, bad, next, at, depth + 1, aligned);
    aligned.push_back(at);
    next = {at.good + 1, at.bad + 1};
  }
  if (!anchors.empty()) align_stretch(good, bad, std::exchange(next, end), end, depth + 1, aligned);
  while (next.good < end.good) aligned.push_back({.good = next.good++});
  while (next.bad < end.bad) aligned.push_back({.bad = next.bad++});
  for (int i = 0; i < common_tail; ++i) aligned.push_back({end.good + i, end.bad + i});
}

}  // namespace

std::vector<Match> align_in_order(Items good, Items bad) {
  std::vector<Match> aligned;
  align_stretch(good, bad, {0, 0}, {static_cast<int>(good.size()), static_cast<int>(bad.size())}, 0,
                aligned);
  return aligned;
}

std::vector<Match> align_in_any_order(Items good, Items bad) {
  std::vector<int> partners(bad.size(), unset);
  std::vector<bool> is_matched(good.size());
  for (const Match& match : equal_items(good, bad, false)) {
    partners[match.bad] = match.good;
    is_matched[match.good] = true;
  }
  std::vector<Match> aligned;
  const auto add_unmatched_from = [&](int i) {
    for (; i < std::ssize(good) && !is_matched[i]; ++i) aligned.push_back({.good = i});
  };
  add_unmatched_from(0);
  for (int i = 0; i < std::ssize(bad); ++i) {
    aligned.push_back({partners[i], i});
    if (partners[i] != unset) add_unmatched_from(partners[i] + 1);
  }
  return aligned;
}

}  // namespace caffeine
