#pragma once

#include <string>
#include <string_view>

namespace caffeine {

/// Drops a terminal's control sequences: ESC and `[`, up to a letter.
inline std::string without_colours(std::string_view log) {
  std::string text;
  for (size_t start = 0; (start = log.find("\033[")) != std::string_view::npos;) {
    text += log.substr(0, start);
    const size_t letter = log.find_first_not_of("0123456789;:?", start + 2);
    log.remove_prefix(letter == std::string_view::npos ? log.size() : letter + 1);
  }
  return text += log;
}

}  // namespace caffeine
