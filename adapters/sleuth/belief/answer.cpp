#include "adapters/sleuth/belief/answer.hpp"

#include "adapters/sleuth/premises/region.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// Kinds or rates may set apart causes that differ in one parameter and have all of its values.
/// What they share is then a cause too.
void add_common_parts(std::vector<Cause>& causes, InputSpace& space) {
  std::map<std::pair<Tuple, int>, std::vector<int>> values_beside;
  for (size_t i = 0; i < causes.size(); ++i) {
    const Cause cause = causes[i];
    for (size_t j = 0; j < cause.tuple.size() && cause.tuple.size() > 1; ++j) {
      const Tuple stem = without(cause.tuple, j);
      const int parameter = cause.tuple[j].parameter;
      std::vector<int>& values = values_beside[{stem, parameter}];
      if (std::ranges::count(values, cause.tuple[j].value) > 0) continue;
      values.push_back(cause.tuple[j].value);
      bool has_all = values.size() > 1;
      for (Setting other{parameter, 0}; has_all && other.value < space.sizes()[parameter];
           ++other.value) {
        has_all = std::ranges::count(values, other.value) > 0 ||
                  !space.validity().allows(TupleView(merged(stem, {&other, 1})));
      }
      if (has_all) causes.push_back({stem, cause.fault});
    }
  }
}

}  // namespace

std::vector<Cause> causes_to_name(const Belief& belief, InputSpace& space, const Naming& naming) {
  std::vector<Cause> causes;
  const auto blamed = std::ranges::find_if(belief.faults(), [&](const Fault& fault) {
    return naming.failure && std::ranges::binary_search(fault.failures, *naming.failure);
  });
  for (const Fault& fault : belief.faults()) {
    const bool is_wanted =
        blamed == belief.faults().end()
            ? naming.with_low_rates || belief.is_rule(fault)
            : &fault == &*blamed ||
                  (fault.rate() > low_rate && is_subtuple(fault.cause(), blamed->cause()));
    if (is_wanted && !fault.is_noise() && !belief.is_untestable(fault))
      causes.push_back({fault.cause(), &fault});
  }
  std::ranges::stable_sort(causes, std::greater(),
                           [](const Cause& cause) { return cause.fault->certainty(); });
  while (causes.size() > 1 && causes.back().fault->certainty() < naming.least_certainty)
    causes.pop_back();
  add_common_parts(causes, space);

  std::ranges::stable_sort(causes, {}, [](const Cause& cause) { return cause.tuple.size(); });
  std::vector<Cause> named;
  for (const Cause& cause : causes) {
    // A fault that mostly fires stands beside a wider one that mostly does not.
    const auto includes_it = [&](const Cause& other) {
      return is_subtuple(other.tuple, cause.tuple) &&
             (other.fault->rate() > low_rate || cause.fault->rate() < low_rate ||
              other.tuple != other.fault->cause() || other.tuple == cause.tuple);
    };
    if (std::ranges::none_of(named, includes_it)) named.push_back(cause);
  }
  std::ranges::sort(named, {}, &Cause::tuple);
  return named;
}

std::vector<Tuple> tuples_of(std::span<const Cause> causes) {
  std::vector<Tuple> tuples;
  tuples.reserve(causes.size());
  for (const Cause& cause : causes) tuples.push_back(cause.tuple);
  return tuples;
}

std::vector<Tuple> rivals_of(const Cause& cause, std::vector<Tuple> all, InputSpace& space) {
  constexpr size_t most_examined = 32;
  constexpr size_t most_rivals = 8;
  std::vector<Suspect> suspects = cause.fault->suspects.sample;
  std::erase_if(suspects, [&](const Suspect& suspect) {
    return suspect.tuple == cause.tuple || suspect.rate < cause.fault->rate() ||
           suspect.tuple.size() > std::max<size_t>(cause.tuple.size(), space.strength());
  });
  std::ranges::stable_sort(suspects, std::greater(), &Suspect::log_weight);
  suspects.resize(std::min(suspects.size(), most_examined));
  std::erase(all, cause.tuple);
  Region region(space, std::move(all));
  std::vector<Tuple> rivals;
  for (const Suspect& suspect : suspects) {
    if (rivals.size() < most_rivals && region.exact().are_equivalent(suspect.tuple, cause.tuple))
      rivals.push_back(suspect.tuple);
  }
  make_set(rivals);
  return rivals;
}

}  // namespace caffeine::fca::sleuth
