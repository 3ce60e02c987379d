#pragma once

#include "engine/suite/generate.hpp"
#include "engine/suite/greedy/ipog.hpp"

// The steps that the engines have in common: a first suite is built, shrunk and emitted.
namespace caffeine::building {

using Suite = std::vector<Test>;
using Weights = std::vector<ValueTraits>;
using Bound = std::vector<Tuple>;
using Builder = std::function<Suite(Validity&, const SuiteRequest&, const Weights&)>;

inline constexpr int tied_parameters = 250;  ///< Beyond it, a question for each cell takes long.
inline constexpr uint64_t solving_steps = steps_per_second / 5;  ///< For a step that is optional.
inline constexpr double shrinking_bytes = 30e6;  ///< What is set up quickly in any case.

std::vector<Group> goal_of(const Validity& validity, const SuiteRequest& request);

/// Whether constraints tie more than `tied_parameters` together.
bool is_tangled(const Validity& validity);

/// So many steps, or a tenth of the budget, up to ten seconds.
uint64_t effort_of(const SuiteRequest& request, uint64_t steps);

IpogOptions ipog_options(const Validity& validity, const SuiteRequest& request,
                         const Weights& weights);

/// Chooses anew, evenly, what coverage leaves free.
Suite refilled(Validity& validity, const SuiteRequest& request, const Weights& weights,
               Suite suite);

/// The same as `refilled`, if that is quick or there are weights to obey.
Suite refilled_if_quick(Validity& validity, const SuiteRequest& request, const Weights& weights,
                        Suite suite);

Suite by_ipog(Validity& validity, const SuiteRequest& request, const Weights& weights);

TestMatrix sampled(Validity& validity, const SuiteRequest& request);

Suite suite_of(const TestMatrix& rows, Validity& validity, const SuiteRequest& request,
               const Weights& weights);

Suite by_sampling(Validity& validity, const SuiteRequest& request, const Weights& weights);

void require_room_to_shrink(const Validity& validity, const SuiteRequest& request);

BoundedSuite build_and_shrink(const Builder& build, Validity& validity, const SuiteRequest& request,
                              const Weights& weights);

/// Tests without a negative value cover all that they can. Further tests then cover the rest.
Bound hold_and_emit(const Builder& build, SuiteRules& rules, const SuiteRequest& request,
                    const TestSink& emit);

Bound emit_sample(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit);

/// Builds a suite in one way, shrinks it if that is asked for, and emits it.
template <Suite (*build)(Validity&, const SuiteRequest&, const Weights&)>
Bound emit_built(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  return hold_and_emit(build, rules, request, emit);
}

}  // namespace caffeine::building
