#include "adapters/sleuth/belief/belief.hpp"

#include <map>
#include <utility>

#include "adapters/sleuth/premises/constants.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// A change of a log weight that is more than the error of its estimate.
constexpr double noticeable = 0.2;

constexpr size_t most_new_causes = 200;

Tuple common_values(TupleView a, TupleView b) {
  Tuple common;
  std::ranges::set_intersection(a, b, std::back_inserter(common));
  return common;
}

/// Moves the items that pass the check to a list of their own.
std::vector<int> extracted(std::vector<int>& items, const auto& check) {
  const auto chosen = std::ranges::stable_partition(items, std::not_fn(check));
  std::vector<int> taken(chosen.begin(), chosen.end());
  items.erase(chosen.begin(), chosen.end());
  return taken;
}

}  // namespace

Belief::Belief(const InputSpace& space, const Premises& premises, Random& random)
    : runs_(space.sizes(), space.defaults()),
      prior_(space, premises.parts.defaults ? premises.defaults : std::nullopt,
             premises.is_for_one_failure ? expect::beside_one_failure : 1),
      scale_(space, runs_, prior_, random),
      premises_(premises),
      random_(random) {}

void Belief::add(TestResult run) {
  if (!parts().kinds) run.result.kind.clear();
  runs_.add(std::move(run));
}

/// Adapts the prior to these new passes and to the faults so far.
void Belief::learn_from(std::span<const Test> passes) {
  for (const Test& test : passes) {
    const auto makes_it_rare = [&](const Fault& fault) {
      return fault.rate() > low_rate && contains(test, fault.cause());
    };
    if (runs_.record_of(test).passes > 1 && std::ranges::any_of(faults_, makes_it_rare))
      ++steady_repeats_;
  }
  int written_off = 0;
  std::map<Tuple, double> causes;
  for (const Fault& fault : faults_) {
    if (fault.rate() < low_rate)
      written_off += static_cast<int>(fault.failures.size()) - runs_.repeats_among(fault.failures);
    causes[fault.cause()] = std::max(causes[fault.cause()], fault.certainty());
  }
  written_off_ = std::max(written_off_, written_off);
  const bool is_unsteady = runs_.has_contradiction() || premises_.confirm > 0;
  const auto pass_count = static_cast<double>(runs_.passes().count());
  prior_.expect_rates(
      {.is_unsteady = is_unsteady,
       .may_be_flaky = runs_.has_contradiction() ||
                       steady_repeats_ < expect::steady_repeats * (1 + premises_.confirm),
       .may_be_erratic = parts().erratic && !runs_.has_contradiction(),
       .may_have_low_rates =
           written_off_ <= expect::written_off + expect::written_off_per_pass * pass_count});
  if (!parts().relatives || premises_.is_for_one_failure) return;
  prior_.expect_shapes_of(causes);
  scale_.expect_relatives_of(faults_);
}

void Belief::update() {
  std::vector<Test> passes;
  for (const auto& [test, result] : runs_.all().subspan(explained_runs_)) {
    if (result.outcome == Outcome::passed) passes.push_back(test);
  }
  learn_from(passes);
  const auto is_untouched = [&](const Fault& fault) {
    return fault.rate() == 1 && std::ranges::none_of(passes, [&](const Test& test) {
             return contains(test, fault.cause());
           });
  };
  const size_t touched = std::ranges::stable_partition(faults_, is_untouched).size();
  std::deque<int> pending;
  for (Fault& fault : std::span(faults_).last(std::max(touched, focus().size()))) {
    const double before = fault.log_weight;
    fault = scale_.weigh(std::move(fault.failures), fault.cause());
    if (fault.log_weight < before - noticeable) pending.push_back(fault.failures.front());
  }
  std::vector<int> failures;
  for (; explained_runs_ < runs_.size(); ++explained_runs_) {
    if (!runs_.passes().test(explained_runs_))
      failures.push_back(static_cast<int>(explained_runs_));
  }
  const auto is_untestable = [&](int run) { return runs_.is_untestable(run); };
  for (const std::vector<int>& some : {extracted(failures, is_untestable), failures}) {
    if (!some.empty()) apply(*regroup({.new_causes = most_new_causes}, some), pending);
  }
  if (!faults_.empty() && random_.chance(expect::second_thoughts))
    pending.push_back(focus()[random_.below(focus().size())].failures.front());
  improve(std::move(pending), expect::regroupings);
}

std::span<const Fault> Belief::focus() const {
  return std::span(faults_).last(std::min(faults_.size(), expect::focus));
}

