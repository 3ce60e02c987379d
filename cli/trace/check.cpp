#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "workflows/study/fca_check.hpp"

namespace caffeine::cli {
namespace {

struct CheckOptions {
  std::vector<std::string> command;
  std::string timeout = "10s";
};

int check(const CheckOptions& options) {
  const std::vector<TrialReport> trials =
      check_fca(options.command, parse_duration(options.timeout), Console());
  int mistakes = 0;
  for (const TrialReport& trial : trials) {
    if (trial.mistake) {
      ++mistakes;
      print_escaped("FAILED  {}: it {}\n        It was told: {}\n", trial.name, *trial.mistake,
                    fmt::join(split(trim(trial.briefing), '\n'), " / "));
      if (!trial.last_words.empty())
        print_escaped("        Its last words: {}\n", trial.last_words);
    } else {
      print_escaped("ok      {}: {}, {}\n", trial.name, counted(trial.tests, "test"),
                    counted(trial.fics, "FIC"));
    }
    for (const std::string& doubt : trial.doubts) print_escaped("        note: {}\n", doubt);
  }
  print_escaped("{}\n", mistakes == 0
                            ? "The FCA speaks the protocol."
                            : fmt::format("The FCA failed {}.", counted(mistakes, "check")));
  return mistakes == 0 ? exit_done : exit_failed;
}

}  // namespace

Command trace_check_command() {
  const auto options = std::make_shared<CheckOptions>();
  return {.name = "check",
          .summary = "Try an FCA on small problems, and say what it does wrong",
          .example = "caffeine trace check -- python3 my_fca.py",
          .arguments = {{"--timeout", &options->timeout, "T", "Of each trial (default: 10s)"},
                        {"--", &options->command, "COMMAND...", "The FCA", true}},
          .run = [=] { return check(*options); }};
}

}  // namespace caffeine::cli
