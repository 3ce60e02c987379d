#include "engine/suite/coverage/coverage.hpp"

#include "engine/model/conditions.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/open_tuples.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

uint64_t open_count(const OpenTuples& open, int values) {
  uint64_t count = 0;
  for (int value = 0; value < values; ++value) count += open.count(value);
  return count;
}

/// Measures the tuples that end in one parameter at a time, so that one table is held at once.
class TableMeter {
 public:
  TableMeter(SuiteRules& rules, std::span<const Test> rows, size_t most_examples)
      : rules_(rules), most_examples_(most_examples) {
    for (const Test& row : rows) {
      const bool positive = !rules.has_negatives() || rules.positive_tests().allows(row);
      (positive ? positive_rows_ : negative_rows_).emplace_back(row);
    }
  }

  void measure(OpenTuples open, int parameter, int values, bool constrained) {
    const uint64_t all = open_count(open, values);
    for (const TestView row : positive_rows_) {
      if (row[parameter] == unset || open.count(row[parameter]) == 0) continue;
      open.aim(row, OpenTuples::UnsetReaches::nothing, reach_);
      open.close(reach_, row[parameter]);
    }
    result_.covered += all - open_count(open, values);
    open.visit([&](const Tuple& tuple) {
      const bool wants_example = result_.examples.size() < most_examples_;
      if (!constrained && !wants_example) return OpenTuples::Action::stop;
      if (rules_.all_tests().circuit().must_stop()) throw Interrupted();
      if (!rules_.all_tests().allows(tuple)) return OpenTuples::Action::close;
      if (is_covered_by_negative_row(tuple)) {
        ++result_.covered;
        return OpenTuples::Action::close;
      }
      if (wants_example) result_.examples.push_back(tuple);
      return OpenTuples::Action::keep;
    });
    result_.missing += open_count(open, values);
  }

  Coverage result() { return std::move(result_); }

 private:
  bool is_covered_by_negative_row(const Tuple& tuple) {
    return std::ranges::any_of(negative_rows_,
                               [&](TestView row) { return contains(row, tuple); }) &&
           !rules_.positive_tests().allows(tuple);
  }

  SuiteRules& rules_;
  size_t most_examples_;
  std::vector<TestView> positive_rows_;
  std::vector<TestView> negative_rows_;
  OpenTuples::Reach reach_;
  Coverage result_;
};

Coverage measure_by_values(SuiteRules& rules, const Group& group, std::span<const Test> rows,
                           size_t most_examples) {
  const Validity& validity = rules.all_tests();
  if (!validity.satisfiable()) return {};
  require_memory(OpenTuples::bytes(validity.sizes(), group.parameters, group.strength));
  // An inactive value is its parameter's last, and counts as no value at all.
  std::vector<int> sizes = validity.sizes();
  std::vector<Test> active_parts;
  for (const auto [parameter, inactive] : inactive_settings(rules.model())) {
    if (active_parts.empty()) active_parts.assign(rows.begin(), rows.end());
    for (Test& row : active_parts)
      row[parameter] = row[parameter] == inactive ? unset : row[parameter];
    sizes[parameter] = inactive;
  }
  TableMeter meter(rules, active_parts.empty() ? rows : active_parts, most_examples);
  std::vector<int> earlier;
  bool constrained = rules.has_negatives();
  for (const int parameter : group.parameters) {
    constrained |= validity.is_constrained(parameter);
    if (std::ssize(earlier) + 1 >= group.strength)
      meter.measure({sizes, parameter, earlier, group.strength}, parameter, sizes[parameter],
                    constrained);
    earlier.push_back(parameter);
  }
  return meter.result();
}

Coverage measure_by_bits(Validity& validity, const Group& group, const TestMatrix& rows,
                         size_t most_examples) {
  Coverage coverage;
  uint64_t open = 0;
  const Tuple settings = settings_of(validity.sizes(), group);
  const double examined = for_each_open_tuple(
      rows,
      {.options = settings,
       .size = group.strength,
       .enter = [&](TupleView start) { return rows.any_contains(start) || validity.allows(start); },
       .visit =
           [&](TupleView tuple, int /*holders*/) {
             ++open;
             if (validity.circuit().must_stop()) throw Interrupted();
             if (validity.allows(tuple) && coverage.missing++ < most_examples)
               coverage.examples.push_back(copy_of(tuple));
             return true;
           }});
  coverage.covered = static_cast<uint64_t>(examined) - open;
  return coverage;
}

}  // namespace

RowLayout layout_for(SuiteRules& rules, std::span<const Group> goal) {
  constexpr int least_constrained = 40;
  const Validity& validity = rules.all_tests();
  const std::vector<int>& all = goal.front().parameters;
  const bool suits_bits =
      validity.satisfiable() && !rules.has_negatives() && goal.front().strength <= 3 &&
      goal.size() == 1 && inactive_settings(rules.model()).empty() &&
      std::ranges::count_if(all, [&](int p) { return validity.is_constrained(p); }) >
          least_constrained &&
      SettingIndex(validity.sizes()).size() <= 4 * all.size();
  return suits_bits ? RowLayout::bits : RowLayout::values;
}

Coverage CoverageMeter::measure(const Group& group, size_t most_examples) {
  return bits_ ? measure_by_bits(rules_.all_tests(), group, *bits_, most_examples)
               : measure_by_values(rules_, group, rows_, most_examples);
}

}  // namespace caffeine