void Belief::shift_focus() {
  std::ranges::rotate(faults_, faults_.end() - std::ssize(focus()));
  update();
}

bool Belief::reconsider() {
  std::deque<int> pending;
  for (const Fault& fault : focus()) pending.push_back(fault.failures.front());
  return improve(std::move(pending), 4 * expect::regroupings);
}

/// Each pending failure stands for its fault. Estimates could go on seeming better for ever.
bool Belief::improve(std::deque<int> pending, int tries) {
  bool has_improved = false;
  for (size_t rounds = 10 + 4 * pending.size(); !pending.empty() && rounds > 0; --rounds) {
    const auto fault = std::ranges::find_if(faults_, [&](const Fault& some) {
      return std::ranges::binary_search(some.failures, pending.front());
    });
    std::erase_if(pending,
                  [&](int run) { return std::ranges::binary_search(fault->failures, run); });
    if (auto change = better_grouping(fault - faults_.begin(), tries)) {
      apply(std::move(*change), pending);
      has_improved = true;
    }
  }
  return has_improved;
}

std::optional<Belief::Change> Belief::better_grouping(size_t fault, int tries) {
  std::vector<Regrouping> plans{{{fault}}, {.dissolved = {fault}, .heeds_kinds = false}};
  if (faults_[fault].log_weight < refuted / 2)
    plans.push_back({.dissolved = {fault}, .new_causes = most_new_causes});
  for (const size_t partner : likely_partners(fault))
    plans.push_back({.dissolved = {fault, partner}, .adopts = false});
  while (tries-- > 0) plans.push_back(random_regrouping(fault));

  std::optional<Change> best;
  double best_gain = noticeable;
  for (const Regrouping& plan : plans) {
    std::optional<Change> change = regroup(plan);
    if (!change) continue;
    double gain = 0;
    for (const Fault& added : change->added) gain += added.log_weight;
    for (const size_t removed : change->removed) gain -= faults_[removed].log_weight;
    if (gain <= best_gain) continue;
    best_gain = gain;
    best = std::move(change);
  }
  return best;
}

/// The few faults that could gain most by merging with it, going by the values that they share.
std::vector<size_t> Belief::likely_partners(size_t fault) const {
  constexpr size_t most_partners = 4;
  const Fault& own = faults_[fault];
  std::vector<std::pair<double, size_t>> bounds;
  for (size_t i = 0; i < faults_.size(); ++i) {
    if (i == fault || is_untestable(faults_[i]) != is_untestable(own)) continue;
    const Tuple shared = common_values(own.shared, faults_[i].shared);
    std::vector<int> failures = own.failures;
    failures.insert(failures.end(), faults_[i].failures.begin(), faults_[i].failures.end());
    const auto firing = [&](TupleView tuple) {
      return scale_.firing_of(tuple, failures).log_weight;
    };
    double bound = std::max(firing(shared), firing({})) - own.log_weight - faults_[i].log_weight;
    if (bound > 0) bound += log_chance_of_kinds(runs_, failures);
    if (bound > 0) bounds.emplace_back(-bound, i);
  }
  std::ranges::sort(bounds);
  std::vector<size_t> partners;
  for (const auto& [bound, i] : std::span(bounds).first(std::min(bounds.size(), most_partners)))
    partners.push_back(i);
  return partners;
}

/// It dissolves up to two more faults, each the one with most in common of a few.
Belief::Regrouping Belief::random_regrouping(size_t fault) {
  const Fault& own = faults_[fault];
  Regrouping plan{.dissolved = {fault},
                  .heeds_kinds = random_.chance(0.5),
                  .new_causes = random_.pick(std::array<size_t, 4>{1, 2, 8, 8}),
                  .rest_is_noise = random_.chance(0.5)};
  const auto likeness = [&](size_t i) {
    return common_values(own.shared, faults_[i].shared).size() +
           (runs_.kind_of(own.failures.front()) == runs_.kind_of(faults_[i].failures.front()) ? 2
                                                                                              : 0);
  };
  for (int more = random_.below(3); more > 0; --more) {
    const auto any = [&] { return random_.below(faults_.size()); };
    const size_t other = std::ranges::max({any(), any(), any()}, {}, likeness);
    if (is_untestable(faults_[other]) == is_untestable(own)) plan.dissolved.push_back(other);
  }
  make_set(plan.dissolved);
  return plan;
}

