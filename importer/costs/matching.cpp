#include "importer/costs/matching.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cctype>

#include "engine/support/text.hpp"

namespace caffeine::costs {
namespace {

constexpr size_t several = SIZE_MAX;

/// A name with dots between its parts, and then any parameters as they were written.
struct DottedName {
  std::string text;
  std::vector<size_t> cuts;  ///< Where the last few parts after the first begin, less their dots.
  size_t parameters = 0;     ///< Where those begin, or the end.

  explicit DottedName(std::string_view name) {
    constexpr size_t most_cuts = 16;  // More would make a long name cost the square of its length.
    std::string path(name.substr(0, name.find_first_of("[(")));
    name.remove_prefix(path.size());
    if (path.ends_with(".py")) path.resize(path.size() - 3);
    boost::replace_all(path, ".py::", ".");
    boost::replace_all(path, "::", ".");
    for (size_t i = 0; i < path.size(); ++i) {
      if (std::string_view("./\\#$").find(path[i]) == std::string_view::npos) continue;
      path[i] = '.';
      if (i > 0) cuts.push_back(i);
    }
    if (cuts.size() > most_cuts) cuts.erase(cuts.begin(), cuts.end() - most_cuts);
    parameters = path.size();
    text = path.append(name);
  }
};

/// What is left of a name in an LCOV `TN:` line or a file's name: small letters, digits and `_`.
std::string flattened(std::string_view name) {
  std::string flat;
  for (const char byte : fold_case(name)) {
    const auto code = static_cast<unsigned char>(byte);
    if (code >= 0x80 || std::isalnum(code) != 0) {
      flat += byte;
    } else if (!flat.empty() && !flat.ends_with('_')) {
      flat += '_';
    }
  }
  if (flat.ends_with('_')) flat.pop_back();
  return flat;
}

/// The timed tests, and the functions, classes and modules around them.
class TimingTree {
 public:
  explicit TimingTree(std::span<const Timing> timings) {
    for (const Timing& timing : timings) {
      const size_t leaf = add(DottedName(timing.name));
      leaves_.push_back(leaf);
      nodes_[leaf].own = nodes_[leaf].own.value_or(Duration{}) + timing.duration;
      for (auto node = nodes_[leaf].parent; node; node = nodes_[*node].parent) {
        nodes_[*node].inside += timing.duration;
      }
    }
  }

  /// The node, or `several`. A closer likeness wins.
  [[nodiscard]] std::optional<size_t> find(const DottedName& name) const {
    for (const Index* index : {&whole_, &endings_}) {
      if (const auto found = index->find(name.text); found != index->end()) return found->second;
    }
    for (const size_t cut : name.cuts) {
      const auto found = whole_.find(name.text.substr(cut + 1));
      if (found != whole_.end()) return found->second;
    }
    const auto found = flat_endings_.find(flattened(name.text));
    return found == flat_endings_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] size_t size() const { return nodes_.size(); }

  [[nodiscard]] Duration duration(size_t node) const {
    return nodes_[node].own.value_or(nodes_[node].inside);
  }

  [[nodiscard]] size_t node_of(size_t timing) const { return leaves_[timing]; }

  /// The node, and those around it whose durations are sums that include its own.
  [[nodiscard]] std::vector<size_t> counted_in(size_t node) const {
    std::vector<size_t> sums{node};
    for (auto around = nodes_[node].parent; around; around = nodes_[*around].parent) {
      if (!nodes_[*around].own) sums.push_back(*around);
    }
    return sums;
  }

 private:
  using Index = boost::unordered_flat_map<std::string, size_t>;

  struct NamedNode {
    std::optional<size_t> parent;
    std::optional<Duration> own;
    Duration inside{};
  };

  size_t add(const DottedName& name) {
    std::vector<size_t> ends = name.cuts;
    if (name.parameters > 0 && name.parameters < name.text.size()) ends.push_back(name.parameters);
    ends.push_back(name.text.size());
    std::optional<size_t> parent;
    for (const size_t end : ends) {
      const std::string_view text = std::string_view(name.text).substr(0, end);
      const auto [node, is_new] = whole_.try_emplace(std::string(text), nodes_.size());
      if (is_new) {
        nodes_.push_back({parent});
        index_endings(text, name.cuts, node->second);
      }
      parent = node->second;
    }
    return *parent;
  }

  void index_endings(std::string_view text, std::span<const size_t> cuts, size_t node) {
    const auto note = [&](Index& index, std::string key) {
      size_t& holder = index.try_emplace(std::move(key), node).first->second;
      if (holder != node) holder = several;
    };
    note(flat_endings_, flattened(text));
    for (const size_t cut : cuts) {
      if (cut >= text.size()) break;
      note(endings_, std::string(text.substr(cut + 1)));
      note(flat_endings_, flattened(text.substr(cut + 1)));
    }
  }

  std::vector<NamedNode> nodes_;
  std::vector<size_t> leaves_;  ///< For each timing.
  Index whole_;
  Index endings_;
  Index flat_endings_;
};

}  // namespace

MatchedTimings match_timings(std::span<const std::string> tests, std::span<const Timing> timings) {
  const TimingTree tree(timings);
  std::vector<std::optional<size_t>> nodes;
  std::vector<size_t> claims(tree.size());  // No timing may count for two tests.
  for (const std::string& test : tests) {
    const auto node = nodes.emplace_back(tree.find(DottedName(test)));
    if (!node || *node == several) continue;
    for (const size_t sum : tree.counted_in(*node)) ++claims[sum];
  }
  // Tests such as `a/b` and `a.b` are told apart by a table that spells them just so.
  boost::unordered_flat_map<std::string_view, Duration> as_written;
  for (const Timing& timing : timings) as_written[timing.name] += timing.duration;

  MatchedTimings matched;
  std::vector<bool> taken(tree.size());
  for (size_t test = 0; test < tests.size(); ++test) {
    std::optional<Duration>& duration = matched.durations.emplace_back();
    if (!nodes[test]) continue;
    const size_t node = *nodes[test];
    if (const auto exact = as_written.find(tests[test]); exact != as_written.end()) {
      duration = exact->second;
    } else if (node != several && claims[node] == 1) {
      duration = tree.duration(node);
    } else {
      matched.ambiguous.push_back(test);
      continue;
    }
    taken[node] = true;
  }
  for (size_t timing = 0; timing < timings.size(); ++timing) {
    const auto is_taken = [&](size_t node) { return static_cast<bool>(taken[node]); };
    if (std::ranges::none_of(tree.counted_in(tree.node_of(timing)), is_taken)) {
      matched.unused.push_back(timing);
    }
  }
  return matched;
}

}  // namespace caffeine::costs
