#include "engine/suite/sampling/pair_sampler.hpp"

#include <numeric>

#include "engine/logic/propagation/propagator.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/sampling/open_pairs.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// Settings are known here by their numbers, which are also those of their runs.
class PairSampler {
 public:
  PairSampler(Validity& validity, uint64_t seed, const OnRow& on_row)
      : clauses_(setting_clauses(validity)),
        propagator_(clauses_),
        open_(validity.sizes()),
        random_(seed),
        on_row_(on_row),
        rows_(validity.sizes()),
        test_(validity.sizes().size()),
        wanted_(first_subset(static_cast<int>(clauses_.runs().size()))) {
    random_.shuffle(wanted_);
    close_excluded_pairs();
    for (size_t setting = 0; setting < wanted_.size(); ++setting)
      everywhere_.set(setting, propagator_.holds(literal(setting)));
  }

  TestMatrix sample(std::span<const Test> starts) {
    for (const Test& start : starts) {
      rank();
      fixed_.clear();
      for (const Setting setting : to_tuple(start)) fixed_.push_back(clauses_.literal_of(setting));
      add_row();
    }
    while (rank(), !wanted_.empty()) {
      if (std::ranges::any_of(wanted_, [&](int setting) { return start_with(setting); })) add_row();
    }
    return std::move(rows_);
  }

 private:
  [[nodiscard]] Literal literal(size_t setting) const { return clauses_.runs()[setting].literal; }

  void close_excluded_pairs() {
    for (size_t setting = 0; setting < wanted_.size(); ++setting) {
      if (propagator_.assign(literal(setting))) {
        for (const Literal implied : propagator_.trail_above(0)) {
          if (const int other = clauses_.run_of(!implied); other != ClauseSet::no_run)
            open_.close(setting, other);
        }
      } else {
        open_.close_all_of(setting);
      }
      propagator_.undo_to(0);
      on_row_(open_.total());
    }
  }

  /// Puts the settings with most open pairs first.
  void rank() {
    std::erase_if(wanted_, [&](int setting) { return open_.count(setting) == 0; });
    std::ranges::stable_sort(wanted_, std::greater(),
                             [&](int setting) { return open_.count(setting); });
  }

  /// Fixes an open pair of the setting that is valid, and closes the invalid ones on the way.
  bool start_with(int setting) {
    std::vector<int> partners = members(open_.partners(setting));
    const auto count = [&](int partner) { return open_.count(partner); };
    for (; !partners.empty(); partners.pop_back()) {
      std::swap(*std::ranges::max_element(partners, {}, count), partners.back());
      fixed_ = {literal(setting), literal(partners.back())};
      if (propagator_.solve(fixed_)) return true;
      open_.close(setting, partners.back());
      if (propagator_.blamed().size() == 1)
        open_.close_all_of(propagator_.blamed()[0] == fixed_[0] ? setting : partners.back());
      if (open_.count(setting) == 0) break;
      on_row_(open_.total());
    }
    return false;
  }

  void add_row() {
    propagator_.admits(fixed_);
    row_ = everywhere_;
    possible_ = ~BitSet(row_.size());
    keep_above(0);
    const size_t fixed_levels = propagator_.level();
    for (const int setting : wanted_) {
      if (propagator_.is_open(literal(setting)) && open_.any_among(setting, possible_))
        choose(setting);
    }
    complete(fixed_levels);

    row_ = everywhere_;
    for (size_t setting = 0; setting < row_.size(); ++setting) {
      const ClauseSet::ValueRun& run = clauses_.runs()[setting];
      if (!propagator_.holds(run.literal)) continue;
      row_.set(setting);
      test_[run.parameter] = run.first;
    }
    open_.close_within(row_);
    rows_.add(test_);
    on_row_(open_.total());
  }

