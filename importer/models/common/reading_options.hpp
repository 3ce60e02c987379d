#pragma once

#include <string>

namespace caffeine {

/// What PICT is told on its command line, with `/d`, `/a`, `/n` and `/c`, and a model file does not
/// say. Each mark is one character, or the word `tab` or `space`.
struct PictSyntax {
  std::string separator = ",";
  std::string alias = "|";
  std::string negative = "~";
  bool case_sensitive = false;

  bool operator==(const PictSyntax&) const = default;
};

/// How to read a model, where its file does not say.
struct ReadingOptions {
  PictSyntax pict;
  std::string job;  ///< Whose matrix to take from a GitHub workflow.
};

}  // namespace caffeine
