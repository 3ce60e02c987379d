// Searches for hash families and starters, and adds those to the catalogue that give smaller
// arrays.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <random>

#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/subsets.hpp"
#include "scripts/catalogue/growth.hpp"

namespace caffeine {
namespace {

/// For each strength, the most values and columns.
constexpr std::array family_shapes{ArrayShape{3, 11, 128}, ArrayShape{4, 9, 110},
                                   ArrayShape{5, 5, 100}, ArrayShape{6, 4, 50}};
constexpr std::array cyclotomic_shapes{ArrayShape{3, 10, 250}, ArrayShape{4, 3, 200},
                                       ArrayShape{5, 2, 110}};
constexpr std::array starter_shapes{ArrayShape{2, 10, 110}, ArrayShape{3, 6, 100},
                                    ArrayShape{4, 3, 45}, ArrayShape{5, 2, 32},
                                    ArrayShape{6, 2, 26}};

/// Takes out each entry whose own shape takes no more rows without it.
void prune(Catalogue& catalogue) {
  const auto prune_list = [&](auto& entries, auto shape_of) {
    for (size_t i = entries.size(); i-- > 0;) {
      const ArrayShape shape = shape_of(entries[i]);
      const double rows = ConstructionTable(catalogue).rows(shape);
      auto entry = std::move(entries[i]);
      entries.erase(entries.begin() + i);
      if (ConstructionTable(catalogue).rows(shape) > rows)
        entries.insert(entries.begin() + i, std::move(entry));
    }
    std::ranges::stable_sort(entries, {}, shape_of);
  };
  prune_list(catalogue.starters, [](const Starters& entry) {
    return ArrayShape{entry.strength, entry.values, entry.columns()};
  });
  // A family stays unless another of its layers outdoes it, since a search can start from it.
  std::vector<CataloguedFamily>& families = catalogue.families;
  const auto kind = [](const CataloguedFamily& entry) {
    return std::tuple(entry.strength(), entry.order, entry.family.layers.size());
  };
  std::ranges::stable_sort(families, {}, [&](const CataloguedFamily& entry) {
    return std::tuple(kind(entry), -entry.family.pairs, !entry.family.affine, -entry.columns());
  });
  const auto outdone = std::ranges::unique(families, [&](const auto& kept, const auto& next) {
    return kind(kept) == kind(next) && kept.columns() >= next.columns();
  });
  families.erase(outdone.begin(), outdone.end());
}

int grow(std::span<const std::string_view> words) {
  const std::string_view kind = words.size() > 2 ? words[1] : "";
  const std::optional<double> seconds = words.size() > 2 ? parse_decimal(words[2]) : std::nullopt;
  if (!seconds || (kind != "families" && kind != "cyclotomy" && kind != "starters")) {
    fmt::print(stderr,
               "usage: ./dev catalogue families|cyclotomy|starters SECONDS [STRENGTH [VALUES]]\n");
    return 2;
  }
  const auto is_wanted = [&](size_t word, int number) {
    return word >= words.size() || parse_integer(words[word]) == number;
  };
  Random random(std::random_device{}());
  using Shapes = std::span<const ArrayShape>;
  for (const ArrayShape largest : kind == "families"   ? Shapes(family_shapes)
                                  : kind == "starters" ? Shapes(starter_shapes)
                                                       : Shapes(cyclotomic_shapes)) {
    for (int values = 2; values <= largest.values; ++values) {
      const ArrayShape widest{largest.strength, values, largest.columns};
      if (!is_wanted(3, widest.strength) || !is_wanted(4, values) ||
          (widest.strength == 2 && values == 2))
        continue;
      Catalogue catalogue = parse_catalogue(read_bytes(words[0]));
      if (kind == "families") widen_families(catalogue, widest, *seconds, random);
      if (kind == "cyclotomy") add_cyclotomic_starters(catalogue, widest);
      if (kind == "starters") search_starters(catalogue, widest, *seconds, random);
      prune(catalogue);
      write_file(words[0], to_text(catalogue));
      fmt::print("strength {}, {} values: the catalogue has {} families and {} starters\n",
                 widest.strength, values, catalogue.families.size(), catalogue.starters.size());
    }
  }
  return 0;
}

}  // namespace
}  // namespace caffeine

int main(int count, char** words) {
  return caffeine::grow(std::vector<std::string_view>(words + 1, words + count));
}
