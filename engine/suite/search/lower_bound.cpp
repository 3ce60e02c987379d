#include "engine/suite/search/lower_bound.hpp"

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/tuples/subsets.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

/// A candidate is looked at closely only if it leaves at most so many members unblocked.
constexpr int most_doubts = 4;

}  // namespace

std::vector<Tuple> bound_by_sizes(std::span<const int> sizes, std::span<const Group> goal,
                                  const TestMatrix& rows) {
  std::vector<Tuple> bound;
  for (Group group : goal) {
    std::ranges::stable_sort(group.parameters, std::greater(), [&](int p) { return sizes[p]; });
    const int count = std::min<int>(std::ssize(group.parameters), group.strength + 2);
    std::vector<int> chosen = first_subset(group.strength);
    do {
      std::vector<Tuple> shown(rows.size());
      for (const int i : chosen) {
        for (Setting setting{group.parameters[i], 0}; setting.value < sizes[setting.parameter];
             ++setting.value) {
          for (size_t word = 0; word < rows.words(); ++word) {
            for_each_member(rows.holders(setting, word), word,
                            [&](size_t row) { shown[row].push_back(setting); });
          }
        }
      }
      std::erase_if(shown, [&](const Tuple& each) { return !needs_coverage(each, group.exempt); });
      make_set(shown);
      if (shown.size() > bound.size()) bound = std::move(shown);
    } while (advance_subset(chosen, count));
  }
  for (Tuple& tuple : bound) std::ranges::sort(tuple);
  return bound;
}

