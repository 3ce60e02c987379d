#include "workflows/locate/fca_process.hpp"

#include <fmt/format.h>

#include "engine/comparison/run.hpp"
#include "engine/model/canonical.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/tracer.hpp"
#include "workflows/common/algorithms.hpp"

namespace caffeine {
namespace {

AlgorithmEntry entry_named(const LocateRequest& request) {
  std::vector<AlgorithmEntry> entries = request.configured;
  for (const fca::BundledFca& bundled : fca::bundled_fcas())
    entries.push_back({.name = std::string(bundled.name),
                       .command = {bundled_program, std::string(bundled.name)}});
  for (const std::string& name : {request.algorithm, fold_case(request.algorithm)}) {
    if (const auto found = std::ranges::find(entries, name, &AlgorithmEntry::name);
        found != entries.end())
      return *found;
  }
  std::vector<std::string> names;
  std::ranges::transform(entries, std::back_inserter(names), &AlgorithmEntry::name);
  throw InputError(fmt::format("no algorithm is called '{}'", request.algorithm),
                   suggest(request.algorithm, names));
}

/// What follows the name in `CAFFEINE_DEFAULTS=0 1 0`. Nothing removes the variable.
std::string defaults_assignment(const SearchSpace& space, const LocateRequest& request) {
  // Where nothing can be run, the first values of a table's columns are nobody's defaults.
  if (request.command.empty() && !request.defaults && !request.failing) return {};
  std::string assignment = fmt::format("={}", fmt::join(space.defaults, " "));
  constexpr size_t longest_variable = 131'000;  // Linux starts no program with a longer one.
  if (assignment.size() > longest_variable) {
    throw LimitError(fmt::format("the defaults of {} are past the limit of {} characters",
                                 counted(space.defaults.size(), "parameter"), longest_variable),
                     "locate takes about 65,000 parameters; leave out those that cannot matter");
  }
  return assignment;
}

}  // namespace

Algorithm choose_algorithm(const SearchSpace& space, const LocateRequest& request) {
  AlgorithmEntry entry = entry_named(request);
  if (request.confirm) {
    const fca::BundledFca* bundled = bundled_fca_of(entry);
    if (bundled == nullptr || bundled->option != fca::OwnOption::confirm)
      throw InputError(fmt::format("{} does not take --confirm", entry.name), "sleuth does");
    entry.command.insert(entry.command.end(), {"--confirm", std::to_string(*request.confirm)});
  }
  Algorithm algorithm = prepare_algorithm(std::move(entry));
  algorithm.launch.environment.push_back(fmt::format("CAFFEINE_JOBS={}", request.jobs));
  algorithm.launch.environment.push_back("CAFFEINE_DEFAULTS" + defaults_assignment(space, request));
  return algorithm;
}

Fca as_process(const Algorithm& algorithm, const SearchSpace& space, uint64_t seed) {
  return {algorithm.name,
          [&space, algorithm, seed](Oracle& oracle, std::optional<uint64_t> max_tests,
                                    const std::stop_token& stop) {
            const std::string briefing = format_briefing(bundled_fca_of(algorithm.entry) != nullptr
                                                             ? space.briefing
                                                             : listed_briefing(space, stop),
                                                         algorithm.entry.briefing);
            return Tracer().trace({algorithm.launch,
                                   {.timeout = no_time_limit},
                                   seed_of({.model = space.model->name}, seed),
                                   briefing,
                                   space.problem.sizes,
                                   {max_tests, space.failing ? Start::failure : Start::none}},
                                  oracle, stop);
          }};
}

std::optional<std::string> settings_digest(const Algorithm& algorithm, const SearchSpace& space,
                                           const LocateRequest& request) {
  if (bundled_fca_of(algorithm.entry) == nullptr) return std::nullopt;
  return Hasher()
      .add(algorithm.fingerprint)
      .add(to_canonical(*space.model))
      .add(to_definition(space.problem))
      .add(fmt::format("{} {} {} {} {} {}", request.jobs, request.seed, space.known.size(),
                       request.max_tests.value_or(0), defaults_assignment(space, request),
                       fmt::join(space.failing.value_or(Test()), " ")))
      .digest();
}

}  // namespace caffeine
