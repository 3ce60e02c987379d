#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace caffeine::importer {

/// What a project's listfiles say of one cache entry, wherever they declare it.
struct CacheDeclaration {
  bool is_option = false;
  std::set<std::string> defaults;  ///< As written, so they may hold `${...}`.
  std::vector<std::string> choices;
  std::set<std::string> conditions;  ///< The words of the conditions that it is declared under.
};

/// Reads the `CMakeLists.txt` of a folder, and the files that it adds or includes by name. Nothing
/// is evaluated, and what cannot be read is passed over.
std::map<std::string, CacheDeclaration> find_cache_declarations(
    const std::filesystem::path& folder);

}  // namespace caffeine::importer
