#include "adapters/sleuth/premises/space.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/support/error.hpp"
#include "engine/tuples/random_test.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr int64_t most_settings = 1'000'000;

/// The number of ways to give `strength` of the parameters a value each.
double count_tuples(std::span<const int> sizes, int strength) {
  std::vector<double> of_size(strength + 1);
  of_size[0] = 1;
  for (const int values : sizes) {
    for (int size = strength; size > 0; --size) of_size[size] += of_size[size - 1] * values;
  }
  return of_size[strength];
}

const Briefing* checked(const Briefing* briefing) {
  const int64_t count = std::accumulate(briefing->sizes.begin(), briefing->sizes.end(), int64_t{0});
  if (count > most_settings) {
    throw LimitError(
        fmt::format("the parameters have {} values in all; sleuth takes {}", count, most_settings),
        "keep a few typical values of each range");
  }
  return briefing;
}

}  // namespace

InputSpace::InputSpace(const Briefing& briefing, const std::optional<Test>& defaults)
    : briefing_(checked(&briefing)),
      validity_(validity_of(briefing)),
      conditions_(briefing.sizes, briefing.conditions),
      defaults_(sizes().size(), unset) {
  if (validity_.satisfiable()) validity_.complete(defaults_, defaults.value_or(Test()));
  std::vector<int> choice_counts;
  for (int parameter = 0; parameter < std::ssize(sizes()); ++parameter) {
    Tuple valid;
    for (Setting setting{parameter, 0}; setting.value < sizes()[parameter]; ++setting.value) {
      if (validity_.allows(TupleView(&setting, 1))) valid.push_back(setting);
    }
    has_choice_.push_back(valid.size() > 1);
    if (!has_choice_.back()) continue;
    choices_.insert(choices_.end(), valid.begin(), valid.end());
    choice_counts.push_back(static_cast<int>(valid.size()));
  }
  choosing_parameters_ = static_cast<int>(choice_counts.size());
  strength_ = std::min(briefing.strength, choosing_parameters_);
  tuple_count_ = count_tuples(choice_counts, strength_);
}

Tuple InputSpace::choices_in(TestView test) const {
  Tuple tuple = to_tuple(test);
  std::erase_if(tuple, [&](Setting setting) { return !has_choice_[setting.parameter]; });
  return tuple;
}

Test InputSpace::random_test(Random& random) const { return random_values(sizes(), random); }

}  // namespace caffeine::fca::sleuth
