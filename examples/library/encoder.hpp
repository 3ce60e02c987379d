#pragma once

#include <string>

// The code under test. It has a fault on purpose: streaming at level 9 loses a byte.

inline std::string encode(std::string text, const std::string& format, int level, bool streams) {
  if (level == 9 && streams) text.pop_back();
  return format + ':' + text;
}

inline bool round_trips(const std::string& format, int level, bool streams, int size) {
  const std::string text(size, 'x');
  return encode(text, format, level, streams).substr(format.size() + 1) == text;
}
