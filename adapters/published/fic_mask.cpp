// FIC_BS for systems with several faults. A probe that fails in another way than the failure in
// hand says nothing, since that fault may mask this one. So it is replaced by other tests that keep
// the same values, until one passes or fails in the same way.

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

/// The authors try all, and on a large model those are too many.
constexpr size_t most_replacements = 20;

/// Constraints can leave fewer replacements than the sizes promise.
constexpr int most_replacement_draws = 200;

class MaskedSearch {
 public:
  MaskedSearch(Tester& tester, const Test& failure) : tester_(&tester), failure_(&failure) {}

  /// Reports faults that share no parameter, until the failure is gone without them.
  void run() {
    BitSet found(failure_->size());
    do {
      const BitSet fault = fault_outside(found);
      if (fault.none()) return;
      tester_->report(restricted(*failure_, fault));
      found |= fault;
    } while (recurs_with(~found));
  }

 private:
  BitSet fault_outside(BitSet free) {
    BitSet fixed(free.size());
    while (!(free | fixed).all() && (fixed.none() || !recurs_with(fixed))) {
      const std::vector<int> undecided = members(~(free | fixed));
      std::span left(undecided);
      while (left.size() > 1) {
        tester_->hold(restricted(*failure_, ~free));
        const auto half = left.first((left.size() + 1) / 2);
        BitSet trial = free;
        for (const int parameter : half) trial.set(parameter);
        const bool recurs = recurs_with(~trial);
        if (recurs) free = trial;
        left = recurs ? left.subspan(half.size()) : half;
      }
      fixed.set(left.front());
    }
    return fixed;
  }

  /// If every replacement is masked, the failure counts as gone.
  bool recurs_with(const BitSet& kept) {
    size_t replacements = 1;
    for (const int parameter : members(~kept)) {
      const size_t others = std::max(1, tester_->sizes()[parameter] - 1);
      replacements = std::min(replacements * others, most_replacements);
    }
    std::set<Test> tried;
    for (int draw = 0; draw < most_replacement_draws && tried.size() < replacements; ++draw) {
      const auto [probe, is_new] = tried.insert(random_probe(kept));
      if (!is_new) continue;
      if (!tester_->fails_uncached(*probe)) return false;
      if (fails_alike(*probe)) return true;
    }
    return false;
  }

  /// A failure that has no kind cannot be told from any other.
  [[nodiscard]] bool fails_alike(const Test& probe) const {
    const std::string& kind = tester_->kind_of(probe);
    const std::string& sought = tester_->kind_of(*failure_);
    return kind == sought || kind.empty() || sought.empty();
  }

  /// A value that is not kept stays only if constraints allow no other.
  Test random_probe(const BitSet& kept) {
    Test probe = to_partial_test(restricted(*failure_, kept), failure_->size());
    for (const int parameter : members(~kept)) {
      std::vector<int> others;
      for (int value = 0; value < tester_->sizes()[parameter]; ++value) {
        if (value != (*failure_)[parameter] &&
            tester_->validity().allows(probe, {parameter, value}))
          others.push_back(value);
      }
      probe[parameter] = others.empty() ? (*failure_)[parameter] : tester_->random().pick(others);
    }
    return probe;
  }

  Tester* tester_;
  const Test* failure_;
};

}  // namespace

void fic_mask(Tester& tester) {
  const std::vector<Test> failures = tester.failing().tests();
  for (const Test& failure : failures) {
    if (tester.is_explained(failure)) continue;
    tester.hold(to_tuple(failure));
    MaskedSearch(tester, failure).run();
  }
}

}  // namespace caffeine::fca
