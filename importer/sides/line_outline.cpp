#include <array>
#include <unordered_map>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/assignment.hpp"
#include "importer/sides/outline.hpp"

namespace caffeine {
namespace {

/// With the lines that continue a setting: after a backslash, or inside its quotes.
std::string_view first_statement(std::string_view text) {
  static const Regex continued(
      R"(\A(?:(?:export[ \t]+)?\w+=(?:"(?:[^"\\]++|\\[\s\S])*+"|'[^']*+'))?(?:.*\\\n)*+.*\n)");
  return continued.find(text).value_or(text);
}

size_t indentation_of(std::string_view line) { return line.find_first_not_of(" \t"); }

/// Reads both texts, and then keeps the keys that serve to tell their lines apart.
class LineReader {
 public:
  Entry sections_of(std::string_view text, int side) {
    static const Regex header(R"(\A\[([^][\n]+)\][ \t]*(?:[#;].*)?\r?\n)");
    Entry root{.text = text, .shape = Entry::Shape::map};
    root.children.push_back({.text = text.substr(0, 0), .shape = Entry::Shape::lines});
    for (int number = 1; !text.empty();) {
      const std::string_view line = first_statement(text);
      if (const auto name = header.find(line)) {
        root.children.push_back({.key = Key::of(trim(*name)),
                                 .text = line,
                                 .properties = std::string(trim(line)),
                                 .shape = Entry::Shape::lines});
      } else {
        add(root.children.back(), line, number, side);
      }
      root.children.back().spelling = root.children.back().text;
      number += static_cast<int>(std::ranges::count(line, '\n'));
      text.remove_prefix(line.size());
    }
    return root;
  }

  /// A doubtful key must be the only one of its name. An indented one may be a local variable, so
  /// both sides must have it too.
  void drop_unfit_keys(Entry& parent, const Key& path) const {
    for (Entry& line : parent.children) {
      const Key own = path.then(line.key);
      if (line.shape == Entry::Shape::lines) drop_unfit_keys(line, own);
      if (line.shape == Entry::Shape::lines || line.key.exact.empty()) continue;
      const auto [in_good, in_bad] = uses_.at(own.exact);
      const bool is_local = path.exact.empty() && indentation_of(line.text) > 0;
      if ((is_local && (in_good != 1 || in_bad != 1)) ||
          (std::max(in_good, in_bad) > 1 && assignment_in(line.text)->is_doubtful)) {
        line.key = {};
        line.value = trim(line.text);
      }
    }
  }

 private:
  void add(Entry& section, std::string_view text, int number, int side) {
    Entry line{.text = text,
               .value = std::string(trim(text)),
               .properties = std::string(text),
               .line = number};
    if (std::optional<Assignment> assignment = assignment_in(text)) {
      line.key = Key::of(assignment->key);
      if (is_requirement(*assignment, text)) line.key.exact = package_name(assignment->key);
      line.value = std::move(assignment->value);
    }
    // In an INI file, deeper lines continue the value of a key, as `deps` in tox.ini has them.
    Entry* parent = &section;
    Key path = section.key;
    if (Entry* last = section.children.empty() ? nullptr : &section.children.back();
        last != nullptr && !path.exact.empty() && !last->key.exact.empty() &&
        indentation_of(text) > indentation_of(last->text) && !trim(text).empty()) {
      parent = last;
      last->shape = Entry::Shape::lines;
      last->spelling = last->text = spanning(last->text, text);
      path = path.then(last->key);
    }
    if (!line.key.exact.empty()) ++uses_[path.then(line.key).exact][side];
    section.text = spanning(section.text, text);
    parent->children.push_back(std::move(line));
  }

  static bool is_requirement(const Assignment& assignment, std::string_view text) {
    static const Regex version_operator(R"(\A(?:\[[^]]*\])?\s*(?:[=~!]=|[<>@]|\z))");
    return version_operator.find({assignment.key.end(), text.end()}).has_value();
  }

  std::unordered_map<std::string, std::array<int, 2>> uses_;
};

}  // namespace

std::pair<Entry, Entry> outline_lines(std::string_view good, std::string_view bad) {
  LineReader reader;
  std::pair outlines{reader.sections_of(good, 0), reader.sections_of(bad, 1)};
  reader.drop_unfit_keys(outlines.first, {});
  reader.drop_unfit_keys(outlines.second, {});
  return outlines;
}

}  // namespace caffeine
