#include "engine/comparison/modules.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

constexpr auto script_extensions = std::to_array<std::string_view>(
    {".awk", ".bash", ".class", ".dll", ".exe", ".jar", ".jl", ".js", ".lua", ".mjs",
     ".php", ".pl",   ".py",    ".pyz", ".R",   ".r",   ".rb", ".sh", ".tcl", ".ts"});
constexpr auto module_extensions = std::to_array<std::string_view>({".cjs", ".pm", ".so"});
constexpr auto import_keywords = std::to_array<std::string_view>(
    {"from", "import", "include", "load", "source", "use", "using"});

std::vector<std::string_view> words_of(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> words;
  for (size_t start = 0; (start = line.find_first_not_of(separators, start)) != std::string::npos;
       start += words.back().size())
    words.push_back(line.substr(start, line.find_first_of(separators, start) - start));
  return words;
}

bool is_module(const fs::directory_entry& file) {
  std::error_code unreadable;
  return (has_script_extension(file) ||
          std::ranges::count(module_extensions, file.path().extension().string()) > 0) &&
         file.is_regular_file(unreadable);
}

/// A script may add any folder that it names to its search path, and that holds for all the others.
/// So names and folders are gathered for the whole program.
class ImportSearch {
 public:
  explicit ImportSearch(fs::path study) : study_(std::move(study)), folders_{study_} {}

  void read_line(std::string_view line) {
    for (const std::string_view word : words_of(line, " \t\r\"'`()[]{},;/=:")) {
      words_.emplace(word);
      if (has_script_extension(word)) imported_.emplace(word);
    }
    std::vector<std::string_view> words = words_of(line, " \t\r\"'()[],;/=.:");
    const auto imports = [](std::string_view word) {
      return word.starts_with("require") || word == "import" || word == "import_module" ||
             word == "__import__" || word == "-m";
    };
    if (words.size() < 2) return;
    // In `from file import name` the name is inside the file. Of a package, all files count.
    if (words[0] == "from" && words[1] != "import") words.resize(2);
    if (std::ranges::count(import_keywords, words[0]) > 0 || std::ranges::any_of(words, imports))
      imported_.insert(words.begin(), words.end());
  }

  std::set<fs::path> reach_from(std::vector<fs::path> pending) {
    std::set<fs::path> reached;
    do {
      for (const fs::path& script : pending) {
        if (reached.insert(script).second) read_script(script);
      }
      pending = modules_in_reach();
      std::erase_if(pending, [&](const fs::path& module) { return reached.contains(module); });
    } while (!pending.empty());
    return reached;
  }

 private:
  void read_script(const fs::path& script) {
    constexpr size_t most_bytes = 1 << 20;  // A longer one is an archive or a program.
    std::string text(most_bytes, '\0');
    text.resize(std::ifstream(script).read(text.data(), most_bytes).gcount());
    if (text.find('\0') != std::string::npos) return;
    for (const std::string_view line : split(text, '\n')) read_line(line);
    fs::path folder = script.parent_path();
    while (folders_.insert(folder).second && lies_in(folder.parent_path(), study_))
      folder = folder.parent_path();
  }

  std::vector<fs::path> modules_in_reach() {
    std::vector<fs::path> modules;
    std::error_code unreadable;
    // A subfolder sorts after its folder, so the loop comes to those that it adds.
    for (const fs::path& folder : folders_) {
      for (const fs::directory_entry& member : fs::directory_iterator(folder, unreadable)) {
        const std::string name = member.path().filename();
        if (words_.contains(name) && fs::is_directory(member.symlink_status(unreadable)))
          folders_.insert(member);
        if (!imported_.contains(name) && !imported_.contains(name.substr(0, name.find('.'))))
          continue;
        if (is_module(member)) modules.push_back(member);
        std::ranges::copy_if(fs::recursive_directory_iterator(
                                 member, fs::directory_options::skip_permission_denied, unreadable),
                             std::back_inserter(modules), is_module);
      }
    }
    return modules;
  }

  fs::path study_;
  std::set<fs::path> folders_;
  std::set<std::string> words_;
  std::set<std::string> imported_;
};

}  // namespace

bool has_script_extension(const fs::path& path) {
  return std::ranges::count(script_extensions, path.extension().string()) > 0;
}

bool lies_in(const fs::path& path, const fs::path& other) {
  const fs::path relative = path.lexically_relative(other.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

std::vector<fs::path> with_imported_modules(std::vector<fs::path> scripts,
                                            std::span<const std::string> command,
                                            const fs::path& folder) {
  ImportSearch search((folder / "").parent_path());
  search.read_line(join(command, " "));
  if (const char* const path = std::getenv("PYTHONPATH")) search.read_line(path);
  const std::set<fs::path> reached = search.reach_from(std::move(scripts));
  return {reached.begin(), reached.end()};
}

}  // namespace caffeine
