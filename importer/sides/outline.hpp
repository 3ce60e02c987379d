#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/files.hpp"

// A file as nested stretches of its own text. Mixtures are spliced from those, so that values keep
// their spelling and the file its layout. The text must outlive its outline, and end with a line
// feed. A format's library has the last word on whether it parses; these throw an InputError if
// not.
namespace caffeine {

struct Key {
  std::string plain;  ///< As people say it.
  std::string exact;  ///< With quotes around a part that has a dot, so that it is no other key's.

  static Key of(std::string_view part);
  [[nodiscard]] Key then(const Key& next) const;
};

/// A value, with its key if it has one.
struct Entry {
  enum class Shape : uint8_t { scalar, map, list, lines };

  /// What must stand between two children.
  enum class Joint : uint8_t { nothing, comma, indentation, document_marker };

  Key key;
  std::string_view text;      ///< All of it. Those of the children lie within, in order.
  std::string_view spelling;  ///< The part that is the value, where there are children.
  std::string value;          ///< Of a scalar, as it is shown.
  std::string properties;     ///< What else has a meaning, such as an anchor.
  Shape shape = Shape::scalar;
  Joint joint = Joint::nothing;
  int column = 0;  ///< Of the children, where indentation joins them.
  int line = 0;    ///< Only in plain text.
  std::vector<Entry> children;
};

/// It may have comments.
Entry outline_json(const TextFile& file);
Entry outline_toml(const TextFile& file);

/// A list of its documents.
Entry outline_yaml(const TextFile& file);

/// Each is a map of INI sections, of which the first has no name. What counts as a line's key
/// depends on both texts.
std::pair<Entry, Entry> outline_lines(std::string_view good, std::string_view bad);

/// From the start of one view to the end of a later one.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

inline size_t start_of_line(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

/// The child of a map that has this key, or null.
const Entry* field_of(const Entry& map, std::string_view key);

/// What a map in a list is known by: its `name` or `id`, the action that it `uses`, or its kind and
/// name in Kubernetes. It may be empty.
std::string label_of(const Entry& element);

bool is_quoted(std::string_view value);
std::string_view unquoted(std::string_view value);

}  // namespace caffeine
