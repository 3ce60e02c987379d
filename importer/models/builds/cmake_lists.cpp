// CMake's language, as far as cmake-language(7) is needed to find declarations.

#include "importer/models/builds/cmake_lists.hpp"

#include <algorithm>

#include "engine/support/files.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

namespace fs = std::filesystem;

struct Invocation {
  std::string name;  ///< In lower case.
  std::vector<std::string> arguments;
};

std::vector<Invocation> invocations_in(std::string_view text) {
  static const Regex token(R"re((?s)(#?\[(=*)\[.*?\]\2\]|#[^\n]*|[()])re"
                           R"re(|(?:"(?:[^"\\]|\\.)*+"|[^\s()#"\\]|\\.)++))re");
  std::vector<Invocation> invocations;
  std::string_view name;
  int depth = 0;
  while (const auto word = token.find(text)) {
    text.remove_prefix(word->data() + word->size() - text.data());
    if (word == "(") {
      if (depth++ == 0) invocations.push_back({fold_case(name)});
    } else if (word == ")") {
      depth = std::max(0, depth - 1);
    } else if (depth == 0) {
      name = *word;
    } else if (!word->starts_with('#')) {
      const bool is_quoted = word->starts_with('"') && word->ends_with('"');
      invocations.back().arguments.emplace_back(is_quoted ? word->substr(1, word->size() - 2)
                                                          : *word);
    }
  }
  return invocations;
}

using Words = std::set<std::string>;

void add_names_in(std::string_view text, Words& words) {
  static const Regex name(R"([\w-]+)");
  while (const auto word = name.find(text)) {
    words.emplace(*word);
    text.remove_prefix(word->data() + word->size() - text.data());
  }
}

class ListfileReader {
 public:
  explicit ListfileReader(fs::path root) : root_(std::move(root)) {}

  std::map<std::string, CacheDeclaration> declarations;

  /// `folder` is CMake's current source folder.
  void read(const fs::path& file, const fs::path& folder, const Words& conditions) {
    std::error_code absent;
    if (!fs::is_regular_file(file, absent) || !seen_.insert(fs::canonical(file)).second) return;
    std::vector<Words> blocks{conditions};
    for (const auto& [name, arguments] : invocations_in(read_bytes(file))) {
      if (name == "if") blocks.push_back(blocks.back());
      if (name == "if" || name == "elseif") add_names_in(join(arguments, " "), blocks.back());
      if (name == "endif" && blocks.size() > 1) blocks.pop_back();
      // What follows a return is under its condition too.
      if (name == "return") std::ranges::fill(blocks, Words(blocks.back()));
      if (arguments.empty()) continue;
      if (name == "add_subdirectory") {
        const fs::path inner = resolved(arguments[0], file, folder);
        read(inner / "CMakeLists.txt", inner, blocks.back());
      } else if (name == "include") {
        include(resolved(arguments[0], file, folder), arguments[0], folder, blocks.back());
      } else if (std::ranges::count(arguments, "CMAKE_MODULE_PATH") > 0) {
        for (const std::string& argument : arguments) {
          for (const std::string_view path : split(argument, ';'))
            module_folders_.push_back(resolved(path, file, folder));
        }
      } else {
        declare(name, arguments, blocks.back());
      }
    }
  }

 private:
  /// A variable in front is taken for one of the source folders.
  [[nodiscard]] fs::path resolved(std::string_view path, const fs::path& file,
                                  const fs::path& folder) const {
    if (!path.starts_with("${")) return folder / path;
    const std::string_view variable = path.substr(0, path.find('}') + 1);
    const fs::path base = variable == "${CMAKE_CURRENT_LIST_DIR}"     ? file.parent_path()
                          : variable == "${CMAKE_CURRENT_SOURCE_DIR}" ? folder
                                                                      : root_;
    return base.string().append(path.substr(variable.size()));
  }

  void include(const fs::path& file, const std::string& module, const fs::path& folder,
               const Words& conditions) {
    read(file, folder, conditions);
    for (const fs::path& place : std::vector(module_folders_))
      read(place / (module + ".cmake"), folder, conditions);
  }

  /// Projects wrap `option` and `set` in macros of their own, so those go by their form.
  void declare(const std::string& command, std::span<const std::string> arguments,
               const Words& conditions) {
    const auto position_of = [&](std::string_view word) {
      return static_cast<size_t>(std::ranges::find(arguments, word) - arguments.begin());
    };
    const size_t cache = position_of("CACHE");
    const size_t strings = position_of("STRINGS");
    if (command == "set_property" && cache == 0 && strings < arguments.size()) {
      const std::string choices = join(arguments.subspan(strings + 1), ";");
      for (const std::string_view choice : split(choices, ';'))
        declarations[arguments[1]].choices.emplace_back(choice);
      return;
    }
    const bool is_option = command.ends_with("option");
    const bool is_entry = cache > 0 && cache + 2 < arguments.size() &&
                          arguments[cache + 1] != "INTERNAL" && arguments.back() != "FORCE";
    if (!is_option && !is_entry) return;
    CacheDeclaration& declaration = declarations[arguments[0]];
    declaration.is_option |= is_option || arguments[cache + 1] == "BOOL";
    declaration.defaults.insert(!is_option             ? join(arguments.subspan(1, cache - 1), ";")
                                : arguments.size() > 2 ? arguments[2]
                                                       : "OFF");
    declaration.conditions.insert(conditions.begin(), conditions.end());
    if (is_option && arguments.size() > 3)  // As in cmake_dependent_option.
      add_names_in(join(arguments.subspan(3), " "), declaration.conditions);
  }

  fs::path root_;
  std::set<fs::path> seen_;
  std::vector<fs::path> module_folders_;
};

}  // namespace

std::map<std::string, CacheDeclaration> find_cache_declarations(const fs::path& folder) {
  ListfileReader reader(folder);
  reader.read(folder / "CMakeLists.txt", folder, {});
  return std::move(reader.declarations);
}

}  // namespace caffeine::importer
