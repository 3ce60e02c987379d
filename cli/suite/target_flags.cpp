#include "cli/suite/target_flags.hpp"

#include "cli/common/reading_flags.hpp"
#include "importer/models/model_files.hpp"

namespace caffeine::cli {

std::vector<Argument> with_target_arguments(CoverageRequest& options, std::vector<Argument> own) {
  own.insert(own.begin(), {.name = "MODEL", .target = &options.model, .help = "A model file"});
  own.insert(
      own.end(),
      {{"--strength", &options.strength, "T",
        "Cover every combination of T values (default: what the model declares, or 2)"},
       {"--group", &options.groups, "A,B,C:T",
        "Cover these parameters at a higher strength; may be repeated"},
       {.name = "--all-features",
        .target = &options.all_features,
        .help = "Also cover abstract features, and the variables that DIMACS does not show"},
       {"--shape", &options.shape, "SHAPE", "In place of MODEL, sizes such as \"4^5 2^3\""},
       {"--scenario", &options.scenario, "NAME", "Take the constraints and strength of a scenario"},
       {.name = "--model-format",
        .target = &options.model_format,
        .value_name = "FORMAT",
        .help = "The format of MODEL (default: recognised)",
        .choices = readable_formats()}});
  return with_reading_arguments(options.reading, std::move(own));
}

}  // namespace caffeine::cli
