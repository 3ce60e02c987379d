#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/enumerations.hpp"
#include "engine/suite/sampling/sample.hpp"
#include "engine/suite/search/shrink.hpp"
#include "engine/support/units.hpp"

namespace caffeine {

struct SuiteRequest {
  int strength = 2;
  std::vector<Group> groups;
  Tuple exempt;  ///< Settings whose tuples need no coverage. Only shrinking gains from that.
  std::vector<Test> seeds;  ///< Valid, whole or partial. They become the first rows.
  uint64_t seed = 1;
  int candidates = 50;
  KeepShrinking keep_shrinking;  ///< If given, a local search makes the suite smaller.
  Duration budget{};             ///< For how long it will. Constructions get a tenth of that.
  std::stop_token stop;          ///< Cuts their search short.
  OnWorkLeft on_work_left = [](uint64_t, std::string_view) {};  ///< Of building the first suite.
};

/// One way to make a suite of valid tests that covers every valid tuple. The rules must allow some
/// test. Throws a LimitError, before any test is emitted, if the work would not fit in memory.
/// Returns the bound that shrinking found, if any (see lower_bound.hpp).
struct SuiteEngine {
  std::string_view name;
  bool streams = false;  ///< It never holds its suite, and so cannot shrink it.
  std::vector<Tuple> (*generate)(SuiteRules& rules, const SuiteRequest& request,
                                 const TestSink& emit);
};

/// The default comes first.
std::span<const SuiteEngine> suite_engines();

}  // namespace caffeine
