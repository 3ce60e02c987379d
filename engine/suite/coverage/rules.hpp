#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/logic/propagation/clause_set.hpp"
#include "engine/logic/validity.hpp"

namespace caffeine {

/// Which tests may stand in a suite: those that obey the constraints and have at most one negative
/// value. A negative value makes a program refuse the whole test, so a tuple counts in such a test
/// only if no valid test without one has it.
class SuiteRules {
 public:
  /// The model must outlive it. Tests lack its last `hidden` parameters.
  SuiteRules(const Model& model, std::vector<int> constraints, const std::stop_token& stop = {},
             size_t hidden = 0);

  /// For a model that has neither constraints of its own nor negative values.
  SuiteRules(const Model& model, Validity validity) : model_(&model), all_(std::move(validity)) {}

  [[nodiscard]] const Model& model() const { return *model_; }

  Validity& all_tests() { return all_; }
  Validity& positive_tests() { return positive_ ? *positive_ : all_; }

  [[nodiscard]] bool has_negatives() const { return !negatives_.empty(); }

  /// Whether a whole or partial test has a negative value.
  [[nodiscard]] bool is_negative(TestView test) const;

  /// Whether a whole or partial test is valid.
  bool allows(TestView test) { return all_.allows(test); }

  /// Why a test is not valid, as in "breaks constraint C2 (line 14)".
  [[nodiscard]] std::string objection(TestView test) const;

 private:
  [[nodiscard]] std::vector<int> conflict(TestView test) const;

  const Model* model_;
  std::vector<int> constraints_;
  size_t hidden_ = 0;
  Tuple negatives_;
  Validity all_;
  std::optional<Validity> positive_;
};

/// The constraints as clauses with a literal for each setting.
ClauseSet setting_clauses(Validity& validity);

}  // namespace caffeine
