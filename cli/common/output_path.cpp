#include "cli/common/output_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/common/console.hpp"
#include "engine/support/text.hpp"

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

}  // namespace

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
