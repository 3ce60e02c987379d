#include "analysis/figures/drawing.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "engine/support/embedded.hpp"
#include "engine/support/files.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/process/capture.hpp"

namespace caffeine {

std::span<const EmbeddedFile> figure_scripts();

namespace {

namespace fs = std::filesystem;

constexpr int refusal_status = 2;  // The script's last two lines are then a message and a hint.

fs::path python() {
  const char* const chosen = std::getenv("CAFFEINE_PYTHON");
  const std::string name = chosen == nullptr ? FIGURE_PYTHON : chosen;
  if (const auto program = find_program(name, ".")) return *program;
  throw InputError(fmt::format("cannot find '{}', which draws the figures", printable(name)),
                   "set CAFFEINE_PYTHON to a Python that has matplotlib");
}

}  // namespace

Picture draw(const Drawing& drawing, const std::stop_token& stop) {
  const fs::path program = python();
  const TemporaryFolder scratch;
  const fs::path& folder = scratch.path();
  for (const auto& [name, text] : figure_scripts()) write_file(folder / name, text);
  write_file(folder / "sheets.json", "[" + join(drawing.sheets, ",") + "]");
  const std::string image = "figure." + drawing.format;
  const Launch launch{program,
                      {program, "draw.py", drawing.kind, image},
                      folder,
                      {"PYTHONUTF8=1", "PYTHONSAFEPATH", "MPLBACKEND"}};
  const auto [ending, output, log] = capture(launch, stop);

  std::vector<std::string> lines;
  for (const std::string_view line : split(log, '\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
  if (ending.succeeded()) return {read_bytes(folder / image, UINT64_MAX), lines};
  if (ending.cause == Ending::Cause::exited && ending.code == refusal_status && lines.size() >= 2)
    throw InputError(lines[lines.size() - 2], lines.back());
  throw std::runtime_error(
      fmt::format("{} {} while drawing:\n{}", program.string(), describe(ending), trim(log)));
}

}  // namespace caffeine
