#include "engine/suite/building.hpp"

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/usage.hpp"

namespace caffeine::building {

std::vector<Group> goal_of(const Validity& validity, const SuiteRequest& request) {
  return caffeine::goal_of(validity.sizes().size(), request.strength, request.groups);
}

bool is_tangled(const Validity& validity) {
  std::vector<int> members(validity.sizes().size());
  for (int parameter = 0; parameter < std::ssize(members); ++parameter) {
    if (validity.is_constrained(parameter) &&
        ++members[validity.cluster_of(parameter)] > tied_parameters)
      return true;
  }
  return false;
}

uint64_t effort_of(const SuiteRequest& request, uint64_t steps) {
  const double seconds = std::min(to_milliseconds(request.budget) / 10'000, 10.0);
  return std::max(steps, static_cast<uint64_t>(seconds * steps_per_second));
}

IpogOptions ipog_options(const Validity& validity, const SuiteRequest& request,
                         const Weights& weights) {
  return {.order = IpogOptions::Order::largest_first,
          .fill = IpogOptions::Fill::even,
          .groups = request.groups,
          .seeds = request.seeds,
          .weights = weights,
          .on_step = [&request, count = validity.sizes().size()](size_t placed) {
            request.on_work_left(count - placed, "parameter");
          }};
}

Suite refilled(Validity& validity, const SuiteRequest& request, const Weights& weights,
               Suite suite) {
  suite = without_spare_cells(validity.sizes(), goal_of(validity, request), std::move(suite),
                              request.seeds);
  fill_evenly(validity, suite, weights);
  return suite;
}

Suite refilled_if_quick(Validity& validity, const SuiteRequest& request, const Weights& weights,
                        Suite suite) {
  if (!weights.empty()) return refilled(validity, request, weights, std::move(suite));
  constexpr double most_tuples_passed = 2e7;
  if (!is_tangled(validity) &&
      tuple_count(validity.sizes(), goal_of(validity, request).front()) <= most_tuples_passed)
    validity.within(effort_of(request, solving_steps / 2),
                    [&] { suite = refilled(validity, request, weights, suite); });
  return suite;
}

Suite by_ipog(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  return ipog(validity, request.strength, ipog_options(validity, request, weights));
}

TestMatrix sampled(Validity& validity, const SuiteRequest& request) {
  require_searchable(goal_of(validity, request));
  return sample(validity, goal_of(validity, request), request.seeds, request.seed,
                request.on_work_left);
}

Suite suite_of(const TestMatrix& rows, Validity& validity, const SuiteRequest& request,
               const Weights& weights) {
  Suite suite;
  for (size_t row = 0; row < rows.size(); ++row)
    suite.push_back(test_in(rows, row, validity.sizes()));
  return weights.empty() ? suite : refilled(validity, request, weights, std::move(suite));
}

Suite by_sampling(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  return suite_of(sampled(validity, request), validity, request, weights);
}

void require_room_to_shrink(const Validity& validity, const SuiteRequest& request) {
  require_memory(bytes_to_shrink(validity.sizes(),
                                 expected_rows(validity.sizes(), goal_of(validity, request))));
}

BoundedSuite build_and_shrink(const Builder& build, Validity& validity, const SuiteRequest& request,
                              const Weights& weights) {
  if (!validity.satisfiable()) return {};
  require_searchable(goal_of(validity, request));
  const bool has_budget = request.budget > Duration();
  if (has_budget) require_room_to_shrink(validity, request);
  Suite suite = build(validity, request, weights);
  const size_t rows = suite.size();
  // Setting up takes a step for each byte, and the first suite has taken one for each tuple.
  const double most_bytes =
      std::max(shrinking_bytes, tuple_count(validity.sizes(), goal_of(validity, request).front()));
  if (!request.keep_shrinking ||
      (!has_budget && bytes_to_shrink(validity.sizes(), static_cast<double>(rows)) > most_bytes))
    return {std::move(suite)};
  BoundedSuite shrunk =
      shrink(validity, with_exemptions(goal_of(validity, request), request.exempt),
             std::move(suite), request.seeds, {request.seed, request.keep_shrinking, has_budget});
  if (shrunk.tests.size() < rows)
    shrunk.tests = refilled_if_quick(validity, request, weights, std::move(shrunk.tests));
  return shrunk;
}

Bound hold_and_emit(const Builder& build, SuiteRules& rules, const SuiteRequest& request,
                    const TestSink& emit) {
  const Weights& weights = rules.model().hints.values;
  SuiteRequest positive = request;
  const auto is_positive = [&](const Test& seed) { return rules.positive_tests().allows(seed); };
  std::erase_if(positive.seeds, std::not_fn(is_positive));
  auto [suite, bound] = build_and_shrink(build, rules.positive_tests(), positive, weights);
  if (rules.has_negatives()) {
    SuiteRequest rest = request;
    rest.on_work_left =
        SuiteRequest().on_work_left;  // It would throw after a stop while shrinking.
    auto next = suite.begin();
    for (Test& seed : rest.seeds) {
      if (is_positive(seed)) seed = *next++;
    }
    rest.seeds.insert(rest.seeds.end(), next, suite.end());
    suite = by_ipog(rules.all_tests(), rest, weights);
    bound.clear();
  }
  for (const Test& test : suite) emit(test);
  return bound;
}

Bound emit_sample(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  if (rules.has_negatives()) return hold_and_emit(by_sampling, rules, request, emit);
  const std::vector<int>& sizes = rules.all_tests().sizes();
  const TestMatrix rows = sampled(rules.all_tests(), request);
  const bool shrinks = request.keep_shrinking &&
                       fits_in_memory(bytes_to_shrink(sizes, static_cast<double>(rows.size())));
  if (shrinks || !rules.model().hints.values.empty())
    return hold_and_emit(std::bind_front(suite_of, std::cref(rows)), rules, request, emit);
  for (size_t row = 0; row < rows.size(); ++row) emit(test_in(rows, row, sizes));
  return {};
}

}  // namespace caffeine::building
