#include "importer/tables/row_template.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"
#include "importer/tables/typed_values.hpp"

namespace caffeine {
namespace {

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char letter : text) {
    const bool may_end_trigraph = letter == '?' && literal.back() == '?';
    if (letter == '"' || letter == '\\' || may_end_trigraph) literal += '\\';
    if (letter < ' ' || letter == 0x7F) {
      literal += fmt::format("\\{:03o}", letter);  // Unlike \x, it takes in no further digit.
    } else {
      literal += static_cast<char>(letter);
    }
  }
  return literal + '"';
}

std::string one_shell_word(std::string_view text) {
  return shell_line(std::array{std::string(text)});
}

struct Quoting {
  std::string_view name;
  std::string (*quote)(std::string_view);
};

constexpr std::array quotings{Quoting{"c", c_string}, Quoting{"sh", one_shell_word},
                              Quoting{"json", json_string}};

}  // namespace

RowTemplate::RowTemplate(const Model& model, std::string_view text) {
  const std::vector<std::string> names = parameter_names(model);
  while (!text.empty()) {
    const size_t end = text.front() == '{' ? text.find_first_of("{}", 1) : std::string_view::npos;
    const bool is_braced = end != std::string_view::npos && text[end] == '}';
    if (auto found = is_braced ? placeholder(text.substr(1, end - 1), names) : std::nullopt) {
      found->text_before = std::exchange(last_text_, "");
      placeholders_.push_back(std::move(*found));
      text.remove_prefix(end + 1);
    } else {
      last_text_ += text.front();
      text.remove_prefix(1);
    }
  }
  if (placeholders_.empty()) {
    throw InputError("--row names no parameter",
                     mistakes_.empty() ? fmt::format("write one as {{{}}}", names.front())
                                       : mistakes_.front().hint);
  }
}

std::optional<RowTemplate::Placeholder> RowTemplate::placeholder(
    std::string_view inside, std::span<const std::string> names) {
  const auto position = [&](std::string_view name) {
    return static_cast<int>(std::ranges::find(names, name) - names.begin());
  };
  if (position(inside) < std::ssize(names)) return Placeholder{.parameter = position(inside)};
  if (inside == "#") return Placeholder{};
  const std::string_view name = inside.substr(0, inside.rfind(':'));
  const std::string_view way = inside.substr(std::min(inside.size(), name.size() + 1));
  const auto quoting = std::ranges::find(quotings, way, &Quoting::name);
  if (position(name) == std::ssize(names)) {
    if (quoting != quotings.end() || closest(name, names))
      mistakes_.push_back(
          {.message = fmt::format("--row: {{{}}} names no parameter, so it stays as it is",
                                  printable(inside)),
           .hint = suggest(name, names)});
    return std::nullopt;
  }
  if (quoting == quotings.end()) {
    throw InputError(fmt::format("--row: '{}' is no way to quote {}", printable(way), name),
                     "write c, sh or json after the colon");
  }
  return Placeholder{.parameter = position(name), .quote = quoting->quote};
}

std::string RowTemplate::fill(std::span<const std::string_view> values, size_t number) const {
  std::string line;
  for (const auto& [text_before, parameter, quote] : placeholders_) {
    line += text_before;
    if (parameter == unset) {
      line += std::to_string(number);
    } else {
      line += quote == nullptr ? std::string(values[parameter]) : quote(values[parameter]);
    }
  }
  return line + last_text_;
}

}  // namespace caffeine
