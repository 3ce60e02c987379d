#include "engine/comparison/algorithm.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "engine/comparison/modules.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/quoting.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

constexpr auto interpreters =
    std::to_array<std::string_view>({"bash", "dash", "java", "julia", "lua", "node", "perl", "php",
                                     "pypy", "python", "Rscript", "ruby", "sh", "tclsh", "zsh"});

bool is_file(const fs::path& path) {
  std::error_code no_path;
  return fs::is_regular_file(path, no_path);
}

/// Not every file that a command names is one: an FCA may write its own log to an argument.
bool is_script(const fs::path& path) {
  if (!is_file(path)) return false;
  std::array<char, 2> start{};
  std::ifstream(path).read(start.data(), start.size());
  return has_script_extension(path) || access(path.c_str(), X_OK) == 0 ||
         start == std::array{'#', '!'};
}

/// The position of the word that an interpreter would run, or 0.
size_t script_position(std::span<const std::string> command) {
  std::string program = fs::path(command.front()).filename();
  program.erase(program.find_last_not_of("0123456789.") + 1);
  if (std::ranges::count(interpreters, program) == 0) return 0;
  for (size_t i = 1; i < command.size(); ++i) {
    if (command[i] == "-c" || command[i] == "-e" || command[i] == "-m") break;
    if (!command[i].starts_with('-')) return i;
  }
  return 0;
}

void add_input(const fs::path& input, Hasher& hasher) {
  if (!fs::is_directory(input)) {
    hasher.add(digest_file(input));
    return;
  }
  std::vector<fs::path> members{fs::directory_iterator(input), {}};
  std::ranges::sort(members);
  for (const fs::path& member : members) {
    if (member.filename() != "__pycache__")
      add_input(member, hasher.add(member.filename().string()));
  }
}

/// Those that are scripts or inputs count already.
void add_modules(const AlgorithmEntry& entry, const std::vector<fs::path>& scripts,
                 Hasher& hasher) {
  const fs::path folder = fs::absolute(entry.folder).lexically_normal();
  for (const fs::path& module : with_imported_modules(scripts, entry.command, folder)) {
    const auto holds_it = [&](const std::string& input) { return lies_in(module, folder / input); };
    if (std::ranges::count(scripts, module) == 0 && std::ranges::none_of(entry.inputs, holds_it))
      hasher.add("module").add(module.filename().string()).add(digest_file(module));
  }
}

InputError missing(const AlgorithmEntry& entry, std::string_view what, std::string_view name,
                   std::string hint) {
  return InputError(Diagnostic{entry.place,
                               fmt::format("{}: cannot find the {} '{}'", entry.name, what, name),
                               std::move(hint)});
}

}  // namespace

Algorithm prepare(const AlgorithmEntry& entry) {
  const std::vector<std::string>& command = entry.command;
  const fs::path folder = fs::absolute(entry.folder);
  const std::string relative_hint = "paths are relative to " + folder.lexically_normal().string();
  const auto program = entry.program ? entry.program : find_program(command.front(), folder);
  if (!program) {
    throw missing(
        entry, "program", command.front(),
        is_file(folder / command.front())
            ? "the file is there: make it executable and start its name with ./, or name "
              "its interpreter"
            : "install it and put it on PATH, or take this algorithm out; " + relative_hint);
  }

  Hasher hasher;
  std::vector<fs::path> scripts;
  const auto add_code = [&](const fs::path& file) {
    hasher.add("code").add(entry.version ? *entry.version : digest_file(file));
    const bool is_from_path = file == *program && command.front().find('/') == std::string::npos;
    if (!is_from_path) scripts.push_back(file.lexically_normal());
  };
  add_code(*program);
  const size_t interpreted = script_position(command);
  for (size_t i = 1; i < command.size(); ++i) {
    const fs::path path = folder / command[i];
    const std::vector<std::string> inner =
        split_words(command[i]).value_or(std::vector<std::string>{});
    if (is_script(path) || (i == interpreted && is_file(path))) {
      add_code(path);
      continue;
    }
    if (i == interpreted && has_script_extension(path) && !command[i - 1].starts_with("-c")) {
      throw missing(entry, "script", command[i], relative_hint);
    }
    hasher.add("word").add(command[i]);
    for (const std::string& word : inner) {  // As in: sh -c "python3 fca.py".
      if (is_script(folder / word)) add_code(folder / word);
    }
  }
  for (const std::string& input : entry.inputs) {
    if (!fs::exists(folder / input)) throw missing(entry, "input", input, relative_hint);
    if (!entry.version) add_input(folder / input, hasher.add("input"));
  }
  if (!entry.version) add_modules(entry, scripts, hasher);
  // A pinned version stands for the program, in whichever form it is briefed.
  if (entry.briefing == BriefingForm::compact && !entry.version) hasher.add("compact");
  const std::string fingerprint = hasher.digest();
  return {entry.name,  {*program, command, folder},         shell_line(command),
          fingerprint, entry.version.value_or(fingerprint), entry};
}

}  // namespace caffeine
