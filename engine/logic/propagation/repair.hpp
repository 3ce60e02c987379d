#pragma once

#include "engine/logic/propagation/propagator.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/bit_set.hpp"

namespace caffeine {

/// Fits a solution to a trail that contradicts it, with few further changes. It reads only the
/// clauses of the literals that change, so its time follows those and not the size of the model.
class Repairer {
 public:
  /// What it costs that a literal of the solution no longer holds.
  using Price = std::function<int64_t(Literal lost)>;

  /// The clauses must outlive it.
  explicit Repairer(const ClauseSet& clauses);

  /// Makes decisions until the trail, with the solution wherever it is open, obeys every clause.
  /// The solution has a bit for each literal. Returns the price of what those decisions change, or
  /// nothing if its greedy choices met a conflict or came to more than `most`. It undoes nothing.
  std::optional<int64_t> repair(Propagator& propagator, const BitSet& solution, const Price& price,
                                int64_t most, Random& random);

  /// The clauses that it has read so far, as a measure of work.
  [[nodiscard]] uint64_t steps() const { return steps_; }

 private:
  struct PricedLiteral {
    int64_t price = 0;
    uint64_t lot = 0;  ///< Decides between equal prices.
    Literal literal;

    auto operator<=>(const PricedLiteral&) const = default;
  };

  std::optional<int64_t> satisfy(std::span<const Literal> clause, Propagator& propagator,
                                 const BitSet& solution, const Price& price, Random& random);

  const ClauseSet* clauses_;
  std::vector<std::vector<uint32_t>>
      long_clauses_;  ///< With each literal. Propagation does the rest.
  std::vector<PricedLiteral> options_;
  uint64_t steps_ = 0;
};

/// The propagator's trail, with a bit for each literal.
BitSet solution_of(const Propagator& propagator);

/// Makes the literals hold in a solution.
void adopt(std::span<const Literal> literals, BitSet& solution);

}  // namespace caffeine
