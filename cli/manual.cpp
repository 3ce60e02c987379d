// `manual` and `completion`: both are made from the table of commands, so neither goes stale.

#include <fmt/core.h>

#include <algorithm>

#include "cli/common/commands.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace caffeine::cli {
namespace {

void for_each_command(const Command& command, const std::string& path,
                      const std::function<void(const Command&, const std::string&)>& visit) {
  visit(command, path);
  for (const Command& subcommand : command.subcommands)
    for_each_command(subcommand, path + " " + subcommand.name, visit);
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text)
    escaped += letter == '\\'   ? "\\e"
               : letter == '-'  ? "\\-"
               : letter == '\'' ? "\\(aq"
                                : std::string(1, letter);
  return escaped;
}

int print_manual() {
  const Command root = root_command();
  fmt::print(
      ".TH CAFFEINE 1 \"\" \"caffeine {}\"\n.SH NAME\ncaffeine \\- compare fault characterization "
      "algorithms\n"
      ".SH SYNOPSIS\n.B caffeine\n.I command\n[options]\n.SH DESCRIPTION\n{}.\n.PP\n"
      "Results go to standard output, progress and warnings to standard error.\nEvery command "
      "takes\n.B \\-\\-help\nand\n.BR \\-\\-log\\-level .\n"
      ".PP\n.B caffeine\\-fca\n.I name\nruns one bundled algorithm;\n.B caffeine\\-fca "
      "\\-\\-list\nnames them.\n.SH COMMANDS\n",
      version(), roff(root.summary));
  for_each_command(root, root.name, [](const Command& command, const std::string& path) {
    if (!command.run) return;
    fmt::print(".SS {}\n{}.\n", roff(path), roff(command.summary));
    for (const Argument& argument : command.arguments) {
      fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(argument.name), roff(argument.value_name),
                 roff(argument.full_help()));
    }
    fmt::print(".PP\n.EX\n{}\n.EE\n", roff(command.example));
  });
  fmt::print(
      ".SH EXIT STATUS\n0 done; 1 failed, or a check fell short; 2 bad input or usage; "
      "3 locate left combinations open; 130 interrupted.\n"
      ".SH FILES\n.I caffeine.toml\nand\n.I caffeine.db\nin the current folder.\nThe full manual "
      "is in\n.IR share/doc/caffeine\\-fca .\n");
  return exit_done;
}

int print_completion() {
  std::string cases;
  for_each_command(
      root_command(), "caffeine", [&](const Command& command, const std::string& path) {
        std::vector<std::string> words{"--help"};
        std::string values;
        std::ranges::transform(command.subcommands, std::back_inserter(words), &Command::name);
        if (command.run) words.emplace_back("--log-level");
        for (const Argument& argument : command.arguments) {
          if (argument.name.starts_with('-')) words.push_back(argument.name);
          if (!argument.choices.empty())
            values += fmt::format("    '{} '*'{} ') words='{}' ;;\n", path, argument.name,
                                  join(argument.choices, " "));
        }
        // The first case that matches wins, so a command stands before its group.
        cases.insert(
            0, values + fmt::format("    '{} '*) {}words='{}' ;;\n", path,
                                    command.run ? "[[ $word == -* ]] && " : "", join(words, " ")));
      });
  fmt::print(R"(# shellcheck shell=bash
_caffeine() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=''
  local before="caffeine ${{COMP_WORDS[*]:1:COMP_CWORD-1}}"
  case "${{before% }} " in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _caffeine caffeine
)",
             cases);
  return exit_done;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the manual page",
          .example = "caffeine manual | man -l -",
          .run = print_manual};
}

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the completion script for bash",
          .example = "source <(caffeine completion)",
          .run = print_completion};
}

}  // namespace caffeine::cli
