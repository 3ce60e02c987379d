#pragma once

#include <span>
#include <vector>

#include "engine/model/model.hpp"

namespace caffeine {

inline constexpr int most_strength = 64;

/// All that a suite must cover: first every parameter at `strength`, then those of `groups` that
/// ask for more. A strength above the number of parameters is lowered to it.
std::vector<Group> goal_of(size_t parameter_count, int strength,
                           std::span<const Group> groups = {});

/// The goal less the tuples that have one of these settings. It gains every lower strength, since
/// what the rest of such a tuple has must still be covered.
std::vector<Group> with_exemptions(std::vector<Group> goal, TupleView exempt);

/// The settings of the group's parameters that are not exempt, ascending.
Tuple settings_of(std::span<const int> sizes, const Group& group);

/// Whether the tuple has none of the exempt settings.
inline bool needs_coverage(TupleView tuple, TupleView exempt) {
  return std::ranges::find_first_of(tuple, exempt) == tuple.end();
}

/// The product of the group's largest sizes. Without constraints no suite has fewer rows.
double least_rows(std::span<const int> sizes, const Group& group);

/// The group with the highest `least_rows`.
Group hardest_group(std::span<const int> sizes, std::span<const Group> goal);

/// How many tuples the group has at its strength, valid or not.
double tuple_count(std::span<const int> sizes, const Group& group);

/// About how many rows a greedy suite has.
double expected_rows(std::span<const int> sizes, std::span<const Group> goal);

/// About how much memory they take.
double bytes_of_rows(std::span<const int> sizes, std::span<const Group> goal);

/// Whether work that needs so much may start: it is within 8 GiB and the machine's memory.
bool fits_in_memory(double bytes);

/// Throws a LimitError with the estimate unless it fits.
void require_memory(double bytes);

/// The time of every search for a suite grows with the square of the parameters, at least.
inline constexpr int most_searched_parameters = 50'000;

/// Throws a LimitError if the goal has tuples of more parameters than that.
void require_searchable(std::span<const Group> goal);

}  // namespace caffeine
