#include "engine/logic/propagation/repair.hpp"

namespace caffeine {

Repairer::Repairer(const ClauseSet& clauses)
    : clauses_(&clauses), long_clauses_(clauses.literal_count()) {
  for (uint32_t clause = 0; clause < clauses.size(); ++clause) {
    if (clauses[clause].size() <= 2) continue;
    for (const Literal literal : clauses[clause]) long_clauses_[literal.code].push_back(clause);
  }
}

std::optional<int64_t> Repairer::repair(Propagator& propagator, const BitSet& solution,
                                        const Price& price, int64_t most, Random& random) {
  const auto will_hold = [&](Literal literal) {
    return propagator.holds(literal) ||
           (solution.test(literal.code) && !propagator.holds(!literal));
  };
  int64_t total = 0;
  for (size_t i = 0; i < propagator.trail_above(0).size(); ++i) {
    const Literal lost = !propagator.trail_above(0)[i];
    if (!solution.test(lost.code)) continue;
    steps_ += long_clauses_[lost.code].size();
    for (const uint32_t index : long_clauses_[lost.code]) {
      const std::span<const Literal> clause = (*clauses_)[index];
      if (std::ranges::any_of(clause, will_hold)) continue;
      const std::optional<int64_t> paid = satisfy(clause, propagator, solution, price, random);
      if (!paid || (total += *paid) > most) return std::nullopt;
    }
  }
  return total;
}

/// Tries the few literals that are cheapest by themselves, and keeps the one that is cheapest with
/// all that it implies.
std::optional<int64_t> Repairer::satisfy(std::span<const Literal> clause, Propagator& propagator,
                                         const BitSet& solution, const Price& price,
                                         Random& random) {
  constexpr int most_tried = 4;
  options_.clear();
  for (const Literal literal : clause) {
    if (propagator.is_open(literal)) options_.push_back({price(!literal), random.next(), literal});
  }
  steps_ += clause.size();
  std::ranges::sort(options_);
  const size_t level = propagator.level();
  std::optional<PricedLiteral> best;
  int tried = 0;
  for (const PricedLiteral& option : options_) {
    if (best && (tried == most_tried || option.price >= best->price)) break;
    propagator.undo_to(level);
    if (!propagator.assign(option.literal)) continue;
    ++tried;
    int64_t whole = 0;
    for (const Literal literal : propagator.trail_above(level)) {
      if (!solution.test(literal.code)) whole += price(!literal);
    }
    if (!best || whole < best->price) best = {.price = whole, .literal = option.literal};
  }
  if (!best) return std::nullopt;
  if (propagator.level() == level || propagator.decision(level) != best->literal) {
    propagator.undo_to(level);
    propagator.assign(best->literal);
  }
  return best->price;
}

BitSet solution_of(const Propagator& propagator) {
  BitSet solution(2 * propagator.trail().size());
  for (const Literal literal : propagator.trail()) solution.set(literal.code);
  return solution;
}

void adopt(std::span<const Literal> literals, BitSet& solution) {
  for (const Literal literal : literals) {
    if (!solution.test(literal.code)) solution.set(literal.code).reset((!literal).code);
  }
}

}  // namespace caffeine
