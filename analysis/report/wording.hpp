#pragma once

#include <map>
#include <string>

#include "analysis/report/document.hpp"
#include "analysis/statistics/score_table.hpp"

namespace caffeine {

/// In the unit of `heading_of`.
double as_shown(double value, Unit unit);

/// A value rounded for a table: shares in percent, memory in MiB.
std::string figure(double value, Unit unit);

/// The metric's name, with the unit of its figures.
std::string heading_of(const Metric& metric);

std::string_view mode_name(bool constrained);

/// For charts: those of the names that are too long, each with a form that no other name has. It
/// keeps both ends, and the places at which names with the same ends differ.
std::map<std::string, std::string> short_names(std::span<const std::string> names);

/// Such as "A10 = 0, Family = flaky".
std::string describe_group(const Results& results, std::span<const size_t> grouping,
                           const Values& group);

/// Says how many scenarios count, and what became of unfinished runs.
std::vector<std::string> scope_notes(const ScoreTable& table);

/// Says under the first table how many of the study's runs are missing, if any are.
Document with_missing_runs(Document document, const Results& results);

}  // namespace caffeine
