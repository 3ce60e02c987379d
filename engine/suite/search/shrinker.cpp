#include "engine/suite/search/shrinker.hpp"

#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// The price of a cell that may not change. A sum of them does not overflow.
constexpr int64_t prohibitive = int64_t{1} << 40;

}  // namespace

Shrinker::Shrinker(const ShrinkTask& task, std::vector<Test> rows, ConstraintTools* tools,
                   Random& random, bool weighs)
    : task_(task),
      suite_(task.sizes, task.goal, std::move(rows), task.remainder),
      tools_(tools),
      random_(random),
      weighs_(weighs),
      width_(static_cast<int>(task.sizes.size())),
      live_(first_subset(static_cast<int>(suite_.rows().size()))),
      live_rows_(~BitSet(live_.size())),
      changed_at_(live_.size() * width_, -1),
      gains_(live_.size()),
      ages_(live_.size()) {}

bool Shrinker::prepare(const std::function<bool()>& go_on) {
  for (size_t row = 0; tools_ != nullptr && row < live_.size(); ++row) {
    if (!go_on()) return false;
    assume(to_tuple(suite_.rows()[row]));
    tools_->propagator.solve(assumed_);
    solutions_.push_back(solution_of(tools_->propagator));
  }
  return suite_.count_losses(go_on);
}

std::vector<Test> Shrinker::suite() const {
  std::vector<Test> suite;
  suite.reserve(live_.size());
  for (const int row : live_) suite.push_back(suite_.rows()[row]);
  return suite;
}

std::vector<Tuple> Shrinker::open_tuples() const {
  std::vector<Tuple> tuples;
  for (const EditableSuite::OpenTuple& open : suite_.open())
    make_set(tuples.emplace_back(open.settings));
  return tuples;
}

bool Shrinker::drop_cheapest_row(const std::function<bool()>& go_on) {
  const auto cheapest =
      std::ranges::min_element(live_.begin() + std::ssize(task_.seeds), live_.end(), {},
                               [&](int row) { return suite_.loss(row); });
  dropped_at_ = now_;
  for (int parameter = 0; parameter < width_; ++parameter) {
    if (!go_on()) return false;
    suite_.unset_cell(*cheapest, parameter);
  }
  live_rows_.reset(*cheapest);
  live_.erase(cheapest);
  return true;
}

void Shrinker::step() {
  ++now_;
  steps_ += 10 + suite_.open().size();
  const size_t chosen = random_.below(suite_.open().size());
  target_ = suite_.open()[chosen].settings;
  const bool is_constrained = std::ranges::any_of(
      target_, [&](Setting setting) { return task_.constrained.test(setting.parameter); });
  if (random_.chance(weighs_ && !is_constrained ? 0.001 : 0.0001))
    return force(random_.pick(live_));
  const std::optional<int64_t> gain = is_constrained ? change_one_row() : change_one_cell();
  if (gain.value_or(0) <= 0) {
    if (weighs_) suite_.raise_weight(chosen);
    if (is_constrained) note_stubborn_target();
  }
  if (!gain) {
    if (random_.chance(0.1)) force(random_.pick(live_));
  } else if (is_constrained) {
    apply(changes_.back().row, best_literals_);
  } else {
    set_cells(changes_.back().row, {&changes_.back().setting, 1});
  }
}

void Shrinker::note_stubborn_target() {
  constexpr size_t most_kept = 50'000;
  std::vector<Tuple>& stubborn = tools_->stubborn;
  (stubborn.size() < most_kept ? stubborn.emplace_back() : stubborn[random_.below(most_kept)]) =
      target_;
}

bool Shrinker::is_seeded(int row, int parameter) const {
  return row < std::ssize(task_.seeds) && task_.seeds[row][parameter] != unset;
}

int64_t Shrinker::price(int row, int parameter) const {
  const bool is_fresh = now_ - changed_at_[row * width_ + parameter] <= 1;
  return is_fresh || is_seeded(row, parameter) ? prohibitive : suite_.loss(row, parameter);
}

/// The rows that have all of an open tuple but this setting.
BitView Shrinker::rows_lacking(const Tuple& tuple, Setting lacking) {
  lacking_ = live_rows_;
  for (const Setting setting : tuple) {
    if (setting != lacking) suite_.matrix().narrow(lacking_, setting, lacking_.words().data());
  }
  steps_ += 1 + lacking_.words().size() / 4;
  return lacking_;
}

void Shrinker::add_cell_changes(Setting setting) {
  const size_t first = changes_.size();
  const int parameter = setting.parameter;
  for_each_member(rows_lacking(target_, setting), [&](int row) {
    const int64_t loss = price(row, parameter);
    if (loss == prohibitive) return;
    changes_.push_back({-loss, now_ - changed_at_[row * width_ + parameter], row, setting});
    gains_[row] = 0;
  });
  for (const EditableSuite::OpenTuple& open : suite_.open()) {
    if (std::ranges::find(open.settings, setting) == open.settings.end()) continue;
    for_each_member(rows_lacking(open.settings, setting),
                    [&](int row) { gains_[row] += open.weight; });
  }
  for (RowChange& change : std::span(changes_).subspan(first)) change.gain += gains_[change.row];
}

/// Puts the best change of one cell last, and gives its gain.
std::optional<int64_t> Shrinker::change_one_cell() {
  changes_.clear();
  for (const Setting setting : target_) add_cell_changes(setting);
  if (changes_.empty()) return std::nullopt;
  const auto merit = [](const RowChange& change) { return std::pair(change.gain, change.age); };
  std::swap(*std::ranges::max_element(changes_, {}, merit), changes_.back());
  return changes_.back().gain;
}

