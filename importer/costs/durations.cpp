#include "importer/costs/durations.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <string>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"

namespace caffeine::costs {
namespace {

using Seconds = std::chrono::duration<double>;

std::optional<double> read_number(std::string_view written, DecimalMark mark) {
  // Blanks of any width may group thousands.
  std::string text(written);
  for (const char* blank : {" ", "\u00a0", "\u202f"}) boost::erase_all(text, blank);
  return parse_decimal(mark == DecimalMark::point ? plain_number(text, '.', ',')
                                                  : plain_number(text, ',', '.'));
}

/// Two parts alone could be hours and minutes as well as minutes and seconds.
std::optional<Seconds> read_clock_time(std::string_view text, DecimalMark mark) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 3) return std::nullopt;
  Seconds sum{};
  for (const std::string_view part : parts) {
    const auto number = read_number(part, mark);
    if (!number || part.starts_with('-')) return std::nullopt;
    sum = sum * 60 + Seconds(*number);
  }
  return sum;
}

std::optional<Seconds> read_with_units(std::string text, DecimalMark mark) {
  if (text.find(mark == DecimalMark::point ? ',' : '.') != std::string::npos) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  // `parse_duration` wants a positive time.
  const size_t unit = text.find_first_not_of("0.");
  if (unit == std::string::npos) return std::nullopt;
  const std::string_view after_zeros = trim(std::string_view(text).substr(unit));
  if (unit > 0 && (after_zeros == "s" || after_zeros == "ms" || after_zeros == "sec")) {
    return Seconds(0);
  }
  try {
    return parse_duration(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool says_unknown(std::string_view text) {
  constexpr std::array words{"", "-", "nan", "na", "n/a", "#n/a", "null", "undefined"};
  return std::ranges::count(words, fold_case(text)) > 0;
}

std::optional<Duration> read_duration(std::string_view text, DecimalMark mark, Duration unit) {
  std::optional<Seconds> time;
  if (const auto number = read_number(text, mark)) {
    time = *number * Seconds(unit);
  } else if (text.find(':') != std::string_view::npos) {
    time = read_clock_time(text, mark);
  } else if (text.find_first_not_of("0123456789.,") != std::string_view::npos) {
    time = read_with_units(std::string(text), mark);
  }
  if (!time || time->count() < 0 || *time > std::chrono::years(1)) return std::nullopt;
  return std::chrono::round<Duration>(*time);
}

}  // namespace caffeine::costs
