#include "engine/suite/algebraic/catalogue.hpp"

#include <fmt/format.h>

#include "engine/support/embedded.hpp"
#include "engine/support/text.hpp"

namespace caffeine {

std::span<const EmbeddedFile> catalogue_files();

namespace {

using Words = std::span<const std::string_view>;

std::string word_of_digits(std::span<const int> digits) {
  std::string word;
  for (const int digit : digits)
    word += static_cast<char>(digit < 10 ? '0' + digit : 'a' + digit - 10);
  return word;
}

std::vector<int> digits_of_word(std::string_view word) {
  std::vector<int> digits;
  digits.reserve(word.size());
  for (const char letter : word) digits.push_back(letter <= '9' ? letter - '0' : letter - 'a' + 10);
  return digits;
}

int number_in(std::string_view word) { return static_cast<int>(parse_integer(word).value_or(0)); }

CataloguedFamily parse_family(Words words) {
  const size_t strength = number_in(words[1]);
  HashFamily family{.affine = words[3] == "1", .pairs = number_in(words[4])};
  for (const std::string_view word : words.subspan(5)) {
    Layer& layer = family.layers.emplace_back();
    for (size_t i = 0; i < word.size(); i += strength)
      layer.push_back(digits_of_word(word.substr(i, strength)));
  }
  return {number_in(words[2]), std::move(family)};
}

Starters parse_starters(Words words) {
  Starters starters{.strength = number_in(words[1]),
                    .values = number_in(words[2]),
                    .cycle = number_in(words[3]),
                    .inner_values = number_in(words[4]),
                    .constant_rows = words[5] == "1"};
  for (const std::string_view word : split(words[6], ','))
    starters.generators.push_back(digits_of_word(word));
  for (const std::string_view word : words.subspan(7))
    starters.rows.push_back(digits_of_word(word));
  return starters;
}

}  // namespace

std::string to_text(const Catalogue& catalogue) {
  std::string text = "# Written by ./dev catalogue. The format is in catalogue.hpp.\n";
  for (const CataloguedFamily& entry : catalogue.families) {
    text += fmt::format("family {} {} {:d} {}", entry.strength(), entry.order, entry.family.affine,
                        entry.family.pairs);
    for (const Layer& layer : entry.family.layers) {
      text += ' ';
      for (const Point& point : layer) text += word_of_digits(point);
    }
    text += '\n';
  }
  for (const Starters& entry : catalogue.starters) {
    text += fmt::format("starters {} {} {} {} {:d}", entry.strength, entry.values, entry.cycle,
                        entry.inner_values, entry.constant_rows);
    for (const Permutation& generator : entry.generators)
      text += (&generator == entry.generators.data() ? " " : ",") + word_of_digits(generator);
    for (const Test& row : entry.rows) text += ' ' + word_of_digits(row);
    text += '\n';
  }
  return text;
}

Catalogue parse_catalogue(std::string_view text) {
  Catalogue catalogue;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("family ")) catalogue.families.push_back(parse_family(split(line, ' ')));
    if (line.starts_with("starters "))
      catalogue.starters.push_back(parse_starters(split(line, ' ')));
  }
  return catalogue;
}

const Catalogue& bundled_catalogue() {
  static const Catalogue catalogue = parse_catalogue(catalogue_files().front().content);
  return catalogue;
}

}  // namespace caffeine
