#include "cli/suite/coverage_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"

namespace caffeine::cli {
namespace {

/// Rounded down, so that only a complete suite shows 100%.
double percent(const Coverage& coverage) {
  const uint64_t all = coverage.covered + coverage.missing;
  if (all == 0) return 100;
  const uint64_t hundredths = 10'000 * __uint128_t{coverage.covered} / all;
  return static_cast<double>(hundredths) / 100;
}

}  // namespace

std::string to_line(const StrengthCoverage& level) {
  const auto& [strength, group, required, coverage] = level;
  return fmt::format("strength {}{}: {} of {} covered ({:g}%)", strength,
                     group.empty() ? "" : " of " + join(group, ", "), coverage.covered,
                     counted(coverage.covered + coverage.missing, "valid tuple"),
                     percent(coverage));
}

Json counts_of(const StrengthCoverage& level) {
  Json counts{{"strength", level.strength},
              {"covered", level.coverage.covered},
              {"valid", level.coverage.covered + level.coverage.missing}};
  if (!level.group.empty()) counts["group"] = level.group;
  return counts;
}

Json named_tuples(const Model& model, std::span<const Tuple> tuples) {
  Json list = Json::array();
  for (const Tuple& tuple : tuples) {
    Json& named = list.emplace_back();
    for (const Setting setting : tuple)
      named[model.parameters[setting.parameter].name] = spellings_of(model, setting).front();
  }
  return list;
}

}  // namespace caffeine::cli
