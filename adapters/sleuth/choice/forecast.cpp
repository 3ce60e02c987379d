#include "adapters/sleuth/choice/forecast.hpp"

#include "adapters/sleuth/premises/constants.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double certain = 0x1p40;

/// So many expected faults leave a test no hope.
constexpr double surely = 30;

/// That at least one of so many expected faults is there. It is near 1 - exp(-expected), and
/// quicker.
double chance_of_any(double expected) {
  return 1 - 1 / (1 + expected * (1 + expected * (0.5 + expected / 6)));
}

struct TupleChances {
  TupleList tuples;
  std::vector<int64_t> weights;
  double total = 0;

  void add(TupleView tuple, double chance) {
    tuples.add(tuple);
    weights.push_back(static_cast<int64_t>(chance * certain));
    total += std::abs(chance);
  }
};

/// The failures with the fault's cause and no other that could explain them.
BitSet own_failures(const Belief& belief, const Fault& fault) {
  BitSet own = belief.runs().holders(fault.cause());
  for (const Fault& other : belief.faults()) {
    if (!other.is_noise() && !is_subtuple(fault.cause(), other.cause()))
      own -= belief.runs().holders(other.cause());
  }
  return own -= belief.runs().passes();
}

/// Two causes may cancel out. A test with both looks doomed twice over, so no other doubt leads
/// there.
TupleChances untried_meetings(const Belief& belief, int strength) {
  TupleChances chances;
  const std::span<const Fault> faults = belief.focus();
  for (const Fault& a : faults) {
    for (const Fault& b : faults.first(&a - faults.data())) {
      Tuple both;
      std::ranges::set_union(a.cause(), b.cause(), std::back_inserter(both));
      if (belief.is_rule(a) && belief.is_rule(b) && !belief.runs().matrix().any_contains(both) &&
          std::ranges::adjacent_find(both, {}, &Setting::parameter) == both.end())
        chances.add(both,
                    a.certainty() * b.certainty() *
                        (std::ssize(both) <= strength ? expect::small_meeting : expect::meeting));
    }
  }
  return chances;
}

const auto& drawn(const auto& items, const auto& weight_of, Random& random) {
  double total = 0;
  for (const auto& item : items) total += weight_of(item);
  double left = random.fraction() * total;
  for (const auto& item : items) {
    if ((left -= weight_of(item)) < 0) return item;
  }
  return items.back();
}

}  // namespace

Forecast::Term Forecast::term_of(const Fault& fault, const InputSpace& space, Belief& belief,
                                 const Interest& interest) {
  // Two faults do not have one cause, so the less certain of them must be something else.
  const bool is_twin = std::ranges::any_of(belief.faults(), [&](const Fault& other) {
    return other.cause() == fault.cause() &&
           std::pair(other.certainty(), &other) > std::pair(fault.certainty(), &fault);
  });
  const auto share_of = [&](const Suspect& suspect) {
    return is_twin && suspect.tuple == fault.cause()
               ? 0
               : std::exp(suspect.log_weight - fault.suspects.log_total);
  };
  double sampled = 0;
  for (const Suspect& suspect : fault.suspects.sample) sampled += share_of(suspect);
  TupleChances chances;
  double squares = 0;
  for (const Suspect& suspect : fault.suspects.sample) {
    if (share_of(suspect) == 0 || (suspect.tuple.empty() && suspect.rate < 1)) continue;
    const double chance = suspect.rate * share_of(suspect) / sampled;
    chances.add(suspect.tuple, chance);
    squares += chance * suspect.rate;
  }
  const double rate = chances.total > 0 ? squares / chances.total : 1;
  const double of_cause = fault.is_noise() || is_twin ? 0 : fault.rate() * fault.certainty();
  if (!interest.failure && of_cause >= expect::worth_naming / 2 && belief.parts().rescue) {
    const Suspects exceptions = belief.scale().exceptions_to(fault, own_failures(belief, fault));
    const double odds = 1 + std::exp(exceptions.log_total);
    for (const Suspect& exception : exceptions.sample)
      chances.add(merged(fault.cause(), exception.tuple),
                  -of_cause * std::exp(exception.log_weight) / odds);
  }
  return {{space, std::move(chances.tuples), chances.weights},
          rate,
          std::max(0.0, chances.total - of_cause),
          !interest.failure || std::ranges::binary_search(fault.failures, *interest.failure)};
}

