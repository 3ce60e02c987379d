#include "engine/comparison/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool has(const auto& items, const auto& wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

int iterations_of(const Study& study, const Series& series) {
  const auto found = study.series.find(series);
  return found == study.series.end() ? 0 : found->second;
}

void add_by_hand(Study& study, const std::string& algorithm, bool constrained, int iterations) {
  if (iterations > study.iterations(algorithm, constrained))
    study.series[{algorithm, constrained, Origin::hand}] = iterations;
}

void configure_models(Study& study, const std::vector<std::string>& listed) {
  std::erase_if(study.models,
                [](const auto& model) { return model.second == Origin::configuration; });
  for (const std::string& name : listed) study.models[name] = Origin::configuration;
}

/// The study expects of a listed algorithm what has been asked for so far, up to what is listed.
void configure_algorithms(Study& study, const StudyChange::Listed& listed,
                          const Repetition& asked) {
  std::set<std::string> gone;
  for (const auto& [series, iterations] : study.series) {
    if (series.origin == Origin::configuration && !has(listed.algorithms, series.algorithm))
      gone.insert(series.algorithm);
  }
  std::erase_if(study.series, [&](const auto& entry) {
    const auto& [algorithm, constrained, origin] = entry.first;
    return gone.contains(algorithm) ||
           (origin == Origin::configuration && !has(listed.repetition.modes, constrained));
  });
  for (const std::string& algorithm : listed.algorithms) {
    for (const bool constrained : listed.repetition.modes) {
      const Series by_hand{algorithm, constrained, Origin::hand};
      const int wanted = std::max(study.iterations(algorithm, constrained),
                                  has(asked.modes, constrained) ? asked.iterations : 0);
      const int configured = std::min(wanted, listed.repetition.iterations);
      study.series[{algorithm, constrained, Origin::configuration}] = configured;
      if (iterations_of(study, by_hand) <= configured) study.series.erase(by_hand);
    }
  }
}

}  // namespace

int Study::iterations(const std::string& algorithm, bool constrained) const {
  return std::max(iterations_of(*this, {algorithm, constrained, Origin::configuration}),
                  iterations_of(*this, {algorithm, constrained, Origin::hand}));
}

void Study::absorb(const Study& other) {
  for (const auto& [name, origin] : other.models) models.try_emplace(name, Origin::hand);
  for (const auto& [theirs, count] : other.series)
    add_by_hand(*this, theirs.algorithm, theirs.constrained, count);
}

Study revised(Study study, const StudyChange& change) {
  if (change.listed && change.listed->models) configure_models(study, *change.listed->models);
  if (change.listed) configure_algorithms(study, *change.listed, change.repetition);
  for (const std::string& name : change.models) study.models.try_emplace(name, Origin::hand);
  for (const std::string& algorithm : change.algorithms) {
    for (const bool constrained : {false, true}) {
      if (change.is_exact) study.series.erase({algorithm, constrained, Origin::hand});
      if (has(change.repetition.modes, constrained))
        add_by_hand(study, algorithm, constrained, change.repetition.iterations);
    }
  }
  return study;
}

std::vector<std::string> departures(const Study& before, const Study& after) {
  std::set<std::string> gone;
  for (const auto& [name, origin] : before.models) {
    if (!after.models.contains(name)) gone.insert("the model " + name);
  }
  for (const auto& [series, iterations] : before.series) {
    const int left = after.iterations(series.algorithm, series.constrained);
    if (left >= iterations) continue;
    if (left > 0) {
      gone.insert("all but " + counted(left, "iteration"));
    } else if (after.iterations(series.algorithm, !series.constrained) > 0) {
      gone.insert(fmt::format("the runs with constraints {}", series.constrained ? "on" : "off"));
    } else {
      gone.insert("the algorithm " + series.algorithm);
    }
  }
  return {gone.begin(), gone.end()};
}

std::string describe(const StudySize& study_size) {
  constexpr size_t most_named = 4;
  std::vector<std::string> shares;
  shares.reserve(study_size.missing_by_algorithm.size());
  for (const auto& [algorithm, missing] : study_size.missing_by_algorithm)
    shares.push_back(fmt::format("{}: {}", printable(algorithm), missing));
  return fmt::format("{} of {} {} missing ({}).", study_size.missing,
                     counted(study_size.runs, "run"), study_size.missing == 1 ? "is" : "are",
                     shares.size() > most_named ? "of " + counted(shares.size(), "algorithm")
                                                : join(shares, ", "));
}

}  // namespace caffeine
