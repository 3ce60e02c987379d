#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// A Boolean variable or its negation. The code serves as an array index.
struct Literal {
  uint32_t code = 0;

  static constexpr Literal of_dimacs(int number) {
    return {static_cast<uint32_t>(number > 0 ? 2 * number - 2 : -2 * number - 1)};
  }
  [[nodiscard]] constexpr int dimacs() const {
    return (static_cast<int>(variable()) + 1) * ((code & 1) != 0 ? -1 : 1);
  }

  [[nodiscard]] constexpr uint32_t variable() const { return code >> 1; }
  constexpr Literal operator!() const { return {code ^ 1}; }
  auto operator<=>(const Literal&) const = default;
};

/// Constraints as clauses, in which each *run* of a parameter's values has a literal. Runs are
/// numbered straight through the parameters.
class ClauseSet {
 public:
  /// A run is as long as the constraints cannot tell its values apart, or else it is one value. In
  /// that case it has the number that a SettingIndex gives.
  enum class RunLength : uint8_t { longest, one_value };

  static constexpr int no_run = -1;

  /// Settings number the `parameters` from 0. The conjuncts may mention others as well.
  ClauseSet(Circuit& circuit, std::span<const Node> conjuncts, std::span<const int> parameters,
            RunLength length);

  [[nodiscard]] size_t literal_count() const { return runs_by_literal_.size(); }
  [[nodiscard]] size_t size() const { return starts_.size() - 1; }
  std::span<const Literal> operator[](size_t clause) const {
    return {literals_.data() + starts_[clause], literals_.data() + starts_[clause + 1]};
  }

  struct ValueRun {
    Literal literal;
    int parameter = 0;
    int first = 0;
    int end = 0;
  };

  [[nodiscard]] std::span<const ValueRun> runs() const { return runs_; }
  [[nodiscard]] std::span<const ValueRun> runs(int parameter) const {
    return {runs_.data() + first_runs_[parameter], runs_.data() + first_runs_[parameter + 1]};
  }

  [[nodiscard]] int run_of(Setting setting) const {
    const std::span<const ValueRun> own = runs(setting.parameter);
    if (own.back().end == std::ssize(own)) return first_runs_[setting.parameter] + setting.value;
    return static_cast<int>(&*std::ranges::upper_bound(own, setting.value, {}, &ValueRun::end) -
                            runs_.data());
  }

  /// Parameters of only one run share a literal, which gives `no_run`, as do those of no parameter.
  [[nodiscard]] int run_of(Literal literal) const { return runs_by_literal_[literal.code]; }

  [[nodiscard]] Literal literal_of(Setting setting) const { return runs_[run_of(setting)].literal; }

 private:
  void add(std::span<const int> clause);

  std::vector<Literal> literals_;
  std::vector<size_t> starts_{0};
  std::vector<ValueRun> runs_;
  std::vector<int> first_runs_{0};
  std::vector<int> runs_by_literal_;
};

}  // namespace caffeine
