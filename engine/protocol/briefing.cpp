#include "engine/protocol/briefing.hpp"

#include <fmt/core.h>

#include <istream>

#include "engine/model/model.hpp"
#include "engine/protocol/message.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Reads settings such as `3!=1 17!=0` as the tuple that they forbid. Returns what is wrong.
std::optional<std::string> parse_clause(std::string_view text, std::span<const int> sizes,
                                        Tuple& tuple) {
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const size_t sign = word.find("!=");
    const int64_t parameter = parse_integer(word.substr(0, sign)).value_or(-1);
    const int64_t value =
        sign == std::string_view::npos ? -1 : parse_integer(word.substr(sign + 2)).value_or(-1);
    if (parameter < 0 || parameter >= std::ssize(sizes) || value < 0 || value >= sizes[parameter])
      return fmt::format("'{}' is not a parameter, != and one of its values", printable(word));
    if (!tuple.empty() && parameter <= tuple.back().parameter)
      return "the parameters of a clause must ascend";
    tuple.push_back({static_cast<int>(parameter), static_cast<int>(value)});
  }
  return std::nullopt;
}

}  // namespace

void require_briefing_fits(size_t tuples, size_t parameters, BriefingForm form,
                           std::string_view owner) {
  constexpr size_t most_values_in_full = 350'000'000;  // About 1 GiB.
  if (form == BriefingForm::compact || tuples * parameters <= most_values_in_full) return;
  throw LimitError(
      fmt::format("{}: its {} FORBIDDEN lines are past the limit of 1 GiB", owner, tuples),
      "the bundled algorithms take it, and so does one that declares briefing = \"compact\"");
}

std::string format_briefing(const Briefing& briefing, BriefingForm form) {
  require_briefing_fits(briefing.forbidden.size(), briefing.sizes.size(), form, "the model");
  std::string text = std::to_string(briefing.strength) + '\n';
  append_line(text, "", briefing.sizes);
  for (const Tuple& tuple : briefing.forbidden) {
    if (form == BriefingForm::full) {
      append_line(text, "FORBIDDEN", to_partial_test(tuple, briefing.sizes.size()));
      continue;
    }
    text += "CLAUSE";
    for (const auto [parameter, value] : tuple) text += fmt::format(" {}!={}", parameter, value);
    text += '\n';
  }
  return text + "START\n";
}

Briefing read_briefing(std::istream& input) {
  std::string line;
  int number = 0;
  const auto bad_line = [&](std::string message) {
    return InputError(Diagnostic{{"standard input", number, 0, line}, std::move(message), {}});
  };
  const auto next_line = [&] {
    do {
      ++number;
      if (!std::getline(input, line)) throw bad_line("the input ended before START");
    } while (trim(line).empty());
    return trim(line);
  };
  const auto positive = [&](std::string_view word, std::string_view what) {
    const int64_t value = parse_integer(word).value_or(0);
    if (value < 1 || value > most_values)
      throw bad_line(fmt::format("expected {}, from 1 to {}", what, most_values));
    return static_cast<int>(value);
  };

  Briefing briefing{.strength = positive(next_line(), "the strength")};
  for (std::string_view rest = next_line(); !trim(rest).empty();) {
    briefing.sizes.push_back(positive(take_word(rest), "each parameter's size"));
  }
  Test values;
  for (std::string_view rest = next_line(); rest != "START"; rest = next_line()) {
    const std::string_view keyword = take_word(rest);
    if (keyword == "CLAUSE") {
      if (auto mistake = parse_clause(rest, briefing.sizes, briefing.forbidden.emplace_back()))
        throw bad_line(std::move(*mistake));
      continue;
    }
    if (keyword != "FORBIDDEN") throw bad_line("expected FORBIDDEN or START");
    if (auto mistake = parse_values(rest, briefing.sizes, Unset::allowed, values))
      throw bad_line(std::move(*mistake));
    briefing.forbidden.push_back(to_tuple(values));
  }
  return briefing;
}

}  // namespace caffeine
