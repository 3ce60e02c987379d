#include "adapters/sleuth/choice/frontier.hpp"

#include <fmt/core.h>

#include <limits>
#include <numeric>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double most_tuples_to_cover = 1e11;
constexpr size_t pool_capacity = size_t{1} << 21;
constexpr double targets_per_setting = 200;
constexpr double most_targets = 200'000;

bool is_subset(std::span<const Tuple> part, std::span<const Tuple> whole) {
  return std::ranges::all_of(part, [&](const Tuple& t) { return std::ranges::count(whole, t); });
}

}  // namespace

Frontier::Frontier(InputSpace& space, const TestList& covering, int need, Random& random)
    : space_(&space), covering_(&covering), need_(need), random_(&random), valid_(space) {
  if (space.tuple_count() > most_tuples_to_cover) {
    throw LimitError(fmt::format("strength {} gives {:.2g} tuples to cover; sleuth takes {:g}",
                                 space.strength(), space.tuple_count(), most_tuples_to_cover),
                     "lower the strength");
  }
}

std::optional<Test> Frontier::start_in(Region& region) {
  if (targets_ && !std::exchange(presumed_, false) && targets_avoid_ == region.avoided()) {
    for (; target_rows_ < covering_->size(); ++target_rows_) strike((*covering_)[target_rows_]);
    if (2 * open_count_ > targets_->size()) {
      if (auto start = next_start_in(region)) return start;
    }
  }
  // Each round that finds no start teaches the region to exclude all of its targets.
  for (bool exhausted = share_ == 0;; exhausted = open_count_ == 0) {
    keep_pooled([&](size_t i) {
      lacking_[i] -= covering_->matrix().count(pooled(i), lacking_[i], pool_rows_);
      return lacking_[i] > 0;
    });
    pool_rows_ = covering_->size();
    if (exhausted || needs_refill()) fill_pool(region);
    draw_targets(region);
    if (auto start = next_start_in(region)) return start;
    if (open_count_ == 0 && share_ == 1 && is_subset(left_out_, region.avoided()))
      return std::nullopt;
  }
}

std::optional<Test> Frontier::next_start_in(Region& region) {
  if (open_count_ == 0) return std::nullopt;
  const Test preferred = space_->random_test(*random_);
  const size_t first = random_->below(targets_->size());
  for (size_t step = 0; step < targets_->size(); ++step) {
    const size_t i = (first + step) % targets_->size();
    if (target_lacking_[i] == 0) continue;
    if (auto test = region.test_through(targets_->tuple(i), preferred)) return test;
  }
  return std::nullopt;
}

int64_t Frontier::open_weight() const {
  int64_t weight = 0;
  for (size_t i = 0; i < targets_->size(); ++i) weight += targets_->weight(i);
  return weight;
}

void Frontier::presume(TestView test) {
  strike(test);
  presumed_ = true;
}

bool Frontier::needs_refill() const {
  if (share_ < 1) return lacking_.size() < pool_capacity / 8;
  return std::ranges::any_of(left_out_, [&](const Tuple& tuple) {
    return std::ssize(tuple) < space_->strength() &&
           covering_->matrix().count(tuple, need_) == need_;
  });
}

TupleView Frontier::pooled(size_t i) const {
  return TupleView(pool_).subspan(i * space_->strength(), space_->strength());
}

void Frontier::keep_pooled(const std::function<bool(size_t)>& keep) {
  const size_t strength = space_->strength();
  size_t kept = 0;
  for (size_t i = 0; i < lacking_.size(); ++i) {
    if (!keep(i)) continue;
    for (size_t j = 0; j < strength; ++j) pool_[kept * strength + j] = pool_[i * strength + j];
    lacking_[kept++] = lacking_[i];
  }
  pool_.resize(kept * strength);
  lacking_.resize(kept);
}

/// Tuples are sampled by their starts, so a small share takes little time. Whenever the pool
/// overflows, the share is halved.
void Frontier::fill_pool(const Region& region) {
  constexpr double aim = 0.9 * pool_capacity;
  const double expected =
      share_ == 0 ? space_->tuple_count() : static_cast<double>(lacking_.size() + 1) / share_;
  share_ = std::min(1.0, aim / expected);
  pool_.clear();
  lacking_.clear();
  left_out_ = region.avoided();
  const auto enter = [&](TupleView start) {
    if (std::ssize(start) + 1 == space_->strength()) return random_->chance(share_);
    return !region.excludes(start) && valid_.allows(start);
  };
  const auto visit = [&](TupleView tuple, int count) {
    if (region.excludes(tuple) || !valid_.allows(tuple)) return true;
    for (const Setting setting : tuple) pool_.push_back(setting);
    lacking_.push_back(need_ - count);
    if (lacking_.size() == pool_capacity) {
      share_ /= 2;
      keep_pooled([&](size_t) { return random_->chance(0.5); });
    }
    return true;
  };
  for_each_open_tuple(covering_->matrix(),
                      {space_->choices(), space_->strength(), need_, enter, visit});
}

/// The parameters with most open tuples decide how many tests it takes. So a tuple is worth the
/// product, over its parameters, of their open tuples relative to the busiest one's.
std::vector<float> Frontier::worth_of_pooled(const Region& region) const {
  std::vector<float> worth(lacking_.size());
  std::vector<float> load(space_->sizes().size());
  for (size_t i = 0; i < worth.size(); ++i) {
    if (region.excludes(pooled(i))) continue;
    worth[i] = 1;
    for (const Setting setting : pooled(i)) ++load[setting.parameter];
  }
  const float busiest = std::max(1.0F, std::ranges::max(load));
  for (float& share : load) share /= busiest;
  for (size_t i = 0; i < worth.size(); ++i) {
    if (worth[i] == 0) continue;
    for (const Setting setting : pooled(i)) worth[i] *= load[setting.parameter];
    worth[i] = std::max(worth[i], std::numeric_limits<float>::min());
  }
  return worth;
}

/// A tuple is drawn with a probability in proportion to its worth, and then weighs as much as all
/// those that it stands for.
void Frontier::draw_targets(const Region& region) {
  const std::vector<float> worth = worth_of_pooled(region);
  const double total = std::accumulate(worth.begin(), worth.end(), 0.0);
  const auto count = std::ranges::count_if(worth, [](float w) { return w > 0; });
  const double wanted = std::min(most_targets, targets_per_setting * space_->setting_count());
  const double sure = static_cast<double>(count) <= wanted ? 0 : total / wanted;
  constexpr double all_weight = 0x1p40;
  TupleList tuples;
  std::vector<int64_t> weights;
  target_lacking_.clear();
  for (size_t i = 0; i < worth.size(); ++i) {
    if (worth[i] <= sure * random_->fraction()) continue;
    const double unit = std::max<double>(worth[i], sure) / total * all_weight;
    tuples.add(pooled(i));
    weights.push_back(lacking_[i] * static_cast<int64_t>(unit + 1));
    target_lacking_.push_back(lacking_[i]);
  }
  targets_.emplace(*space_, std::move(tuples), weights);
  open_count_ = targets_->size();
  target_rows_ = covering_->size();
  targets_avoid_ = region.avoided();
}

void Frontier::strike(TestView test) {
  targets_->move_to(test);
  for (size_t i = 0; i < targets_->size(); ++i) {
    if (!targets_->is_contained(i) || target_lacking_[i] == 0) continue;
    const int64_t unit = targets_->weight(i) / target_lacking_[i];
    targets_->set_weight(i, unit * --target_lacking_[i]);
    if (target_lacking_[i] == 0) --open_count_;
  }
}

}  // namespace caffeine::fca::sleuth
