// N-FCA-Q: the found tuples against the real ones, as sets.

#include "analysis/metrics/metric.hpp"
#include "engine/scenario/matching.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

size_t count_parts_of_real(std::span<const Tuple> found, std::span<const Tuple> real,
                           size_t parameter_count) {
  const TupleIndex index(found);
  std::vector<bool> is_part(found.size());
  Test partial(parameter_count, unset);
  for (const Tuple& fic : real) {
    for (const auto [parameter, value] : fic) partial[parameter] = value;
    index.find(partial, [&](int position) {
      is_part[position] = true;
      return false;
    });
    for (const Setting setting : fic) partial[setting.parameter] = unset;
  }
  return std::count(is_part.begin(), is_part.end(), true);
}

Values scores_of_matches(const FicMatches& matches) {
  const auto [asked_for, matched, wrong] = matches;
  return {ratio(matched, matched + wrong, 1), ratio(matched, asked_for, 1),
          ratio(2 * matched, matched + wrong + asked_for, 1)};
}

/// A table has no author whose very tuples could be asked for, so any minimal FIC will do.
Values compare_tuples(const TraceEvidence& evidence) {
  const std::vector<Tuple>& found = evidence.transcript.found;
  const std::optional<TableFics>& table = evidence.problem.table_fics;
  const std::vector<Tuple> real = table ? table->minimal() : real_fics(evidence.problem);
  std::vector<Tuple> right;
  std::ranges::set_intersection(found, real, std::back_inserter(right));
  FicMatches matches =
      table ? table->match(right, evidence.budget).counts() : FicMatches{real.size(), right.size()};
  matches.wrong += found.size() - right.size();
  Values values = scores_of_matches(matches);
  values.emplace_back(
      ratio(count_parts_of_real(found, real, evidence.problem.sizes.size()), found.size(), 1));
  return values;
}

Values compare_by_replies(const TraceEvidence& evidence) {
  return scores_of_matches(
      match_fics(evidence.problem, evidence.transcript.found, evidence.budget).counts());
}

}  // namespace

Measure tuple_quality() {
  return {
      "tuple_quality",
      2,
      {{"Precision", Unit::share, Better::higher, "Share of found FICs that are real"},
       {"Recall", Unit::share, Better::higher, "Share of real FICs that are found"},
       {"FScore", Unit::share, Better::higher, "N-FCA-Q: harmonic mean of Precision and Recall"},
       {"SuperPrecision", Unit::share, Better::higher,
        "Share of found FICs that are a real one or part of one"}},
      compare_tuples,
      true,
      true};
}

Measure valid_tuple_quality() {
  return {"valid_tuple_quality",
          2,
          {{"ValidPrecision", Unit::share, Better::higher,
            "Share of found FICs that valid tests cannot tell from a real one"},
           {"ValidRecall", Unit::share, Better::higher,
            "Share of the real FICs that decide some reply that are found, or one like them"},
           {"ValidFScore", Unit::share, Better::higher, "N-FCA-Q up to what valid tests can tell"}},
          compare_by_replies,
          true,
          true};
}

}  // namespace caffeine
