#pragma once

#include <memory>

#include "engine/logic/validity.hpp"
#include "engine/program/observation.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// What a search is for. In the last two each parameter is 0 or 1, the failing test is all ones,
/// and a cause is a set of ones that was run by itself.
enum class Aim : uint8_t { all_faults, one_failure, bad_differences, shortest_command };

inline bool is_reduction(Aim aim) { return aim >= Aim::bad_differences; }

/// The tests that a search may run, and those that its user has named.
struct SearchSpace {
  std::shared_ptr<const Model> model;
  std::vector<int> constraints;
  Problem problem;  ///< It lacks the constraints that the briefing has as conditions.
  Briefing briefing;
  std::unique_ptr<Validity> validity;
  Test defaults;  ///< With a failure to explain, the test that passes.
  Aim aim = Aim::all_faults;
  std::optional<Test> failing;  ///< For any other aim.
  Observations known;           ///< From the user's tables.
};

/// With the first values as the defaults. Throws an InputError if no test is valid.
SearchSpace search_space_of(Model model, const std::vector<int>& constraints, int strength,
                            const std::stop_token& stop = {});

/// For an algorithm that reads no conditions. Throws a LimitError if their tuples are too many.
Briefing listed_briefing(const SearchSpace& space, const std::stop_token& stop);

}  // namespace caffeine
