#include "workflows/locate/stored_search.hpp"

#include <fmt/format.h>

#include "engine/support/hash.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// What decides a test's result, as far as we can know. Stored searches are found by it.
std::string subject_of(const LocateRequest& request) {
  std::vector<std::string> words{std::filesystem::current_path()};
  const auto& [fail_on, skip_on, kind, bad_output] = request.patterns;
  if (fail_on) words.insert(words.end(), {"--fail-on", *fail_on});
  if (skip_on) words.insert(words.end(), {"--skip-on", *skip_on});
  if (kind) words.insert(words.end(), {"--kind", *kind});
  if (bad_output) words.insert(words.end(), {"--bad-output", *bad_output});
  if (request.expectations.same_output) words.emplace_back("--same-output");
  if (const auto factor = request.expectations.slower)
    words.insert(words.end(), {"--slower", fmt::to_string(*factor)});
  if (request.ask_verdict) words.emplace_back("--ask");
  if (request.timeout)
    words.insert(words.end(),
                 {"--timeout", fmt::format("{}ms", to_milliseconds(*request.timeout))});
  if (request.keep_job_dir) words.emplace_back("--keep-job-dir");
  words.emplace_back("--");
  words.insert(words.end(), request.command.begin(), request.command.end());
  return shell_line(words);
}

}  // namespace

Observations open_search(SearchLog& log, const LocateRequest& request, const SearchSpace& space,
                         const SystemUnderTest& system, const Monitor& monitor) {
  const std::string subject = subject_of(request);
  if (!request.resume) {
    log.start(subject);
    return {};
  }
  bool lacks_digests = false;
  Observations stored = log.resume(subject, [&](const Test& test, std::string_view digest) {
    lacks_digests |= digest.empty();
    return space.validity->allows(test) &&
           (digest.empty() || digest == command_digest(system, test));
  });
  for (Observation& observation : stored) observation.shared_folder = request.keep_job_dir;
  monitor.inform(stored.empty()
                     ? "No results of this command are stored, so the search starts anew."
                     : fmt::format("Going on from {} in {}.{}", counted(stored.size(), "result"),
                                   request.database.string(),
                                   lacks_digests ? " Their command lines were not stored, and are "
                                                   "taken to be today's."
                                                 : ""));
  return stored;
}

std::string command_digest(const SystemUnderTest& system, TestView test) {
  return system.sides ? system.sides->digest
                      : digest(shell_line(system.launch_for(test, "").arguments));
}

}  // namespace caffeine
