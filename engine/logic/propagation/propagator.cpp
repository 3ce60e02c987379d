#include "engine/logic/propagation/propagator.hpp"

#include <algorithm>
#include <utility>

namespace caffeine {

Propagator::Propagator(const ClauseSet& clauses, std::function<bool()> must_stop)
    : clauses_(&clauses),
      must_stop_(std::move(must_stop)),
      implied_(clauses.literal_count()),
      watches_(clauses.literal_count()),
      truth_(clauses.literal_count()),
      assignments_(clauses.literal_count() / 2),
      trail_(clauses.literal_count() / 2),
      marked_(clauses.literal_count()) {
  for (size_t i = 0; i < clauses.size(); ++i) add_at_root({clauses[i].begin(), clauses[i].end()});
  first_learnt_ = arena_.size();
}

void Propagator::add_at_root(std::vector<Literal> clause) {
  make_set(clause);
  const auto opposite = [](Literal a, Literal b) { return a == !b; };
  if (contradictory_ || std::ranges::adjacent_find(clause, opposite) != clause.end() ||
      std::ranges::any_of(clause, [&](Literal literal) { return holds(literal); }))
    return;
  std::erase_if(clause, [&](Literal literal) { return holds(!literal); });
  if (clause.size() > 1) attach(clause);
  if (clause.size() == 1) enqueue(clause[0], {});
  contradictory_ = clause.empty() || !propagate();
}

/// Watches the first two literals.
Propagator::Reason Propagator::attach(std::span<const Literal> clause) {
  if (clause.size() == 2) {
    implied_[(!clause[0]).code].push_back(clause[1]);
    implied_[(!clause[1]).code].push_back(clause[0]);
    return {.other = clause[1]};
  }
  const auto place = static_cast<uint32_t>(arena_.size());
  arena_.push_back({static_cast<uint32_t>(clause.size())});
  arena_.insert(arena_.end(), clause.begin(), clause.end());
  watches_[clause[0].code].push_back({place, clause[1]});
  watches_[clause[1].code].push_back({place, clause[0]});
  return {place};
}

std::span<const Literal> Propagator::causes(const Reason& reason) {
  if (reason.clause == Reason::binary) return {&reason.other, 1};
  return clause_at(reason.clause).subspan(1);
}

inline void Propagator::enqueue(Literal literal, Reason reason) {
  truth_[literal.code] = 1;
  assignments_[literal.variable()] = {static_cast<uint32_t>(level()), reason};
  trail_[assigned_++] = literal;
}

void Propagator::decide(Literal literal) {
  level_starts_.push_back(assigned_);
  enqueue(literal, {});
}

bool Propagator::assign(Literal literal) {
  if (!is_open(literal)) return holds(literal);
  decide(literal);
  if (propagate()) return true;
  undo_to(level() - 1);
  return false;
}

void Propagator::undo_to(size_t level) {
  if (level >= level_starts_.size()) return;
  for (const Literal literal : trail_above(level)) truth_[literal.code] = 0;
  assigned_ = propagated_ = level_starts_[level];
  level_starts_.resize(level);
}

bool Propagator::propagate() {
  while (propagated_ < assigned_) {
    const Literal literal = trail_[propagated_++];
    steps_ += 1 + (implied_[literal.code].size() + watches_[(!literal).code].size()) / 4;
    for (const Literal next : implied_[literal.code]) {
      if (holds(next)) continue;
      if (holds(!next)) {
        conflict_literal_ = next;
        conflict_ = {.other = !literal};
        return false;
      }
      enqueue(next, {.other = !literal});
    }
    if (!watches_[(!literal).code].empty() && !visit_watches(!literal)) return false;
  }
  return true;
}

bool Propagator::visit_watches(Literal falsified) {
  std::vector<ClauseWatch>& watches = watches_[falsified.code];
  for (size_t i = 0; i < watches.size();) {
    ClauseWatch& watch = watches[i];
    if (holds(watch.blocker)) {
      ++i;
      continue;
    }
    const std::span<Literal> clause = clause_at(watch.clause);
    if (clause[0] == falsified) std::swap(clause[0], clause[1]);
    watch.blocker = clause[0];
    if (holds(clause[0])) continue;
    const auto spare = std::find_if(clause.begin() + 2, clause.end(),
                                    [&](Literal literal) { return !holds(!literal); });
    if (spare != clause.end()) {
      std::swap(clause[1], *spare);
      watches_[clause[1].code].push_back(watch);
      watch = watches.back();
      watches.pop_back();
    } else if (holds(!clause[0])) {
      conflict_literal_ = clause[0];
      conflict_ = {watch.clause};
      return false;
    } else {
      enqueue(clause[0], {watch.clause});
    }
  }
  return true;
}

/// Learns the clause of the first unique implication point, and jumps back to where it is unit.
void Propagator::learn_from_conflict() {
  std::vector<Literal> learnt(1);
  int unresolved = 0;
  const auto note = [&](Literal falsified) {
    const uint32_t set_at = assignments_[falsified.variable()].level;
    if (set_at == 0 || std::exchange(marked_[falsified.code], 1) != 0) return;
    if (set_at == level()) {
      ++unresolved;
    } else {
      learnt.push_back(falsified);
    }
  };
  note(conflict_literal_);
  std::ranges::for_each(causes(conflict_), note);
  for (size_t i = assigned_; unresolved > 0;) {
    learnt[0] = !trail_[--i];
    if (std::exchange(marked_[learnt[0].code], 0) != 0 && --unresolved > 0)
      std::ranges::for_each(causes(assignments_[learnt[0].variable()].reason), note);
  }
  for (const Literal literal : learnt) marked_[literal.code] = 0;

  if (learnt.size() == 1) {
    undo_to(0);
    return enqueue(learnt[0], {});
  }
  const auto level_of = [&](Literal literal) { return assignments_[literal.variable()].level; };
  std::swap(learnt[1], *std::ranges::max_element(learnt.begin() + 1, learnt.end(), {}, level_of));
  undo_to(level_of(learnt[1]));
  enqueue(learnt[0], attach(learnt));
}

/// Finds the decisions that make an assumed literal false.
void Propagator::blame(Literal refused) {
  blamed_.assign(1, refused);
  int pending = 0;
  const auto note = [&](Literal falsified) {
    if (assignments_[falsified.variable()].level > 0 &&
        std::exchange(marked_[falsified.code], 1) == 0)
      ++pending;
  };
  note(refused);
  for (size_t i = assigned_; pending > 0;) {
    const Literal literal = trail_[--i];
    if (std::exchange(marked_[(!literal).code], 0) == 0) continue;
    --pending;
    const Assigned& assigned = assignments_[literal.variable()];
    if (level_starts_[assigned.level - 1] == i) {
      blamed_.push_back(literal);
    } else {
      std::ranges::for_each(causes(assigned.reason), note);
    }
  }
}

void Propagator::keep_decisions_among(std::span<const Literal> assumed) {
  for (const Literal literal : assumed) marked_[literal.code] = 1;
  size_t kept = 0;
  while (kept < level() && marked_[decision(kept).code] != 0) ++kept;
  for (const Literal literal : assumed) marked_[literal.code] = 0;
  undo_to(kept);
}

bool Propagator::admits(std::span<const Literal> assumed) {
  keep_decisions_among(assumed);
  return !contradictory_ &&
         std::ranges::all_of(assumed, [&](Literal literal) { return assign(literal); });
}

void Propagator::forget_long_learnt() {
  undo_to(0);
  arena_.resize(first_learnt_);
  for (std::vector<ClauseWatch>& watches : watches_)
    std::erase_if(watches, [&](const ClauseWatch& watch) { return watch.clause >= first_learnt_; });
}

std::optional<bool> Propagator::search(std::span<const Literal> assumed,
                                       std::span<const Literal> preferred) {
  constexpr int most_conflicts = 300;
  constexpr size_t most_learnt_literals = 200'000;
  if (arena_.size() > first_learnt_ + most_learnt_literals) forget_long_learnt();
  keep_decisions_among(assumed);
  blamed_.clear();
  for (int conflicts = 0; !contradictory_; ++conflicts) {
    bool consistent = propagate();
    const auto try_to_set = [&](Literal literal) {
      if (!is_open(literal)) return;
      decide(literal);
      consistent = propagate();
    };
    for (size_t i = 0; consistent && i < assumed.size(); ++i) {
      if (holds(!assumed[i])) {
        blame(assumed[i]);
        return false;
      }
      try_to_set(assumed[i]);
    }
    for (size_t i = 0; consistent && i < preferred.size(); ++i) try_to_set(preferred[i]);
    for (uint32_t code = 1; consistent && assigned_ < trail_.size(); code += 2) try_to_set({code});
    if (consistent) return true;
    if (level() == 0) {
      contradictory_ = true;
    } else if (conflicts < most_conflicts) {
      learn_from_conflict();
    } else {
      undo_to(0);
      return std::nullopt;
    }
  }
  return false;
}

bool Propagator::solve(std::span<const Literal> assumed, std::span<const Literal> preferred) {
  const std::optional<bool> answer = search(assumed, preferred);
  return answer ? *answer : ask_cadical(assumed, preferred);
}

bool Propagator::ask_cadical(std::span<const Literal> assumed, std::span<const Literal> preferred) {
  const int variables = static_cast<int>(trail_.size());
  if (!cadical_) {
    cadical_.emplace(must_stop_);
    for (int variable = 1; variable <= variables; ++variable) cadical_->freeze(variable);
    for (size_t i = 0; i < clauses_->size(); ++i) {
      std::vector<int> clause((*clauses_)[i].size());
      std::ranges::transform((*clauses_)[i], clause.begin(), &Literal::dimacs);
      cadical_->add_clause(clause);
    }
  }
  steps_ += clauses_->size();
  for (size_t i = preferred.size(); i-- > 0;) cadical_->prefer(preferred[i].dimacs());
  for (const Literal literal : assumed) cadical_->assume(literal.dimacs());
  if (cadical_->solve()) {
    for (const Literal literal : assumed) assign(literal);
    for (int variable = 1; variable <= variables; ++variable)
      assign(Literal::of_dimacs(cadical_->holds(variable) ? variable : -variable));
    return true;
  }
  std::vector<Literal> learnt;
  for (const Literal literal : assumed) {
    if (!cadical_->blames(literal.dimacs())) continue;
    blamed_.push_back(literal);
    learnt.push_back(!literal);
  }
  add_at_root(std::move(learnt));
  return false;
}

}  // namespace caffeine
