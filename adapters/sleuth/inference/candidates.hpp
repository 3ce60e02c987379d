#pragma once

#include <vector>

#include "adapters/sleuth/inputs/space.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine::fca::sleuth {

/// What the faults of one kind are inferred from. Each list has a row for each run. Failures of
/// other kinds are in neither: such a test may hold a fault of this kind, hidden.
struct Evidence {
  InputSpace* space = nullptr;
  const TestList* failing = nullptr;
  const TestList* passing = nullptr;
};

/// Tuples that may be faults. Odds are the prior times the likelihood of the runs with the tuple.
struct Candidates {
  TupleList tuples;
  std::vector<double> own_odds;
  std::vector<double> odds;  ///< The same, but a sample has those of all that it stands for.

  [[nodiscard]] size_t size() const { return odds.size(); }

  void add(TupleView tuple, double own, double represented) {
    tuples.add(tuple);
    own_odds.push_back(own);
    odds.push_back(represented);
  }
};

}  // namespace caffeine::fca::sleuth
