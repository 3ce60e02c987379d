#include "engine/program/passing_side.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// A test is slow once the chance is below this that each of its runs was merely disturbed.
constexpr double tolerated_doubt = 0.01;
constexpr int most_timings = 20;

}  // namespace

Observation PassingSide::judge(const Test& test, const Run& run) {
  if (!expectations_.any()) return run(test).observation;
  learn(run);
  Measurement first = run(test);
  Observation& observation = first.observation;
  if (!observation.succeeded()) return observation;
  if (expectations_.same_output && first.standard_output != output_) {
    observation.result = {Outcome::failed, "other output"};
    observation.ending = "printed something else than the passing side";
    observation.output = first_change_in(first.standard_output);
    return observation;
  }
  return expectations_.slower ? timed(std::move(first), run) : observation;
}

Measurement PassingSide::measure(const Run& run) {
  Measurement measurement = run(test_);
  if (measurement.observation.succeeded()) times_.push_back(measurement.wall);
  return measurement;
}

void PassingSide::learn(const Run& run) {
  const std::scoped_lock lock(learning_);
  while (times_.size() < (expectations_.slower ? 3 : 2)) {
    const auto [observation, wall, output] = measure(run);
    if (!observation.succeeded())
      throw InputError(fmt::format("there is nothing to compare with: the passing side {} ({})",
                                   observation.ending, observation.result.kind));
    if (output_ && output != output_)
      throw InputError(
          "the output of the passing side changes from run to run\n" + first_change_in(output),
          "filter out what varies, as in sh -c '… | grep -v seconds'");
    output_ = output;
  }
}

std::string PassingSide::first_change_in(std::string_view output) const {
  const size_t common = std::ranges::mismatch(output, *output_).in1 - output.begin();
  const size_t start = output.substr(0, common).rfind('\n') + 1;
  const auto line_of = [&](std::string_view text) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    if (start == text.size()) return std::string("(the end)");
    return printable(sides_ ? sides_->without_secrets(line) : line, 140);
  };
  return fmt::format("line {} is: {}\n  in place of: {}",
                     std::ranges::count(output.substr(0, start), '\n') + 1, line_of(output),
                     line_of(*output_));
}

/// A disturbance only adds time. So one quick run acquits a test, and it is slow only if its
/// quickest run is, also beside runs of the passing side that were made in between.
Observation PassingSide::timed(Measurement first, const Run& run) {
  const auto ratio_to = [&](Duration time) {
    return std::chrono::duration<double>(first.wall) / time;
  };
  Duration meanwhile = Duration::max();
  for (int runs = 1; ratio_to(std::ranges::min(times_)) >= *expectations_.slower; ++runs) {
    const bool stands_out = ratio_to(meanwhile) >= *expectations_.slower;
    if (stands_out && std::pow(chance_of_a_disturbance(), runs) < tolerated_doubt) {
      first.observation.result = {Outcome::failed, "slow"};
      first.observation.ending =
          fmt::format("took {:.1f} times as long as the passing side, in the best of {} runs",
                      ratio_to(meanwhile), runs);
      break;
    }
    if (runs == most_timings) {
      first.observation.result = {Outcome::untestable, "the times vary too much"};
      break;
    }
    if (const Measurement passing = measure(run); passing.observation.succeeded())
      meanwhile = std::min(meanwhile, passing.wall);
    Measurement again = run(first.observation.test);
    if (!again.observation.succeeded()) return again.observation;
    first.wall = std::min(first.wall, again.wall);
  }
  return first.observation;
}

/// By Laplace's rule, from how often the passing side itself would have seemed slow.
double PassingSide::chance_of_a_disturbance() const {
  const auto limit = *expectations_.slower * std::ranges::min(times_);
  const auto disturbed =
      std::ranges::count_if(times_, [&](Duration time) { return time >= limit; });
  return static_cast<double>(disturbed + 1) / static_cast<double>(times_.size() + 2);
}

}  // namespace caffeine
