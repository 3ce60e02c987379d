// C-FCA-Q: the inputs that the found tuples say fail, against those that can. Counted exactly.

#include <cmath>

#include "analysis/metrics/metric.hpp"
#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/counting/counter.hpp"
#include "engine/logic/counting/dense_count.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {

/// How many inputs there are, how many can fail, how many hold a found FIC, and how many do both.
struct ClassCounts {
  BigInt all;
  BigInt real;
  BigInt found;
  BigInt both;
};

namespace {

ClassCounts count_rows(const Problem& problem, std::span<const Tuple> fics) {
  const TupleIndex index(fics);
  std::array<std::array<uint64_t, 2>, 2> rows{};
  for (const auto& [test, result] : problem.table)
    ++rows[result.outcome == Outcome::failed][index.any_in(test)];
  return {problem.table.size(), rows[1][0] + rows[1][1], rows[0][1] + rows[1][1], rows[1][1]};
}

/// Avoiding tuples is a conjunction, which splits into components, so the complements are counted.
ClassCounts from_complements(const BigInt& all, const BigInt& not_real, const BigInt& not_found,
                             const BigInt& neither) {
  return {all, all - not_real, all - not_found, all - not_real - not_found + neither};
}

std::optional<ClassCounts> count_densely(const TraceEvidence& evidence,
                                         std::span<const Tuple> left_out,
                                         std::span<const Tuple> found) {
  constexpr size_t fewest_to_pay = 200;
  const Problem& problem = evidence.problem;
  if (found.size() < fewest_to_pay || !problem.cancellations.empty()) return std::nullopt;
  std::vector<Tuple> real;
  for (const Rule& fault : problem.faults) {
    if (fault.probability > 0) real.insert(real.end(), fault.tuples.begin(), fault.tuples.end());
  }
  const auto count_without = [&](std::span<const Tuple> some, std::span<const Tuple> more) {
    std::vector<Tuple> tuples(left_out.begin(), left_out.end());
    tuples.insert(tuples.end(), some.begin(), some.end());
    tuples.insert(tuples.end(), more.begin(), more.end());
    return count_avoiding(tuples, problem.sizes, evidence.budget);
  };
  const std::optional<BigInt> neither = count_without(real, found);
  if (!neither) return std::nullopt;
  return from_complements(*count_without({}, {}), *count_without(real, {}),
                          *count_without({}, found), *neither);
}

ClassCounts count_classes(const TraceEvidence& evidence, std::span<const Tuple> left_out) {
  const Problem& problem = evidence.problem;
  if (!problem.table.empty()) return count_rows(problem, evidence.transcript.found);
  const std::vector<Tuple> found = minimal_tuples(evidence.transcript.found, problem.sizes.size());
  if (const auto counts = count_densely(evidence, left_out, found)) return *counts;

  Circuit circuit(problem.sizes, evidence.budget);
  const Node counted = circuit.all_of(avoiding(circuit, left_out));
  const Node not_real = !failing(circuit, problem);
  const Node not_found = circuit.all_of(avoiding(circuit, found));
  Counter counter(circuit, std::vector{counted, not_real, not_found});
  const BigInt all = counter.count(std::vector{counted});
  const BigInt passing = counter.count(std::vector{counted, not_real});
  const BigInt cleared = counter.count(std::vector{counted, not_found});
  return from_complements(all, passing, cleared,
                          counter.count(std::vector{counted, not_real, not_found}));
}

const ClassCounts& count_valid_classes(const TraceEvidence& evidence) {
  if (!evidence.valid_classes) {
    evidence.valid_classes = nullptr;
    evidence.valid_classes =
        std::make_shared<ClassCounts>(count_classes(evidence, forbidden_tuples(evidence.problem)));
  }
  if (*evidence.valid_classes == nullptr) throw WorkBudgetExceeded();
  return **evidence.valid_classes;
}

Values scores_of(const ClassCounts& counts) {
  const auto& [all, real, found, both] = counts;
  const auto score = [](const BigInt& part, const BigInt& whole) {
    return whole == 0 ? 1.0 : share(part, whole);
  };
  return {score(both, found), score(both, real), score(2 * both, found + real)};
}

Values over_all_inputs(const TraceEvidence& evidence) {
  const bool all_are_valid = evidence.problem.constraints.empty();
  return scores_of(all_are_valid ? count_valid_classes(evidence) : count_classes(evidence, {}));
}

Values over_valid_inputs(const TraceEvidence& evidence) {
  return scores_of(count_valid_classes(evidence));
}

Values correlate(const TraceEvidence& evidence) {
  const auto& [all, real, found, both] = count_valid_classes(evidence);
  const BigInt covariance = both * all - real * found;
  if (covariance == 0) return {0.0};
  const double size =
      std::sqrt(share(covariance * covariance, real * found * (all - real) * (all - found)));
  return {covariance < 0 ? -size : size};
}

}  // namespace

Measure class_quality() {
  return {"class_quality",
          1,
          {{"ClassPrecision", Unit::share, Better::higher,
            "Share of the inputs with a found FIC that can fail"},
           {"ClassRecall", Unit::share, Better::higher,
            "Share of the inputs that can fail that hold a found FIC"},
           {"ClassFScore", Unit::share, Better::higher,
            "C-FCA-Q: harmonic mean of ClassPrecision and ClassRecall"}},
          over_all_inputs,
          false,
          true};
}

Measure valid_class_quality() {
  return {
      "valid_class_quality",
      1,
      {{"ValidClassPrecision", Unit::share, Better::higher, "ClassPrecision over the valid inputs"},
       {"ValidClassRecall", Unit::share, Better::higher, "ClassRecall over the valid inputs"},
       {"ValidClassFScore", Unit::share, Better::higher, "ClassFScore over the valid inputs"}},
      over_valid_inputs,
      false,
      true};
}

Measure valid_correlation() {
  return {"valid_correlation",
          1,
          {{"ValidMcc", Unit::share, Better::higher,
            "Matthews' correlation of predicted and real failure over the valid inputs"}},
          correlate,
          false,
          true};
}

}  // namespace caffeine
