#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace caffeine {

/// Without blanks at either end, no-break spaces included.
std::string_view trim(std::string_view text);

/// In lower case, for comparing text whatever its case, in any alphabet.
std::string fold_case(std::string_view text);
std::string upper_case(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view part, std::string_view replacement);

/// The whole text as a number, or nothing. Decimals are finite and use a point.
std::optional<int64_t> parse_integer(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

/// Where the character at `index` begins in UTF-8 text, or the size of the text.
size_t byte_offset(std::string_view text, size_t index);
size_t character_count(std::string_view text);

/// Any bytes as UTF-8: what is not valid is left out.
std::string valid_utf8(std::string_view bytes);

/// Any bytes as one short line that is safe to show on a terminal.
std::string printable(std::string_view bytes, size_t most_characters = 80);

/// Drops a terminal's control sequences: ESC and `[`, up to a letter.
std::string without_colours(std::string_view log);

/// "1 run", "2 runs".
std::string counted(uint64_t count, std::string_view noun);

/// The candidate that `typed` most likely misspells.
std::optional<std::string> closest(std::string_view typed, std::span<const std::string> candidates);

/// A hint for an unknown name: the closest candidate, or else the first few.
std::string suggest(std::string_view typed, std::span<const std::string> candidates);

}  // namespace caffeine