/// Returns nothing if the failures end up as they were.
std::optional<Belief::Change> Belief::regroup(const Regrouping& plan, std::vector<int> orphans) {
  for (const size_t i : plan.dissolved)
    orphans.insert(orphans.end(), faults_[i].failures.begin(), faults_[i].failures.end());
  std::map<size_t, std::vector<int>> adopted;
  std::erase_if(orphans, [&](int failure) {
    const std::optional<size_t> adopter = plan.adopts ? adopter_of(failure, plan) : std::nullopt;
    if (adopter) adopted[*adopter].push_back(failure);
    return adopter.has_value();
  });

  std::vector<std::pair<std::vector<int>, Tuple>> groups;
  random_.shuffle(orphans);
  while (!orphans.empty() && groups.size() < plan.new_causes) {
    const int kind = runs_.kind_of(orphans.front());
    std::vector<int> alike = extracted(
        orphans, [&](int run) { return !plan.heeds_kinds || runs_.kind_of(run) == kind; });
    Tuple cause =
        alike.size() > 1 ? scale_.widest_cause(alike, 1 + 5 * random_.fraction()) : Tuple();
    const auto has_cause = [&](int run) { return contains(runs_[run].test, cause); };
    groups.emplace_back(extracted(alike, has_cause), cause);
    orphans.insert(orphans.end(), alike.begin(), alike.end());
  }
  for (size_t i = 0; i < faults_.size() && plan.rest_is_noise && !orphans.empty(); ++i) {
    if (faults_[i].is_noise() && std::ranges::count(plan.dissolved, i) == 0 &&
        is_untestable(faults_[i]) == runs_.is_untestable(orphans.front()))
      std::ranges::copy(std::exchange(orphans, {}), std::back_inserter(adopted[i]));
  }
  if (!orphans.empty())
    groups.emplace_back(orphans,
                        plan.dissolved.empty() ? Tuple() : faults_[plan.dissolved[0]].cause());

  Change change{.removed = plan.dissolved};
  for (auto& [i, failures] : adopted) {
    failures.insert(failures.end(), faults_[i].failures.begin(), faults_[i].failures.end());
    groups.emplace_back(std::move(failures), faults_[i].cause());
    change.removed.push_back(i);
  }
  for (auto& [failures, cause] : groups) {
    std::ranges::sort(failures);
    const auto is_same = [&](size_t i) { return faults_[i].failures == failures; };
    if (std::erase_if(change.removed, is_same) == 0)
      change.added.push_back(scale_.weigh(std::move(failures), cause));
  }
  return change.added.empty() ? std::nullopt : std::optional(std::move(change));
}

/// Of the faults whose causes it holds, the one that it fits best.
std::optional<size_t> Belief::adopter_of(int failure, const Regrouping& plan) const {
  std::optional<size_t> best;
  std::tuple<bool, double, double> best_fit;
  for (size_t i = 0; i < faults_.size(); ++i) {
    const Fault& fault = faults_[i];
    if (!contains(runs_[failure].test, fault.cause()) || fault.is_noise() ||
        is_untestable(fault) != runs_.is_untestable(failure) ||
        std::ranges::count(plan.dissolved, i) > 0)
      continue;
    const bool has_kind = std::ranges::any_of(
        fault.failures, [&](int run) { return runs_.kind_of(run) == runs_.kind_of(failure); });
    const std::tuple fit(has_kind, fault.rate(), fault.certainty());
    if ((plan.heeds_kinds && !has_kind) || (best && fit <= best_fit)) continue;
    best = i;
    best_fit = fit;
  }
  return best;
}

/// A new cause may also explain the failures of other faults, so those are looked at again.
void Belief::apply(Change change, std::deque<int>& pending) {
  std::vector<Tuple> old_causes;
  std::ranges::sort(change.removed, std::greater());
  for (const size_t i : change.removed) {
    old_causes.push_back(faults_[i].cause());
    faults_.erase(faults_.begin() + static_cast<ptrdiff_t>(i));
  }
  for (Fault& added : change.added) {
    const bool is_new = std::ranges::count(old_causes, added.cause()) == 0;
    pending.push_back(added.failures.front());
    for (const Fault& other : faults_) {
      const auto has_cause = [&](int run) { return contains(runs_[run].test, added.cause()); };
      if (is_new && other.certainty() < expect::likely &&
          std::ranges::any_of(other.failures, has_cause))
        pending.push_back(other.failures.front());
    }
    faults_.push_back(std::move(added));
  }
}

}  // namespace caffeine::fca::sleuth
