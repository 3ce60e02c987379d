#pragma once

#include <optional>
#include <string_view>

#include "engine/support/units.hpp"

namespace caffeine::costs {

enum class DecimalMark : uint8_t { point, comma };

/// Whether it is empty, or a word such as `NaN` or `N/A` that stands for a missing number.
bool says_unknown(std::string_view text);

/// A number of `unit`s, in which the other mark may group thousands; or a time such as `250ms`,
/// `1m30s` or `0:01:30`. Nothing if it is none of these, negative, or longer than a year.
std::optional<Duration> read_duration(std::string_view text, DecimalMark mark,
                                      Duration unit = std::chrono::seconds(1));

}  // namespace caffeine::costs
