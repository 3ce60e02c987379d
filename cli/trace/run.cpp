#include <fmt/format.h>

#include "cli/common/commands.hpp"
#include "cli/common/comparison_flags.hpp"
#include "cli/common/console.hpp"
#include "engine/support/text.hpp"
#include "storage/study.hpp"
#include "workflows/study/compare.hpp"

namespace caffeine::cli {
namespace {

struct TraceRunOptions : TraceFlags {
  std::string shard = "0/1";
};

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const int64_t index = parse_integer(parts.front()).value_or(-1);
  const int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 0 || index >= count) {
    throw InputError(fmt::format("'{}' is not a shard", printable(text)),
                     "shards count from 0: the first of four is 0/4, the last 3/4");
  }
  return {static_cast<uint64_t>(index), static_cast<uint64_t>(count)};
}

int trace_run(const TraceRunOptions& options) {
  ComparisonRequest request = options.request();
  request.shard = parse_shard(options.shard);
  auto [database, refusals] = compare(request, Scoring::later, Console());
  warn_of_missing_runs(size_of_study(database));
  return refusals == 0 ? exit_done : exit_bad_input;
}

}  // namespace

Command trace_run_command() {
  const auto options = std::make_shared<TraceRunOptions>();
  std::vector<Argument> arguments = options->arguments();
  arguments.push_back({"--shard", &options->shard, "I/N", "Only share I of N, counted from 0"});
  return {.name = "run",
          .summary = "Run the algorithms on the study's scenarios, skipping what is done",
          .example = "caffeine trace run Ipog Mine --iterations 3 --timeout 90s",
          .arguments = std::move(arguments),
          .run = [=] { return trace_run(*options); }};
}

}  // namespace caffeine::cli
