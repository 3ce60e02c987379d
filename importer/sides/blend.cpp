#include "importer/sides/blend.hpp"

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/counterparts.hpp"

namespace caffeine {
namespace {

using Joint = Entry::Joint;
using Shape = Entry::Shape;

std::string_view head_of(const Entry& parent) {
  return {parent.text.begin(), parent.children.front().text.begin()};
}
std::string_view tail_of(const Entry& parent) {
  return {parent.children.back().text.end(), parent.text.end()};
}

/// Up to the next child. Empty after the last.
std::string_view gap_after(const Entry& child, const Entry& parent) {
  if (&child == &parent.children.back()) return {};
  return {child.text.end(), (&child + 1)->text.begin()};
}

/// With all lines but the first moved by so many columns.
std::string shifted(std::string_view text, int columns) {
  if (columns == 0) return std::string(text);
  std::string moved;
  for (const std::string_view line : split(text, '\n')) {
    const bool is_first = line.data() == text.data();
    if (!is_first) moved += '\n';
    if (!is_first && !line.empty()) moved.append(std::max(columns, 0), ' ');
    moved += is_first || columns > 0
                 ? line
                 : line.substr(std::min(
                       {line.find_first_not_of(' '), line.size(), static_cast<size_t>(-columns)}));
  }
  return moved;
}

/// What joins two children where their own gap cannot.
std::string usual_gap(const Entry& parent, int shift) {
  if (parent.joint == Joint::document_marker) return "---\n";
  if (parent.joint == Joint::indentation) return std::string(parent.column + shift, ' ');
  if (parent.joint == Joint::nothing) return {};
  const std::string_view opening(parent.spelling.begin(), parent.children.front().text.begin());
  const size_t line_end = opening.rfind('\n');
  return line_end == std::string_view::npos ? ", " : ',' + shifted(opening.substr(line_end), shift);
}

std::string without_children(const Entry& parent) {
  if (parent.joint == Joint::comma)
    return std::string(parent.text.begin(), parent.spelling.begin() + 1)
        .append(parent.spelling.end() - 1, parent.text.end());
  const char* nothing = parent.joint != Joint::indentation ? ""
                        : parent.shape == Shape::map       ? " {}\n"
                                                           : " []\n";
  return std::string(head_of(parent)).append(nothing).append(tail_of(parent));
}

/// The version of a package in a lock file, whose checksums and addresses go with that.
const Entry* locked_version(const Entry& entry) {
  static const Regex checksum(
      R"((?i)\b(?:checksum|integrity|resolved|shasum|sha(?:1|256|512)[-:]))");
  const Entry* version = field_of(entry, "version");
  return version != nullptr && version->shape == Shape::scalar && checksum.find(entry.text)
             ? version
             : nullptr;
}

bool can_mix(const Entry& good, const Entry& bad, const Key& path) {
  const bool are_alike = good.joint == bad.joint || good.children.empty() || bad.children.empty();
  const Entry* old_version = path.exact.empty() ? nullptr : locked_version(good);
  const Entry* new_version = old_version == nullptr ? nullptr : locked_version(bad);
  const bool is_package = new_version != nullptr && old_version->value != new_version->value;
  return bad.shape != Shape::scalar && good.shape == bad.shape &&
         good.properties == bad.properties && are_alike && !is_package;
}

class Blender {
 public:
  Blender(const Secrets& secrets, DifferenceList& differences)
      : secrets_(secrets), differences_(differences) {}

  /// `shift` moves the good side's text to the bad side's indentation. The pieces are in the order
  /// good, bad.
  std::vector<Piece> pieces_of(const Counterparts& pair, int shift) {
    const auto& [good, bad, path] = pair;
    if (good != nullptr && bad != nullptr) {
      if (good->text == bad->text || meaning_of(*good) == meaning_of(*bad))
        return {{std::string(bad->text)}};
      if (can_mix(*good, *bad, path)) return mixed(*good, *bad, path, shift);
    } else if (const Entry& only = good != nullptr ? *good : *bad; is_section(only)) {
      const Entry absent{.shape = Shape::lines};
      return mixed(good != nullptr ? only : absent, bad != nullptr ? only : absent, path, shift);
    }
    std::vector<Piece> pieces;
    if (good != nullptr)
      pieces.push_back(
          {shifted(good->text, shift), differences_.add(path, good_side, shown(*good, path))});
    if (bad != nullptr)
      pieces.push_back(
          {std::string(bad->text), differences_.add(path, bad_side, shown(*bad, path))});
    return pieces;
  }

 private:
  /// Its header comes and goes with its keys.
  static bool is_section(const Entry& entry) {
    return entry.shape == Shape::lines && entry.line == 0 && !entry.children.empty();
  }

  std::vector<Piece> mixed(const Entry& good, const Entry& bad, const Key& path, int shift) {
    const Entry& layout = bad.children.empty() ? good : bad;
    const int layout_shift = bad.children.empty() ? shift : 0;
    std::vector<Piece> whole(1);
    Piece& piece = whole.front();
    piece.text = shifted(head_of(layout), layout_shift);
    piece.tail = shifted(tail_of(layout), layout_shift);
    piece.when_empty = bad.children.empty()    ? std::string(bad.text)
                       : good.children.empty() ? shifted(good.text, shift)
                                               : without_children(bad);
    if (layout.joint == Joint::indentation) {
      if (&layout == &bad) shift = bad.column - good.column;
      // Blanks at the end of a head are indentation too.
      if (const size_t last = piece.text.rfind('\n');
          last + 1 == piece.text.size() && last != std::string::npos)
        piece.text.append(layout.column + layout_shift, ' ');
    }
    const std::string gap = usual_gap(layout, layout_shift);
    for (const Counterparts& pair : children_of(good, bad, path)) {
      const std::string_view own_gap =
          pair.bad != nullptr ? gap_after(*pair.bad, bad) : gap_after(*pair.good, good);
      for (Piece& child : pieces_of(pair, shift)) {
        child.gap = layout.joint == Joint::comma && !own_gap.empty() ? own_gap : gap;
        piece.add(std::move(child));
      }
      if (layout.joint == Joint::nothing && pair.bad != nullptr && !own_gap.empty())
        piece.add({std::string(own_gap)});
    }
    return whole;
  }

  [[nodiscard]] std::string shown(const Entry& entry, const Key& path) const {
    const Entry* version = locked_version(entry);
    const std::string_view value = version != nullptr             ? unquoted(version->value)
                                   : entry.shape == Shape::scalar ? entry.value
                                                                  : trim(entry.spelling);
    return is_secret(path.plain, value) ? std::string(hidden_value) : secrets_.without_any(value);
  }

  const Secrets& secrets_;
  DifferenceList& differences_;
};

}  // namespace

Piece blend(const Entry& good, const Entry& bad, const Secrets& secrets,
            DifferenceList& differences) {
  return {.children = Blender(secrets, differences).pieces_of({&good, &bad}, 0)};
}

}  // namespace caffeine
