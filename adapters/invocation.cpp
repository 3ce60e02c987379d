#include "adapters/invocation.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::fca {
namespace {

constexpr std::string_view help_hint = "see caffeine-fca --help";

const BundledFca& named_algorithm(std::string_view name) {
  if (const BundledFca* algorithm = find_bundled_fca(fold_case(name))) return *algorithm;
  std::vector<std::string> names;
  for (const BundledFca& algorithm : bundled_fcas()) names.emplace_back(algorithm.name);
  throw InputError(fmt::format("no bundled FCA is called '{}'", printable(name)),
                   suggest(name, names));
}

Generator parse_generator(std::string_view value, const BundledFca& algorithm) {
  if (algorithm.category == Category::interleaving || algorithm.option == OwnOption::tests)
    throw InputError(
        fmt::format("{} makes its own tests and takes no --generator", algorithm.name));
  if (fold_case(value) == "ipog") return Generator::ipog;
  if (fold_case(value) == "gnd") return Generator::gnd;
  throw InputError(fmt::format("--generator is ipog or gnd, not '{}'", printable(value)));
}

void require_option(const BundledFca& algorithm, OwnOption option, std::string_view flag) {
  if (algorithm.option == option) return;
  std::vector<std::string> takers;
  for (const BundledFca& other : bundled_fcas()) {
    if (other.option == option) takers.emplace_back(other.name);
  }
  throw InputError(fmt::format("{} takes no {}", algorithm.name, flag),
                   "it is for " + join(takers, ", "));
}

int parse_count(std::string_view flag, std::string_view value, int most) {
  const int64_t count = parse_integer(value).value_or(-1);
  if (count < 0 || count > most)
    throw InputError(fmt::format("{} is 0 to {}, not '{}'", flag, most, printable(value)));
  return static_cast<int>(count);
}

void leave_out(std::string_view name, sleuth::Parts& parts) {
  std::vector<std::string> names;
  for (const auto& [known, part] : sleuth::part_names) {
    if (names.emplace_back(known) != fold_case(name)) continue;
    parts.*part = false;
    return;
  }
  throw InputError(fmt::format("sleuth has no part called '{}'", printable(name)),
                   "its parts are " + join(names, ", "));
}

void apply_flag(std::string_view flag, std::string_view value, Invocation& invocation) {
  const BundledFca& algorithm = *invocation.algorithm;
  if (flag == "--generator") {
    invocation.options.generator = parse_generator(value, algorithm);
  } else if (flag == "--confirm") {
    require_option(algorithm, OwnOption::confirm, flag);
    invocation.options.confirm = parse_count(flag, value, 1000);
  } else if (flag == "--without") {
    require_option(algorithm, OwnOption::confirm, flag);
    leave_out(value, invocation.options.sleuth_parts);
  } else if (flag == "--tests") {
    require_option(algorithm, OwnOption::tests, flag);
    invocation.options.tests = parse_count(flag, value, 1'000'000);
  } else if (flag == "--spend-budget") {
    if (algorithm.option == OwnOption::confirm || algorithm.option == OwnOption::tests)
      throw InputError(fmt::format("{} spends its budget by itself", algorithm.name));
    invocation.options.spends_budget = true;
  } else {
    require_option(algorithm, OwnOption::valid_only, flag);
    invocation.options.valid_only = true;
  }
}

}  // namespace

Invocation parse_invocation(std::span<const std::string_view> words) {
  Invocation invocation;
  std::vector<std::pair<std::string_view, std::string_view>> flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string_view flag = word->substr(0, word->find('='));
    if (*word == "--valid-only" || *word == "--spend-budget") {
      flags.emplace_back(flag, "");
    } else if (flag == "--generator" || flag == "--confirm" || flag == "--tests" ||
               flag == "--without") {
      if (flag != *word) {
        flags.emplace_back(flag, word->substr(flag.size() + 1));
      } else if (++word != words.end()) {
        flags.emplace_back(flag, *word);
      } else {
        throw InputError(fmt::format("{} needs a value", flag), std::string(help_hint));
      }
    } else if (word->starts_with('-') || invocation.algorithm != nullptr) {
      throw InputError(fmt::format("did not expect '{}'", printable(*word)),
                       std::string(help_hint));
    } else {
      invocation.algorithm = &named_algorithm(*word);
    }
  }
  if (invocation.algorithm == nullptr)
    throw InputError("name the FCA to run", "caffeine-fca --list shows them");
  for (const auto& [flag, value] : flags) apply_flag(flag, value, invocation);
  return invocation;
}

}  // namespace caffeine::fca
