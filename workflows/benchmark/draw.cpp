#include "workflows/benchmark/draw.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "engine/scenario/injection.hpp"
#include "engine/support/embedded.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "importer/models/model_files.hpp"
#include "workflows/benchmark/synthetic.hpp"

namespace caffeine {

std::span<const EmbeddedFile> benchmark_files();  // Made by CMakeLists.txt.

namespace {

/// Each parameter has a line of its own, and all else names them, so the lines can change places.
void reorder_parameters(TextFile& model, uint64_t seed) {
  constexpr std::string_view heading = "\nParameters:\n";
  const size_t start = model.text.find(heading) + heading.size();
  const size_t length = model.text.find("\n\n", start) - start;
  std::vector<std::string> lines;
  for (const std::string_view line :
       split(std::string_view(model.text).substr(start, length), '\n'))
    lines.emplace_back(line);
  random_for_model(model.name, seed).shuffle(lines);
  model.text.replace(start, length, join(lines, "\n"));
}

}  // namespace

std::vector<TextFile> draw_benchmark(uint64_t seed) {
  std::vector<TextFile> files;
  for (const auto& [name, content] : benchmark_files()) {
    TextFile& file = files.emplace_back(TextFile{std::string(name), std::string(content)});
    if (name.ends_with(".ctw")) reorder_parameters(file, seed);
    if (name == project_file)
      boost::replace_first(file.text, "\nseed = 1", fmt::format("\nseed = {}", seed));
  }
  for (const Model& model : synthetic_models(seed)) {
    files.push_back({fmt::format("models/{}/{}.ctw", model.scenarios.front().half, model.name),
                     export_model(model, "ctw").files.front().text});
  }
  return files;
}

}  // namespace caffeine
