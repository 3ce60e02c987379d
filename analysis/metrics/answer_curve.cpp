#include "analysis/metrics/answer_curve.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

struct AnswerSoFar {
  size_t point = 0;
  StandingAnswer standing;
  bool is_new = true;  ///< Something was reported or withdrawn since the last point.
};

/// Visits the answer at each point before the run's end, and returns the last one.
AnswerSoFar follow_answers(const Problem& problem, std::string_view transcript, const auto& visit) {
  AnswerSoFar answer;
  uint64_t tests = 0;
  for_each_exchange(transcript, problem.sizes, [&](const Exchange& exchange) {
    const Message& message = exchange.message;
    if (is_question(message.type) && tests++ == curve_points()[answer.point]) {
      visit(answer);
      ++answer.point;
      answer.is_new = false;
    }
    answer.is_new |= answer.standing.take(message);
    return true;
  });
  return answer;
}

}  // namespace

std::span<const uint64_t> curve_points() {
  static const std::vector<uint64_t> points = [] {
    constexpr uint64_t most_tests = 1'000'000'000;  // More than a dialogue can hold.
    std::vector<uint64_t> all{0};
    for (uint64_t step = 1; all.back() < most_tests;) {
      if (all.back() == 1000) step = 100;
      if (all.back() > 1000 && all.back() == 100 * step) step *= 10;
      all.push_back(all.back() + step);
    }
    return all;
  }();
  return points;
}

Reporting reporting_in(std::string_view transcript, std::span<const int> sizes) {
  Reporting reporting = Reporting::none;
  for_each_exchange(transcript, sizes, [&](const Exchange& exchange) {
    const MessageType type = exchange.message.type;
    if (type == MessageType::fic) reporting = Reporting::at_the_end;
    if (is_question(type) && reporting == Reporting::at_the_end) reporting = Reporting::on_the_way;
    return reporting != Reporting::on_the_way;
  });
  return reporting;
}

AnswerScorer::AnswerScorer(std::span<const std::string> metrics, WorkBudget budget)
    : budget_(std::move(budget)) {
  std::map<std::string, std::pair<const Measure*, size_t>> known;
  std::vector<std::string> names;
  for (const Measure& measure : measures()) {
    for (size_t i = 0; measure.scores_an_answer && i < measure.metrics.size(); ++i)
      known[names.emplace_back(measure.metrics[i].name)] = {&measure, i};
  }
  for (const std::string& name : metrics) {
    if (!known.contains(name))
      throw InputError(fmt::format("{} is no score of an answer", name),
                       "choose from " + join(names, ", "));
    metrics_.push_back(known[name]);
  }
}

std::vector<double> AnswerScorer::score(const Problem& problem, std::vector<Tuple> found,
                                        const WorkBudget& budget) const {
  throw_if_stopped(budget.stop);
  make_set(found);
  const Transcript answer{.width = problem.sizes.size(), .found = std::move(found)};
  const RunStatus under_way;
  const TraceEvidence evidence{problem, under_way, answer, budget};
  std::map<const Measure*, Values> computed;
  std::vector<double> scores;
  for (const auto& [measure, position] : metrics_) {
    Values& values = computed[measure];
    if (values.empty())
      values = std::get<Values (*)(const TraceEvidence&)>(measure->compute)(evidence);
    scores.push_back(std::get<double>(values[position]));
  }
  return scores;
}

std::optional<std::vector<std::vector<double>>> AnswerScorer::curve_of(
    const Problem& problem, std::string_view transcript) const {
  const auto needs_real_fics = [](const auto& metric) { return metric.first->needs_real_fics; };
  if (!problem.knows_its_fics() && std::ranges::any_of(metrics_, needs_real_fics))
    return std::nullopt;
  std::vector<std::vector<double>> curve;
  const auto add_point = [&](const AnswerSoFar& answer) {
    curve.push_back(answer.is_new ? score(problem, answer.standing.fics, budget_)
                                  : std::vector(curve.back()));
  };
  try {
    add_point(follow_answers(problem, transcript, add_point));
  } catch (const WorkBudgetExceeded&) {
    return std::nullopt;
  }
  return curve;
}

std::string AnswerScorer::steps_of(const Problem& problem, std::string_view transcript) const {
  std::vector<uint64_t> tests;
  std::vector<std::vector<double>> by_metric(metrics_.size());
  std::vector<double> standing;
  uint64_t answers = 0;
  const AnswerSoFar last = follow_answers(problem, transcript, [&](const AnswerSoFar& answer) {
    if (!answer.is_new) return;
    const std::vector<double> scores =
        score(problem, answer.standing.fics, {budget_.steps / ++answers, budget_.stop});
    if (std::exchange(standing, scores) == scores) return;
    tests.push_back(curve_points()[answer.point]);
    for (size_t i = 0; i < scores.size(); ++i) by_metric[i].push_back(scores[i]);
  });
  nlohmann::json steps{{"tests", tests}, {"end", curve_points()[last.point]}};
  for (size_t i = 0; i < metrics_.size(); ++i)
    steps[metrics_[i].first->metrics[metrics_[i].second].name] = by_metric[i];
  return steps.dump();
}

}  // namespace caffeine
