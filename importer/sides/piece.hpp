#pragma once

#include <string>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// The text of both sides, from which any mixture can be written.
struct Piece {
  std::string text;             ///< It comes before the children.
  Setting condition{unset, 0};  ///< If it names a difference, only mixtures with that side have it.
  std::string gap;              ///< After it, if another piece follows.
  std::vector<Piece> children;
  std::string tail;
  std::string when_empty;  ///< In place of all that, if there are children and a mixture has none.

  [[nodiscard]] bool is_in(TestView test) const {
    return condition.parameter == unset || test[condition.parameter] == condition.value;
  }

  /// Neighbours that every mixture has become one.
  void add(Piece child) {
    const auto is_fixed = [](const Piece& piece) {
      return piece.condition.parameter == unset && piece.children.empty();
    };
    if (children.empty() || !is_fixed(children.back()) || !is_fixed(child))
      return children.push_back(std::move(child));
    Piece& last = children.back();
    last.text.append(last.gap).append(child.text);
    last.gap = std::move(child.gap);
  }

  void append_to(std::string& mixture, TestView test) const {
    const size_t start = mixture.size();
    mixture += text;
    const Piece* last = nullptr;
    for (const Piece& child : children) {
      if (!child.is_in(test)) continue;
      if (last != nullptr) mixture += last->gap;
      child.append_to(mixture, test);
      last = &child;
    }
    mixture += tail;
    if (!children.empty() && last == nullptr) mixture.replace(start, std::string::npos, when_empty);
  }
};

}  // namespace caffeine
