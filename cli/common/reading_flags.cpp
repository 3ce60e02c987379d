#include "cli/common/reading_flags.hpp"

#include <algorithm>

namespace caffeine::cli {

std::vector<Argument> with_reading_arguments(ReadingOptions& options, std::vector<Argument> own) {
  PictSyntax& syntax = options.pict;
  own.insert(
      std::ranges::find(own, "--", &Argument::name),
      {{"--job", &options.job, "NAME", "In a GitHub workflow, the job whose matrix is the model"},
       {"--pict-separator", &syntax.separator, "C",
        "In a PICT model, what separates values, as its /d (default: a comma)"},
       {"--pict-alias", &syntax.alias, "C", "What separates aliases, as its /a (default: |)"},
       {"--pict-negative", &syntax.negative, "C",
        "What marks an invalid value, as its /n (default: ~)"},
       {"--pict-case-sensitive", &syntax.case_sensitive, "",
        "Letter case matters, as with its /c"}});
  return own;
}

}  // namespace caffeine::cli
