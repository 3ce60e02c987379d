#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace caffeine {

/// Found FICs against real ones, one to one. A found FIC that is right but not needed counts
/// neither as matched nor as wrong, so that nothing is gained or lost by it.
struct FicMatches {
  size_t asked_for = 0;  ///< Real FICs that a complete answer has.
  size_t matched = 0;
  size_t wrong = 0;  ///< Found FICs, also those that only spell another one anew.

  bool operator==(const FicMatches&) const = default;
};

enum class FicVerdict : uint8_t {
  matched,
  unmatched,  ///< A real FIC is missed, and a found one is wrong.
  spare,      ///< It counts neither way.
  covered,    ///< A real FIC is missed, since what can stand in for it matches another one.
};

/// What is behind those counts. Of FICs that can take one another's place, any may be the one.
struct FicVerdicts {
  std::vector<FicVerdict> real;  ///< In the order of `real_fics`.
  std::vector<FicVerdict> found;

  [[nodiscard]] FicMatches counts() const {
    const auto count = [](const std::vector<FicVerdict>& verdicts, FicVerdict verdict) {
      return static_cast<size_t>(std::ranges::count(verdicts, verdict));
    };
    return {real.size() - count(real, FicVerdict::spare), count(real, FicVerdict::matched),
            count(found, FicVerdict::unmatched)};
  }
};

}  // namespace caffeine
