#include "workflows/study/exporting.hpp"

#include <fmt/format.h>

#include <set>

#include "importer/models/model_files.hpp"
#include "storage/models.hpp"

namespace caffeine {

void write_editable_file(const std::filesystem::path& path, std::string_view content,
                         const Monitor& monitor) {
  if (const auto kept = write_file_keeping_old(path, content))
    monitor.warn(
        fmt::format("{} was there and differed; it is kept as {}", path.string(), kept->string()));
}

ExportedFiles export_models(Database& database, std::vector<std::string> names,
                            std::string_view format, const std::filesystem::path& folder,
                            const Monitor& monitor) {
  if (names.empty()) names = model_names(database);
  ExportedFiles files;
  std::set<std::string> written;
  for (const std::string& name : names) {
    try {
      const ExportedModel exported = export_model(load_stored_model(database, name).model, format);
      for (const std::string& warning : exported.warnings) monitor.warn(warning);
      for (const TextFile& file : exported.files) {
        if (!written.insert(file.name).second) {
          throw InputError(fmt::format("{} would overwrite {} of another model", name, file.name),
                           "export it by name, into another folder");
        }
        write_editable_file(files.paths.emplace_back(folder / file.name), file.text, monitor);
      }
    } catch (const InputError& error) {
      monitor.report(error.diagnostic());
      ++files.failures;
    }
  }
  return files;
}

}  // namespace caffeine
