#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/units.hpp"

namespace caffeine {

struct Limits {
  Duration timeout = std::chrono::minutes(15);
  uint64_t memory = uint64_t{8} << 30;
  uint64_t trace_bytes = uint64_t{1} << 30;
  std::optional<Duration> cpu_time;  ///< Of all the FCA's processes together.

  bool operator==(const Limits&) const = default;
};

/// What every FCA is offered through `@ KNOWN`.
enum class Start : uint8_t {
  none,
  suite,    ///< The results of a covering suite.
  failure,  ///< One failing and one passing test.
};

inline constexpr std::array<std::string_view, 3> start_names{"none", "suite", "failure"};

inline std::string_view name_of(Start start) { return start_names[static_cast<size_t>(start)]; }

/// Unlike its limits, an FCA is told of these, so a run under other ones is another run.
struct Conditions {
  std::optional<uint64_t> max_tests;
  Start start = Start::none;

  auto operator<=>(const Conditions&) const = default;
};

enum class RunState : uint8_t { completed, time_out, memory_out, invalid };
inline constexpr std::array<std::string_view, 4> state_names{"COMPLETED", "TIME_OUT", "MEMORY_OUT",
                                                             "INVALID"};

inline std::string_view name_of(RunState state) { return state_names[static_cast<size_t>(state)]; }

/// Which of our limits ended a run. An FCA that gives up by itself met none.
enum class Limit : uint8_t { none, time, memory, trace, tests, cpu_time };
inline constexpr std::array<std::string_view, 6> limit_names{"none",  "time",  "memory",
                                                             "trace", "tests", "cpu_time"};

/// How a run of an FCA went.
struct RunStatus {
  RunState state = RunState::completed;
  Limit ended_by = Limit::none;
  std::string reason;  ///< Empty if it completed.
  Duration wall{};
  Duration cpu{};
  uint64_t peak_bytes = 0;
  uint64_t trace_bytes = 0;
};

struct Trace {
  RunStatus status;
  std::string transcript;
  std::string log;
};

}  // namespace caffeine
