#include "adapters/sleuth/inputs/space.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/support/error.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr int64_t most_settings = 1'000'000;
constexpr double most_tuples_to_cover = 1e11;
constexpr double most_tuples_unasked = 1e8;

/// The number of ways to give `strength` of the parameters a value each.
double count_tuples(std::span<const int> sizes, int strength) {
  std::vector<double> of_size(strength + 1);
  of_size[0] = 1;
  for (const int values : sizes) {
    for (int size = strength; size > 0; --size) of_size[size] += of_size[size - 1] * values;
  }
  return of_size[strength];
}

std::vector<int> checked(std::vector<int> sizes) {
  const int64_t count = std::accumulate(sizes.begin(), sizes.end(), int64_t{0});
  if (count > most_settings) {
    throw LimitError(
        fmt::format("the parameters have {} values in all; sleuth takes {}", count, most_settings),
        "keep a few typical values of each range");
  }
  return sizes;
}

}  // namespace

InputSpace::InputSpace(const Briefing& briefing, const std::optional<Test>& defaults)
    : briefing_(&briefing),
      validity_(checked(briefing.sizes), briefing.forbidden),
      defaults_(sizes().size(), unset) {
  if (validity_.satisfiable()) validity_.complete(defaults_, defaults.value_or(Test()));
  for (int parameter = 0; parameter < std::ssize(sizes()); ++parameter) {
    Tuple valid;
    for (Setting setting{parameter, 0}; setting.value < sizes()[parameter]; ++setting.value) {
      if (validity_.allows(TupleView(&setting, 1))) valid.push_back(setting);
    }
    has_choice_.push_back(valid.size() > 1);
    if (!has_choice_.back()) continue;
    choices_.insert(choices_.end(), valid.begin(), valid.end());
    choice_counts_.push_back(static_cast<int>(valid.size()));
  }
  const int count = static_cast<int>(choice_counts_.size());
  strength_ = first_strength_ = std::min(briefing.strength, count);
  priors_ = Priors(sizes(), count, strength_, defaults);
  tuple_count_ = count_tuples(choice_counts_, strength_);
  if (tuple_count_ > most_tuples_to_cover) {
    throw LimitError(fmt::format("strength {} gives {:.2g} tuples to cover; sleuth takes {:g}",
                                 strength_, tuple_count_, most_tuples_to_cover),
                     "lower the strength");
  }
}

bool InputSpace::raise_strength(double most_tuples) {
  const double count = count_tuples(choice_counts_, strength_ + 1);
  if (count == 0 || count > std::min(most_tuples, most_tuples_unasked)) return false;
  ++strength_;
  tuple_count_ = count;
  return true;
}

Tuple InputSpace::choices_in(TestView test) const {
  Tuple tuple = to_tuple(test);
  std::erase_if(tuple, [&](Setting setting) { return !has_choice_[setting.parameter]; });
  return tuple;
}

Test InputSpace::random_test(Random& random) const {
  Test test;
  test.reserve(sizes().size());
  for (const int size : sizes()) test.push_back(random.below(size));
  return test;
}

}  // namespace caffeine::fca::sleuth
