#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace caffeine {

std::string json_string(std::string_view text);

/// Which numbers a reader of JSON gives back as they were written.
enum class SafeNumbers : uint8_t {
  none,
  whole,  ///< Of up to 15 digits. JavaScript makes `1` of `1.0`, and rounds larger ones.
  all,    ///< But for those with idle zeros, such as `3.10` and `007`.
};

/// The same, or none if one of the names is like a number and not safe. So `3.9` stays text beside
/// `3.10`, and `2` beside `2.0.1`.
SafeNumbers safe_among(std::span<const std::string> names, SafeNumbers numbers);

/// A value's name as a JSON Boolean or number where it is one, and else as a string.
std::string typed_json(std::string_view name, SafeNumbers numbers);

}  // namespace caffeine
