#include "engine/comparison/run.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <fstream>

#include "engine/support/hash.hpp"
#include "engine/support/processor.hpp"
#include "engine/support/text.hpp"

namespace caffeine {

std::string describe(const Slot& slot) {
  return fmt::format("{}/{} {}{}{}", slot.model, slot.scenario, slot.algorithm,
                     slot.constrained ? "" : ", constraints off",
                     slot.iteration == 0 ? "" : fmt::format(", iteration {}", slot.iteration));
}

const Host& Host::current() {
  static const Host host = [] {
    utsname system{};
    uname(&system);
    std::ifstream processors("/proc/cpuinfo");
    for (std::string line; std::getline(processors, line);) {
      if (line.starts_with("model name"))
        return Host{system.nodename, std::string(trim(line.substr(line.find(':') + 1)))};
    }
    return Host{system.nodename, system.machine};
  }();
  return host;
}

uint64_t seed_of(const Slot& slot, uint64_t base_seed) {
  return Hasher()
             .add(static_cast<int64_t>(base_seed))
             .add(slot.model)
             .add(slot.scenario)
             .add(slot.iteration)
             .hash64() >>
         33;
}

std::string run_key(std::string_view problem, bool constrained, uint64_t seed,
                    std::string_view fingerprint, const Conditions& conditions) {
  constexpr size_t digits = 24;
  Hasher hasher;
  hasher.add(problem).add(constrained ? 1 : 0).add(static_cast<int64_t>(seed)).add(fingerprint);
  if (conditions != Conditions())
    hasher.add(static_cast<int64_t>(conditions.max_tests.value_or(-1)))
        .add(name_of(conditions.start));
  return hasher.digest().substr(0, digits);
}

std::string run_id(std::string_view key, const Limits& limits) {
  constexpr size_t digits = 8;
  Hasher hasher;
  hasher.add(limits.timeout.count())
      .add(static_cast<int64_t>(limits.memory))
      .add(static_cast<int64_t>(limits.trace_bytes));
  if (limits.cpu_time) hasher.add(limits.cpu_time->count());
  return std::string(key) + hasher.digest().substr(0, digits);
}

bool stands_for(const Run& run, const Limits& limits) {
  const RunStatus& status = run.status;
  // The limit that ended the run may only shrink. The others must leave room for what it used.
  const auto same_end = [&](Limit limit, auto used, auto then, auto now) {
    return now == then || (status.ended_by == limit ? now < then : used <= now);
  };
  return same_end(Limit::time, status.wall, run.limits.timeout, limits.timeout) &&
         same_end(Limit::cpu_time, status.cpu, run.limits.cpu_time.value_or(Duration::max()),
                  limits.cpu_time.value_or(Duration::max())) &&
         same_end(Limit::memory, status.peak_bytes, run.limits.memory, limits.memory) &&
         same_end(Limit::trace, status.trace_bytes, run.limits.trace_bytes, limits.trace_bytes);
}

}  // namespace caffeine