  /// Sets the setting or the likeliest other value of its parameter, whichever covers more.
  void choose(int setting) {
    const size_t level = propagator_.level();
    const int rival = rival_of(setting);
    const int64_t rival_gain = rival == ClauseSet::no_run ? -1 : try_out(rival);
    propagator_.undo_to(level);
    const int64_t gain = try_out(setting);
    if (gain <= 0 || gain < rival_gain) {
      if (gain == 0 && rival_gain <= 0 && add_partner_of(setting)) return keep_above(level);
      propagator_.undo_to(level);
      if (rival_gain > 0) {
        propagator_.assign(literal(rival));
      } else if (gain < 0) {
        propagator_.assign(!literal(setting));
      }
    }
    keep_above(level);
  }

  [[nodiscard]] int rival_of(int setting) const {
    const auto values = clauses_.runs(clauses_.runs()[setting].parameter);
    int rival = ClauseSet::no_run;
    int most = -1;
    for (const ClauseSet::ValueRun& value : values) {
      const int other = clauses_.run_of(value.literal);
      if (other == setting || !propagator_.is_open(value.literal)) continue;
      const int gain = values.size() == 2 ? 0 : open_.count_among(other, row_);
      if (gain <= most) continue;
      most = gain;
      rival = other;
    }
    return rival;
  }

  /// Assigns the setting, and gives the open pairs that the row gains by all that follows from it,
  /// or -1 for a conflict.
  int64_t try_out(int setting) {
    const size_t level = propagator_.level();
    if (!propagator_.assign(literal(setting))) return -1;
    int64_t gain = 0;
    tried_.clear();
    for (const Literal implied : propagator_.trail_above(level)) {
      const int added = clauses_.run_of(implied);
      if (added == ClauseSet::no_run || open_.count(added) == 0) continue;
      gain += open_.count_among(added, row_);
      row_.set(tried_.emplace_back(added));
    }
    for (const int added : tried_) row_.reset(added);
    return gain;
  }

  bool add_partner_of(int setting) {
    int attempts = 8;
    const BitView partners = open_.partners(setting);
    for (size_t word = 0; word < partners.size(); ++word) {
      for (Word left = partners[word] & possible_.words()[word]; left != 0; left &= left - 1) {
        if (propagator_.assign(literal(word * word_bits + std::countr_zero(left)))) return true;
        if (--attempts == 0) return false;
      }
    }
    return false;
  }

  void keep_above(size_t level) {
    for (const Literal implied : propagator_.trail_above(level)) {
      if (const int added = clauses_.run_of(implied); added != ClauseSet::no_run) row_.set(added);
      if (const int lost = clauses_.run_of(!implied); lost != ClauseSet::no_run)
        possible_.reset(lost);
    }
  }

  /// Propagation may have missed a conflict. Then the latest of the decisions to blame has to go.
  void complete(size_t fixed_levels) {
    std::vector<Literal> assumed = fixed_;
    for (size_t level = fixed_levels; level < propagator_.level(); ++level)
      assumed.push_back(propagator_.decision(level));
    std::vector<Literal> preferred;
    for (int parameter = 0; parameter < std::ssize(test_); ++parameter) {
      const Literal value = random_.pick(clauses_.runs(parameter)).literal;
      if (propagator_.is_open(value)) preferred.push_back(value);
    }
    while (!propagator_.solve(assumed, preferred)) {
      const auto latest =
          std::find_first_of(assumed.rbegin(), assumed.rend(), propagator_.blamed().begin(),
                             propagator_.blamed().end());
      assumed.erase(std::next(latest).base());
      on_row_(open_.total());
    }
  }

  ClauseSet clauses_;
  Propagator propagator_;
  OpenPairs open_;
  Random random_;
  const OnRow& on_row_;
  TestMatrix rows_;
  Test test_;
  std::vector<int> wanted_;  ///< The settings with open pairs.
  BitSet everywhere_;        ///< Those that hold before any decision.

  // The row that is being built.
  std::vector<Literal> fixed_;
  BitSet row_;
  BitSet possible_;
  std::vector<int> tried_;
};

}  // namespace

TestMatrix sample_pairs(Validity& validity, std::span<const Test> starts, uint64_t seed,
                        const OnRow& on_row) {
  return PairSampler(validity, seed, on_row).sample(starts);
}

double bytes_to_sample(std::span<const int> sizes) {
  const double settings = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  return 1.5 * settings * settings / 8;
}

}  // namespace caffeine
