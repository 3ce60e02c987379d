#include "scripts/catalogue/orbit_search.hpp"

#include <cmath>
#include <utility>

#include "engine/suite/algebraic/finite_field.hpp"
#include "engine/tuples/bit_set.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

constexpr int starter_bits = 8;

bool is_first_rotation(const Starters& starters, const std::vector<int>& columns) {
  std::vector<int> rotated(columns.size());
  for (int turns = 1; turns < starters.cycle; ++turns) {
    std::ranges::transform(columns, rotated.begin(),
                           [&](int column) { return starters.rotated(column, turns); });
    if (std::ranges::min(rotated) > columns[0]) continue;
    std::ranges::sort(rotated);
    if (rotated < columns) return false;
  }
  return true;
}

}  // namespace

OrbitSearch::OrbitSearch(Starters starters, Random& random)
    : starters_(std::move(starters)),
      random_(random),
      uses_(starters_.columns()),
      codes_(starters_.rows.size()),
      losses_(starters_.rows.size(), std::vector<int>(starters_.columns())) {
  number_value_orbits();
  find_near_codes();
  std::vector<int> columns = first_subset(starters_.strength);
  do {
    const bool starts_run = columns[0] % starters_.cycle == 0;
    if (starts_run && is_first_rotation(starters_, columns)) add_placements(columns);
  } while (advance_subset(columns, starters_.columns()));
}

void OrbitSearch::number_value_orbits() {
  const int outer_values = starters_.values - starters_.inner_values;
  int codes = 1;
  for (int i = 0; i < starters_.strength; ++i)
    weights_.push_back(std::exchange(codes, codes * starters_.values));
  value_orbit_.assign(codes, -1);
  const std::vector<Permutation> group = group_of(starters_);
  std::vector<int> values(starters_.strength);
  for (int code = 0; code < codes; ++code, advance_digits(values, starters_.values)) {
    if (value_orbit_[code] >= 0) continue;
    for (const Permutation& permutation : group) {
      int image = 0;
      for (size_t i = 0; i < values.size(); ++i) image += weights_[i] * permutation[values[i]];
      value_orbit_[image] = static_cast<int>(given_.size());
    }
    const auto [least, most] = std::ranges::minmax(values);
    given_.push_back(least >= outer_values || (starters_.constant_rows && least == most));
  }
}

void OrbitSearch::find_near_codes() {
  const int codes = static_cast<int>(value_orbit_.size());
  near_.resize(given_.size() * codes);
  for (int code = 0; code < codes; ++code) {
    for (size_t i = 0; i < weights_.size(); ++i) {
      const int rest = code - code / weights_[i] % starters_.values * weights_[i];
      for (int value = 0; value < starters_.values; ++value)
        near_[value_orbit_[rest + weights_[i] * value] * codes + code] |= 1U << i;
    }
  }
}

void OrbitSearch::add_placements(std::span<const int> columns) {
  const auto first_orbit = static_cast<uint32_t>(orbits_.size());
  for (const bool given : given_) {
    orbits_.push_back({.holders = given ? 2U : 0U, .sole = static_cast<uint32_t>(open_.size())});
    if (!given) open_.push_back(orbits_.size() - 1);
  }
  for (int turns = 0; turns < starters_.cycle; ++turns) {
    const auto placement = static_cast<uint32_t>(codes_[0].size());
    for (size_t i = 0; i < columns.size(); ++i) {
      columns_.push_back(starters_.rotated(columns[i], turns));
      uses_[columns_.back()].push_back({placement, first_orbit, weights_[i]});
    }
    for (size_t starter = 0; starter < codes_.size(); ++starter) {
      int code = 0;
      for (size_t i = 0; i < columns.size(); ++i)
        code += weights_[i] * starters_.rows[starter][columns_[placement * columns.size() + i]];
      codes_[starter].push_back(code);
      hold(first_orbit + value_orbit_[code], placement << starter_bits | starter);
    }
  }
}