/// Adds to each row's gain the open tuples that it would hold with the trail laid over it.
void Shrinker::credit_open_tuples() {
  const Propagator& propagator = tools_->propagator;
  for (const EditableSuite::OpenTuple& open : suite_.open()) {
    const auto holds = [&](Setting s) { return propagator.holds(tools_->clauses->literal_of(s)); };
    const auto fails = [&](Setting s) { return propagator.holds(!tools_->clauses->literal_of(s)); };
    if (std::ranges::none_of(open.settings, holds) || std::ranges::any_of(open.settings, fails))
      continue;
    lacking_ = live_rows_;
    for (const Setting setting : open.settings) {
      if (!holds(setting)) suite_.matrix().narrow(lacking_, setting, lacking_.words().data());
    }
    for_each_member(lacking_, [&](int row) { gains_[row] += open.weight; });
    steps_ += 2 + live_.size() / 32;
  }
}

/// Lists what each row would gain from the trail alone.
void Shrinker::list_row_changes() {
  std::ranges::fill(gains_, 0);
  std::ranges::fill(ages_, INT64_MAX);
  const ClauseSet& clauses = *tools_->clauses;
  for (const Literal literal : tools_->propagator.trail_above(0)) {
    const int run = clauses.run_of(!literal);
    if (run == ClauseSet::no_run) continue;
    const Setting lost{clauses.runs()[run].parameter, clauses.runs()[run].first};
    for (size_t word = 0; word < suite_.matrix().words(); ++word) {
      for_each_member(suite_.matrix().holders(lost, word), word, [&](int row) {
        gains_[row] -= price(row, lost.parameter);
        ages_[row] = std::min(ages_[row], now_ - changed_at_[row * width_ + lost.parameter]);
        ++steps_;
      });
    }
  }
  credit_open_tuples();
  changes_.clear();
  for (const int row : live_) {
    if (gains_[row] > -prohibitive / 2) changes_.push_back({gains_[row], ages_[row], row});
  }
  steps_ += live_.size() / 4;
}

/// Repairs the likeliest rows for the target, puts the best last, and gives its gain.
std::optional<int64_t> Shrinker::change_one_row() {
  Propagator& propagator = tools_->propagator;
  const ClauseSet& clauses = *tools_->clauses;
  assume(target_);
  propagator.admits(assumed_);
  const size_t level = propagator.level();
  list_row_changes();

  const auto merit = [](const RowChange& change) { return std::pair(change.gain, change.age); };
  // The longer a suite stays incomplete, the more it pays to look for the best row.
  const int64_t most_tries = std::min<int64_t>(64, 4 + (now_ - dropped_at_) / 20);
  std::optional<RowChange> best;
  for (int tries = 0; !changes_.empty() && tries < (best ? most_tries : 32 + most_tries); ++tries) {
    std::swap(*std::ranges::max_element(changes_, {}, merit), changes_.back());
    RowChange change = changes_.back();
    changes_.pop_back();
    if (best && change.gain <= best->gain) break;
    const auto price_in_row = [&](Literal lost) {
      const int run = clauses.run_of(lost);
      if (run == ClauseSet::no_run || !solutions_[change.row].test(lost.code)) return int64_t{0};
      return price(change.row, clauses.runs()[run].parameter);
    };
    const std::optional<int64_t> paid =
        tools_->repairer.repair(propagator, solutions_[change.row], price_in_row,
                                best ? change.gain - best->gain - 1 : prohibitive / 2, random_);
    if (paid) {
      change.gain -= *paid;
      best = change;
      best_literals_.assign(propagator.trail_above(0).begin(), propagator.trail_above(0).end());
    }
    steps_ += 4 + propagator.trail_above(0).size() / 4 + changes_.size() / 8;
    propagator.undo_to(level);
  }
  if (!best) return std::nullopt;
  changes_.push_back(*best);
  return best->gain;
}

/// Puts the target into a row whatever it costs, and keeps what a search finds that it can keep.
void Shrinker::force(int row) {
  const Test& before = suite_.rows()[row];
  if (std::ranges::any_of(target_, [&](Setting setting) {
        return is_seeded(row, setting.parameter) && before[setting.parameter] != setting.value;
      }))
    return;
  if (tools_ == nullptr) return set_cells(row, target_);
  Tuple fixed = target_;
  std::vector<Literal> preferred;
  for (const Setting setting : to_tuple(before)) {
    if (is_seeded(row, setting.parameter)) fixed.push_back(setting);
    preferred.push_back(tools_->clauses->literal_of(setting));
  }
  random_.shuffle(preferred);
  assume(fixed);
  if (tools_->propagator.solve(assumed_, preferred)) apply(row, tools_->propagator.trail_above(0));
}

void Shrinker::assume(TupleView settings) {
  assumed_.clear();
  for (const Setting setting : settings) assumed_.push_back(tools_->clauses->literal_of(setting));
}

void Shrinker::apply(int row, std::span<const Literal> literals) {
  adopt(literals, solutions_[row]);
  cells_.clear();
  for (const Literal literal : literals) {
    const int run = tools_->clauses->run_of(literal);
    if (run != ClauseSet::no_run)
      cells_.push_back(
          {tools_->clauses->runs()[run].parameter, tools_->clauses->runs()[run].first});
  }
  set_cells(row, cells_);
}

void Shrinker::set_cells(int row, TupleView settings) {
  const Test& test = suite_.rows()[row];
  for (const auto [parameter, value] : settings) {
    if (test[parameter] != value) suite_.unset_cell(row, parameter);
  }
  for (const Setting setting : settings) {
    if (test[setting.parameter] != unset) continue;
    suite_.set_cell(row, setting);
    changed_at_[row * width_ + setting.parameter] = now_;
  }
}

}  // namespace caffeine
