#pragma once

#include "analysis/report/json_export.hpp"
#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// The study's runs as they are stored. The database must outlive them.
Results results_of(Database& database, SlotFilter filter = {}, Monitor monitor = {});

/// Scores the runs that lack scores, without trying again what a budget was too small for. Those
/// of a read-only database last until it is closed.
void fill_score_gaps(Database& database, const SlotFilter& filter, const Monitor& monitor);

/// The same, but takes no stored value of these metrics on trust, and stores nothing.
void score_anew(Database& database, const SlotFilter& filter, std::span<const std::string> metrics,
                uint64_t count_budget, const Monitor& monitor);

/// The database must outlive it.
Archive archive_of(Database& database);

/// Changes whenever the report of these results would.
std::string report_stamp(const Results& results, const ViewDefaults& defaults);

}  // namespace caffeine
