#include "adapters/common/prober.hpp"

#include <ranges>
#include <utility>

namespace caffeine::fca {
namespace {

/// With more than these in one failure, the results probably follow no rule.
constexpr int most_unsafe_values = 4;

}  // namespace

Prober::Prober(Tester& tester, const Test& failure, ProbeRules rules)
    : tester_(&tester),
      failure_(failure),
      replacements_(tester.shifted(failure, ~BitSet(failure.size()))),
      rules_(rules) {
  tester.hold(to_tuple(failure));
}

Prober::Prober(Tester& tester, const Test& failure, const Test& passing) : Prober(tester, failure) {
  for (const int parameter : members(difference(failure, passing)))
    replacements_[parameter] = passing[parameter];
}

bool Prober::fails_with(const BitSet& kept) {
  const Test partial = partial_test(kept);
  Test test = completed(partial);
  if (!(rules_.keeps_results ? tester_->fails(test) : tester_->fails_uncached(test))) return false;

  BitSet stayed = difference(failure_, replacements_);
  stayed -= kept | difference(failure_, test);
  for (const int parameter : members(stayed)) {
    if (!rules_.valid_only || !stayed.test(parameter)) continue;
    const std::optional<int> value = valid_replacement(partial, parameter);
    if (!value) continue;
    test = partial;
    test[parameter] = *value;
    test = completed(std::move(test));
    if (!tester_->fails(test)) return false;
    stayed -= difference(failure_, test);
  }
  if (kept.count() < tester_->held().size()) tester_->hold(restricted(failure_, kept));
  return true;
}

int Prober::isolate(std::span<const int> suspected) {
  BitSet kept = ~BitSet(failure_.size());
  while (suspected.size() > 1) {
    const auto half = suspected.first(suspected.size() / 2);
    BitSet trial = kept;
    for (const int parameter : half) trial.reset(parameter);
    if (fails_with(trial)) {
      kept = trial;
      suspected = suspected.subspan(half.size());
    } else {
      suspected = half;
    }
  }
  return suspected.front();
}

Tuple Prober::fic_of(BitSet sufficient) {
  if (!rules_.valid_only) return restricted(failure_, sufficient);
  BitSet implied(failure_.size());
  for (const int parameter : members(~sufficient))
    implied.set(parameter, is_forced(sufficient, parameter));
  BitSet kept = sufficient | implied;
  if (implied.any()) {
    for (const int parameter : members(sufficient | implied)) {
      if (!kept.test(parameter)) continue;
      // A value cannot go while another that implies it stays.
      BitSet trial = BitSet(kept).reset(parameter);
      for (const int other : members(trial)) {
        if (is_forced(BitSet(trial.size()).set(other), parameter)) trial.reset(other);
      }
      const bool has_passed = tester_->passing().any_contains(restricted(failure_, trial));
      if (!has_passed && !is_forced(trial, parameter) && fails_with(trial)) kept = trial;
    }
  }
  for (const BitSet* values : {&implied, &sufficient}) {
    for (const int parameter : members(*values)) {
      if (is_forced(kept, parameter)) kept.reset(parameter);
    }
  }
  return restricted(failure_, kept);
}

bool Prober::replace_unsafe_value(const Tuple& acquitted) {
  const Test probe = completed(to_partial_test(acquitted, failure_.size()));
  if (++unsafe_values_ > most_unsafe_values || !tester_->fails(probe)) return false;
  const TestList& passing = tester_->passing();
  const Test pass = passing[members(passing.holders(acquitted)).front()];
  const int unsafe = Prober(*tester_, probe, pass).isolate(members(difference(probe, pass)));
  tester_->hold(to_tuple(failure_));
  return std::exchange(replacements_[unsafe], pass[unsafe]) != pass[unsafe];
}

Test Prober::partial_test(const BitSet& kept) const {
  return to_partial_test(restricted(failure_, kept), failure_.size());
}

/// Nothing, if the rest of the partial test leaves the parameter only the failure's value.
std::optional<int> Prober::valid_replacement(TestView partial, int parameter) {
  const int size = tester_->sizes()[parameter];
  for (int step = 0; step < size; ++step) {
    const int value = (replacements_[parameter] + step) % size;
    if (value != failure_[parameter] && tester_->validity().allows(partial, {parameter, value}))
      return value;
  }
  return std::nullopt;
}

Test Prober::completed(Test partial) {
  Test replaced = partial;
  for (size_t i = 0; i < replaced.size(); ++i) {
    if (replaced[i] == unset) replaced[i] = replacements_[i];
  }
  if (!rules_.valid_only || tester_->validity().allows(replaced)) return replaced;
  // Where the failure's value is the last resort anyway, one search does for all the cells.
  const auto tries_failure_last = [&](int parameter) {
    const int size = tester_->sizes()[parameter];
    return size <= 2 || replacements_[parameter] == (failure_[parameter] + 1) % size;
  };
  if (std::ranges::all_of(std::views::iota(0, tester_->parameter_count()), tries_failure_last) &&
      tester_->validity().allows(partial)) {
    tester_->validity().complete(partial, replaced);
    return partial;
  }
  for (int parameter = 0; parameter < std::ssize(partial); ++parameter) {
    if (partial[parameter] != unset) continue;
    partial[parameter] = tester_->validity().allows(partial, {parameter, replaced[parameter]})
                             ? replaced[parameter]
                             : valid_replacement(partial, parameter).value_or(failure_[parameter]);
  }
  return partial;
}

/// Whether constraints leave the parameter the failure's value alone, beside the other kept ones.
bool Prober::is_forced(BitSet kept, int parameter) {
  return tester_->validity().is_constrained(parameter) &&
         tester_->validity().implies(partial_test(kept.reset(parameter)),
                                     {parameter, failure_[parameter]});
}

Test farthest_pass(const Tester& tester, const Test& failure) {
  const std::vector<Test>& passes = tester.passing().tests();
  if (passes.empty()) return failure;
  return *std::ranges::max_element(
      passes, {}, [&](const Test& pass) { return caffeine::distance(pass, failure); });
}

}  // namespace caffeine::fca
