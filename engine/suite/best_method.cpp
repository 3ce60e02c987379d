#include "engine/suite/best_method.hpp"

#include <array>

#include "engine/suite/algebraic/constructions.hpp"
#include "engine/suite/coverage/alternatives.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/sampling/pair_sampler.hpp"

namespace caffeine::building {
namespace {

constexpr uint64_t shrinking_steps = steps_per_second / 5;  ///< Also the most tuples of a group.
constexpr uint64_t steps_per_cell = 5000;  ///< That shrinking may spend to save a row.
constexpr int merged_parameters = 5000;    ///< Beyond it, alternatives are not looked for.

/// Each row takes a pass over the gates, and at strength 2 over the open pairs.
double steps_to_sample(Validity& validity, std::span<const Group> goal) {
  const auto settings = static_cast<double>(SettingIndex(validity.sizes()).size());
  const double pass =
      static_cast<double>(validity.circuit().gate_count()) + settings * settings / 256;
  return expected_rows(validity.sizes(), goal) * pass +
         tuple_count(validity.sizes(), goal.front()) / 8;
}

/// What an optional step may spend on the constraints, with so many steps more for its size.
uint64_t solving_with(double steps, const SuiteRequest& request) {
  return effort_of(request, solving_steps) + static_cast<uint64_t>(std::min(steps, 1e18));
}

/// What `auto` spends on shrinking unless it is given a budget.
KeepShrinking modest_shrinking(const Validity& validity, const SuiteRequest& request) {
  for (const Group& group : goal_of(validity, request)) {
    if (tuple_count(validity.sizes(), group) > static_cast<double>(shrinking_steps)) return {};
  }
  return while_rows_fall(shrinking_steps, steps_per_cell * validity.sizes().size());
}

/// Under constraints, a first suite above pairs may have ten times the rows that it needs. So even
/// a large one is shrunk, for an effort that follows its tuples and its cells as building it did.
KeepShrinking default_shrinking(const Validity& validity, const SuiteRequest& request) {
  KeepShrinking modest = modest_shrinking(validity, request);
  if (modest || request.strength <= 2 || validity.conjuncts().empty()) return modest;
  const double tuples = tuple_count(validity.sizes(), goal_of(validity, request).front());
  const size_t steps_per_row = 200 * validity.sizes().size();
  return [=, &request, end = uint64_t{0}](const ShrinkState& state) mutable {
    if (end == 0) end = static_cast<uint64_t>(tuples / 8) + steps_per_row * state.rows;
    if (state.steps >= end) return false;
    request.on_work_left(1 + (end - state.steps) / steps_per_second, "step");
    return true;
  };
}

/// A small suite from algebra may have no slack, where a larger one of IPOG's shrinks far. So those
/// that come near the smallest are each shrunk a little first.
Suite most_promising(std::vector<Suite> suites, Validity& validity, const SuiteRequest& request) {
  const size_t fewest = std::ranges::min_element(suites, {}, &Suite::size)->size();
  std::erase_if(suites, [&](const Suite& suite) { return 10 * suite.size() > 13 * fewest; });
  if (suites.size() > 1 && modest_shrinking(validity, request)) {
    const std::vector<Group> goal = with_exemptions(goal_of(validity, request), request.exempt);
    for (Suite& suite : suites) {
      if (bytes_to_shrink(validity.sizes(), static_cast<double>(suite.size())) > shrinking_bytes)
        continue;
      const KeepShrinking go_on =
          [&, briefly = while_rows_fall(effort_of(request, shrinking_steps / 3),
                                        steps_per_cell * validity.sizes().size())](
              const ShrinkState& state) {
            return briefly(state) && !request.stop.stop_requested();
          };
      suite = shrink(validity, goal, std::move(suite), request.seeds, {request.seed, go_on}).tests;
    }
  }
  return std::move(*std::ranges::min_element(suites, {}, &Suite::size));
}

/// The best of a first suite and of what IPOG makes of arrays.
Suite with_arrays(const Builder& first, Validity& validity, const SuiteRequest& request,
                  const Weights& weights) {
  const std::vector<Group> goal = goal_of(validity, request);
  const IpogOptions options = ipog_options(validity, request, weights);
  const ArraySearch search{request.seed, {effort_of(request, shrinking_steps), request.stop}};
  // Where shrinking has no time to make up for IPOG's larger start, IPOG need not run.
  const double tuples = tuple_count(validity.sizes(), goal.front());
  if (10 * tuples > static_cast<double>(effort_of(request, shrinking_steps))) {
    if (auto suite = constructed_suite(validity, request.strength, options, search))
      return *std::move(suite);
  }
  std::vector<Suite> suites;
  suites.push_back(first(validity, request, weights));
  // An array takes another run of IPOG, which must not use up a budget.
  if (request.budget == Duration() ||
      tuples / 4 < static_cast<double>(effort_of(request, steps_per_second))) {
    const double steps =
        std::min(4 * steps_to_sample(validity, goal), steps_per_second / 2.0) + tuples / 4;
    validity.within(solving_with(steps, request), [&] {
      add_suites_from_arrays(suites, validity, request.strength, options, search);
    });
  }
  const size_t fewest = std::ranges::min_element(suites, {}, &Suite::size)->size();
  Suite suite = most_promising(std::move(suites), validity, request);
  return suite.size() < fewest ? refilled_if_quick(validity, request, weights, std::move(suite))
                               : suite;
}

/// IPOG is given up where the constraints make it slower than sampling should be.
Suite by_ipog_or_sampling(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  const std::vector<Group> goal = goal_of(validity, request);
  const double steps = steps_to_sample(validity, goal);
  Suite suite;
  validity.within(solving_with(steps, request),
                  [&] { suite = by_ipog(validity, request, weights); });
  const bool may_win =
      !validity.conjuncts().empty() && goal.front().strength == 2 && steps < steps_per_second / 2.0;
  if (!suite.empty() && !may_win) return suite;
  const TestMatrix rows = sampled(validity, request);
  if (!suite.empty() && rows.size() >= suite.size()) return suite;
  return refilled_if_quick(validity, request, weights, suite_of(rows, validity, request, {}));
}

Suite by_construction(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  return with_arrays(by_ipog_or_sampling, validity, request, weights);
}

/// The smaller of a sample and of the merged model's suite, which gets up to half of a budget.
Suite by_merging_or_sampling(Validity& validity, const SuiteRequest& request,
                             const Weights& weights) {
  Suite suite = by_sampling(validity, request, weights);
  const MergedAlternatives alternatives(validity);
  Validity merged = alternatives.validity();
  SuiteRequest merged_request = request;
  merged_request.keep_shrinking = modest_shrinking(merged, request);
  if (request.budget > Duration()) {
    merged_request.keep_shrinking = [&, end = 5 * effort_of(request, 0)](const ShrinkState& state) {
      return state.steps < end && request.keep_shrinking(state);
    };
  }
  Suite tests;
  merged.within(effort_of(request, solving_steps),
                [&] { tests = with_arrays(by_ipog, merged, request, weights); });
  if (tests.empty() || tests.size() > 2 * suite.size()) return suite;
  tests = build_and_shrink([&](auto&&...) { return tests; }, merged, merged_request, weights).tests;
  if (tests.size() >= suite.size()) return suite;
  for (Test& test : tests) test = alternatives.unmerged(test);
  return tests;
}

Bound emit_unsearched_pairs(SuiteRules& rules, const SuiteRequest& /*request*/,
                            const TestSink& emit) {
  for (const Test& test : pairs_of_many(rules.all_tests().sizes())) emit(test);
  return {};
}

bool has_very_many_free_pairs(SuiteRules& rules, const SuiteRequest& request) {
  return request.strength == 2 && request.groups.empty() && request.seeds.empty() &&
         rules.all_tests().conjuncts().empty() && rules.model().hints.values.empty() &&
         are_too_many_to_search(rules.all_tests().sizes());
}

bool has_many_tied_parameters(SuiteRules& rules, const SuiteRequest& /*request*/) {
  return is_tangled(rules.all_tests()) &&
         fits_in_memory(bytes_to_sample(rules.all_tests().sizes()));
}

/// Whether they decide the size of the suite, and the model is small once they are merged.
bool has_large_alternatives(SuiteRules& rules, const SuiteRequest& request) {
  Validity& validity = rules.all_tests();
  if (validity.conjuncts().empty() || validity.sizes().size() > merged_parameters ||
      std::ranges::count(validity.sizes(), 2) < 3 || !request.seeds.empty() ||
      !request.groups.empty() || !request.exempt.empty() || !rules.model().hints.values.empty() ||
      !validity.satisfiable())
    return false;
  const std::vector<int> sizes = MergedAlternatives(validity).sizes();
  return !sizes.empty() && sizes.size() <= tied_parameters &&
         least_rows(sizes, caffeine::goal_of(sizes.size(), request.strength).front()) >=
             4 * least_rows(validity.sizes(), goal_of(validity, request).front());
}

}  // namespace

// It takes the first method that fits.
Bound emit_best(SuiteRules& rules, const SuiteRequest& asked, const TestSink& emit) {
  struct Method {
    bool (*fits)(SuiteRules&, const SuiteRequest&);
    Bound (*generate)(SuiteRules&, const SuiteRequest&, const TestSink&);
  };
  static constexpr std::array methods{
      Method{has_very_many_free_pairs, emit_unsearched_pairs},
      Method{has_large_alternatives, emit_built<by_merging_or_sampling>},
      Method{has_many_tied_parameters, emit_sample},
      Method{[](SuiteRules&, const SuiteRequest&) { return true; }, emit_built<by_construction>},
  };
  SuiteRequest request = asked;
  if (!request.keep_shrinking) request.keep_shrinking = default_shrinking(rules.all_tests(), asked);
  const auto fits = [&](const Method& method) { return method.fits(rules, request); };
  return std::ranges::find_if(methods, fits)->generate(rules, request, emit);
}

}  // namespace caffeine::building
