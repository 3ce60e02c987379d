#include "adapters/common/environment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "engine/protocol/message.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::fca {
namespace {

std::string_view variable(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

[[noreturn]] void reject_variable(const char* name, std::string_view expected) {
  throw InputError(fmt::format("{} is '{}', not {}", name, printable(variable(name)), expected));
}

bool has_feature(std::string_view feature) {
  for (std::string_view words = variable("CAFFEINE_FEATURES"); !words.empty();) {
    if (take_word(words) == feature) return true;
  }
  return false;
}

}  // namespace

Environment read_environment() {
  Environment environment;
  if (const char* text = std::getenv("CAFFEINE_SEED")) {
    const auto seed = parse_integer(text);
    if (!seed) reject_variable("CAFFEINE_SEED", "a whole number");
    environment.seed = *seed;
  }
  environment.extended = parse_integer(variable("CAFFEINE_PROTOCOL")).value_or(1) >= 2;
  environment.jobs =
      std::clamp<int64_t>(parse_integer(variable("CAFFEINE_JOBS")).value_or(1), 1, INT32_MAX);
  environment.retracts = has_feature("RETRACT");
  environment.outlooks = has_feature("OUTLOOK");
  environment.kinds = has_feature("KINDS");
  for (std::string_view words = trim(variable("CAFFEINE_DEFAULTS")); !words.empty();) {
    if (!environment.defaults) environment.defaults.emplace();
    environment.defaults->push_back(static_cast<int>(parse_integer(take_word(words)).value_or(-1)));
  }
  if (const std::string_view text = variable("CAFFEINE_MAX_TESTS"); !text.empty()) {
    const int64_t budget = parse_integer(text).value_or(-1);
    if (budget < 0) reject_variable("CAFFEINE_MAX_TESTS", "a number of tests");
    environment.max_tests = budget;
  }
  if (const std::string_view start = variable("CAFFEINE_START"); !start.empty()) {
    if (start != "suite" && start != "failure")
      reject_variable("CAFFEINE_START", "suite or failure");
    if (environment.extended) environment.given = start == "suite" ? Start::suite : Start::failure;
  }
  return environment;
}

}  // namespace caffeine::fca
