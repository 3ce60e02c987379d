#include "engine/suite/generate.hpp"

#include <array>
#include <set>

#include "engine/suite/algebraic/constructions.hpp"
#include "engine/suite/coverage/alternatives.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/gnd.hpp"
#include "engine/suite/greedy/usage.hpp"
#include "engine/suite/sampling/pair_sampler.hpp"

namespace caffeine {
namespace {

using Suite = std::vector<Test>;
using Weights = std::vector<ValueTraits>;
using Bound = std::vector<Tuple>;
using Builder = std::function<Suite(Validity&, const SuiteRequest&, const Weights&)>;

std::vector<Group> goal_of(const Validity& validity, const SuiteRequest& request) {
  return caffeine::goal_of(validity.sizes().size(), request.strength, request.groups);
}

/// The sizes at which `auto` changes its method.
namespace threshold {
constexpr int tied_parameters = 250;     ///< Beyond it, a question for each cell takes long.
constexpr int merged_parameters = 5000;  ///< Beyond it, groups of alternatives are not looked for.
constexpr double few_tuples = 2e7;  ///< Up to it, a pass over all takes a fraction of a second.
constexpr uint64_t solving_steps = steps_per_second / 5;    ///< For each step that is optional.
constexpr uint64_t shrinking_steps = steps_per_second / 5;  ///< Also the most tuples of a group.
constexpr double shrinking_bytes = 30e6;
}  // namespace threshold

bool is_tangled(const Validity& validity) {
  std::vector<int> members(validity.sizes().size());
  for (int parameter = 0; parameter < std::ssize(members); ++parameter) {
    if (validity.is_constrained(parameter) &&
        ++members[validity.cluster_of(parameter)] > threshold::tied_parameters)
      return true;
  }
  return false;
}

bool has_few_tuples(const Validity& validity, const SuiteRequest& request) {
  return tuple_count(validity.sizes(), goal_of(validity, request).front()) <= threshold::few_tuples;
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

/// Chooses anew, evenly, what coverage leaves free.
Suite refilled(Validity& validity, const SuiteRequest& request, const Weights& weights,
               Suite suite) {
  suite = without_spare_cells(validity.sizes(), goal_of(validity, request), std::move(suite),
                              request.seeds);
  fill_evenly(validity, suite, weights);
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

Suite tests_of(const TestMatrix& rows, Validity& validity, const SuiteRequest& request,
               const Weights& weights) {
  Suite suite;
  for (size_t row = 0; row < rows.size(); ++row)
    suite.push_back(test_in(rows, row, validity.sizes()));
  return weights.empty() ? suite : refilled(validity, request, weights, std::move(suite));
}

Suite by_sampling(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  return tests_of(sampled(validity, request), validity, request, weights);
}

/// So many steps, or a tenth of the budget, up to ten seconds.
uint64_t effort_of(const SuiteRequest& request, uint64_t steps) {
  const double seconds = std::min(to_milliseconds(request.budget) / 10'000, 10.0);
  return std::max(steps, static_cast<uint64_t>(seconds * steps_per_second));
}

/// Each row takes a pass over the gates, and at strength 2 over the open pairs.
double steps_to_sample(Validity& validity, std::span<const Group> goal) {
  const auto settings = static_cast<double>(SettingIndex(validity.sizes()).size());
  const double pass =
      static_cast<double>(validity.circuit().gate_count()) + settings * settings / 256;
  return expected_rows(validity.sizes(), goal) * pass +
         tuple_count(validity.sizes(), goal.front()) / 8;
}

/// The best of IPOG and of what it makes of arrays. None if the constraints make IPOG much slower
/// than sampling.
Suite by_construction(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  const std::vector<Group> goal = goal_of(validity, request);
  const IpogOptions options = ipog_options(validity, request, weights);
  const ArraySearch search{request.seed, {effort_of(request, steps_per_second / 4), request.stop}};
  if (!has_few_tuples(validity, request)) {
    if (auto suite = constructed_suite(validity, request.strength, options, search))
      return *std::move(suite);
  }
  Suite suite;
  const auto allowing = [&](double steps) {
    return effort_of(request, threshold::solving_steps) +
           static_cast<uint64_t>(std::min(steps, 1e18));
  };
  if (!validity.within(allowing(steps_to_sample(validity, goal)),
                       [&] { suite = ipog(validity, request.strength, options); }))
    return suite;
  // An array takes another run of IPOG, which must not use up a budget.
  const double steps_again = tuple_count(validity.sizes(), goal.front()) / 4;
  if (request.budget == Duration() ||
      steps_again < static_cast<double>(effort_of(request, steps_per_second)))
    validity.within(allowing(steps_again),
                    [&] { improve_by_arrays(suite, validity, request.strength, options, search); });
  return suite;
}

/// The same as `refilled`, if that is quick or there are weights to obey.
Suite refilled_if_quick(Validity& validity, const SuiteRequest& request, const Weights& weights,
                        Suite suite) {
  if (!weights.empty()) return refilled(validity, request, weights, std::move(suite));
  if (!is_tangled(validity) && has_few_tuples(validity, request))
    validity.within(effort_of(request, threshold::solving_steps / 2),
                    [&] { suite = refilled(validity, request, weights, suite); });
  return suite;
}

Suite by_construction_or_sampling(Validity& validity, const SuiteRequest& request,
                                  const Weights& weights) {
  Suite suite = by_construction(validity, request, weights);
  const std::vector<Group> goal = goal_of(validity, request);
  const bool may_win = !validity.conjuncts().empty() && goal.front().strength == 2 &&
                       steps_to_sample(validity, goal) < steps_per_second / 2.0;
  if (!suite.empty() && !may_win) return suite;
  const TestMatrix rows = sampled(validity, request);
  if (!suite.empty() && rows.size() >= suite.size()) return suite;
  return refilled_if_quick(validity, request, weights, tests_of(rows, validity, request, {}));
}

void require_room_to_shrink(const Validity& validity, const SuiteRequest& request) {
  require_memory(bytes_to_shrink(validity.sizes(),
                                 expected_rows(validity.sizes(), goal_of(validity, request))));
}

Suite by_gnd(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  require_room_to_shrink(validity, request);
  Gnd generator(validity, request.strength, request.seed, request.candidates, request.groups);
  Suite suite = request.seeds;
  for (const Test& seed : suite) generator.cover(seed);
  for (Test& seed : suite) {
    if (std::ranges::count(seed, unset) > 0) generator.cover(seed = generator.complete(seed));
  }
  while (const std::optional<Test> test = generator.next())
    generator.cover(suite.emplace_back(*test));
  return refilled(validity, request, weights, std::move(suite));
}

/// What `auto` spends on shrinking unless it is given a budget.
KeepShrinking modest_shrinking(const Validity& validity, const SuiteRequest& request) {
  static constexpr uint64_t most_steps = threshold::shrinking_steps;
  for (const Group& group : goal_of(validity, request)) {
    if (tuple_count(validity.sizes(), group) > static_cast<double>(most_steps)) return {};
  }
  return while_rows_fall(most_steps, 5000 * validity.sizes().size());
}

BoundedSuite build_and_shrink(const Builder& build, Validity& validity, const SuiteRequest& request,
                              const Weights& weights) {
  if (!validity.satisfiable()) return {};
  require_searchable(goal_of(validity, request));
  const bool has_budget = request.budget > Duration();
  if (has_budget) require_room_to_shrink(validity, request);
  Suite suite = build(validity, request, weights);
  const size_t rows = suite.size();
  if (!request.keep_shrinking ||
      (!has_budget &&
       bytes_to_shrink(validity.sizes(), static_cast<double>(rows)) > threshold::shrinking_bytes))
    return {std::move(suite)};
  BoundedSuite shrunk =
      shrink(validity, with_exemptions(goal_of(validity, request), request.exempt),
             std::move(suite), request.seeds, {request.seed, request.keep_shrinking, has_budget});
  if (shrunk.tests.size() < rows)
    shrunk.tests = refilled_if_quick(validity, request, weights, std::move(shrunk.tests));
  return shrunk;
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
  Suite tests =
      build_and_shrink(by_construction_or_sampling, merged, merged_request, weights).tests;
  if (tests.size() >= suite.size()) return suite;
  for (Test& test : tests) test = alternatives.unmerged(test);
  return tests;
}

/// Tests without a negative value cover all that they can. Further tests then cover the rest.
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
    return hold_and_emit(std::bind_front(tests_of, std::cref(rows)), rules, request, emit);
  for (size_t row = 0; row < rows.size(); ++row) emit(test_in(rows, row, sizes));
  return {};
}

/// Builds a suite in one way, shrinks it if that is asked for, and emits it.
template <Suite (*build)(Validity&, const SuiteRequest&, const Weights&)>
Bound emit_built(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  return hold_and_emit(build, rules, request, emit);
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
  if (validity.conjuncts().empty() || validity.sizes().size() > threshold::merged_parameters ||
      std::ranges::count(validity.sizes(), 2) < 3 || !request.seeds.empty() ||
      !request.groups.empty() || !request.exempt.empty() || !rules.model().hints.values.empty() ||
      !validity.satisfiable())
    return false;
  const std::vector<int> sizes = MergedAlternatives(validity).sizes();
  return !sizes.empty() && sizes.size() <= threshold::tied_parameters &&
         least_rows(sizes, caffeine::goal_of(sizes.size(), request.strength).front()) >=
             4 * least_rows(validity.sizes(), goal_of(validity, request).front());
}

/// `auto` takes the first method that fits.
Bound emit_best(SuiteRules& rules, const SuiteRequest& asked, const TestSink& emit) {
  struct Method {
    bool (*fits)(SuiteRules&, const SuiteRequest&);
    Bound (*generate)(SuiteRules&, const SuiteRequest&, const TestSink&);
  };
  static constexpr std::array methods{
      Method{has_very_many_free_pairs, emit_unsearched_pairs},
      Method{has_large_alternatives, emit_built<by_merging_or_sampling>},
      Method{has_many_tied_parameters, emit_sample},
      Method{[](SuiteRules&, const SuiteRequest&) { return true; },
             emit_built<by_construction_or_sampling>},
  };
  SuiteRequest request = asked;
  if (!request.keep_shrinking)
    request.keep_shrinking = modest_shrinking(rules.all_tests(), request);
  const auto fits = [&](const Method& method) { return method.fits(rules, request); };
  return std::ranges::find_if(methods, fits)->generate(rules, request, emit);
}

/// Emits the seeds, completed, and returns a sink that passes on all other tests.
TestSink after_seeds(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  std::set<Test> seeds;
  for (Test seed : request.seeds) {
    (rules.positive_tests().allows(seed) ? rules.positive_tests() : rules.all_tests())
        .complete(seed);
    emit(seed);
    seeds.insert(std::move(seed));
  }
  return [seeds = std::move(seeds), &emit](TestView test) {
    if (seeds.empty() || !seeds.contains(Test(test.begin(), test.end()))) emit(test);
  };
}

Bound emit_factorial(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  factorial(rules.all_tests(), after_seeds(rules, request, emit));
  return {};
}

Bound emit_excursions(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  Validity& first =
      rules.positive_tests().satisfiable() ? rules.positive_tests() : rules.all_tests();
  const std::vector<Group> goal = goal_of(first, request);
  const TestSink emit_new = after_seeds(rules, request, emit);
  Test base(first.sizes().size(), unset);
  first.complete(base);
  excursions(first, base, goal, emit_new);
  if (&first == &rules.all_tests()) return {};
  excursions(rules.all_tests(), base, goal, [&](TestView test) {
    if (rules.is_negative(test)) emit_new(test);
  });
  return {};
}

}  // namespace

std::span<const SuiteEngine> suite_engines() {
  static constexpr std::array engines{
      SuiteEngine{.name = "auto", .generate = emit_best},
      SuiteEngine{.name = "ipog", .generate = emit_built<by_ipog>},
      SuiteEngine{.name = "gnd", .generate = emit_built<by_gnd>},
      SuiteEngine{.name = "sample", .generate = emit_sample},
      SuiteEngine{.name = "factorial", .streams = true, .generate = emit_factorial},
      SuiteEngine{.name = "excursion", .streams = true, .generate = emit_excursions},
  };
  return engines;
}

}  // namespace caffeine