TupleList rare_tuples(std::span<const int> sizes, std::span<const Group> goal,
                      const TestMatrix& rows, Random& random, const std::function<bool()>& go_on) {
  constexpr int most_holders = 3;
  const size_t most_for_a_row = std::max<size_t>(16, 300'000 / (rows.size() + 1));
  struct Reservoir {
    uint64_t seen = 0;
    std::vector<Tuple> kept;
  };
  // One for each number of holders and each last holder.
  std::vector<Reservoir> reservoirs(rows.size() * most_holders);
  const auto visit = [&](TupleView tuple, int holders) {
    if (holders == 0) return true;
    size_t word = rows.words() - 1;
    while (rows.holders(tuple, word) == 0) --word;
    const size_t last = word * word_bits + std::bit_width(rows.holders(tuple, word)) - 1;
    auto& [seen, kept] = reservoirs[(holders - 1) * rows.size() + last];
    if (++seen <= most_for_a_row / holders) {
      kept.push_back(copy_of(tuple));
    } else if (const size_t place = random.below(seen); place < kept.size()) {
      kept[place].assign(tuple.begin(), tuple.end());
    }
    return true;
  };
  for (const Group& group : goal) {
    const Tuple options = settings_of(sizes, group);
    for_each_open_tuple(rows, {.options = options,
                               .size = group.strength,
                               .need = most_holders + 1,
                               .enter = [&](TupleView) { return go_on(); },
                               .visit = visit});
  }
  std::ranges::stable_sort(std::span(reservoirs).first(rows.size()), {}, &Reservoir::seen);
  TupleList rare;
  for (const Reservoir& reservoir : reservoirs) {
    for (const Tuple& tuple : reservoir.kept) rare.add(tuple);
  }
  return rare;
}

std::vector<Tuple> find_bound(Validity& validity, std::span<const Group> goal,
                              const TestMatrix& rows, uint64_t seed, const std::stop_token& stop) {
  std::vector<Tuple> plain = bound_by_sizes(validity.sizes(), goal, rows);
  if (validity.conjuncts().empty() || plain.size() == rows.size() || stop.stop_requested())
    return plain;
  const ClauseSet clauses = setting_clauses(validity);
  BoundSearch search(clauses, goal, rows, seed);
  const uint64_t effort = std::clamp<uint64_t>(50 * rows.size() * clauses.runs().size(),
                                               steps_per_second / 20, 20 * steps_per_second);
  const auto go_on = [&] { return !stop.stop_requested(); };
  Random random(seed);
  search.improve(rare_tuples(validity.sizes(), goal, rows, random, go_on),
                 [&](uint64_t steps) { return steps < effort && go_on(); });
  search.improve({}, [&](uint64_t steps) { return steps < effort / 2 && go_on(); });
  return search.best().size() > plain.size() ? search.best() : plain;
}

BoundSearch::BoundSearch(const ClauseSet& clauses, std::span<const Group> goal,
                         const TestMatrix& rows, uint64_t seed)
    : clauses_(&clauses),
      propagator_(clauses),
      goal_(goal.begin(), goal.end()),
      random_(seed),
      words_(rows.words()),
      members_(rows.size()),
      taken_(rows.size()),
      blockers_(clauses.runs().size() * words_),
      blocker_counts_(clauses.runs().size()) {
  for (size_t place = rows.size(); place-- > 0;) free_places_.push_back(place);
  holders_.reserve(blockers_.size());
  for (const ClauseSet::ValueRun& run : clauses.runs()) {
    for (size_t word = 0; word < words_; ++word)
      holders_.push_back(rows.holders(Setting{run.parameter, run.first}, word));
  }
}

bool BoundSearch::weigh_settings(const TupleList& hints, const GoOn& go_on) {
  weights_.assign(blocker_counts_.size(), 1 + 0.1 * hints.size() / blocker_counts_.size());
  for (size_t i = 0; i < hints.size(); ++i) {
    for (const Setting setting : hints[i]) ++weights_[clauses_->run_of(setting)];
  }
  reaches_.clear();
  for (const ClauseSet::ValueRun& run : clauses_->runs()) {
    if (!go_on(0)) return false;
    propagator_.undo_to(0);
    reaches_.push_back(propagator_.assign(run.literal) ? reach_of_trail() : 0);
  }
  for (BoundMember& member : members_) {
    member.reach = 0;
    for (const int setting : member.excluded) member.reach += weights_[setting];
  }
  return true;
}

void BoundSearch::improve(const TupleList& hints, const GoOn& go_on) {
  if (!weigh_settings(hints, go_on)) return;
  const uint64_t before = steps_ + propagator_.steps();
  size_t next_hint = 0;
  size_t hints_seen = 0;  // These three are of one climb.
  size_t peak = 0;
  size_t stale_steps = 0;
  while (best_.size() < members_.size() && go_on(steps_ + propagator_.steps() - before)) {
    for (int i = 0; i < 100 && hints.size() > 0; ++i, ++hints_seen)
      try_hint(hints[next_hint++ % hints.size()]);
    // Free steps would lead a young climb away from where the hints point.
    if (hints_seen < std::min(hints.size(), 1000 * (size() + 10))) continue;
    step(random_.chance(0.02) ? 2 : 1);
    if (size() > peak) {
      peak = size();
      stale_steps = 0;
    } else if (++stale_steps > 300 + 10 * peak) {
      keep_if_best();
      for (const int place : members(taken_)) remove(place);
      peak = hints_seen = stale_steps = 0;
      next_hint = random_.below(hints.size());
      tolerance_ = random_.pick(std::array{0.03, 0.1, 0.1, 0.5});
    }
  }
  keep_if_best();
}

void BoundSearch::try_hint(TupleView hint) {
  candidate_.clear();
  for (const Setting setting : hint) candidate_.push_back(clauses_->run_of(setting));
  int left = 0;
  for (size_t word = 0; word < words_ && left <= most_doubts; ++word, ++steps_) {
    Word unblocked = taken_.words()[word];
    for (const int setting : candidate_) unblocked &= ~blockers(setting)[word];
    count_up_to(most_doubts + 1, unblocked, left);
  }
  if (left > most_doubts) return;
  unblocked_ = taken_;
  for (const int setting : candidate_) unblocked_ -= blockers(setting);
  consider_candidate(1);
}

/// Draws all of a tuple but its last setting, and tries the best ending.
void BoundSearch::step(size_t most_rivals) {
  steps_ += 20 + words_;
  const Group& group = random_.pick(goal_);
  if (!choose_start(group)) return;
  const int ending = best_ending(group, most_rivals > 1       ? 2
                                        : random_.chance(0.3) ? most_doubts
                                                              : 1);
  if (ending == ClauseSet::no_run) return;
  candidate_.push_back(ending);
  unblocked_ -= blockers(ending);
  consider_candidate(most_rivals);
}

/// A new member needs a setting that many of the others rule out.
int BoundSearch::promising_setting() {
  const int any = random_.below(static_cast<int>(reaches_.size()));
  if (size() == 0) {
    int best = any;
    for (int draws = 1 << random_.below(10); draws > 1; --draws) {
      const int other = random_.below(static_cast<int>(reaches_.size()));
      if (reaches_[other] > reaches_[best]) best = other;
    }
    return best;
  }
  size_t place = random_.below(members_.size());
  while (!taken_.test(place)) place = random_.below(members_.size());
  const std::vector<int>& excluded = members_[place].excluded;
  if (excluded.empty()) return any;
  int best = random_.pick(excluded);
  for (int draws = random_.below(8); draws > 0; --draws) {
    const int other = random_.pick(excluded);
    if (blocker_counts_[other] > blocker_counts_[best]) best = other;
  }
  return best;
}

bool BoundSearch::choose_start(const Group& group) {
  candidate_.clear();
  candidate_holders_ = ~BitSet(members_.size());
  unblocked_ = taken_;
  while (std::ssize(candidate_) + 1 < group.strength) {
    const int setting = promising_setting();
    if (!std::ranges::binary_search(group.parameters, clauses_->runs()[setting].parameter) ||
        std::ranges::count(candidate_, setting) > 0 ||
        (candidate_holders_ &= holders(setting)).none())
      return false;
    candidate_.push_back(setting);
    unblocked_ -= blockers(setting);
  }
  return true;
}

/// A setting that leaves no member unblocked, or else at most `doubts`. The further it reaches, the
/// likelier it is.
int BoundSearch::best_ending(const Group& group, int doubts) {
  const BitView unblocked = unblocked_;
  busy_words_.clear();
  for (size_t word = 0; word < words_; ++word) {
    if (unblocked[word] != 0) busy_words_.push_back(word);
  }
  const int least_blockers = static_cast<int>(unblocked_.count()) - doubts;
  int best = ClauseSet::no_run;
  std::pair<bool, double> best_merit{false, -1};
  for (int setting = 0; setting < std::ssize(reaches_); ++setting) {
    if (blocker_counts_[setting] < least_blockers) continue;
    int left = 0;
    for (size_t i = 0; i < busy_words_.size() && left <= doubts; ++i, ++steps_)
      count_up_to(doubts + 1, unblocked[busy_words_[i]] & ~blockers(setting)[busy_words_[i]], left);
    // Plain swaps are many, and have steps of their own.
    if (left > doubts || (left == 1 && doubts > 1)) continue;
    const std::pair merit{left == 0, reaches_[setting] * random_.fraction()};
    if (merit <= best_merit || !intersect(candidate_holders_, holders(setting)) ||
        std::ranges::count(candidate_, setting) > 0 ||
        !std::ranges::binary_search(group.parameters, clauses_->runs()[setting].parameter))
      continue;
    best = setting;
    best_merit = merit;
  }
  steps_ += reaches_.size() / 8;
  return best;
}

bool BoundSearch::fits_beside(const BoundMember& member) {
  const size_t level = propagator_.level();
  const bool fits = std::ranges::all_of(member.settings, [&](int setting) {
    return propagator_.assign(clauses_->runs()[setting].literal);
  });
  propagator_.undo_to(level);
  return fits;
}

double BoundSearch::reach_of_trail() const {
  double reach = 0;
  for (const Literal literal : propagator_.trail_above(0)) {
    if (const int run = clauses_->run_of(!literal); run != ClauseSet::no_run)
      reach += weights_[run];
  }
  return reach;
}

/// The rivals are the members that a test might hold beside the candidate. It takes their place.
void BoundSearch::consider_candidate(size_t most_rivals) {
  for (const Setting exempt : goal_.front().exempt) {
    if (std::ranges::count(candidate_, clauses_->run_of(exempt)) > 0) return;
  }
  propagator_.undo_to(0);
  for (const int setting : candidate_) propagator_.assign(clauses_->runs()[setting].literal);
  std::vector<int> rivals;
  for (const int place : members(unblocked_)) {
    if (fits_beside(members_[place])) rivals.push_back(place);
    if (rivals.size() > most_rivals) return;
  }
  // Most tuples rule out little, so a walk that took every swap would soon hold only those.
  if (rivals.size() == 1 &&
      reach_of_trail() < members_[rivals[0]].reach * (1 - tolerance_ * random_.fraction()))
    return;
  if (rivals.size() > 1) keep_if_best();
  for (const int place : rivals) remove(place);
  if (!free_places_.empty()) add_candidate();
}

void BoundSearch::add_candidate() {
  const size_t place = free_places_.back();
  free_places_.pop_back();
  taken_.set(place);
  BoundMember& member = members_[place];
  member.settings = candidate_;
  member.reach = reach_of_trail();
  for (const Literal literal : propagator_.trail_above(0)) {
    const int setting = clauses_->run_of(!literal);
    if (setting == ClauseSet::no_run) continue;
    member.excluded.push_back(setting);
    blockers_[setting * words_ + place / word_bits] |= bit_of(place);
    ++blocker_counts_[setting];
  }
  steps_ += member.excluded.size() / 2;
}

void BoundSearch::remove(size_t place) {
  BoundMember& member = members_[place];
  for (const int setting : member.excluded) {
    blockers_[setting * words_ + place / word_bits] &= ~bit_of(place);
    --blocker_counts_[setting];
  }
  member.excluded.clear();
  taken_.reset(place);
  free_places_.push_back(place);
}

void BoundSearch::keep_if_best() {
  if (size() <= best_.size()) return;
  best_.clear();
  for_each_member(taken_, [&](size_t place) {
    Tuple& tuple = best_.emplace_back();
    for (const int setting : members_[place].settings)
      tuple.push_back({clauses_->runs()[setting].parameter, clauses_->runs()[setting].first});
    std::ranges::sort(tuple);
  });
}

}  // namespace caffeine
