#include "cli/suite/selection_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/common/console.hpp"
#include "importer/coverage/coverage.hpp"
#include "importer/coverage/structure.hpp"

namespace caffeine::cli {

using selection::Branch;
using selection::Scope;

std::vector<Argument> SelectionInput::arguments_with(std::vector<Argument> own) {
  own.insert(own.begin(), {.name = "FILE",
                           .target = &paths,
                           .help = "Coverage for each test (gcov JSON, LCOV, llvm-cov export or "
                                   "coverage.py's data; files or "
                                   "folders), or one CSV matrix of tests by branches",
                           .required = true});
  own.insert(
      own.end(),
      {{.name = "--scope",
        .target = &scope,
        .value_name = "SCOPE",
        .help = "Combine branches only within one of these; by default the program",
        .choices = {"program", "file", "function"}},
       {"--branches", &structure, "FILE", "A table that gives branches a parent, file or function"},
       {.name = "--test-per",
        .target = &test_per,
        .value_name = "UNIT",
        .help = "What holds the coverage of one test; by default the names tell",
        .choices = {"file", "folder"}},
       {"--omit", &omitted, "PATTERN", "Leave out source files such as 'tests/*'; may be repeated"},
       {"--seed", &seed, "N", "For all that is random; 1 by default"},
       {"--max-combinations", &most_combinations, "N",
        fmt::format("Refuse a job that may have more; {} by default", most_combinations)}});
  return own;
}

selection::SelectionOptions SelectionInput::options() const {
  return {.scope = scope == "file"       ? Scope::file
                   : scope == "function" ? Scope::function
                                         : Scope::program,
          .seed = seed,
          .most_combinations = most_combinations};
}

selection::OutcomeTable SelectionInput::read(bool lines_suffice) const {
  using coverage::TestPer;
  const TestPer unit = !test_per            ? TestPer::guess
                       : test_per == "file" ? TestPer::file
                                            : TestPer::folder;
  const Console console(Console::OnSignal::exit);
  auto [table, notes, warnings] = coverage::read_coverage(
      {.paths = {paths.begin(), paths.end()},
       .unit = unit,
       .omitted = omitted,
       .lines_suffice = lines_suffice,
       .on_progress = [&](std::string doing, uint64_t done, uint64_t total) {
         console.progress({std::move(doing), done, total});
       }});
  for (const std::string& note : notes) console.inform(note);
  for (const Diagnostic& warning : warnings) console.warn(warning);
  if (structure) coverage::state_structure(read_text_file(*structure), table);

  const auto is_unplaced = [&](const Branch& branch) {
    return (scope == "file" ? branch.file : branch.function).empty();
  };
  if (scope != "program" && !table.branches.empty() &&
      std::ranges::all_of(table.branches, is_unplaced)) {
    throw InputError(fmt::format("the data does not say which {} a branch is in", scope),
                     fmt::format("give --branches a table with the columns branch and {}", scope));
  }
  return std::move(table);
}

}  // namespace caffeine::cli
