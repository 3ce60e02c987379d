#include "workflows/study/importing.hpp"

#include <fmt/format.h>

#include "storage/models.hpp"
#include "storage/study.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine {

std::vector<std::string> read_models(std::span<const std::filesystem::path> paths,
                                     std::string_view format, ReadModels& models,
                                     const Monitor& monitor,
                                     const std::function<Model(Model)>& adapt,
                                     const ReadingOptions& reading) {
  std::vector<std::string> names;
  for (const std::filesystem::path& file : expand_folders(paths, format, monitor)) {
    throw_if_stopped(monitor.stop);
    try {
      ImportedModel imported = load_model(file, format, monitor, reading);
      const std::string name = imported.model.name;
      if (const auto twin = models.by_name.find(name); twin != models.by_name.end()) {
        if (std::filesystem::equivalent(twin->second.source.name, file)) continue;
        throw InputError(
            Diagnostic{{.file = file.string()},
                       fmt::format("the model {} is also in {}", name, twin->second.source.name),
                       "rename one of them, or import them into different databases"});
      }
      const Activity activity(monitor, "Preparing " + name);
      if (adapt) imported.model = adapt(std::move(imported.model));
      models.by_name.emplace(names.emplace_back(name), std::move(imported));
    } catch (const InputError& error) {
      monitor.report(error.diagnostic());
      ++models.failures;
    }
  }
  return names;
}

bool store_with_notice(Database& database, const ImportedModel& imported, const Monitor& monitor) {
  const Activity activity(monitor, "Storing " + imported.model.name);
  const ModelChange change =
      store_model(database, imported.model, imported.format, imported.source);
  if (change == ModelChange::replaced)
    monitor.inform(fmt::format("Replaced the model {} with that of {}.", imported.model.name,
                               imported.source.name));
  return change != ModelChange::unchanged;
}

int import_by_hand(Database& database, const ReadModels& models, const Monitor& monitor) {
  int changed = 0;
  change_study(database, [&](Study& study) {
    for (const auto& [name, imported] : models.by_name) {
      changed += store_with_notice(database, imported, monitor) ? 1 : 0;
      study.models.try_emplace(name, Origin::hand);
    }
  });
  return changed;
}

}  // namespace caffeine
