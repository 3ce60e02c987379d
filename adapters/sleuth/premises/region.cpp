#include "adapters/sleuth/premises/region.hpp"

namespace caffeine::fca::sleuth {

Region::Region(InputSpace& space, std::vector<Tuple> avoided)
    : space_(&space), avoided_(std::move(avoided)), excluded_(space.setting_count()) {
  for (const Tuple& tuple : avoided_) exclude(tuple);
}

bool Region::excludes(TupleView tuple) const {
  for (size_t i = 0; i < tuple.size(); ++i) {
    for (const Tuple& part : excluded_[space_->index(tuple[i])]) {
      if (part.size() <= tuple.size() - i && is_subtuple(part, tuple.subspan(i))) return true;
    }
  }
  return empty_;
}

bool Region::allows(TupleView tuple) {
  if (excludes(tuple)) return false;
  if (exact().allows(tuple)) return true;
  Tuple fic = copy_of(tuple);
  for (size_t i = fic.size(); i-- > 0;) {
    if (Tuple rest = without(fic, i); !exact().allows(TupleView(rest))) fic = std::move(rest);
  }
  exclude(std::move(fic));
  return false;
}

std::optional<Test> Region::test_through(TupleView tuple, TestView preferred) {
  if (excludes(tuple) || !space_->validity().allows(tuple)) return std::nullopt;
  const Test fixed = to_partial_test(tuple, preferred.size());
  Test test = fixed;
  space_->validity().complete(test, preferred);
  if (steer_clear(test, fixed)) return test;
  if (!allows(tuple)) return std::nullopt;
  test = fixed;
  exact().complete(test, preferred);
  return test;
}

Validity& Region::exact() {
  if (avoided_.empty()) return space_->validity();
  if (!exact_) exact_ = validity_of(space_->briefing(), avoided_);
  return *exact_;
}

void Region::exclude(Tuple tuple) {
  if (tuple.empty()) {
    empty_ = true;
  } else {
    excluded_[space_->index(tuple.front())].push_back(std::move(tuple));
  }
}

bool Region::is_avoided(TestView test) const {
  return std::ranges::any_of(avoided_, [&](const Tuple& tuple) { return contains(test, tuple); });
}

/// Tries to leave each avoided tuple by changing one value that `fixed` leaves unset.
bool Region::steer_clear(Test& test, TestView fixed) {
  const auto leave = [&](Setting from) {
    if (fixed[from.parameter] != unset) return false;
    const int size = space_->sizes()[from.parameter];
    for (int step = 1; step < size; ++step) {
      test[from.parameter] = (from.value + step) % size;
      if (space_->validity().obeys(test, from.parameter)) return true;
    }
    test[from.parameter] = from.value;
    return false;
  };
  for (int round = 0; round < 3 && is_avoided(test); ++round) {
    for (const Tuple& tuple : avoided_) {
      // Each round starts at another setting, so that two tuples do not undo each other for ever.
      for (size_t i = 0; i < tuple.size() && contains(test, tuple); ++i)
        leave(tuple[(i + round) % tuple.size()]);
    }
  }
  return !is_avoided(test);
}

}  // namespace caffeine::fca::sleuth
