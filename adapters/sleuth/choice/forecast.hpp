#pragma once

#include <optional>
#include <vector>

#include "adapters/sleuth/belief/belief.hpp"
#include "adapters/sleuth/choice/weighted_tuples.hpp"

namespace caffeine::fca::sleuth {

/// What is expected of one test.
struct Outlook {
  double passes = 1;  ///< The probability, but for noise.

  /// How much that probability varies among all that may be true. With steady faults it is that of
  /// passing times that of failing. A flaky fault that is certain adds nothing.
  double doubt = 0;
};

/// Which doubts a search has to settle.
struct Interest {
  std::optional<int> failure;  ///< Only those about the fault of this run.
  bool unseen_faults = true;
  double wariness = 1;  ///< A factor on their number.
};

/// The belief as sums over tuples, which give the outlook of a test while that changes.
class Forecast {
 public:
  Forecast(const InputSpace& space, Belief& belief, const Interest& interest);

  /// These two return the work done.
  size_t change(Setting setting);
  size_t move_to(TestView test);

  /// Of the current test, with this setting if one is given.
  [[nodiscard]] Outlook outlook(std::optional<Setting> setting = {}) const;

  /// Takes it that a test whose result is still out will settle what it asks about.
  void presume(TestView test);

  /// A tuple that some doubt is about. It is empty if there is none.
  TupleView draw(Random& random) const;

  /// The position of a fault in the focus, drawn by the doubt about it.
  std::optional<size_t> draw_fault(Random& random) const;

 private:
  /// Its tuples weigh the chance that they make a test fail. Exceptions weigh less than nothing.
  struct Term {
    WeightedTuples tuples;
    double rate = 1;
    double doubt = 0;  ///< The weight that is not on one certain tuple.
    bool matters = true;
    bool is_asked_about = false;  ///< By a test whose result is still out.
  };

  static Term term_of(const Fault& fault, const InputSpace& space, Belief& belief,
                      const Interest& interest);

  [[nodiscard]] const Term& others() const { return terms_[faults_]; }
  [[nodiscard]] const Term& meetings() const { return terms_.back(); }

  /// One for each fault in focus, one for all other faults, and one for the causes that have never
  /// met in a failure. The tuples of that last one weigh the chance that they make a test pass.
  std::vector<Term> terms_;
  size_t faults_;
};

}  // namespace caffeine::fca::sleuth
