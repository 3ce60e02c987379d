#include "workflows/models/reading.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "engine/support/text.hpp"

namespace caffeine {

namespace fs = std::filesystem;

namespace {

/// Those that could most likely be models come first.
std::string passed_over_text(std::vector<fs::path> files, const fs::path& folder) {
  constexpr size_t most_listed = 40;
  std::ranges::stable_partition(files, [](const fs::path& file) {
    return !file.has_extension() || fold_case(file.extension().string()) == ".txt";
  });
  std::string text = fmt::format("Passed over {} in {} that did not look like a model:",
                                 counted(files.size(), "file"), folder.string());
  for (const fs::path& file : std::span(files).first(std::min(files.size(), most_listed)))
    text += "\n  " + printable(file.string(), 200);
  if (files.size() > most_listed)
    text += fmt::format("\n  and {} more", files.size() - most_listed);
  return text + "\nTo have one read, name it.";
}

}  // namespace

ImportedModel load_model(const fs::path& path, std::string_view format, const Monitor& monitor,
                         const ReadingOptions& reading) {
  const Activity activity(monitor, "Reading " + path.string());
  ImportedModel imported = read_model(path, format, reading);
  for (const Diagnostic& warning : imported.warnings) monitor.warn(warning);
  return imported;
}

std::vector<fs::path> expand_folders(std::span<const fs::path> paths, std::string_view format,
                                     const Monitor& monitor, Severity passing_over) {
  std::vector<fs::path> files;
  std::vector<Diagnostic> empty_folders;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    std::error_code reported_on_reading;
    const auto [found, others] = fs::is_directory(path, reported_on_reading)
                                     ? find_model_files(path, format)
                                     : FolderFiles{{path}};
    if (!others.empty())
      monitor.on_notice(passing_over, {.message = passed_over_text(others, path)});
    if (found.empty())
      empty_folders.push_back({{.file = path.string()}, "the folder holds no models"});
    for (const fs::path& file : found) {
      if (seen.insert(fs::absolute(file).lexically_normal()).second) files.push_back(file);
    }
  }
  if (files.empty() && !paths.empty()) throw InputError(empty_folders.front());
  for (const Diagnostic& folder : empty_folders) monitor.warn(folder);
  return files;
}

std::vector<int> constraints_in_force(const Model& model,
                                      const std::optional<std::string>& scenario) {
  return scenario ? find_scenario(model, *scenario).constraints : standing_constraints(model);
}

int strength_in_force(const Model& model, const std::optional<std::string>& scenario,
                      std::optional<int> asked, const Monitor& monitor) {
  const int declared =
      scenario ? find_scenario(model, *scenario).strength : model.hints.strength.value_or(2);
  return lowered_strength(asked.value_or(declared), model.parameters.size(), model.name,
                          asked ? monitor : Monitor());
}

int lowered_strength(int asked, size_t parameters, std::string_view owner, const Monitor& monitor) {
  if (std::cmp_less_equal(asked, parameters)) return asked;
  monitor.warn(fmt::format("strength {} is more than the {} of {}, so it is lowered to {}", asked,
                           counted(parameters, "parameter"), printable(owner), parameters));
  return static_cast<int>(parameters);
}

}  // namespace caffeine
