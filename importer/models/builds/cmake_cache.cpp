// A CMake project's own options, from the lines `NAME:TYPE=VALUE` of a build folder's cache.

#include <map>

#include "engine/support/text.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"

namespace caffeine::importer {
namespace {

struct CacheEntry {
  std::string type;
  std::string value;
  size_t offset = 0;
};

std::map<std::string, CacheEntry> read_entries(const Source& source) {
  std::map<std::string, CacheEntry> entries;
  for (std::string_view line : split(source.text(), '\n')) {
    line = trim(line);
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const size_t offset = line.data() - source.text().data();
    const size_t quotes = line.starts_with('"') ? 1 : 0;  // Around a name with a colon.
    const size_t colon = line.find(':', quotes == 0 ? 0 : line.find('"', 1));
    const size_t equals = line.find('=', colon);
    if (equals == std::string_view::npos) source.fail(offset, "expected NAME:TYPE=VALUE");
    entries[std::string(line.substr(quotes, colon - 2 * quotes))] = {
        fold_case(line.substr(colon + 1, equals - colon - 1)),
        std::string(trim(line.substr(equals + 1))), offset};
  }
  return entries;
}

/// As `if()` takes a variable's value.
bool is_true(std::string_view value) {
  static const std::vector<std::string> false_words{"",      "0", "off",    "no",
                                                    "false", "n", "ignore", "notfound"};
  return std::ranges::count(false_words, fold_case(value)) == 0 && !value.ends_with("-NOTFOUND");
}

bool is_cmakes_own(std::string_view name) {
  return name.starts_with("CMAKE_") || name.starts_with("CPACK_") ||
         name.starts_with("FETCHCONTENT_");
}

}  // namespace

bool looks_like_cmake_cache(std::string_view text) {
  return text.starts_with("# This is the CMakeCache file.") ||
         text.find("\nCMAKE_CACHEFILE_DIR:INTERNAL=") != std::string_view::npos;
}

/// The value in the cache comes first, so the defaults are the build as it is configured.
Model read_cmake_cache(Source& source) {
  const std::map<std::string, CacheEntry> entries = read_entries(source);
  const auto value_of = [&](const std::string& name) {
    return entries.contains(name) ? entries.at(name).value : "";
  };
  Draft draft(source);
  draft.model.name = value_of("CMAKE_PROJECT_NAME");
  for (const auto& [name, entry] : entries) {
    if (is_cmakes_own(name) || is_true(value_of(name + "-ADVANCED"))) continue;
    std::vector<std::string> values;
    if (entry.type == "bool") {
      values = {"OFF", "ON"};
      if (is_true(entry.value)) std::swap(values[0], values[1]);
    } else if (const std::string choices = value_of(name + "-STRINGS");
               entry.type == "string" && !choices.empty()) {
      values = {entry.value};
      for (const std::string_view choice : split(choices, ';')) {
        if (std::ranges::count(values, choice) == 0) values.emplace_back(choice);
      }
    }
    if (values.size() > 1)
      draft.add_parameter(Parameter::list(name, std::move(values)), entry.offset);
  }
  if (draft.model.parameters.empty()) {
    source.fail(
        Source::nowhere, "this cache has no options of the project's own",
        "those are the BOOL entries, and those with a list of STRINGS, that are not advanced");
  }
  return draft.finish();
}

}  // namespace caffeine::importer
