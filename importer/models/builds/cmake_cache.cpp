// A CMake build, from the lines `NAME:TYPE=VALUE` of its cache.

#include <map>

#include "engine/program/flags.hpp"
#include "engine/support/text.hpp"
#include "importer/models/builds/cmake_build.hpp"
#include "importer/models/builds/cmake_lists.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"

namespace caffeine {
namespace {

using importer::CacheDeclaration;

struct CacheEntry {
  std::string type;  ///< In lower case.
  std::string value;
  bool is_from_command_line = false;  ///< And the project has not declared it since.
};

/// CMake puts a value in quotes if it ends in a blank.
std::string without_value_quotes(std::string_view value) {
  value = value.substr(0, value.find_last_not_of(" \t\r") + 1);
  const bool is_quoted = value.size() >= 2 && value.starts_with('\'') && value.ends_with('\'');
  return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

std::map<std::string, CacheEntry> read_entries(const TextFile& file) {
  std::map<std::string, CacheEntry> entries;
  std::string_view help;
  for (std::string_view line : split(file.text, '\n')) {
    line = trim(line);
    if (line.starts_with("//")) help = line;
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const size_t quotes = line.starts_with('"') ? 1 : 0;  // Around a name with a colon.
    const size_t colon = line.find(':', quotes == 0 ? 0 : line.find('"', 1));
    const size_t equals = line.find('=', colon);
    if (equals == std::string_view::npos)
      throw InputError(Diagnostic{place_at_offset(file, line.data() - file.text.data()),
                                  "expected NAME:TYPE=VALUE"});
    const std::string type = fold_case(line.substr(colon + 1, equals - colon - 1));
    entries[std::string(line.substr(quotes, colon - 2 * quotes))] = {
        type, without_value_quotes(line.substr(equals + 1)),
        type == "uninitialized" || help.ends_with("specified on the command line.")};
    help = {};
  }
  return entries;
}

/// `ON` or `OFF` for one of the constants of `if()`.
std::optional<std::string> truth_of(std::string_view value) {
  const auto is_among = [folded = fold_case(value)](std::string_view words) {
    return std::ranges::count(split(words, ' '), folded) > 0;
  };
  if (is_among("1 on yes true y")) return "ON";
  if (value.empty() || value.ends_with("-NOTFOUND") || is_among("0 off no false n ignore notfound"))
    return "OFF";
  return std::nullopt;
}

bool is_cmakes_own(std::string_view name) {
  return name.starts_with("CMAKE_") || name.starts_with("CPACK_") ||
         name.starts_with("FETCHCONTENT_");
}

bool is_computed(std::string_view text) { return text.find("${") != std::string_view::npos; }

class BuildReader {
 public:
  explicit BuildReader(const TextFile& cache) : entries_(read_entries(cache)) {
    if (const std::string home = value_of("CMAKE_HOME_DIRECTORY"); !home.empty())
      declarations_ = importer::find_cache_declarations(home);
  }

  CMakeBuild read() {
    build_.project = value_of("CMAKE_PROJECT_NAME");
    for (const auto& [name, entry] : entries_) {
      if (entry.type != "internal" && entry.type != "static" && !is_cmakes_own(name))
        add_option(
            name, entry.value,
            entry.type == "bool" || (entry.is_from_command_line && declared(name).is_option));
    }
    while (add_hidden_options()) {
    }
    for (const auto& [name, entry] : entries_) {
      if (entry.type != "internal" && entry.type != "static" && !options_.contains(name) &&
          is_chosen(name, entry))
        build_.settings.push_back(definition_of(name, entry.value));
    }
    for (auto& [name, values] : options_)
      build_.options.push_back(Parameter::list(name, std::move(values)));
    return std::move(build_);
  }

 private:
  [[nodiscard]] std::string value_of(const std::string& name) const {
    return entries_.contains(name) ? entries_.at(name).value : "";
  }

  [[nodiscard]] const CacheDeclaration& declared(const std::string& name) const {
    static const CacheDeclaration nowhere;
    return declarations_.contains(name) ? declarations_.at(name) : nowhere;
  }

  [[nodiscard]] bool is_advanced(const std::string& name) const {
    return truth_of(value_of(name + "-ADVANCED")) == "ON";
  }

  /// Returns whether there is anything to choose. A BOOL may hold a third value, such as `AUTO`.
  bool add_option(const std::string& name, const std::string& first, bool is_boolean) {
    std::vector<std::string> choices = declared(name).choices;
    if (const std::string listed = value_of(name + "-STRINGS"); !listed.empty()) {
      const std::vector<std::string_view> parts = split(listed, ';');
      choices = {parts.begin(), parts.end()};
    } else if (std::ranges::any_of(choices, is_computed)) {
      choices.clear();
    }
    const bool is_plain = is_boolean && choices.empty();
    if (is_plain) choices = {"OFF", "ON"};
    std::vector<std::string> values{is_plain ? truth_of(first).value_or(first) : first};
    for (const std::string& choice : choices) {
      if (std::ranges::count(values, choice) == 0) values.push_back(choice);
    }
    return values.size() > 1 && options_.emplace(name, std::move(values)).second;
  }

  /// Those that are not in the cache as it is, and that some option may bring in. Returns whether
  /// there were any.
  bool add_hidden_options() {
    bool has_added = false;
    for (const auto& [name, declaration] : declarations_) {
      const auto is_option = [&](const std::string& word) { return options_.contains(word); };
      if (options_.contains(name) || is_cmakes_own(name) || is_computed(name) ||
          declaration.defaults.empty() || std::ranges::none_of(declaration.conditions, is_option))
        continue;
      if (entries_.contains(name)) {  // cmake_dependent_option keeps an earlier choice internally.
        has_added |= declaration.is_option && add_option(name, value_of(name), true);
        continue;
      }
      const std::string& written = *declaration.defaults.begin();
      const bool is_known = declaration.defaults.size() == 1 && !is_computed(written) &&
                            (!declaration.is_option || truth_of(written));
      if (!add_option(name, is_known ? written : "default", declaration.is_option)) continue;
      build_.hidden_options.insert(name);
      has_added = true;
    }
    return has_added;
  }

  /// Whether a new build folder would lack it. A value that the project has worked out is never
  /// passed on, since it may have come from the options.
  bool is_chosen(const std::string& name, const CacheEntry& entry) {
    if (entry.is_from_command_line || name == "CMAKE_TOOLCHAIN_FILE") return true;
    const std::string build_folder = value_of("CMAKE_CACHEFILE_DIR");
    if (entry.value.ends_with("NOTFOUND") ||
        (!build_folder.empty() && (entry.value + '/').starts_with(build_folder + '/')))
      return false;
    const std::set<std::string>& defaults = declared(name).defaults;
    if (std::ranges::any_of(defaults, is_computed)) {
      if (!is_cmakes_own(name)) build_.computed.push_back(name);
      return is_cmakes_own(name) && is_chosen_for_cmake(name, entry);
    }
    if (is_cmakes_own(name)) return is_chosen_for_cmake(name, entry);
    if (!defaults.empty()) return !defaults.contains(entry.value);
    const bool is_path = entry.type == "path" || entry.type == "filepath";
    return is_path && entry.value.starts_with('/') && !is_on_the_system(entry.value);
  }

  /// CMake finds these by itself.
  static bool is_on_the_system(const std::string& path) {
    return std::ranges::any_of(
        split("/usr/bin/ /usr/sbin/ /usr/include/ /usr/lib /usr/share/ /bin/ /lib", ' '),
        [&](std::string_view start) { return (path + '/').starts_with(start); });
  }

  [[nodiscard]] bool is_chosen_for_cmake(const std::string& name, const CacheEntry& entry) const {
    const std::string& value = entry.value;
    if (const size_t flags = name.find("_FLAGS_"); flags != std::string::npos)
      return !value.empty() && name.substr(flags + 7) == upper_case(value_of("CMAKE_BUILD_TYPE"));
    if (name == "CMAKE_INSTALL_PREFIX") return value != "/usr/local";
    // These follow the generator, the prefix or the compiler.
    if (value.empty() || name == "CMAKE_MAKE_PROGRAM" || name == "CMAKE_COLOR_MAKEFILE" ||
        name.starts_with("CPACK_") ||
        (name.starts_with("CMAKE_INSTALL_") && name.ends_with("DIR")) ||
        name.ends_with("_COMPILER_AR") || name.ends_with("_COMPILER_RANLIB"))
      return false;
    if (entry.type == "bool") return !is_advanced(name) || truth_of(value) != "OFF";
    const std::string usual_tool = name == "CMAKE_LINKER" ? "ld" : fold_case(name.substr(6));
    return value != "/usr/bin/" + usual_tool;
  }

  std::map<std::string, CacheEntry> entries_;
  std::map<std::string, CacheDeclaration> declarations_;
  std::map<std::string, std::vector<std::string>> options_;
  CMakeBuild build_;
};

}  // namespace

CMakeBuild read_cmake_build(const TextFile& cache) { return BuildReader(cache).read(); }

std::pair<std::string, std::string> read_definition(std::string_view word) {
  if (word.starts_with("-D")) word.remove_prefix(2);
  const size_t equals = word.find('=');
  return {std::string(word.substr(0, std::min(equals, word.find(':')))),
          equals == std::string_view::npos ? "ON" : without_value_quotes(word.substr(equals + 1))};
}

std::optional<int> find_cmake_value(std::span<const std::string> values, const std::string& value) {
  for (const std::string& spelling : {value, truth_of(value).value_or(value)}) {
    if (const auto found = std::ranges::find(values, spelling); found != values.end())
      return static_cast<int>(found - values.begin());
  }
  return std::nullopt;
}

bool importer::looks_like_cmake_cache(std::string_view text) {
  return text.starts_with("# This is the CMakeCache file.") ||
         text.find("\nCMAKE_CACHEFILE_DIR:INTERNAL=") != std::string_view::npos;
}

Model importer::read_cmake_cache(Source& source) {
  CMakeBuild build = read_cmake_build(source.file());
  if (build.options.empty()) {
    source.fail(Source::nowhere, "this cache has no options of the project's own",
                "those are the BOOL entries, and those with a list of STRINGS");
  }
  Draft draft(source);
  draft.model.name = build.project;
  for (Parameter& option : build.options) draft.add_parameter(std::move(option), Source::nowhere);
  return draft.finish();
}

}  // namespace caffeine
