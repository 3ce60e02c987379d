#include "analysis/metrics/results.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/metrics/scorer.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

struct RunColumn {
  const char* name;
  Unit unit;
  const char* description;
  Value (*value)(const ScoredRun&);
};

Value text_if_any(const std::string& text) { return text.empty() ? Value() : text; }

Value missing_reason(const ScoredRun& entry) {
  std::vector<std::string> reasons;
  const auto add = [&](std::string_view reason, const auto& applies) {
    std::vector<std::string> names;
    for (const Score& score : entry.scores) {
      const auto measure = std::ranges::find(measures(), score.measure, &Measure::name);
      if (!applies(score) || measure == measures().end()) continue;
      for (const Metric& metric : measure->metrics) names.push_back(metric.name);
    }
    if (!names.empty()) reasons.push_back(fmt::format("{}: {}", reason, join(names, " ")));
  };
  add("past the count budget", [](const Score& score) { return score.exhausted_budget != 0; });
  add("the table declares no faults, and deriving them is too much work",
      [](const Score& score) { return score.values == no_real_fics; });
  return text_if_any(join(reasons, "; "));
}

using StoredRun = const ScoredRun&;

constexpr auto leading_columns = std::to_array<RunColumn>({
    {"Model", Unit::text, "The model's name", [](StoredRun e) -> Value { return e.slot.model; }},
    {"Scenario", Unit::text, "The scenario's name",
     [](StoredRun e) -> Value { return e.slot.scenario; }},
    {"Algorithm", Unit::text, "The algorithm's name",
     [](StoredRun e) -> Value { return e.slot.algorithm; }},
    {"Iteration", Unit::number, "Counted from 0",
     [](StoredRun e) { return number(e.slot.iteration); }},
    {"State", Unit::text, "How the run ended",
     [](StoredRun e) -> Value { return std::string(name_of(e.run.status.state)); }},
    {"Constrained", Unit::flag, "Constraints were on",
     [](StoredRun e) { return number(e.slot.constrained); }},
    {"Reason", Unit::text, "Why the run did not complete",
     [](StoredRun e) { return text_if_any(e.run.status.reason); }},
    {"RunId", Unit::text, "Identifies the run by content",
     [](StoredRun e) -> Value { return e.run.id; }},
    {"Seed", Unit::number, "What CAFFEINE_SEED held",
     [](StoredRun e) { return number(e.run.seed); }},
    {"AlgorithmVersion", Unit::text,
     "The pinned version, or a hash of the command and its programs",
     [](StoredRun e) -> Value { return e.run.algorithm_version; }},
    {"Host", Unit::text, "The machine's name",
     [](StoredRun e) -> Value { return e.run.host.name; }},
    {"Hardware", Unit::text, "The machine's processor",
     [](StoredRun e) -> Value { return e.run.host.hardware; }},
    {"Timeout", Unit::milliseconds, "The time limit of the run",
     [](StoredRun e) { return number(to_milliseconds(e.run.limits.timeout)); }},
    {"MemoryLimit", Unit::bytes, "The memory limit of the run",
     [](StoredRun e) { return number(e.run.limits.memory); }},
    {"MissingReason", Unit::text, "Which metrics could not be computed, and why", missing_reason},
});

constexpr auto trailing_columns = std::to_array<RunColumn>({
    {"Family", Unit::text, "The scenario's family",
     [](StoredRun e) { return text_if_any(e.family); }},
    {"Half", Unit::text, "Which half of its family it is in",
     [](StoredRun e) { return text_if_any(e.half); }},
    {"MaxTests", Unit::number, "The budget of tests",
     [](StoredRun e) {
       return e.run.conditions.max_tests ? number(*e.run.conditions.max_tests) : Value();
     }},
    {"Start", Unit::text, "Which results the FCA was offered",
     [](StoredRun e) -> Value { return std::string(name_of(e.run.conditions.start)); }},
    {"CpuTimeLimit", Unit::milliseconds, "The limit on the run's processor time",
     [](StoredRun e) {
       return e.run.limits.cpu_time ? number(to_milliseconds(*e.run.limits.cpu_time)) : Value();
     }},
});

bool is_current(const Score& score) {
  const auto measure = std::ranges::find(measures(), score.measure, &Measure::name);
  return measure == measures().end() ? score.measure == reported_measure
                                     : measure->version == score.version;
}

struct ParsedScore {
  std::string text;
  std::vector<std::pair<size_t, Value>> values;  ///< Each with its column.
};

ParsedScore parse_score(const std::string& text, const auto& positions) {
  ParsedScore parsed{text};
  const nlohmann::json stored = nlohmann::json::parse(text);
  for (const auto& item : stored.items()) {
    const auto position = positions.find(item.key());
    if (position == positions.end()) continue;
    const nlohmann::json& value = item.value();
    parsed.values.emplace_back(position->second, value.is_string() ? Value(value.get<std::string>())
                                                                   : value.get<double>());
  }
  return parsed;
}

