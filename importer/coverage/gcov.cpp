#include <nlohmann/json.hpp>

#include "importer/coverage/formats.hpp"

namespace caffeine::coverage {
namespace {

/// A template's lines occur once for each instance. Their arms are matched by position.
bool read_line(const nlohmann::json& line, size_t source, Recorder& recorder) {
  const int64_t number = line.at("line_number");
  if (line.value("count", 0.0) > 0) recorder.run_line(source, number);
  const auto arms = line.find("branches");
  if (arms == line.end() || arms->empty()) return false;
  const size_t branch = recorder.branch(source, number);
  std::string& function = recorder.site(branch).function;
  if (function.empty()) function = line.value("function_name", "");
  for (size_t arm = 0; arm < arms->size(); ++arm) {
    if (arms->at(arm).at("count").get<double>() > 0) recorder.take_arm(branch, std::to_string(arm));
  }
  return true;
}

}  // namespace

bool read_gcov(const nlohmann::json& document, Recorder& recorder) {
  const std::filesystem::path compiled_in = document.value("current_working_directory", "");
  bool has_branches = false;
  for (const nlohmann::json& file : document.at("files")) {
    const std::filesystem::path path = compiled_in / file.at("file").get<std::string>();
    const size_t source = recorder.source(path.lexically_normal());
    for (const nlohmann::json& line : file.at("lines")) {
      has_branches |= read_line(line, source, recorder);
    }
  }
  return has_branches;
}

}  // namespace caffeine::coverage
