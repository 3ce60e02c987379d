#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace caffeine {

/// What a line or a list's element sets, as `KEY=…`, `key: …`, `name==1.2` and `# KEY is not set`
/// do.
struct Assignment {
  std::string_view key;
  std::string value;

  /// It is a word alone, or two words. That is often a setting, but may be prose or code.
  bool is_doubtful = false;
};

std::optional<Assignment> assignment_in(std::string_view line);

/// `Typing_Extensions` and `typing-extensions` are one package.
std::string package_name(std::string_view name);

}  // namespace caffeine
