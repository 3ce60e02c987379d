#include "engine/protocol/briefing.hpp"

#include <fmt/format.h>

#include <istream>

#include "engine/logic/circuit/lowering.hpp"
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

std::string format_conditions(const Netlist& conditions) {
  std::string text;
  for (const auto& [parameter, values, inputs] : conditions.gates) {
    text += parameter == unset
                ? fmt::format("AND {}\n", fmt::join(inputs, " "))
                : fmt::format("ATOM {} {}\n", parameter, fmt::join(values.cuts, " "));
  }
  if (!conditions.required.empty())
    text += fmt::format("REQUIRE {}\n", fmt::join(conditions.required, " "));
  return text;
}

/// Returns what is wrong.
std::optional<std::string> parse_condition(std::string_view keyword, std::string_view text,
                                           Briefing& briefing) {
  std::vector<int> numbers;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const std::optional<int64_t> number = parse_integer(word);
    if (!number || *number < -INT32_MAX || *number > INT32_MAX)
      return fmt::format("'{}' is not a number", printable(word));
    numbers.push_back(static_cast<int>(*number));
  }
  auto& [gates, required] = briefing.conditions;
  if (keyword == "ATOM") {
    if (numbers.size() < 2 || numbers[0] < 0 || numbers[0] >= std::ssize(briefing.sizes) ||
        numbers[1] < 0 ||
        std::adjacent_find(numbers.begin() + 1, numbers.end(), std::greater_equal()) !=
            numbers.end())
      return "expected a parameter and ascending values";
    gates.push_back({numbers[0], {{numbers.begin() + 1, numbers.end()}}});
    return std::nullopt;
  }
  if (std::ranges::any_of(numbers, [&, known = std::ssize(gates)](int gate) {
        return gate == 0 || std::abs(gate) > known;
      }))
    return "expected the numbers of earlier gates";
  std::vector<int>& list = keyword == "AND" ? gates.emplace_back().inputs : required;
  list.insert(list.end(), numbers.begin(), numbers.end());
  return std::nullopt;
}

/// Reads a line between the sizes and `START`. Returns what is wrong.
std::optional<std::string> parse_constraint(std::string_view line, Briefing& briefing) {
  const std::string_view keyword = take_word(line);
  if (keyword == "CLAUSE")
    return parse_clause(line, briefing.sizes, briefing.forbidden.emplace_back());
  if (keyword == "ATOM" || keyword == "AND" || keyword == "REQUIRE")
    return parse_condition(keyword, line, briefing);
  if (keyword != "FORBIDDEN") return "expected FORBIDDEN or START";
  Test values;
  std::optional<std::string> mistake = parse_values(line, briefing.sizes, Unset::allowed, values);
  briefing.forbidden.push_back(to_tuple(values));
  return mistake;
}

}  // namespace

Validity validity_of(const Briefing& briefing, std::span<const Tuple> avoided,
                     const std::stop_token& stop) {
  std::vector<Tuple> forbidden = briefing.forbidden;
  forbidden.insert(forbidden.end(), avoided.begin(), avoided.end());
  Circuit circuit(briefing.sizes, stop);
  std::vector<Node> constraints = avoiding(circuit, forbidden);
  std::ranges::copy(build(circuit, briefing.conditions), std::back_inserter(constraints));
  return {std::move(circuit), constraints};
}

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
  return text + format_conditions(briefing.conditions) + "START\n";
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
  for (std::string_view rest = next_line(); rest != "START"; rest = next_line()) {
    if (auto mistake = parse_constraint(rest, briefing)) throw bad_line(std::move(*mistake));
  }
  return briefing;
}

}  // namespace caffeine
