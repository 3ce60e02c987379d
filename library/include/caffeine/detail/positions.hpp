#pragma once

#include <caffeine/causes.hpp>
#include <caffeine/options.hpp>
#include <functional>
#include <span>

// All that libcaffeine exports. It knows a value only by its position and its label. Call the typed
// functions of suite.hpp and locate.hpp instead.
namespace caffeine::detail {

/// For each parameter, the position of its value.
using Picks = std::vector<int>;
using PicksView = std::span<const int>;

inline constexpr int no_pick = -1;

struct Axis {
  std::string name;
  std::vector<std::optional<std::string>> labels;
};

/// A predicate's answer for each combination of some parameters, the last changing fastest.
struct TruthTable {
  std::vector<std::size_t> parameters;
  std::vector<bool> disallowed;
};

struct StrongerGroup {
  std::vector<std::size_t> parameters;
  int strength = 0;
};

struct Space {
  std::vector<Axis> axes;
  std::vector<TruthTable> predicates;
  std::vector<std::string> constraints;
  std::vector<StrongerGroup> groups;
  std::vector<Picks> seeds;
};

struct CallResult {
  bool passed = false;
  std::optional<std::string> exception = std::nullopt;  ///< Its message.
};

/// The predicate gets a pick for each of `parameters`, in their order.
[[gnu::visibility("default")]] TruthTable tabulate(const Space& space,
                                                   std::vector<std::size_t> parameters,
                                                   const std::function<bool(PicksView)>& disallows);

/// `enumeration` names an engine that takes the place of that in the options, or is empty.
[[gnu::visibility("default")]] std::vector<Picks> generate(const Space& space, int strength,
                                                           std::string_view enumeration,
                                                           const SuiteOptions& options);

[[gnu::visibility("default")]] FoundCauses<Picks> find_causes(
    const Space& space, const std::optional<Picks>& failing,
    const std::function<CallResult(PicksView)>& test, const SearchOptions& options);

}  // namespace caffeine::detail
