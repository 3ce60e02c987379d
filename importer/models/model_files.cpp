#include "importer/models/model_files.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "engine/support/text.hpp"
#include "importer/models/common/encoding.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/translation.hpp"

namespace caffeine {
namespace fs = std::filesystem;
using namespace importer;
namespace {

struct ModelFormat {
  std::vector<std::string> names;       ///< The first is the one that we print.
  std::vector<std::string> extensions;  ///< That say for certain that a file has this format.
  bool (*looks_like)(std::string_view text);
  Model (*read)(Source& source);
  ExportedModel (*write)(const Model& model);
};

/// From the surest content to the vaguest.
const std::vector<ModelFormat>& formats() {
  static const std::vector<ModelFormat> table{
      {{"cmake"}, {}, looks_like_cmake_cache, read_cmake_cache, nullptr},
      {{"cargo"}, {}, looks_like_cargo, read_cargo, nullptr},
      {{"github"}, {}, looks_like_workflow, read_workflow, nullptr},
      {{"acts-xml", "xml"}, {}, looks_like_acts_xml, read_acts_xml, nullptr},
      {{"featureide"}, {}, looks_like_featureide, read_featureide, nullptr},
      {{"dimacs"}, {".cnf", ".dimacs"}, looks_like_dimacs, read_dimacs, write_dimacs},
      {{"uvl"}, {".uvl"}, looks_like_uvl, read_uvl, nullptr},
      {{"json"}, {}, looks_like_json, read_json, write_json},
      {{"acts"}, {".acts"}, looks_like_acts, read_acts, write_acts},
      {{"ctw", "ctwedge"}, {".ctw", ".ctwedge"}, looks_like_ctwedge, read_ctwedge, write_ctwedge},
      {{"citlab", "citl"}, {".citl"}, looks_like_ctwedge, read_ctwedge, nullptr},
      {{"casa"}, {".citmodel"}, looks_like_casa, read_casa, write_casa},
      {{"pict"}, {".pict"}, looks_like_pict, read_pict, write_pict},
      {{"table"},
       {".csv", ".tsv"},
       [](std::string_view /*text*/) { return false; },
       read_result_table,
       nullptr},
  };
  return table;
}

const ModelFormat* find_format(const auto& test) {
  const auto found = std::ranges::find_if(formats(), test);
  return found == formats().end() ? nullptr : &*found;
}

const ModelFormat& format_named(std::string_view name) {
  const std::string folded = fold_case(name);
  const ModelFormat* format = find_format(
      [&](const ModelFormat& each) { return std::ranges::count(each.names, folded) > 0; });
  if (!format) throw InputError("unknown format " + shown(name), suggest(name, readable_formats()));
  return *format;
}

std::string extension_of(const fs::path& path) { return fold_case(path.extension().string()); }

const ModelFormat* format_by_extension(const fs::path& path) {
  const std::string extension = extension_of(path);
  return find_format(
      [&](const ModelFormat& each) { return std::ranges::count(each.extensions, extension) > 0; });
}

constexpr size_t sample_bytes = size_t{1} << 20;

const ModelFormat* format_by_content(std::string_view text) {
  if (text.size() >= sample_bytes) text = text.substr(0, text.rfind('\n', sample_bytes));
  return find_format([&](const ModelFormat& each) { return each.looks_like(text); });
}

/// A file that the user named is taken for a model, so its likeliest reader may say what is wrong.
const ModelFormat& recognise(const TextFile& file, const PictSyntax& pict) {
  if (const ModelFormat* format = format_by_extension(file.name)) return *format;
  const std::string extension = extension_of(file.name);
  if (extension == ".constraints") {
    throw InputError(Diagnostic{{.file = file.name},
                                "this is only the second half of a CASA model",
                                "name its .model file, and this one is read with it"});
  }
  if (fs::path(file.name).filename() == "CMakeCache.txt") return format_named("cmake");
  if (fs::path(file.name).filename() == "Cargo.toml") return format_named("cargo");
  if (extension == ".yml" || extension == ".yaml") return format_named("github");
  if (extension == ".xml" && looks_like_featureide(file.text)) return format_named("featureide");
  if (extension == ".xml" || extension == ".json") return format_named(extension.substr(1));
  if (const ModelFormat* format = format_by_content(file.text)) return *format;

  if (pict != PictSyntax()) return format_named("pict");
  if (extension == ".model") return format_named("casa");
  if (extension == ".txt" && file.text.find(':') != std::string::npos) return format_named("pict");
  throw InputError(Diagnostic{
      {.file = file.name},
      trim(file.text).empty() ? "the file is empty" : "the format of this file is not recognised",
      "if it is a model, give --format (--model-format for a suite): one of " +
          join(readable_formats(), ", ")});
}

/// The start of a file, with the line ends and without the mark that `decode_text` would give it.
std::string sample_of(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  std::string sample(sample_bytes, '\0');
  sample.resize(stream.read(sample.data(), std::ssize(sample)).gcount());
  std::ranges::replace(sample, '\r', '\n');
  return sample.erase(0, sample.find_first_not_of("\xEF\xBB\xBF"));
}

bool is_model_file(const fs::path& path, const ModelFormat* wanted) {
  const std::string extension = extension_of(path);
  if (extension == backup_extension) return false;
  const ModelFormat* format = format_by_extension(path);
  const bool may_hold_models =
      extension == ".txt" || extension == ".xml" || extension == ".json" || extension == ".model";
  // A table beside models is more likely a suite, an export, or part of one of them.
  if (format && format->read == read_result_table) return wanted == format;
  if (!format && (may_hold_models || (wanted && extension != ".constraints"))) {
    format = format_by_content(sample_of(path));
    if (format && format->read == read_casa && extension != ".model" && !wanted) return false;
  }
  // Any build below the folder has one.
  if (format && format->read == read_cmake_cache) return wanted == format;
  if (!format || !wanted) return format != nullptr;
  return format->read == wanted->read ||
         (format->read == read_acts_xml && wanted->read == read_acts);
}

std::vector<std::string> format_names(bool writable) {
  std::vector<std::string> names;
  for (const ModelFormat& format : formats()) {
    if (format.write || !writable)
      names.insert(names.end(), format.names.begin(), format.names.end());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::vector<std::string> readable_formats() { return format_names(false); }
std::vector<std::string> writable_formats() { return format_names(true); }

ImportedModel parse_model(TextFile file, std::string_view format, const ReadingOptions& reading) {
  if (looks_like_splot(file.text)) {
    throw InputError(Diagnostic{{.file = file.name},
                                "this is SPLOT's format, SXFM, which is not read",
                                "FeatureIDE imports it, and saves it as UVL or as its own XML"});
  }
  const ModelFormat* chosen =
      format.empty() ? &recognise(file, reading.pict) : &format_named(format);
  if (!reading.job.empty() && chosen->read != read_workflow)
    throw InputError(
        Diagnostic{{.file = file.name}, "--job is for a GitHub workflow, and this is none"});
  if (chosen->read == read_acts && looks_like_acts_xml(file.text)) chosen = &format_named("xml");
  ImportedModel imported{.format = chosen->names.front(), .source = std::move(file)};
  Source source(imported.source, imported.warnings);
  source.options = reading;
  imported.model = chosen->read(source);
  imported.annotations = std::move(source.annotations);
  if (imported.model.name.empty()) {
    imported.model.name = valid_utf8(fs::path(source.name()).stem().string());
  }
  return imported;
}

ImportedModel read_model(const fs::path& path, std::string_view format,
                         const ReadingOptions& reading) {
  ImportedModel imported =
      parse_model(decode_as_declared(path.string(), read_bytes(path)), format, reading);
  if (imported.format != "casa") return imported;
  if (const auto constraints = casa_constraints_of(path)) {
    imported.source.text += "\n" + read_text_file(*constraints).text;
  }
  return imported;
}

FolderFiles find_model_files(const fs::path& folder, std::string_view format) {
  const ModelFormat* wanted = format.empty() ? nullptr : &format_named(format);
  FolderFiles found;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    std::error_code broken_link;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(broken_link)) {
      (is_model_file(entry->path(), wanted) ? found.models : found.passed_over).push_back(*entry);
    }
  }
  std::set<std::optional<fs::path>> second_halves;
  for (const fs::path& model : found.models) second_halves.insert(casa_constraints_of(model));
  std::erase_if(found.passed_over,
                [&](const fs::path& path) { return second_halves.contains(path); });
  std::ranges::sort(found.models);
  std::ranges::sort(found.passed_over);
  return found;
}

ExportedModel export_model(const Model& model, std::string_view format) {
  const ModelFormat& chosen = format_named(format);
  if (!chosen.write) {
    throw InputError(shown(format) + " is read but not written",
                     "choose from " + join(writable_formats(), ", "));
  }
  ExportedModel exported = chosen.write(model);
  if (!model.hints.hidden.empty() && chosen.write != write_dimacs) {
    exported.warnings.emplace_back(
        "only DIMACS can say which features are not to be covered, so here all are alike");
  }
  for (TextFile& file : exported.files) file.name.insert(0, file_stem(model.name));
  return exported;
}

}  // namespace caffeine
