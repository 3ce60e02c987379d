#include "cli/common/output_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "importer/models/model_files.hpp"

namespace caffeine::cli {
namespace {

struct OutputFormat {
  std::string_view name;
  std::string_view title;
  std::string_view extensions;  ///< The usual one is first.
};

/// Any other extension, such as `.txt` or `.out`, promises nothing.
constexpr std::array output_formats{
    OutputFormat{"html", "HTML", ".html .htm"},
    OutputFormat{"csv", "CSV", ".csv"},
    OutputFormat{"json", "JSON", ".json"},
    OutputFormat{"jsonl", "JSON Lines", ".jsonl .ndjson"},
    OutputFormat{"markdown", "Markdown", ".md .markdown"},
    OutputFormat{"latex", "LaTeX", ".tex"},
    OutputFormat{"", "",
                 ".pdf .png .svg .jpg .jpeg .eps .tsv .xls .xlsx .ods .doc .docx .odt .pptx .xml "
                 ".yaml .yml .toml .parquet .db .sqlite .zip .gz"},
};

namespace fs = std::filesystem;

/// The files that a word names: itself, and its words if it is a shell line.
void add_files_named(const std::string& word, std::vector<fs::path>& files) {
  files.emplace_back(word);
  const std::vector<std::string> parts = split_words(word).value_or(std::vector<std::string>());
  files.insert(files.end(), parts.begin(), parts.end());
}

std::vector<fs::path> inputs_of(const Config& config, std::string_view argument,
                                std::string_view rewritable) {
  std::vector<fs::path> files{project_file};
  for (const auto& [name, word] : given_arguments()) {
    if (word && name != argument && name != rewritable) add_files_named(*word, files);
  }
  for (const fs::path& path : config.models.value_or(std::vector<fs::path>())) {
    if (!fs::is_directory(path)) files.push_back(path);
    if (fs::is_directory(path))
      std::ranges::move(find_model_files(path).models, std::back_inserter(files));
  }
  for (const AlgorithmEntry& algorithm : config.algorithms) {
    for (const auto* words : {&algorithm.command, &algorithm.inputs}) {
      for (const std::string& word : *words) files.push_back(algorithm.folder / word);
    }
  }
  return files;
}

bool is_database(const fs::path& path, const Config& config) {
  std::vector<std::string> databases{config.database.value_or(default_database)};
  for (const auto& [name, word] : given_arguments()) {
    if (name == "--db") databases.push_back(*word);
  }
  return std::ranges::any_of(databases, [&](const std::string& file) {
    return is_same_file(path, file) || is_same_file(path, file + "-wal") ||
           is_same_file(path, file + "-shm");
  });
}

}  // namespace

void check_output(const fs::path& path, std::string_view argument, const Config& config,
                  std::string_view rewritable) {
  if (path == "-") return;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("cannot write {}: {}", path.string(), cause),
                     fmt::format("give {} the name of another file", argument));
  };
  if (const std::error_code error = why_unwritable(path)) refuse(error.message());
  if (is_database(path, config)) refuse("it is the database itself");
  if (fs::exists(path) && std::ranges::any_of(inputs_of(config, argument, rewritable),
                                              std::bind_front(is_same_file, path)))
    refuse("it is an input, which would be lost");
}

void check_output(const std::optional<std::string>& path, std::string_view argument,
                  std::string_view rewritable) {
  if (path) check_output(fs::path(*path), argument, project_config(), rewritable);
}

void check_extension(const std::filesystem::path& path, std::string_view format) {
  const std::string extension = fold_case(path.extension().string());
  const auto promised = std::ranges::find_if(output_formats, [&](const OutputFormat& each) {
    return std::ranges::count(split(each.extensions, ' '), extension) > 0;
  });
  const auto written = std::ranges::find(output_formats, format, &OutputFormat::name);
  if (promised == output_formats.end() || written == output_formats.end() || promised == written)
    return;
  logger().warn(Diagnostic{
      {.file = path.string()},
      fmt::format("this is written as {}, though its name ends in {}", written->title, extension),
      fmt::format("let the name end in {}", split(written->extensions, ' ').front())});
}

}  // namespace caffeine::cli