/// Takes the runs in order of slot, and compares the algorithms' conditions in each scenario.
class TermsCheck {
 public:
  void add(const ScoredRun& entry) {
    const Slot scenario{entry.slot.model, entry.slot.scenario, entry.slot.constrained};
    if (std::exchange(scenario_, scenario) != scenario) {
      differed_ = differ();
      by_algorithm_.clear();
    }
    by_algorithm_[entry.slot.algorithm].insert(entry.run.conditions);
  }

  [[nodiscard]] bool differ() const {
    return differed_ || std::ranges::any_of(by_algorithm_, [&](const auto& own) {
             return own.second != by_algorithm_.begin()->second;
           });
  }

 private:
  Slot scenario_;
  std::map<std::string, std::set<Conditions>> by_algorithm_;
  bool differed_ = false;
};

}  // namespace

std::optional<double> Row::number(size_t column) const {
  if (const auto* amount = std::get_if<double>(&values[column])) return *amount;
  if (const auto* digits = std::get_if<std::string>(&values[column])) return parse_decimal(*digits);
  return std::nullopt;
}

Results::Results(RunSource source, StudySize study_size)
    : source_(std::move(source)), study_size_(std::move(study_size)) {
  const Scorer scorer = Scorer::filling_gaps();
  std::set<std::string> algorithms;
  std::set<std::string> hardware;
  std::set<std::string> reported;
  TermsCheck terms;
  source_([&](const ScoredRun& entry) {
    ++size_;
    unscored_ += scorer.lacks_any(entry) ? 1 : 0;
    algorithms.insert(entry.slot.algorithm);
    conditions_.insert(entry.run.conditions);
    terms.add(entry);
    hardware.insert(entry.run.host.hardware);
    const auto score = std::ranges::find(entry.scores, reported_measure, &Score::measure);
    if (score == entry.scores.end()) return;
    const nlohmann::json values = nlohmann::json::parse(score->values);
    for (const auto& item : values.items()) reported.insert(item.key());
  });
  terms_differ_ = terms.differ();
  algorithms_.assign(algorithms.begin(), algorithms.end());
  hardware_.assign(hardware.begin(), hardware.end());

  const auto add_run_columns = [&](std::span<const RunColumn> some) {
    for (const RunColumn& column : some)
      columns_.push_back(
          {{column.name, column.unit, Better::neither, column.description}, Level::run});
  };
  add_run_columns(leading_columns);
  for (const Measure& measure : measures()) {
    for (const Metric& metric : measure.metrics) columns_.push_back({metric, measure.level()});
  }
  add_run_columns(trailing_columns);
  for (const std::string& name : reported) {
    columns_.push_back({flag(name, "As the FCA last reported this assumption",
                             "Reported as satisfied", "Reported as violated"),
                        Level::trace});
  }
  for (size_t i = 0; i < columns_.size(); ++i) positions_[columns_[i].name] = i;
}

size_t Results::column(std::string_view name) const {
  if (const auto exact = positions_.find(name); exact != positions_.end()) return exact->second;
  std::vector<std::string> names;
  for (const Column& column : columns_) {
    if (fold_case(column.name) == fold_case(name)) return names.size();
    names.push_back(column.name);
  }
  throw InputError(fmt::format("there is no column '{}'", printable(name)), suggest(name, names));
}

std::vector<size_t> Results::columns_named(std::span<const std::string> names) const {
  std::vector<size_t> positions;
  positions.reserve(names.size());
  for (const std::string& name : names) positions.push_back(column(name));
  return positions;
}

size_t Results::directed_column(std::string_view name) const {
  const size_t position = column(name);
  if (columns_[position].better != Better::neither) return position;
  std::vector<std::string> directed;
  for (const Column& column : columns_) {
    if (column.better != Better::neither) directed.push_back(column.name);
  }
  throw InputError(fmt::format("neither more nor less of {} is better", name),
                   "choose one of " + join(directed, ", "));
}

void Results::for_each_row(const std::function<void(const Row&)>& visit) const {
  const size_t first_trailing = column(trailing_columns.front().name);
  Values values;
  std::vector<ParsedScore> parsed;  // Of the last row, which the next one mostly repeats.
  source_([&](const ScoredRun& entry) {
    values.assign(columns_.size(), Value());
    for (size_t i = 0; i < leading_columns.size(); ++i) values[i] = leading_columns[i].value(entry);
    for (size_t i = 0; i < trailing_columns.size(); ++i)
      values[first_trailing + i] = trailing_columns[i].value(entry);
    parsed.resize(std::max(parsed.size(), entry.scores.size()));
    for (size_t i = 0; i < entry.scores.size(); ++i) {
      const Score& score = entry.scores[i];
      if (!is_current(score)) continue;
      if (parsed[i].text != score.values) parsed[i] = parse_score(score.values, positions_);
      for (const auto& [column, value] : parsed[i].values) values[column] = value;
    }
    visit({entry.slot, entry.run, values});
  });
}

std::string to_string(const Value& value) {
  if (const auto* amount = std::get_if<double>(&value)) return fmt::format("{}", *amount);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return {};
}

}  // namespace caffeine
