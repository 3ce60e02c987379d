#include "cli/locate/questions.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "cli/common/logger.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine::cli {
namespace {

/// In lower case; nothing at the end of the input. No byte after the line is taken, since a test
/// may read the terminal too.
std::optional<std::string> reply_to(std::string_view question, const std::stop_token& stop) {
  constexpr int poll_milliseconds = 100;
  logger().progress({});
  fmt::print(stderr, "{} ", with_controls_escaped(question));
  std::string line;
  for (pollfd input{STDIN_FILENO, POLLIN}; !line.ends_with('\n');) {
    throw_if_stopped(stop);
    if (poll(&input, 1, poll_milliseconds) <= 0) continue;
    char letter = 0;
    if (read(STDIN_FILENO, &letter, 1) != 1) break;
    line += letter;
  }
  if (isatty(STDIN_FILENO) == 0 || !line.ends_with('\n'))
    fmt::print(stderr, "{}\n", printable(trim(line)));
  return line.empty() ? std::nullopt : std::optional(fold_case(trim(line)));
}

bool abbreviates(std::string_view reply, std::string_view word) {
  return !reply.empty() && word.starts_with(reply);
}

}  // namespace

void ask_approval(const std::string& plan, bool is_approved, const std::stop_token& stop) {
  if (is_approved) return logger().inform(plan);
  if (isatty(STDIN_FILENO) == 0) {
    logger().inform(plan);
    throw InputError("--shrink asks first, and there is no terminal", "give --yes if that is safe");
  }
  if (!abbreviates(reply_to(plan + "\nGo on? [y/N]", stop).value_or(""), "yes"))
    throw InputError("nothing was run");
}

Outcome ask_verdict(const std::stop_token& stop) {
  while (const auto reply = reply_to("Was that good, bad, or to skip? [g/b/s]", stop)) {
    if (abbreviates(*reply, "good")) return Outcome::passed;
    if (abbreviates(*reply, "bad")) return Outcome::failed;
    if (abbreviates(*reply, "skip")) return Outcome::untestable;
  }
  throw InputError("the input ended before a verdict", "--resume goes on from the verdicts so far");
}

}  // namespace caffeine::cli
