#pragma once

#include <stop_token>
#include <string>
#include <vector>

namespace caffeine {

/// A job for the Python scripts of this folder.
struct Drawing {
  std::string kind;
  std::string format;               ///< pdf, svg or png.
  std::vector<std::string> sheets;  ///< The JSON of each.
};

struct Picture {
  std::string bytes;
  std::vector<std::string> warnings;
};

/// Runs matplotlib, in the Python that `CAFFEINE_PYTHON` names or else the one we were built with.
/// Throws an InputError if that lacks it, or if the data holds nothing to draw.
Picture draw(const Drawing& drawing, const std::stop_token& stop);

}  // namespace caffeine
