#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace caffeine::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_incomplete = 3;
inline constexpr int exit_interrupted = 130;

/// An option (`--name`), a positional argument (`NAME`), or, named `--`, all words after `--`.
struct Argument {
  using Target =
      std::variant<bool*, int*, uint64_t*, double*, std::string*, std::vector<std::string>*,
                   std::optional<int>*, std::optional<uint64_t>*, std::optional<double>*,
                   std::optional<std::string>*>;

  std::string name;
  Target target;
  std::string value_name;  ///< As in `--timeout T`. Empty for flags and positional arguments.
  std::string help;
  bool required = false;
  bool several = false;  ///< A list option takes several values at once, not one each time.
  int least = 1;         ///< For an `int`.
  std::vector<std::string> choices;  ///< In lower case. Any case is accepted.
  bool clears = false;               ///< A flag that makes its target false.
  std::string short_name;            ///< Such as `-j`.

  /// The help, and the choices.
  [[nodiscard]] std::string full_help() const;
};

/// The negative form of a flag. Of the two, the last one counts.
Argument negation(std::string name, bool* target, std::string help);

/// `--jobs N`, or `-j N`.
Argument jobs_argument(Argument::Target target, std::string help);

/// An argument's name, and one word that was given for it. A flag has none.
struct GivenArgument {
  std::string name;
  std::optional<std::string> word;
};

/// Those of the command that is running, in order for each argument.
const std::vector<GivenArgument>& given_arguments();

/// A command as plain data. Parsing, help, the manual page and completion all come from it.
/// Whatever `run` captures keeps the arguments' targets alive.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Argument> arguments;
  std::function<int()> run;
  std::vector<Command> subcommands;
};

/// The items of an option that is repeated, or holds a list such as `a,b`, or both.
std::vector<std::string> comma_separated(std::span<const std::string> words);

/// Parses the command line and runs the command that it names. Returns the exit status.
int dispatch(const Command& root, std::span<const std::string> words);

}  // namespace caffeine::cli
