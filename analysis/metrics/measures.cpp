#include "analysis/metrics/metric.hpp"

namespace caffeine {

// Each stands in a file beside this one. A new one goes last, so that no column of the export
// moves.
Measure model_size();
Measure scenario_size();
Measure valid_inputs();
Measure fic_overlap();
Measure plain_assumptions();
Measure solved_assumptions();
Measure identifiability();
Measure test_effort();
Measure resource_use();
Measure tuple_quality();
Measure class_quality();
Measure valid_class_quality();
Measure follow_up_faults();
Measure randomness();
Measure valid_tuple_quality();
Measure valid_correlation();
Measure triggered_share();
Measure test_budget();
Measure unseen_fics();

Metric flag(std::string name, std::string description, std::string if_set, std::string if_clear) {
  return {std::move(name),
          Unit::flag,
          Better::neither,
          std::move(description),
          {std::move(if_clear), std::move(if_set)}};
}

std::span<const Measure> measures() {
  static const std::vector<Measure> table{
      model_size(),        scenario_size(),      valid_inputs(),        fic_overlap(),
      plain_assumptions(), solved_assumptions(), identifiability(),     test_effort(),
      resource_use(),      tuple_quality(),      class_quality(),       valid_class_quality(),
      follow_up_faults(),  randomness(),         valid_tuple_quality(), valid_correlation(),
      triggered_share(),   test_budget(),        unseen_fics(),
  };
  return table;
}

}  // namespace caffeine
