#pragma once

#include "engine/comparison/study.hpp"
#include "storage/slots.hpp"

// The view `study_slots` is the one place that says which runs belong to the study.
namespace caffeine {

Study load_study(Database& database);

/// Stores what `change` makes of the study, in one transaction with all else that it writes.
void change_study(Database& database, const std::function<void(Study&)>& change);

/// Counts the runs that the study expects of the filter's models, algorithms and modes.
StudySize size_of_study(Database& database, const SlotFilter& filter = {});

}  // namespace caffeine
