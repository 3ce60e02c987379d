#include "importer/sides/counterparts.hpp"

#include <fmt/format.h>

#include <array>
#include <unordered_map>
#include <utility>

#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/alignment.hpp"
#include "importer/sides/assignment.hpp"
#include "importer/sides/secrets.hpp"

namespace caffeine {
namespace {

Key in_brackets(const std::string& plain, const std::string& exact) {
  return {'[' + plain + ']', '[' + exact + ']'};
}

/// What an element of a list is known by. Numbers, secrets and most maps go by position instead.
Key key_of_element(const Entry& element, const Key& path) {
  if (const std::string label = label_of(element); !label.empty()) return in_brackets(label, label);
  const std::string_view text = unquoted(element.value);
  const bool is_word = is_quoted(element.value) ||
                       (text.find_first_not_of("+-.0123456789eE") != std::string_view::npos &&
                        text != "true" && text != "false");
  if (!is_word || is_secret(path.plain, text)) return {};
  const std::optional<Assignment> assignment = assignment_in(text);
  const std::string name(assignment && !assignment->is_doubtful && !parse_integer(assignment->key)
                             ? assignment->key
                             : text);
  return in_brackets(name, package_name(name));
}

/// The children of one side, each with its key if it has one.
struct KeyedChildren {
  KeyedChildren(const Entry& parent, const Key& path) : entries(parent.children) {
    for (const Entry& child : entries)
      keys.push_back(parent.shape == Entry::Shape::list ? key_of_element(child, path) : child.key);
  }

  const std::vector<Entry>& entries;
  std::vector<Key> keys;
};

/// A child is matched by its key, so that a changed value stays in its place. In a sequence, one
/// that shares its key or has none is matched by what it says.
std::vector<Match> align(const KeyedChildren& good, const KeyedChildren& bad, Entry::Shape shape,
                         bool is_ordered) {
  std::unordered_map<std::string_view, std::array<int, 2>> uses;
  for (const Key& key : good.keys) ++uses[key.exact][0];
  for (const Key& key : bad.keys) ++uses[key.exact][1];
  const auto identities = [&](const KeyedChildren& side) {
    std::vector<uint64_t> all;
    for (size_t i = 0; i < side.keys.size(); ++i) {
      const std::string& key = side.keys[i].exact;
      const bool is_known =
          shape == Entry::Shape::map || (!key.empty() && std::ranges::max(uses[key]) == 1);
      all.push_back(is_known ? hash64(key) : meaning_of(side.entries[i]));
    }
    return all;
  };
  return (is_ordered ? align_in_order : align_in_any_order)(identities(good), identities(bad));
}

/// In a stretch without matches, the elements that have no key are paired in their order.
std::vector<Match> paired_by_position(std::span<const Match> stretch, const KeyedChildren& good,
                                      const KeyedChildren& bad) {
  const auto first_bad = std::ranges::find(stretch, unset, &Match::good);
  std::span<const Match> removed(stretch.begin(), first_bad);
  std::span<const Match> added(first_bad, stretch.end());
  std::vector<Match> matches;
  while (!removed.empty() || !added.empty()) {
    const bool can_add = !added.empty() && bad.keys[added[0].bad].exact.empty();
    const bool can_remove = !removed.empty() && good.keys[removed[0].good].exact.empty();
    const bool removes = !removed.empty() && (!can_remove || can_add || added.empty());
    const bool adds = !removes || (can_remove && can_add);
    matches.push_back({removes ? removed[0].good : unset, adds ? added[0].bad : unset});
    removed = removed.subspan(removes ? 1 : 0);
    added = added.subspan(adds ? 1 : 0);
  }
  return matches;
}

/// By its numbers on the bad side, or else on the good one.
Key key_of_run(std::span<const Match> stretch, const KeyedChildren& good,
               const KeyedChildren& bad) {
  for (const auto& [side, position] :
       {std::pair(&bad, &Match::bad), std::pair(&good, &Match::good)}) {
    std::vector<int> lines;
    for (const Match& match : stretch) {
      if (match.*position != unset && side->keys[match.*position].exact.empty())
        lines.push_back(side->entries[match.*position].line);
    }
    if (lines.empty()) continue;
    const char* old = side == &good ? "old " : "";
    const std::string name = lines.size() == 1
                                 ? fmt::format("{}line {}", old, lines[0])
                                 : fmt::format("{}lines {}-{}", old, lines[0], lines.back());
    return {name, name};
  }
  return {};
}

}  // namespace

uint64_t meaning_of(const Entry& entry) {
  const auto hash_of = [](std::initializer_list<uint64_t> parts) {
    return hash64({reinterpret_cast<const char*>(parts.begin()), sizeof(uint64_t) * parts.size()});
  };
  uint64_t of_children = 0;
  for (const Entry& child : entry.children) {
    const uint64_t own = hash_of({hash64(child.key.exact), meaning_of(child)});
    of_children =
        entry.shape == Entry::Shape::map ? of_children + own : hash_of({of_children, own});
  }
  return hash_of({static_cast<uint64_t>(entry.shape), hash64(entry.value), hash64(entry.properties),
                  of_children});
}

std::vector<Counterparts> children_of(const Entry& good, const Entry& bad, const Key& path) {
  if (bad.joint == Entry::Joint::document_marker && good.children.size() == 1 &&
      bad.children.size() == 1)
    return {{good.children.data(), bad.children.data(), path}};
  const KeyedChildren old(good, path);
  const KeyedChildren now(bad, path);
  // In YAML, an anchor must come before its aliases.
  const bool has_anchors =
      bad.joint == Entry::Joint::indentation && good.text.find(": &") != std::string_view::npos;
  const std::vector<Match> aligned =
      align(old, now, bad.shape, bad.shape != Entry::Shape::map || has_anchors);
  std::vector<Counterparts> children;
  for (auto next = aligned.begin(); next != aligned.end();) {
    const auto end =
        next->is_shared() ? next + 1 : std::ranges::find_if(next, aligned.end(), &Match::is_shared);
    std::vector<Match> stretch(std::exchange(next, end), end);
    if (bad.shape == Entry::Shape::list && stretch.size() > 1)
      stretch = paired_by_position(stretch, old, now);
    const Key run = bad.shape == Entry::Shape::lines ? key_of_run(stretch, old, now) : Key();
    for (const auto [i, j] : stretch) {
      Key key = j == unset ? old.keys[i] : now.keys[j];
      if (key.exact.empty() && bad.shape == Entry::Shape::list) {
        const std::string position = j == unset ? fmt::format("old {}", i) : fmt::to_string(j);
        key = in_brackets(position, '#' + position);
      }
      children.push_back(
          {i == unset ? nullptr : &good.children[i], j == unset ? nullptr : &bad.children[j],
           key.exact.empty() && bad.shape == Entry::Shape::lines ? run : path.then(key)});
    }
  }
  return children;
}

}  // namespace caffeine
