#include "engine/comparison/modules.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

constexpr auto import_keywords =
    std::to_array<std::string_view>({"from", "import", "include", "require", "source", "use"});

std::vector<std::string_view> words_of(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> words;
  for (size_t start = 0; (start = line.find_first_not_of(separators, start)) != std::string::npos;
       start += words.back().size())
    words.push_back(line.substr(start, line.find_first_of(separators, start) - start));
  return words;
}

/// What the script imports, and every word of it that could be the whole name of a script.
std::set<std::string> names_in(const fs::path& script) {
  constexpr size_t most_bytes = 1 << 20;  // A longer one is an archive or a program.
  std::string text(most_bytes, '\0');
  text.resize(std::ifstream(script).read(text.data(), most_bytes).gcount());
  std::set<std::string> names;
  for (const std::string_view line : split(text, '\n')) {
    for (const std::string_view word : words_of(line, " \t\r\"'`()[],;/=")) {
      if (has_script_extension(word)) names.emplace(word);
    }
    std::vector<std::string_view> words = words_of(line, " \t\r\"'()[],;/=.:");
    if (words.size() < 2) continue;
    if (words[0] == "from" && words[1] != "import") words.resize(2);  // The rest is inside it.
    if (std::ranges::count(import_keywords, words[0]) > 0 ||
        std::ranges::count(words, "require") > 0)
      names.insert(words.begin(), words.end());
  }
  return names;
}

/// The scripts of these names in the folder, and all that are in its subfolders of these names.
std::vector<fs::path> scripts_named(const std::set<std::string>& names, const fs::path& folder) {
  std::vector<fs::path> scripts;
  std::error_code unreadable;
  const auto add = [&](const fs::directory_entry& file) {
    if (has_script_extension(file) && file.is_regular_file(unreadable))
      scripts.push_back(file.path().lexically_normal());
  };
  for (const fs::directory_entry& member : fs::directory_iterator(folder, unreadable)) {
    if (!names.contains(member.path().stem()) && !names.contains(member.path().filename()))
      continue;
    add(member);
    std::ranges::for_each(fs::recursive_directory_iterator(
                              member, fs::directory_options::skip_permission_denied, unreadable),
                          add);
  }
  return scripts;
}

bool lies_in(const fs::path& file, const fs::path& file_or_folder) {
  const fs::path relative = file.lexically_relative(file_or_folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

std::vector<fs::path> unlisted_modules(const Algorithm& algorithm) {
  const AlgorithmEntry& entry = algorithm.entry;
  if (entry.version) return {};
  const fs::path folder = fs::absolute(entry.folder);
  std::vector<fs::path> pending = algorithm.scripts;
  if (const auto flag = std::ranges::find(entry.command, "-m"); entry.command.end() - flag > 1) {
    const std::string package(split(flag[1], '.').front());  // As in: python3 -m package.module
    std::ranges::copy(scripts_named({package}, folder), std::back_inserter(pending));
  }
  std::set<fs::path> reached;
  while (!pending.empty()) {
    const fs::path script = std::move(pending.back());
    pending.pop_back();
    if (reached.insert(script).second)
      std::ranges::copy(scripts_named(names_in(script), script.parent_path()),
                        std::back_inserter(pending));
  }
  std::erase_if(reached, [&](const fs::path& module) {
    return std::ranges::count(algorithm.scripts, module) > 0 ||
           std::ranges::any_of(entry.inputs, [&](const std::string& input) {
             return lies_in(module, folder / input);
           });
  });
  return {reached.begin(), reached.end()};
}

}  // namespace caffeine
