#include "engine/suite/algebraic/family_search.hpp"

#include <utility>

#include "engine/support/processor.hpp"

namespace caffeine {
namespace {

constexpr int no_hyperplane = -1;

/// For each column, the further columns with which one layer, and two layers, cover a set.
struct LayerTally {
  std::array<FamilySearch::Columns, FamilySearch::most_columns> once;
  std::array<FamilySearch::Columns, FamilySearch::most_columns> twice;
};

/// Given the hyperplanes through all but two columns of a set: the last two are dependent with
/// those if one of the hyperplanes holds both.
CAFFEINE_FOR_EACH_PROCESSOR
void find_spoilers(BitView hyperplanes, const Word* columns_on, int first, int end,
                   Word* spoilers) {
  Block* const dependent = reinterpret_cast<Block*>(spoilers);
  for (int column = first; column < end; ++column) dependent[column] = Block{};
  for (size_t index = 0; index < hyperplanes.size(); ++index) {
    for (Word left = hyperplanes[index]; left != 0; left &= left - 1) {
      const Word* const on =
          columns_on + (index * word_bits + std::countr_zero(left)) * block_words;
      Word wanted = ~(bit_of(first) - 1);
      for (size_t word = first / word_bits; word < words_for(end); ++word, wanted = ~Word{0}) {
        for (Word bits = on[word] & wanted; bits != 0; bits &= bits - 1)
          dependent[word * word_bits + std::countr_zero(bits)] |=
              *reinterpret_cast<const Block*>(on);
      }
    }
  }
}

/// Counts a pair of layers, or one layer if both are the same.
CAFFEINE_FOR_EACH_PROCESSOR
void tally_layers(const Word* spoilers, const Word* other_spoilers, int first, int end,
                  LayerTally& tally) {
  for (int column = first; column < end; ++column) {
    const Block covered = ~(reinterpret_cast<const Block*>(spoilers)[column] &
                            reinterpret_cast<const Block*>(other_spoilers)[column]);
    Block& once = *reinterpret_cast<Block*>(tally.once[column].data());
    *reinterpret_cast<Block*>(tally.twice[column].data()) |= once & covered;
    once |= covered;
  }
}

}  // namespace

FamilySearch::FamilySearch(ProjectiveSpace& space, const HashFamily& start, Random& random)
    : space_(space),
      random_(random),
      strength_(space.coordinates()),
      layers_(static_cast<int>(start.layers.size())),
      kind_{.affine = start.affine, .pairs = start.pairs},
      choices_(start.affine ? space.affine_points() : space.size()),
      words_(words_for(space.size())),
      state_{.points = std::vector<std::vector<int>>(layers_)},
      on_(layers_ * space.size()),
      through_(strength_ * layers_ * words_),
      spoilers_(layers_ * most_columns),
      avoided_(space.size()),
      prices_(choices_ * (layers_ + start.pairs * (space.order() - 2))) {
  std::vector<int> points(layers_);
  for (int column = 0; column < std::ssize(start.layers[0]); ++column) {
    for (int layer = 0; layer < layers_; ++layer)
      points[layer] = space.number_of(start.layers[layer][column]);
    place(column, points);
  }
}

void FamilySearch::add_column() {
  const int column = columns();
  std::vector<int> points(layers_);
  for (int layer = 0; layer < layers_; ++layer) {
    const int order = space_.order();
    points[layer] = kind_.is_second_of_pair(layer)
                        ? points[layer - 1] / order * order + random_.below(order)
                        : random_.below(choices_);
  }
  place(column, points);
  for (int moves = 0; moves < layers_; ++moves) {
    const size_t before = state_.dependent.size();
    if (before > 0) move(column);
    if (state_.dependent.size() >= before) break;
  }
}

void FamilySearch::improve(const WorkBudget& budget) {
  State best = state_;
  while (!state_.dependent.empty() && can_go_on(budget)) {
    move(random_.pick(state_.dependent)[random_.below(strength_)]);
    if (state_.dependent.size() < best.dependent.size()) best = state_;
  }
  for (int layer = 0; layer < layers_; ++layer) {
    for (int column = 0; column < columns(); ++column)
      move_to(column, layer, best.points[layer][column]);
  }
  state_.dependent = std::move(best.dependent);
}

HashFamily FamilySearch::family() const {
  HashFamily family = kind_;
  for (const std::vector<int>& points : state_.points) {
    Layer& layer = family.layers.emplace_back();
    for (const int point : points) layer.push_back(space_.point(point));
  }
  return family;
}

void FamilySearch::place(int column, std::span<const int> points) {
  for (int layer = 0; layer < layers_; ++layer) {
    state_.points[layer].push_back(points[layer]);
    toggle(layer, column);
  }
  find_weak_sets(column);
  for (const WeakSet& set : weak_) {
    if (set.layer == layers_) state_.dependent.push_back(set.columns);
  }
}

void FamilySearch::toggle(int layer, int column) {
  for_each_member(space_.incident(state_.points[layer][column]), [&](size_t hyperplane) {
    on_[layer * space_.size() + hyperplane][column / word_bits] ^= bit_of(column);
  });
}

std::span<Word> FamilySearch::through(int size, int layer) {
  return std::span(through_).subspan((size * layers_ + layer) * words_, words_);
}

void FamilySearch::find_weak_sets(int column) {
  weak_.clear();
  for (int layer = 0; layer < layers_; ++layer)
    std::ranges::copy(space_.incident(state_.points[layer][column]), through(1, layer).begin());
  ColumnSet set{static_cast<uint8_t>(column)};
  extend(set, 1, 0);
}

/// Goes on from the first `size` columns of the set, with columns from `first` on.
void FamilySearch::extend(ColumnSet& set, int size, int first) {
  if (size == strength_ - 2) return finish(set, first);
  for (int column = first; column + strength_ - size <= columns(); ++column) {
    if (column == set[0]) continue;
    set[size] = column;
    for (int layer = 0; layer < layers_; ++layer) {
      std::ranges::transform(through(size, layer), space_.incident(state_.points[layer][column]),
                             through(size + 1, layer).begin(), std::bit_and());
    }
    extend(set, size + 1, column + 1);
  }
}

void FamilySearch::finish(ColumnSet& set, int first) {
  const int end = columns();
  LayerTally tally;
  for (int column = first; column < end; ++column) tally.once[column] = tally.twice[column] = {};
  const auto spoilers = [&](int layer) { return spoilers_[layer * most_columns].data(); };
  for (int layer = 0; layer < layers_; ++layer) {
    find_spoilers(through(strength_ - 2, layer), on_[layer * space_.size()].data(), first, end,
                  spoilers(layer));
    if (!kind_.is_second_of_pair(layer + 1))
      tally_layers(spoilers(layer), spoilers(kind_.is_second_of_pair(layer) ? layer - 1 : layer),
                   first, end, tally);
  }
  steps_ += layers_ * (16 + words_ + end - first) / 6;
  for (int column = first; column + 1 < end; ++column) {
    if (column == set[0]) continue;
    set[strength_ - 2] = column;
    Word wanted = ~(bit_of(column + 1) - 1);
    for (size_t word = (column + 1) / word_bits; word < words_for(end); ++word, wanted = ~Word{0}) {
      for (Word weak = ~tally.twice[column][word] & wanted; weak != 0; weak &= weak - 1) {
        const int last = static_cast<int>(word * word_bits) + std::countr_zero(weak);
        if (last >= end) break;
        if (last == set[0]) continue;
        set[strength_ - 1] = last;
        weak_.push_back({set, covering_layer(column, last)});
      }
    }
  }
}

/// The one that all columns of the set but the first span, if they are independent.
int FamilySearch::hyperplane_of_others(const ColumnSet& set, int layer) {
  std::array<const Word*, most_strength> incident{};
  for (int i = 1; i < strength_; ++i)
    incident[i] = space_.incident(state_.points[layer][set[i]]).data();
  steps_ += 1 + words_ * strength_ / 16;
  int hyperplane = no_hyperplane;
  for (size_t word = 0; word < words_; ++word) {
    Word common = incident[1][word];
    for (int i = 2; i < strength_; ++i) common &= incident[i][word];
    if (common == 0) continue;
    if (hyperplane != no_hyperplane || !std::has_single_bit(common)) return no_hyperplane;
    hyperplane = static_cast<int>(word * word_bits) + std::countr_zero(common);
  }
  return hyperplane;
}

int FamilySearch::covering_layer(int column, int last) const {
  int layer = 0;
  while (layer < layers_ &&
         (spoilers_[layer * most_columns + column][last / word_bits] & bit_of(last)) != 0)
    ++layer;
  return kind_.is_second_of_pair(layer) ? layer - 1 : layer;
}

bool FamilySearch::is_dependent(const ColumnSet& set, int layer) {
  const int hyperplane = hyperplane_of_others(set, layer);
  return hyperplane == no_hyperplane || space_.lies_on(state_.points[layer][set[0]], hyperplane);
}

void FamilySearch::price_points(int layer, std::span<int> prices) {
  int mendable = 0;
  for (const WeakSet& set : weak_) {
    const int hyperplane =
        depends_on(set, layer) ? hyperplane_of_others(set.columns, layer) : no_hyperplane;
    if (hyperplane == no_hyperplane) continue;
    ++avoided_[hyperplane];
    mendable += set.layer == layers_ ? 1 : 0;
  }
  std::ranges::fill(prices, -mendable);
  for (int hyperplane = 0; hyperplane < space_.size(); ++hyperplane) {
    const int sets = std::exchange(avoided_[hyperplane], 0);
    if (sets == 0) continue;
    for_each_member(space_.incident(hyperplane), [&](size_t point) {
      if (point < prices.size()) prices[point] += sets;
    });
    steps_ += 1 + space_.size() / space_.order() / 16;
  }
}

/// For each point of the first layer, and each last coordinate in the second.
void FamilySearch::price_pairs(int layer, std::span<int> prices) {
  const int order = space_.order();
  std::ranges::fill(prices, 0);
  int dependent = 0;
  for (const WeakSet& set : weak_) {
    if (!depends_on(set, layer)) continue;
    dependent += set.layer == layers_ ? 1 : 0;
    const int first = hyperplane_of_others(set.columns, layer);
    const int second = hyperplane_of_others(set.columns, layer + 1);
    const auto price_with = [&](int point) {
      for (int last = 0; point < choices_ && last < order; ++last)
        prices[point * order + last] +=
            second == no_hyperplane || space_.lies_on(point / order * order + last, second) ? 1 : 0;
    };
    for (int point = 0; first == no_hyperplane && point < choices_; ++point) price_with(point);
    if (first != no_hyperplane) for_each_member(space_.incident(first), price_with);
    steps_ += (first == no_hyperplane ? prices.size() : choices_) / 8;
  }
  for (int& price : prices) price -= dependent;
}

/// A position in `prices_`, the likelier the cheaper it is.
size_t FamilySearch::choose_price() {
  // Each further dependent set divides them by 12, which is a temperature of 0.4.
  static constexpr std::array<int64_t, 7> odds{248'832, 20'736, 1728, 144, 12, 1, 0};
  const int least = std::ranges::min(prices_);
  const auto odds_of = [&](int price) {
    return odds[std::min<size_t>(price - least, odds.size() - 1)];
  };
  int64_t total = 0;
  for (const int price : prices_) total += odds_of(price);
  size_t chosen = 0;
  for (int64_t left = random_.below(total); (left -= odds_of(prices_[chosen])) >= 0;) ++chosen;
  steps_ += prices_.size() / 4;
  return chosen;
}

void FamilySearch::move_to(int column, int layer, int point) {
  toggle(layer, column);
  state_.points[layer][column] = point;
  toggle(layer, column);
}

void FamilySearch::move(int column) {
  find_weak_sets(column);
  const int order = space_.order();
  const int paired = kind_.pairs * choices_ * order;
  for (int pair = 0; pair < kind_.pairs; ++pair)
    price_pairs(2 * pair, std::span(prices_).subspan(pair * choices_ * order, choices_ * order));
  for (int layer = 2 * kind_.pairs; layer < layers_; ++layer)
    price_points(
        layer, std::span(prices_).subspan(paired + (layer - 2 * kind_.pairs) * choices_, choices_));
  const int chosen = static_cast<int>(choose_price());
  const bool is_pair = chosen < paired;
  const int layer =
      is_pair ? chosen / order / choices_ * 2 : 2 * kind_.pairs + (chosen - paired) / choices_;
  const int point = (is_pair ? chosen / order : chosen) % choices_;
  move_to(column, layer, point);
  if (is_pair) move_to(column, layer + 1, point / order * order + chosen % order);

  std::erase_if(state_.dependent, [&](const ColumnSet& set) {
    return std::find(set.begin(), set.begin() + strength_, column) != set.begin() + strength_;
  });
  steps_ += state_.dependent.size() / 4;
  for (const WeakSet& set : weak_) {
    if (depends_on(set, layer) && is_dependent(set.columns, layer) &&
        (!is_pair || is_dependent(set.columns, layer + 1)))
      state_.dependent.push_back(set.columns);
  }
}

}  // namespace caffeine
