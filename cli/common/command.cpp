#include "cli/common/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <ranges>

#include "cli/common/console.hpp"
#include "engine/support/error.hpp"
#include "engine/support/output.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace caffeine::cli {
namespace {

std::vector<GivenArgument> given;

void assign(const Argument& argument, const std::string& word, std::string& target) {
  target = argument.choices.empty() ? word : fold_case(word);
  if (!argument.choices.empty() && std::ranges::count(argument.choices, target) == 0) {
    throw InputError(fmt::format("{} cannot be '{}'", argument.name, printable(word)),
                     suggest(word, argument.choices));
  }
}

int64_t whole_number(const Argument& argument, const std::string& word, int64_t least,
                     int64_t most) {
  const auto number = parse_integer(word);
  if (!number || *number < least || *number > most) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not '{}'", argument.name,
                                 least, most, printable(word)));
  }
  return *number;
}

void assign(const Argument& argument, const std::string& word, int& target) {
  target = static_cast<int>(whole_number(argument, word, argument.least, INT32_MAX));
}

void assign(const Argument& argument, const std::string& word, uint64_t& target) {
  target = whole_number(argument, word, 0, INT64_MAX);
}

void assign(const Argument& argument, const std::string& word, double& target) {
  const auto number = parse_decimal(word);
  if (!number)
    throw InputError(fmt::format("{} takes a number, not '{}'", argument.name, printable(word)));
  target = *number;
}

void assign(const Argument& argument, const std::string& /*word*/, bool& target) {
  target = !argument.clears;
}

void assign(const Argument& argument, const std::string& word, std::vector<std::string>& target) {
  assign(argument, word, target.emplace_back());
}

template <typename Value>
void assign(const Argument& argument, const std::string& word, std::optional<Value>& target) {
  assign(argument, word, target.emplace());
}

void declare(CLI::App& app, const Argument& argument) {
  const bool is_flag = std::holds_alternative<bool*>(argument.target);
  const auto store = [&argument, is_flag](const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      std::visit([&](auto* target) { assign(argument, word, *target); }, argument.target);
      given.push_back({argument.name, is_flag ? std::nullopt : std::optional(word)});
    }
    return true;
  };
  if (is_flag) {
    app.add_flag_callback(
           argument.name, [store] { store({""}); }, argument.help)
        ->trigger_on_parse();
    return;
  }
  const std::string names =
      argument.short_name.empty() ? argument.name : argument.short_name + "," + argument.name;
  CLI::Option* option = app.add_option(names, store, argument.full_help());
  option->type_name(argument.value_name)->required(argument.required);
  if (!std::holds_alternative<std::vector<std::string>*>(argument.target)) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  } else if (argument.several || !argument.name.starts_with('-')) {
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  } else {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

/// The command that the leading words name. They are removed, and appended to `path`.
const Command* descend(const Command& command, std::span<const std::string>& words,
                       std::string& path) {
  if (command.subcommands.empty() || words.empty() || words.front().starts_with('-'))
    return &command;
  std::vector<std::string> names;
  for (const Command& subcommand : command.subcommands) {
    names.push_back(subcommand.name);
    if (subcommand.name != words.front()) continue;
    path += " " + subcommand.name;
    words = words.subspan(1);
    return descend(subcommand, words, path);
  }
  throw InputError(fmt::format("{} has no command '{}'", path, printable(words.front())),
                   suggest(words.front(), names));
}

std::string usage_hint(const Command& command, const CLI::App& app) {
  std::vector<std::string> names;
  names.reserve(command.arguments.size());
  for (const Argument& argument : command.arguments) names.push_back(argument.name);
  for (const std::string& word : app.remaining()) {
    if (const auto match = closest(word, names)) return fmt::format("did you mean '{}'?", *match);
  }
  return fmt::format("see {} --help", app.get_name());
}

}  // namespace

std::string Argument::full_help() const {
  return choices.empty() ? help : help + " (" + join(choices, ", ") + ")";
}

Argument negation(std::string name, bool* target, std::string help) {
  return {.name = std::move(name), .target = target, .help = std::move(help), .clears = true};
}

Argument jobs_argument(Argument::Target target, std::string help) {
  return {.name = "--jobs",
          .target = target,
          .value_name = "N",
          .help = std::move(help),
          .short_name = "-j"};
}

const std::vector<GivenArgument>& given_arguments() { return given; }

std::vector<std::string> comma_separated(std::span<const std::string> words) {
  std::vector<std::string> items;
  for (const std::string& word : words) {
    for (const std::string_view item : split(word, ',')) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
  }
  return items;
}

int dispatch(const Command& root, std::span<const std::string> words) {
  std::string path = root.name;
  const Command& command = *descend(root, words, path);
  CLI::App app(command.summary, path);
  std::string footer = command.example.empty() ? "" : "Example:\n  " + command.example;
  for (const Command& subcommand : command.subcommands)
    app.add_subcommand(subcommand.name, subcommand.summary);
  if (&command == &root)
    app.set_version_flag("-V,--version", fmt::format("{} {}", root.name, version()));

  const Argument* trailing = nullptr;
  for (const Argument& argument : command.arguments) {
    if (argument.name != "--") {
      declare(app, argument);
      continue;
    }
    trailing = &argument;
    footer.insert(0, fmt::format("After the options:\n  -- {:24} {}\n\n", argument.value_name,
                                 argument.help));
    const auto mark = std::ranges::find(words, "--");
    for (const std::string& word : std::span(mark, words.end()) | std::views::drop(1)) {
      std::get<std::vector<std::string>*>(argument.target)->push_back(word);
      given.push_back({argument.name, word});
    }
    words = {words.begin(), mark};
  }
  std::string log_level = "info";
  const Argument log_argument{
      "--log-level", &log_level, "LEVEL", "How much to say on standard error",
      false,         false,      1,       log_level_names()};
  if (command.run) declare(app, log_argument);
  app.footer(footer);

  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    write_to(stdout, "to standard output", [&](std::ostream& out) { app.exit(request, out); });
    return exit_done;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what(), usage_hint(command, app));
  }
  if (!command.run) {
    fmt::print(stderr, "{}", app.help());
    return exit_bad_input;
  }
  if (trailing != nullptr && trailing->required &&
      std::get<std::vector<std::string>*>(trailing->target)->empty()) {
    throw InputError("a command is needed after --", "for example: " + command.example);
  }
  set_log_level(log_level);
  return command.run();
}

}  // namespace caffeine::cli
