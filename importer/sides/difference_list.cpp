#include "importer/sides/difference_list.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "engine/support/text.hpp"

namespace caffeine {

Setting DifferenceList::add(const Key& path, int side, const std::string& shown) {
  constexpr size_t longest_shown = 10'000;
  size_t end = 0;
  while (end < path.exact.size() && !positions_.contains(path.exact.substr(0, end)))
    end = std::min(path.exact.find_first_of(".[", end + 1), path.exact.size());
  const auto [entry, is_new] =
      positions_.try_emplace(path.exact.substr(0, end), differences_.size());
  if (is_new) differences_.push_back({path.plain.empty() ? "(all)" : path.plain});
  if (differences_.size() > most_differences)
    throw LimitError(
        fmt::format("the sides have more than the limit of {} differences", most_differences),
        "make them equal where they cannot matter, as in build output");
  Difference& difference = differences_[entry->second];
  std::optional<std::string>& text = side == good_side ? difference.good : difference.bad;
  if (text.value_or("").size() < longest_shown) {
    text = (text ? *text + '\n' : "") +
           (end < path.exact.size() ? path.exact.substr(end) + " = " : "") + shown;
    if (text->size() >= longest_shown) text = valid_utf8(text->substr(0, longest_shown)) + "...";
  }
  return {entry->second, side};
}

std::vector<Difference> DifferenceList::named(
    const std::function<std::string(std::string_view)>& censor) const {
  std::unordered_map<std::string_view, int> uses;
  for (const Difference& difference : differences_) ++uses[difference.name];
  std::vector<Difference> differences = differences_;
  for (const auto& [exact, position] : positions_) {
    if (uses[differences_[position].name] > 1) differences[position].name = exact;
  }
  std::unordered_set<std::string> taken;
  for (Difference& difference : differences) {
    const std::string name = difference.name = valid_utf8(censor(difference.name));
    for (int number = 2; !taken.insert(difference.name).second; ++number)
      difference.name = fmt::format("{} #{}", name, number);
  }
  return differences;
}

}  // namespace caffeine
