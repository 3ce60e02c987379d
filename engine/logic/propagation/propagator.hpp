#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/logic/circuit/cadical.hpp"
#include "engine/logic/propagation/clause_set.hpp"

namespace caffeine {

/// A partial assignment that grows by decisions and all that they imply, and shrinks by undoing
/// them. It propagates with watched literals and learns from conflicts, as MiniSat does (Eén and
/// Sörensson, SAT 2003), and keeps its trail between questions. One object serves one thread.
class Propagator {
 public:
  /// The clauses must outlive it. CaDiCaL ends with Interrupted once `must_stop` says so.
  explicit Propagator(const ClauseSet& clauses, std::function<bool()> must_stop = {});

  [[nodiscard]] bool holds(Literal literal) const { return truth_[literal.code] != 0; }
  [[nodiscard]] bool is_open(Literal literal) const { return !holds(literal) && !holds(!literal); }

  /// The literals that hold, oldest first.
  [[nodiscard]] std::span<const Literal> trail() const { return {trail_.data(), assigned_}; }

  /// Those that hold since the level was left.
  [[nodiscard]] std::span<const Literal> trail_above(size_t level) const {
    return trail().subspan(level < level_starts_.size() ? level_starts_[level] : assigned_);
  }

  /// How many decisions stand.
  [[nodiscard]] size_t level() const { return level_starts_.size(); }
  [[nodiscard]] Literal decision(size_t index) const { return trail_[level_starts_[index]]; }

  /// Makes the literal hold, as a decision unless it does already. On a conflict it changes nothing
  /// and returns false. Success does not prove that the assignment can be completed.
  bool assign(Literal literal);

  void undo_to(size_t level);

  /// Makes these literals the only decisions, and returns whether none met a conflict. Those that
  /// stand at the start of the trail are not made again.
  bool admits(std::span<const Literal> assumed);

  /// Whether some solution has all the assumed literals. If so, the trail is one, with as many of
  /// the `preferred` as come easily.
  bool solve(std::span<const Literal> assumed, std::span<const Literal> preferred = {});

  /// The same without CaDiCaL, so it gives up after some conflicts. Its solution has each preferred
  /// literal that the assumed and the earlier preferred ones allow.
  std::optional<bool> search(std::span<const Literal> assumed, std::span<const Literal> preferred);

  /// After a failed `solve`: assumed literals that cannot hold together.
  [[nodiscard]] const std::vector<Literal>& blamed() const { return blamed_; }

  /// The literals that it has set so far, as a measure of work.
  [[nodiscard]] uint64_t steps() const { return steps_; }

 private:
  /// A clause whose literals are false but for its first. One of two literals is not stored.
  struct Reason {
    static constexpr uint32_t binary = UINT32_MAX;

    uint32_t clause = binary;  ///< Its place in `arena_`.
    Literal other;             ///< The second literal, if it is binary.
  };

  struct ClauseWatch {
    uint32_t clause = 0;
    Literal blocker;  ///< If it holds, the clause need not be read.
  };

  struct Assigned {
    uint32_t level = 0;
    Reason reason;
  };

  /// In the arena a clause follows its length.
  std::span<Literal> clause_at(uint32_t place) { return {&arena_[place + 1], arena_[place].code}; }
  std::span<const Literal> causes(const Reason& reason);

  void add_at_root(std::vector<Literal> clause);
  Reason attach(std::span<const Literal> clause);
  void decide(Literal literal);
  void enqueue(Literal literal, Reason reason);
  bool propagate();
  bool visit_watches(Literal falsified);
  void learn_from_conflict();
  void blame(Literal refused);
  void keep_decisions_among(std::span<const Literal> assumed);
  void forget_long_learnt();
  bool ask_cadical(std::span<const Literal> assumed, std::span<const Literal> preferred);

  const ClauseSet* clauses_;
  std::function<bool()> must_stop_;
  std::optional<Cadical> cadical_;

  std::vector<std::vector<Literal>> implied_;  ///< By each literal, through binary clauses.
  std::vector<std::vector<ClauseWatch>> watches_;
  std::vector<Literal> arena_;
  size_t first_learnt_ = 0;
  bool contradictory_ = false;

  std::vector<uint8_t> truth_;
  std::vector<Assigned> assignments_;
  std::vector<Literal> trail_;
  size_t assigned_ = 0;
  size_t propagated_ = 0;
  std::vector<size_t> level_starts_;
  uint64_t steps_ = 0;

  Literal conflict_literal_;  ///< It is false, and `conflict_` is a reason for it to hold.
  Reason conflict_;
  std::vector<uint8_t> marked_;  ///< By literal. All are 0 between calls.
  std::vector<Literal> blamed_;
};

}  // namespace caffeine
