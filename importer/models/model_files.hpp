#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "importer/models/common/annotations.hpp"
#include "importer/models/common/exported_model.hpp"
#include "importer/models/common/reading_options.hpp"

namespace caffeine {

struct ImportedModel {
  Model model;
  std::string format;
  TextFile source;
  std::vector<Diagnostic> warnings;
  Annotations annotations;
};

/// What `format` may be below, in lower case.
std::vector<std::string> readable_formats();
std::vector<std::string> writable_formats();

/// With no format given, it is recognised. Throws an InputError.
ImportedModel read_model(const std::filesystem::path& path, std::string_view format = {},
                         const ReadingOptions& reading = {});

/// The same for text that is already in memory, and is valid UTF-8.
ImportedModel parse_model(TextFile file, std::string_view format = {},
                          const ReadingOptions& reading = {});

/// The files in and below a folder, sorted. Hidden ones, and CASA's second halves, are in neither.
struct FolderFiles {
  std::vector<std::filesystem::path> models;
  std::vector<std::filesystem::path> passed_over;
};

FolderFiles find_model_files(const std::filesystem::path& folder, std::string_view format = {});

/// Throws a LimitError if the format would need too many tuples for a constraint.
ExportedModel export_model(const Model& model, std::string_view format);

}  // namespace caffeine
