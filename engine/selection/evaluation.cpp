#include "engine/selection/evaluation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/support/error.hpp"
#include "engine/support/random.hpp"

namespace caffeine::selection {
namespace {

using PickedTests = std::vector<size_t>;

PickedTests suite_of(std::span<const Pick> picks) {
  PickedTests suite;
  for (const Pick& pick : picks) suite.push_back(pick.test);
  return suite;
}

/// For each suite size, how many mutants a blind draw is expected to kill. A mutant with m killers
/// among n tests survives s draws with the hypergeometric chance C(n - m, s) / C(n, s).
std::vector<double> kills_by_chance(const KillMatrix& kills) {
  const size_t tests = kills.killed_by.size();
  std::vector<size_t> killers(kills.mutants);
  for (const BitSet& killed : kills.killed_by)
    for_each_member(killed, [&](size_t mutant) { ++killers[mutant]; });
  std::vector<double> expected(tests + 1);
  for (const size_t count : killers) {
    double survives = 1;
    for (size_t drawn = 0; drawn < tests; ++drawn) {
      const auto left = static_cast<double>(tests - drawn);
      survives *= std::max(0.0, 1 - static_cast<double>(count) / left);
      expected[drawn + 1] += 1 - survives;
    }
  }
  return expected;
}

class Evaluator {
 public:
  Evaluator(const KillMatrix& kills, const EvaluationRequest& request)
      : kills_(kills), request_(request), by_chance_(kills_by_chance(kills)) {
    PickedTests order = given_order(kills.killed_by.size());
    evaluation_ = {order.size(), kills.mutants, killed_by(order), request.repeats};
    if (evaluation_.killable == 0) throw InputError("no test kills any mutant");
    Random random(request.options.seed);
    for (int repeat = 0; repeat < request.repeats; ++repeat) {
      orders_.push_back(order);
      random.shuffle(order);
    }
  }

  void try_combinations(Technique technique, std::span<const Branch> branches,
                        SelectionOptions options) {
    for (options.strength = 1; options.strength <= request_.most_strength; ++options.strength) {
      try {
        repeat_selection(technique, branches, options);
      } catch (const LimitError& error) {
        evaluation_.notes.push_back(
            fmt::format("{} stops before strength {}: {}; {}", name_of(technique), options.strength,
                        error.diagnostic().message, error.diagnostic().hint));
        return;
      }
    }
  }

  void try_sets(Technique technique, std::span<const NumberSet> sets) {
    if (sets.empty()) return;
    for (const PickedTests& order : orders_)
      record(technique, 0, suite_of(select_tests({}, order, {.lines = sets}).picks));
  }

  Evaluation finish() && {
    const double repeats = request_.repeats;
    const auto killable = static_cast<double>(evaluation_.killable);
    for (const auto& [key, sums] : sums_) {
      evaluation_.results.push_back({key.first, key.second, sums.tests / repeats,
                                     sums.kills / repeats / killable, sums.fewest_kills / killable,
                                     sums.most_kills / killable,
                                     sums.chance_kills / repeats / killable});
    }
    return std::move(evaluation_);
  }

 private:
  struct Sums {
    double tests = 0;
    double kills = 0;
    double chance_kills = 0;
    double fewest_kills = 0;
    double most_kills = 0;
  };

  void repeat_selection(Technique technique, std::span<const Branch> branches,
                        SelectionOptions options) {
    options.strategy = technique == Technique::random ? Strategy::random : Strategy::greedy;
    for (int repeat = 0; repeat < request_.repeats; ++repeat, ++options.seed) {
      if (request_.on_progress) request_.on_progress(technique, options.strength, repeat);
      const Selection selection = select_tests(branches, orders_[repeat], options);
      record(technique, options.strength, suite_of(selection.picks));
      if (technique == Technique::random) {
        record(Technique::random_unfiltered, options.strength, selection.drawn);
      }
    }
  }

  [[nodiscard]] size_t killed_by(const PickedTests& suite) const {
    BitSet killed;
    for (const size_t test : suite) killed |= kills_.killed_by[test];
    return killed.count();
  }

  void record(Technique technique, int strength, const PickedTests& suite) {
    const auto kills = static_cast<double>(killed_by(suite));
    Sums& sums =
        sums_.try_emplace({technique, strength}, Sums{.fewest_kills = kills}).first->second;
    sums.tests += static_cast<double>(suite.size());
    sums.kills += kills;
    sums.chance_kills += by_chance_[suite.size()];
    sums.fewest_kills = std::min(sums.fewest_kills, kills);
    sums.most_kills = std::max(sums.most_kills, kills);
  }

  const KillMatrix& kills_;
  const EvaluationRequest& request_;
  std::vector<double> by_chance_;
  std::vector<PickedTests> orders_;
  std::map<std::pair<Technique, int>, Sums> sums_;
  Evaluation evaluation_;
};

}  // namespace

Evaluation evaluate(const OutcomeTable& table, std::span<const Branch> inputs,
                    const KillMatrix& kills, const EvaluationRequest& request) {
  constexpr int most_strength = 20;
  constexpr int most_repeats = 1000;
  if (request.most_strength > most_strength || request.repeats > most_repeats) {
    throw LimitError(fmt::format("an evaluation is limited to strength {} and {} repeats",
                                 most_strength, most_repeats));
  }
  Evaluator evaluator(kills, request);
  evaluator.try_combinations(Technique::greedy, table.branches, request.options);
  if (table.nesting_known) {
    evaluator.try_combinations(Technique::greedy_merged, merge_nested(table.branches),
                               request.options);
  }
  evaluator.try_combinations(Technique::random, table.branches, request.options);
  if (!inputs.empty()) {
    evaluator.try_combinations(Technique::inputs, inputs,
                               {.most_combinations = request.options.most_combinations});
  }
  evaluator.try_sets(Technique::branch_coverage, table.arms);
  evaluator.try_sets(Technique::statement_coverage,
                     table.regions.empty() ? table.lines : table.regions);
  return std::move(evaluator).finish();
}

std::string_view name_of(Technique technique) {
  constexpr std::array names{
      "greedy",          "greedy, merged",    "random", "random, unfiltered", "input combinations",
      "branch coverage", "statement coverage"};
  return names.at(static_cast<size_t>(technique));
}

}  // namespace caffeine::selection
