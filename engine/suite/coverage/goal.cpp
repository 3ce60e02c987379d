#include "engine/suite/coverage/goal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <numeric>

#include "engine/support/error.hpp"
#include "engine/support/units.hpp"

namespace caffeine {
namespace {

uint64_t memory_limit() {
  const uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(installed, uint64_t{8} << 30);
}

}  // namespace

std::vector<Group> goal_of(size_t parameter_count, int strength, std::span<const Group> groups) {
  std::vector<Group> goal;
  const auto add = [&](Group group) {
    group.strength = std::min<int>(group.strength, std::ssize(group.parameters));
    if (group.strength > most_strength) {
      throw LimitError(
          fmt::format("strength {} is past the limit of {}", group.strength, most_strength));
    }
    if (goal.empty() || group.strength > goal.front().strength) goal.push_back(std::move(group));
  };
  Group all{.parameters = std::vector<int>(parameter_count), .strength = std::max(strength, 1)};
  std::iota(all.parameters.begin(), all.parameters.end(), 0);
  add(std::move(all));
  for (const Group& group : groups) add(group);
  return goal;
}

std::vector<Group> with_exemptions(std::vector<Group> goal, TupleView exempt) {
  for (size_t i = 0; !exempt.empty() && i < goal.size(); ++i) {
    goal[i].exempt = copy_of(exempt);
    if (goal[i].strength == 1) continue;
    goal.push_back(goal[i]);
    --goal.back().strength;
  }
  return goal;
}

Tuple settings_of(std::span<const int> sizes, const Group& group) {
  Tuple settings;
  for (const int parameter : group.parameters) {
    for (int value = 0; value < sizes[parameter]; ++value) settings.push_back({parameter, value});
  }
  std::erase_if(settings, [&](Setting s) { return std::ranges::binary_search(group.exempt, s); });
  return settings;
}

double least_rows(std::span<const int> sizes, const Group& group) {
  std::vector<int> own;
  own.reserve(group.parameters.size());
  for (const int parameter : group.parameters) own.push_back(sizes[parameter]);
  std::ranges::sort(own, std::greater());
  return std::accumulate(own.begin(), own.begin() + group.strength, 1.0, std::multiplies());
}

Group hardest_group(std::span<const int> sizes, std::span<const Group> goal) {
  return std::ranges::max(goal, {}, [&](const Group& group) { return least_rows(sizes, group); });
}

double tuple_count(std::span<const int> sizes, const Group& group) {
  std::vector<double> of_length(group.strength + 1);
  of_length[0] = 1;
  for (const int parameter : group.parameters) {
    for (int length = group.strength; length > 0; --length)
      of_length[length] += of_length[length - 1] * sizes[parameter];
  }
  return of_length.back();
}

double expected_rows(std::span<const int> sizes, std::span<const Group> goal) {
  double rows = 0;
  for (const Group& group : goal) {
    const double least = least_rows(sizes, group);
    rows = std::max(rows, least * (1 + std::log(tuple_count(sizes, group) / least) / 2));
  }
  return rows;
}

double bytes_of_rows(std::span<const int> sizes, std::span<const Group> goal) {
  constexpr double allocation_overhead = 16;
  return expected_rows(sizes, goal) *
         (allocation_overhead + sizeof(Test) + sizeof(int) * sizes.size());
}

void require_searchable(std::span<const Group> goal) {
  for (const Group& group : goal) {
    if (group.strength < 2 || group.parameters.size() <= most_searched_parameters) continue;
    throw LimitError(
        fmt::format("a search for the tuples of {} parameters is past the limit of {} parameters",
                    group.parameters.size(), most_searched_parameters),
        "use --strength 1 with a --group of those that interact. With the default engine, pairs "
        "without constraints or seeds have no such limit");
  }
}

bool fits_in_memory(double bytes) { return bytes <= static_cast<double>(memory_limit()); }

void require_memory(double bytes) {
  if (fits_in_memory(bytes)) return;
  const std::string estimate = bytes < 1e15 ? "about " + format_bytes(static_cast<uint64_t>(bytes))
                               : std::isfinite(bytes) ? fmt::format("about {:.1e} bytes", bytes)
                                                      : "over 1e+308 bytes";
  throw LimitError(fmt::format("this would need {} of memory, and the limit is {}", estimate,
                               format_bytes(memory_limit())),
                   "lower the strength, or keep a high one for a group of parameters");
}

}  // namespace caffeine
