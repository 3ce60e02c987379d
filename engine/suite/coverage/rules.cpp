#include "engine/suite/coverage/rules.hpp"

#include <fmt/core.h>

#include <ranges>

#include "engine/support/text.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

Tuple negatives_of(const Model& model) {
  Tuple negatives;
  for (const ValueTraits& value : model.hints.values) {
    if (value.negative) negatives.push_back(value.setting);
  }
  return negatives;
}

Formula any_of(TupleView settings) {
  std::vector<Formula> operands;
  operands.reserve(settings.size());
  for (const Setting setting : settings) operands.push_back(Formula::is(setting));
  return Formula::connect(Formula::Connective::disjunction, std::move(operands));
}

/// Halving keeps the formula near linear in size.
Formula at_most_one_of(TupleView settings) {
  if (settings.size() < 2) return Formula::constant(true);
  const auto left = settings.first(settings.size() / 2);
  const auto right = settings.subspan(left.size());
  const Formula both =
      Formula::connect(Formula::Connective::conjunction, {any_of(left), any_of(right)});
  return Formula::connect(Formula::Connective::conjunction,
                          {at_most_one_of(left), at_most_one_of(right), Formula::negate(both)});
}

Validity with_further(const Formula& formula, Model model, std::vector<int> constraints,
                      const std::stop_token& stop, size_t hidden) {
  constraints.push_back(static_cast<int>(model.constraints.size()));
  model.constraints.push_back({.formula = formula});
  return {model, constraints, stop, hidden};
}

bool is_whole(TestView test) { return std::ranges::find(test, unset) == test.end(); }

}  // namespace

SuiteRules::SuiteRules(const Model& model, std::vector<int> constraints,
                       const std::stop_token& stop, size_t hidden)
    : model_(&model),
      constraints_(std::move(constraints)),
      hidden_(hidden),
      negatives_(negatives_of(model)),
      all_(negatives_.empty()
               ? Validity(model, constraints_, stop, hidden)
               : with_further(at_most_one_of(negatives_), model, constraints_, stop, hidden)) {
  if (has_negatives())
    positive_ =
        with_further(Formula::negate(any_of(negatives_)), model, constraints_, stop, hidden);
}

bool SuiteRules::is_negative(TestView test) const {
  return std::ranges::any_of(negatives_, [&](Setting s) { return test[s.parameter] == s.value; });
}

/// Constraints that together rule the test out, none of them idle. None if all allow it.
std::vector<int> SuiteRules::conflict(TestView test) const {
  if (is_whole(test) && hidden_ == 0) {
    for (const int constraint : constraints_) {
      if (!holds(model_->constraints[constraint].formula.unpack(), model_->parameters, test))
        return {constraint};
    }
    return {};
  }
  // The shortest run of constraints that rules it out ends in one that is needed.
  std::vector<int> needed;
  const auto allowed_with_first = [&](size_t count) {
    std::vector<int> chosen(constraints_.begin(), constraints_.begin() + static_cast<long>(count));
    chosen.insert(chosen.end(), needed.begin(), needed.end());
    return Validity(*model_, chosen, {}, hidden_).allows(test);
  };
  size_t count = constraints_.size();
  if (allowed_with_first(count)) return {};
  while (allowed_with_first(0)) {
    const auto counts = std::views::iota(size_t{0}, count + 1);
    count = *std::ranges::partition_point(counts, allowed_with_first) - 1;
    needed.insert(needed.begin(), constraints_[count]);
  }
  return needed;
}

std::string SuiteRules::objection(TestView test) const {
  std::vector<std::string> names;
  for (const int index : conflict(test)) {
    const Constraint& constraint = model_->constraints[index];
    names.push_back(constraint.line > 0
                        ? fmt::format("{} (line {} of the model)", constraint.name, constraint.line)
                        : constraint.name);
  }
  if (names.empty()) return "needs more than one negative (~) value";
  return fmt::format("{} constraint{} {}", is_whole(test) ? "breaks" : "cannot be completed under",
                     names.size() > 1 ? "s" : "", join(names, " and "));
}

ClauseSet setting_clauses(Validity& validity) {
  return {validity.circuit(), validity.conjuncts(),
          first_subset(static_cast<int>(validity.sizes().size())), ClauseSet::RunLength::one_value};
}

}  // namespace caffeine
