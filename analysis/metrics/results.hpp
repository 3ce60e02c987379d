#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/metrics/metric.hpp"
#include "engine/comparison/study.hpp"

namespace caffeine {

struct Column : Metric {
  Level level = Level::run;
};

/// One run, with a value for each column.
struct Row {
  const Slot& slot;
  const Run& run;
  const Values& values;

  [[nodiscard]] bool completed() const { return run.status.state == RunState::completed; }
  [[nodiscard]] std::optional<double> number(size_t column) const;
};

/// The runs of a comparison as a table, in order of slot. It holds no rows: each pass reads them
/// from the source again, so memory does not grow with the runs.
class Results {
 public:
  using RunSource = std::function<void(const std::function<void(const ScoredRun&)>&)>;

  /// Makes a first pass, to learn which algorithms there are and what they have reported.
  explicit Results(RunSource source, StudySize study_size = {});

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

  /// The position of a column, in any letter case. Throws an InputError with a suggestion.
  [[nodiscard]] size_t column(std::string_view name) const;

  [[nodiscard]] std::vector<size_t> columns_named(std::span<const std::string> names) const;

  /// The same for a metric by which one run can be better than another.
  [[nodiscard]] size_t directed_column(std::string_view name) const;

  /// Sorted.
  [[nodiscard]] const std::vector<std::string>& algorithms() const { return algorithms_; }

  /// The kinds of processor that the runs were timed on.
  [[nodiscard]] const std::vector<std::string>& hardware() const { return hardware_; }

  /// The different ones that the runs were made under.
  [[nodiscard]] const std::set<Conditions>& conditions() const { return conditions_; }

  /// Whether two algorithms met some scenario under different conditions.
  [[nodiscard]] bool terms_differ() const { return terms_differ_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t unscored() const { return unscored_; }
  [[nodiscard]] const StudySize& study_size() const { return study_size_; }

  void for_each_row(const std::function<void(const Row&)>& visit) const;

  /// The same runs, without the work of reading their scores.
  void for_each_run(const std::function<void(const ScoredRun&)>& visit) const { source_(visit); }

 private:
  RunSource source_;
  StudySize study_size_;
  std::vector<Column> columns_;
  std::map<std::string, size_t, std::less<>> positions_;
  std::vector<std::string> algorithms_;
  std::vector<std::string> hardware_;
  std::set<Conditions> conditions_;
  bool terms_differ_ = false;
  size_t size_ = 0;
  size_t unscored_ = 0;
};

/// A number at full precision, whole ones without a point. A missing value is empty.
std::string to_string(const Value& value);

}  // namespace caffeine
