// A comparison starts this program once per run, so it reads its few arguments by itself.

#include <fmt/core.h>

#include <iostream>
#include <new>

#include "adapters/algorithms.hpp"
#include "adapters/common/session.hpp"
#include "adapters/invocation.hpp"
#include "engine/support/error.hpp"
#include "engine/support/output.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace caffeine::fca {
namespace {

constexpr std::string_view help = R"(Runs one bundled fault characterization algorithm (FCA).
It speaks caffeine's line protocol on standard input and output.

Usage: caffeine-fca NAME [OPTIONS]

Options:
  --generator ipog|gnd  What makes a static or adaptive FCA's initial suite (default: ipog)
  --valid-only          For aifl, iter-aifl, ben, idd, fic and fic-bs: send no forbidden test
  --spend-budget        For a published FCA: go on with new suites until the budget is spent
  --tests N             For random: how many tests to run (default: the budget, or else 100)
  --confirm N           For sleuth: run each decisive test N more times (default: 0)
  --without PART        For sleuth: switch a part off, to measure what it earns
  --list                Show every FCA with its category, check, assumptions and source
  --version             Show the version
  -h, --help            Show this help

CAFFEINE_SEED seeds every random choice. The exit status is 0 when done, 2 for bad
usage or input, and 27 when memory runs out or the answer cannot fit.

Example, in caffeine.toml:
  [algorithms]
  Ben = "caffeine-fca ben --generator gnd"
)";

constexpr std::string_view legend = R"(
A1  results are deterministic         A7   there are no constraints
A3  there is only one fault           A8   no test holds several faults
A4  no fault is larger than t         A9   faults never cancel out
A5  follow-ups meet no other fault    A10  faults do not overlap
A6  every parameter has a safe value  A11  each fault can be triggered alone
)";

std::string_view name_of(Category category) {
  if (category == Category::fixed) return "static";
  return category == Category::adaptive ? "adaptive" : "interleaving";
}

void list_algorithms(std::ostream& out) {
  constexpr std::string_view row = "{:11}{:9}{:14}{:14}{:24}{}\n";
  out << fmt::format(row, "NAME", "VERSION", "CATEGORY", "CHECKED BY", "ASSUMPTIONS", "SOURCE");
  for (const BundledFca& algorithm : bundled_fcas()) {
    out << fmt::format(row, algorithm.name, std::to_string(algorithm.version),
                       name_of(algorithm.category), algorithm.checked_by, algorithm.assumptions,
                       algorithm.source);
  }
  out << legend;
}

void dispatch(std::span<const std::string_view> words) {
  const auto given = [&](std::string_view flag) { return std::ranges::count(words, flag) > 0; };
  const auto print = std::bind_front(write_to, stdout, "to standard output");
  if (given("--help") || given("-h")) {
    print([](std::ostream& out) { out << help; });
  } else if (given("--version")) {
    print([](std::ostream& out) { out << "caffeine-fca " << version() << '\n'; });
  } else if (given("--list")) {
    print(list_algorithms);
  } else {
    const auto [algorithm, options] = parse_invocation(words);
    Session session(std::cin, std::cout, read_environment());
    algorithm->run(session, options);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  }
}

int fail(const Diagnostic& diagnostic, int status) {
  std::cerr << trim(render(diagnostic, "error")) << '\n';
  return status;
}

}  // namespace
}  // namespace caffeine::fca

int main(int argc, char** argv) {
  using namespace caffeine;
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  try {
    fca::dispatch(std::vector<std::string_view>(argv + 1, argv + argc));
    return 0;
  } catch (const LimitError& error) {
    return fca::fail(error.diagnostic(), memory_out_status);
  } catch (const InputError& error) {
    return fca::fail(error.diagnostic(), 2);
  } catch (const std::bad_alloc&) {
    return fca::fail({.message = "out of memory"}, memory_out_status);
  } catch (const std::exception& error) {
    return fca::fail({.message = error.what()}, 1);
  }
}
