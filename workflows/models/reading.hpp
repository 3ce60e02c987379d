#pragma once

#include "importer/models/model_files.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// Reads a model in any format, and passes on its warnings. Throws an InputError.
ImportedModel load_model(const std::filesystem::path& path, std::string_view format,
                         const Monitor& monitor, const ReadingOptions& reading = {});

/// The files themselves, and the model files in the folders, each once. A folder without any gets a
/// warning. Throws an InputError if paths were given and there is no file at all. The files that
/// are passed over are named in a notice of the given severity.
std::vector<std::filesystem::path> expand_folders(std::span<const std::filesystem::path> paths,
                                                  std::string_view format, const Monitor& monitor,
                                                  Severity passing_over = Severity::debug);

/// The standing constraints, or those of the named scenario.
std::vector<int> constraints_in_force(const Model& model,
                                      const std::optional<std::string>& scenario);

/// The strength that was asked for, or else the scenario's, the model's own, or 2. One above the
/// number of parameters is lowered to it, with a warning if it was asked for.
int strength_in_force(const Model& model, const std::optional<std::string>& scenario,
                      std::optional<int> asked, const Monitor& monitor);

/// The same rule for a strength that was asked of some parameters, which `owner` names.
int lowered_strength(int asked, size_t parameters, std::string_view owner, const Monitor& monitor);

}  // namespace caffeine
