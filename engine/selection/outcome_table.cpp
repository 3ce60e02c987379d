#include "engine/selection/outcome_table.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

namespace caffeine::selection {

Partition Partition::whole(size_t tests) {
  return {std::vector<uint32_t>(tests), tests == 0 ? 0U : 1U};
}

void Partition::refine(std::span<const uint32_t> labels) {
  if (count == class_of.size()) return;
  const uint64_t label_count = uint64_t{std::ranges::max(labels)} + 1;
  // For each pair of an old class and a label, `numbers` gets the new class plus 1.
  const auto renumber = [&](auto numbers) {
    uint32_t classes = 0;
    for (size_t test = 0; test < class_of.size(); ++test) {
      uint32_t& number = numbers[class_of[test] * label_count + labels[test]];
      if (number == 0) number = ++classes;
      class_of[test] = number - 1;
    }
    return classes;
  };
  const uint64_t pairs = count * label_count;
  count = pairs <= 8 * class_of.size() ? renumber(std::vector<uint32_t>(pairs))
                                       : renumber(boost::unordered_flat_map<uint64_t, uint32_t>());
}

std::vector<uint32_t> Partition::representatives() const {
  std::vector<uint32_t> firsts;
  for (uint32_t test = 0; test < class_of.size(); ++test) {
    if (class_of[test] == firsts.size()) firsts.push_back(test);
  }
  return firsts;
}

std::vector<NumberSet> transpose(std::span<const NumberSet> sets) {
  std::vector<NumberSet> holders;
  for (uint32_t place = 0; place < sets.size(); ++place) {
    for (const uint32_t number : sets[place]) {
      if (number >= holders.size()) holders.resize(number + 1);
      holders[number].push_back(place);
    }
  }
  return holders;
}

std::vector<Branch> merge_nested(std::span<const Branch> branches) {
  std::vector<std::vector<size_t>> children(branches.size());
  for (size_t i = 0; i < branches.size(); ++i) {
    if (branches[i].parent) children[*branches[i].parent].push_back(i);
  }
  std::vector<Branch> merged;
  for (size_t root = 0; root < branches.size(); ++root) {
    if (branches[root].parent) continue;
    Partition& outcomes = merged.emplace_back(branches[root]).outcomes;
    for (std::vector<size_t> inside = children[root]; !inside.empty();) {
      const size_t next = inside.back();
      inside.pop_back();
      inside.insert(inside.end(), children[next].begin(), children[next].end());
      outcomes.refine(branches[next].outcomes.class_of);
    }
  }
  return merged;
}

}  // namespace caffeine::selection
