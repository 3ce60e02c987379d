// Inciident takes all failures to have one cause. For each size up to the strength, it halves the
// tuples that could be that cause, with the best of some random tests. It then checks what is left
// of each size, and prefers a smaller answer unless a test refutes it.

#include <cmath>

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"
#include "engine/locate/verification.hpp"
#include "engine/tuples/parts.hpp"
#include "engine/tuples/random_test.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine::fca {
namespace {

using Interactions = std::vector<Tuple>;

Tuple union_of(const Interactions& interactions) {
  std::set<Setting> settings;
  for (const Tuple& interaction : interactions)
    settings.insert(interaction.begin(), interaction.end());
  return {settings.begin(), settings.end()};
}

class InteractionFinder {
 public:
  /// `common` has the values of the failure that some valid test lacks.
  InteractionFinder(Tester& tester, Tuple common) : tester_(&tester), common_(std::move(common)) {}

  std::optional<Tuple> find() {
    std::vector<Interactions> by_size;
    for (int size = 1; size <= tester_->strength(); ++size) {
      by_size.push_back(
          narrow(size, by_size.empty() ? std::nullopt : std::optional(union_of(by_size.back()))));
    }
    std::vector<Interactions> plausible;
    for (Interactions& left : by_size) {
      if (!left.empty() && is_plausible(union_of(left))) plausible.push_back(std::move(left));
    }
    if (plausible.empty()) return std::nullopt;
    auto best = plausible.rbegin();
    while (best + 1 != plausible.rend() && can_replace(union_of(best[1]), *best)) ++best;
    return union_of(*best);
  }

 private:
  /// The tuples within the answer of the size before count as one, which is that answer.
  Interactions narrow(int size, std::optional<Tuple> earlier) {
    Interactions left;
    Interactions within_earlier;
    for (Tuple& tuple : possible_causes(size))
      (earlier && is_subtuple(tuple, *earlier) ? within_earlier : left).push_back(std::move(tuple));
    if (earlier) left.push_back(*earlier);

    for (std::optional<Test> test; left.size() > 1 && (test = splitting_test(left));) {
      const bool failed = fails(*test);
      const auto is_refuted = [&](const Tuple& tuple) { return contains(*test, tuple) != failed; };
      std::erase_if(left, is_refuted);
      if (earlier && is_refuted(*earlier)) earlier.reset();
    }
    if (earlier) {
      left.pop_back();
      left.insert(left.end(), within_earlier.begin(), within_earlier.end());
    }
    return left;
  }

  [[nodiscard]] Interactions possible_causes(int size) const {
    if (std::ssize(common_) < size) return {common_};
    Interactions causes;
    const auto collect = [&](TupleView tuple, int) {
      causes.push_back(copy_of(tuple));
      require_report_fits(causes.size());
      return true;
    };
    for_each_open_tuple(tester_->passing().matrix(),
                        {.options = common_, .size = size, .visit = collect});
    return causes;
  }

  /// A test that holds some of them and not all, if there is one.
  std::optional<Test> splitting_test(const Interactions& left) {
    std::optional<Test> best;
    ptrdiff_t best_share = 0;
    for (auto draws = static_cast<int>(std::ceil(2 * std::log2(left.size()) + 1)); draws-- > 0;) {
      Test test = random_test(tester_->validity(), {});
      const ptrdiff_t held =
          std::ranges::count_if(left, [&](const Tuple& tuple) { return contains(test, tuple); });
      const ptrdiff_t share = std::min(held, std::ssize(left) - held);
      if (share <= best_share) continue;
      best_share = share;
      best = std::move(test);
    }
    if (best) return best;
    const Tuple all = union_of(left);
    const size_t first = tester_->random().below(left.size());
    for (size_t step = 0; step < left.size() && !best; ++step)
      best = test_lacking(all, left[(first + step) % left.size()]);
    return best;
  }

  bool is_plausible(const Tuple& cause) {
    if (!fails(random_test(tester_->validity(), cause))) return false;
    const std::optional<Test> opposite = test_lacking(cause, {});
    return !opposite || !fails(*opposite);
  }

  bool can_replace(const Tuple& smaller, const Interactions& larger) {
    const Tuple all = union_of(larger);
    if (!is_subtuple(smaller, all)) return false;
    if (smaller == all) return true;
    std::vector<Tuple> avoided;
    avoided.reserve(larger.size());
    for (const Tuple& tuple : larger) avoided.push_back(without_all(tuple, smaller));
    Validity without_larger = validity_of(tester_->session().briefing(), avoided);
    return !without_larger.allows(smaller) || fails(random_test(without_larger, smaller));
  }

  /// A valid test that holds `kept`, and not all of `unwanted`.
  std::optional<Test> test_lacking(const Tuple& unwanted, const Tuple& kept) {
    const Test partial = to_partial_test(kept, tester_->sizes().size());
    Tuple changeable = without_all(unwanted, kept);
    tester_->random().shuffle(changeable);
    for (const auto [parameter, value] : changeable) {
      const int size = tester_->sizes()[parameter];
      for (int step = 1; step < size; ++step) {
        const Setting change{parameter, (value + step) % size};
        if (tester_->validity().allows(partial, change))
          return random_test(tester_->validity(), merged(kept, Tuple{change}));
      }
    }
    return std::nullopt;
  }

  Test random_test(Validity& validity, const Tuple& kept) {
    return test_near(random_values(tester_->sizes(), tester_->random()), kept, validity);
  }

  bool fails(const Test& test) {
    if (!tester_->fails(test)) return false;
    keep_shared_with(common_, test);
    tester_->hold(common_);
    return true;
  }

  Tester* tester_;
  Tuple common_;  ///< What all failures of this search share.
};

}  // namespace

void inciident(Tester& tester) {
  const Test nothing(tester.sizes().size(), unset);
  const std::vector<Test> failures = tester.failing().tests();
  for (const Test& failure : failures) {
    if (tester.is_explained(failure)) continue;
    Tuple values = to_tuple(failure);
    std::erase_if(values, [&](Setting s) { return tester.validity().implies(nothing, s); });
    tester.hold(values);
    const std::optional<Tuple> cause = InteractionFinder(tester, std::move(values)).find();
    if (cause && !tester.passing().any_contains(*cause)) tester.report(*cause);
  }
}

}  // namespace caffeine::fca
