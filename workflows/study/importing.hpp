#pragma once

#include <map>

#include "importer/models/model_files.hpp"
#include "storage/database.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

struct ReadModels {
  std::map<std::string, ImportedModel> by_name;
  int failures = 0;
};

/// Reads the models in these files and folders, and adds them to `models`, each after `adapt` if
/// that is given. A bad one is reported, and the others go on. Returns the names of the good ones.
std::vector<std::string> read_models(std::span<const std::filesystem::path> paths,
                                     std::string_view format, ReadModels& models,
                                     const Monitor& monitor,
                                     const std::function<Model(Model)>& adapt = {},
                                     const ReadingOptions& reading = {});

/// Stores one model, with a notice if it replaces another. Returns whether anything changed.
bool store_with_notice(Database& database, const ImportedModel& imported, const Monitor& monitor);

/// Stores the models and adds them to the study by hand. Returns how many are new or changed.
int import_by_hand(Database& database, const ReadModels& models, const Monitor& monitor);

}  // namespace caffeine