// While an orbit is open, `sole` is its position in `open_`.
void OrbitSearch::hold(uint32_t orbit, uint32_t holder) {
  auto& [holders, sole] = orbits_[orbit];
  if (holders == 0) {
    orbits_[open_[sole] = open_.back()].sole = sole;
    open_.pop_back();
    sole = 0;
    add_loss(holder, 1);
  }
  if (holders == 1) add_loss(sole, -1);
  ++holders;
  sole ^= holder;
}

void OrbitSearch::release(uint32_t orbit, uint32_t holder) {
  auto& [holders, sole] = orbits_[orbit];
  --holders;
  sole ^= holder;
  if (holders == 1) add_loss(sole, 1);
  if (holders == 0) {
    add_loss(holder, -1);
    sole = open_.size();
    open_.push_back(orbit);
  }
}

void OrbitSearch::add_loss(uint32_t holder, int loss) {
  const size_t strength = weights_.size();
  for (const int column :
       std::span(columns_).subspan((holder >> starter_bits) * strength, strength))
    losses_[holder % (1U << starter_bits)][column] += loss;
}

void OrbitSearch::list_changes(uint32_t orbit) {
  changes_.clear();
  const auto wanted = static_cast<int>(orbit % given_.size());
  const size_t first = orbit / given_.size() * starters_.cycle;
  for (int starter = 0; starter < std::ssize(codes_); ++starter) {
    for (size_t placement = first; placement < first + starters_.cycle; ++placement) {
      for_each_member(
          near_[wanted * value_orbit_.size() + codes_[starter][placement]], 0, [&](size_t i) {
            const int column = columns_[placement * weights_.size() + i];
            const int rest =
                codes_[starter][placement] - weights_[i] * starters_.rows[starter][column];
            for (int value = 0; value < starters_.values; ++value) {
              if (value_orbit_[rest + weights_[i] * value] == wanted)
                changes_.push_back({starter, {column, value}});
            }
          });
    }
  }
}

void OrbitSearch::apply(Change change) {
  const auto [column, value] = change.setting;
  const int difference = value - std::exchange(starters_.rows[change.starter][column], value);
  std::vector<uint16_t>& codes = codes_[change.starter];
  for (const auto [placement, first_orbit, weight] : uses_[column]) {
    const uint32_t holder = placement << starter_bits | change.starter;
    release(first_orbit + value_orbit_[codes[placement]], holder);
    codes[placement] += difference * weight;
    hold(first_orbit + value_orbit_[codes[placement]], holder);
  }
}

size_t OrbitSearch::run(uint64_t moves, double caution) {
  std::vector<double> odds_by_loss{1};
  while (odds_by_loss.back() > 1e-9) odds_by_loss.push_back(odds_by_loss.back() / caution);
  size_t fewest = open_.size();
  Change last{.starter = -1};
  for (uint64_t move = 0; move < moves && fewest > 0; ++move) {
    list_changes(random_.pick(open_));
    std::erase_if(changes_, [&](Change change) {
      return change.starter == last.starter && change.setting.parameter == last.setting.parameter;
    });
    const auto loss = [&](Change change) {
      return losses_[change.starter][change.setting.parameter];
    };
    if (changes_.empty()) {
      changes_.push_back({random_.below(static_cast<int>(codes_.size())),
                          {random_.below(starters_.columns()), random_.below(starters_.values)}});
    }
    const int least = loss(std::ranges::min(changes_, {}, loss));
    double total = 0;
    for (const Change change : changes_) {
      const double odds =
          odds_by_loss[std::min<size_t>(loss(change) - least, odds_by_loss.size() - 1)];
      if (random_.fraction() * (total += odds) <= odds) last = change;
    }
    apply(last);
    fewest = std::min(fewest, open_.size());
  }
  return fewest;
}

}  // namespace caffeine
