#pragma once

#include <optional>
#include <vector>

#include "engine/logic/validity.hpp"
#include "engine/protocol/briefing.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/setting_index.hpp"
#include "engine/tuples/tuple_list.hpp"

namespace caffeine::fca::sleuth {

/// The inputs of the system under test.
class InputSpace {
 public:
  /// The briefing must outlive it. Throws a LimitError if there are too many values.
  explicit InputSpace(const Briefing& briefing, const std::optional<Test>& defaults = {});

  [[nodiscard]] const std::vector<int>& sizes() const { return briefing_->sizes; }
  [[nodiscard]] const Briefing& briefing() const { return *briefing_; }
  NetlistCheck& conditions() { return conditions_; }
  Validity& validity() { return validity_; }

  /// A valid test: the one given, or else the first values as far as they fit.
  [[nodiscard]] const Test& defaults() const { return defaults_; }

  /// The one asked for, or the number of parameters with a choice of values if that is less.
  [[nodiscard]] int strength() const { return strength_; }

  [[nodiscard]] int choosing_parameters() const { return choosing_parameters_; }

  /// The valid settings, ascending, of the parameters that have several. No other is ever blamed.
  [[nodiscard]] TupleView choices() const { return choices_; }
  [[nodiscard]] Tuple choices_in(TestView test) const;

  [[nodiscard]] int index(Setting setting) const { return static_cast<int>(index_(setting)); }
  [[nodiscard]] int setting_count() const { return static_cast<int>(index_.size()); }

  /// How many tuples of choices have the full strength, invalid ones included.
  [[nodiscard]] double tuple_count() const { return tuple_count_; }

  /// Any values, valid or not.
  Test random_test(Random& random) const;

 private:
  const Briefing* briefing_;
  Validity validity_;
  NetlistCheck conditions_;
  Tuple choices_;
  std::vector<bool> has_choice_;
  SettingIndex index_{sizes()};
  Test defaults_;
  int choosing_parameters_ = 0;
  int strength_ = 0;
  double tuple_count_ = 0;
};

}  // namespace caffeine::fca::sleuth
