#include "workflows/common/algorithms.hpp"

#include <fmt/format.h>

#include "adapters/invocation.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

fs::path bundled_path() { return own_program().replace_filename(bundled_program); }

}  // namespace

const fca::BundledFca* bundled_fca_of(const AlgorithmEntry& entry) {
  const std::string& name = entry.command.front();
  const auto program = name == bundled_program ? bundled_path() : find_program(name, entry.folder);
  std::error_code absent;
  if (!program || !fs::equivalent(*program, bundled_path(), absent)) return nullptr;
  try {
    return fca::parse_invocation(
               std::vector<std::string_view>(entry.command.begin() + 1, entry.command.end()))
        .algorithm;
  } catch (const InputError& error) {
    throw InputError(Diagnostic{entry.place, entry.name + ": " + error.diagnostic().message,
                                error.diagnostic().hint});
  }
}

std::string version_of(const fca::BundledFca& bundled) {
  return fmt::format("{} {}", bundled.name, bundled.version);
}

Algorithm prepare_algorithm(AlgorithmEntry entry) {
  if (const fca::BundledFca* bundled = bundled_fca_of(entry)) {
    entry.program = bundled_path();
    entry.briefing = BriefingForm::compact;
    if (!entry.version) entry.version = version_of(*bundled);
  }
  return prepare(entry);
}

}  // namespace caffeine
