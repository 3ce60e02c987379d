#include "workflows/locate/request_check.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace caffeine {
namespace {

/// An option, and whether it was given.
using Given = std::pair<std::string_view, bool>;

void refuse_any(std::initializer_list<Given> options, std::string_view complaint) {
  for (const auto& [name, is_given] : options) {
    if (is_given) throw InputError(fmt::format("{} {}", name, complaint));
  }
}

void check_reduction(const LocateRequest& request) {
  if (request.good.has_value() != request.bad.has_value())
    throw InputError(
        "--good and --bad go together",
        "for example: caffeine locate --good old.json --bad new.json -- ./serve --check {file}");
  if (!request.good)
    refuse_any({{"--save-failing", request.save_failing.has_value()},
                {"--save-passing", request.save_passing.has_value()},
                {"--max-causes", request.max_causes.has_value()}},
               "goes with --good and --bad");
  if (!request.shrinks) refuse_any({{"--keep", !request.kept_words.empty()}}, "goes with --shrink");
  if (!request.good && !request.shrinks) return;
  if (request.shrinks)
    refuse_any({{"--good", request.good.has_value()},
                {"--same-output", request.expectations.same_output},
                {"--slower", request.expectations.slower.has_value()}},
               "does not go with --shrink, which has no passing side");
  refuse_any({{"a model", !request.model.empty()},
              {"--flags", !request.flags.empty() || !request.flag_files.empty()},
              {"--failing", request.failing.has_value()},
              {"--defaults", request.defaults.has_value()},
              {"--known", !request.known_files.empty()},
              {"--exhaustive", request.exhaustive},
              {"--next", request.next > 0}},
             request.shrinks
                 ? "does not go with --shrink, which varies the words after --"
                 : "does not go with --good and --bad, whose differences are the options");
}

void check_judging(const LocateRequest& request) {
  const auto& [fail_on, skip_on, kind, bad_output] = request.patterns;
  const auto& [same_output, slower] = request.expectations;
  if (slower && *slower <= 1)
    throw InputError("--slower takes a factor above 1",
                     "--slower 2 fails a test that takes twice as long");
  if (request.ask_verdict)
    refuse_any({{"--fail-on", fail_on.has_value()},
                {"--skip-on", skip_on.has_value()},
                {"--kind", kind.has_value()},
                {"--bad-output", bad_output.has_value()},
                {"--same-output", same_output},
                {"--slower", slower.has_value()}},
               "does not go with --ask, where you give each verdict");
}

}  // namespace

void check_combination(const LocateRequest& request) {
  check_reduction(request);
  check_judging(request);
  if (request.command.empty() && request.known_files.empty())
    throw InputError("a command is needed after --",
                     "for example: caffeine locate --flags \"-n -g -h\" -- sort {flags} in.txt");
  if (request.passing && !request.failing)
    throw InputError("--passing goes with --failing",
                     "--defaults names the test that causes are checked against");
  const bool has_own_options =
      !request.model.empty() || !request.flags.empty() || !request.flag_files.empty();
  if (!request.ignored_columns.empty() && (request.known_files.empty() || has_own_options))
    throw InputError("--ignore is for a --known table whose columns are the options",
                     "beside a model or --flags, other columns are left out anyway");
  if (request.exhaustive && request.command.empty())
    throw InputError("--exhaustive needs a command after --");
}

}  // namespace caffeine
