#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace caffeine {

/// CaDiCaL, set up for many small questions. Literals are numbers as in DIMACS.
class Cadical {
 public:
  /// `on_work` is told of its work in the steps of a WorkBudget, and must not throw.
  explicit Cadical(
      std::function<bool()> must_stop, std::function<void(uint64_t)> on_work = [](uint64_t) {});
  Cadical(Cadical&&) noexcept;
  ~Cadical();

  void add_clause(std::span<const int> literals);

  /// Keeps the variable from being eliminated, since it will be assumed.
  void freeze(int variable);
  void prefer(int literal);

  /// For the next `solve` only.
  void assume(int literal);

  /// Throws Interrupted if it must stop.
  bool solve();

  /// After a `solve` that succeeded.
  [[nodiscard]] bool holds(int variable) const;

  /// After a `solve` that failed: whether the proof used this assumption.
  [[nodiscard]] bool blames(int literal) const;

 private:
  class StoppableSat;

  std::unique_ptr<StoppableSat> sat_;
};

}  // namespace caffeine