Forecast::Forecast(const InputSpace& space, Belief& belief, const Interest& interest)
    : faults_(belief.focus().size()) {
  for (const Fault& fault : belief.focus())
    terms_.push_back(term_of(fault, space, belief, interest));
  TupleChances others;
  if (!interest.failure && space.strength() > 0) {
    for (const auto& [tuple, weight, rate] : belief.scale().unseen_faults().sample)
      others.add(tuple, interest.wariness * rate * std::exp(weight));
  }
  const double doubt = std::min(1.0, others.total);
  for (const Fault& fault : belief.faults().first(belief.faults().size() - terms_.size()))
    others.add(fault.cause(), belief.is_rule(fault) ? surely : 0);
  terms_.push_back(
      {{space, std::move(others.tuples), others.weights}, 1, doubt, interest.unseen_faults});
  TupleChances meetings = interest.failure || !belief.parts().rescue
                              ? TupleChances()
                              : untried_meetings(belief, space.strength());
  // Many causes in one test leave it no more hope than two.
  const double most = meetings.weights.empty()
                          ? 0
                          : static_cast<double>(std::ranges::max(meetings.weights)) / certain;
  terms_.push_back(
      {{space, std::move(meetings.tuples), meetings.weights}, most, std::min(1.0, meetings.total)});
}

size_t Forecast::change(Setting setting) {
  size_t work = 0;
  for (Term& term : terms_) work += term.tuples.change(setting);
  return work;
}

size_t Forecast::move_to(TestView test) {
  size_t work = 0;
  for (int parameter = 0; parameter < std::ssize(test); ++parameter)
    work += change({parameter, test[parameter]});
  return work;
}

/// Faults are independent, so the first two moments of the chance to pass are products.
Outlook Forecast::outlook(std::optional<Setting> setting) const {
  constexpr double least = 1e-4;  // A test with fewer certain causes still looks better.
  double hope = 1;
  double passes = 1;
  double square = 1;
  const auto sum_of = [&](const Term& term) {
    return static_cast<double>(setting ? term.tuples.total_with(*setting) : term.tuples.total()) /
           certain;
  };
  for (const Term& term : std::span(terms_).first(faults_ + 1)) {
    const double sum = sum_of(term);
    if (sum <= 0) continue;
    const double fails = std::min(term.rate, &term == &others() ? chance_of_any(sum) : sum);
    hope *= std::max(least, 1 - fails);
    passes *= 1 - fails;
    square *= term.matters && !term.is_asked_about ? 1 - fails * (2 - term.rate)
                                                   : (1 - fails) * (1 - fails);
  }
  return {hope, square - passes * passes + std::min(sum_of(meetings()), meetings().rate)};
}

void Forecast::presume(TestView test) {
  constexpr double least_split = 0.1;
  move_to(test);
  for (Term& term : terms_) {
    const bool is_unseen = &term >= &others();
    const double chance = static_cast<double>(term.tuples.total()) / certain / term.rate;
    if (!is_unseen && chance > least_split && chance < 1 - least_split) term.is_asked_about = true;
    for (size_t i = 0; i < term.tuples.size(); ++i) {
      if (term.tuples.is_contained(i) &&
          static_cast<double>(term.tuples.weight(i)) < surely * certain &&
          (is_unseen || term.tuples.weight(i) < 0 || chance <= least_split))
        term.tuples.set_weight(i, 0);
    }
  }
}

TupleView Forecast::draw(Random& random) const {
  const WeightedTuples& tuples =
      drawn(terms_, [](const Term& term) { return term.matters ? term.doubt : 0; }, random).tuples;
  return tuples.size() == 0 ? TupleView() : tuples.tuple(random.below(tuples.size()));
}

std::optional<size_t> Forecast::draw_fault(Random& random) const {
  const std::span<const Term> faults = std::span(terms_).first(faults_);
  if (faults.empty()) return std::nullopt;
  const auto weight_of = [](const Term& term) { return term.matters ? term.doubt + 1e-9 : 0; };
  return &drawn(faults, weight_of, random) - faults.data();
}

}  // namespace caffeine::fca::sleuth
