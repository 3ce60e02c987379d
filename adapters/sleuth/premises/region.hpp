#pragma once

#include <optional>
#include <vector>

#include "adapters/sleuth/premises/space.hpp"

namespace caffeine::fca::sleuth {

/// The valid tests that contain none of some tuples. A search goes through many regions, so one
/// prepares a solver only for a question that trying cannot answer.
class Region {
 public:
  explicit Region(InputSpace& space, std::vector<Tuple> avoided = {});

  [[nodiscard]] const std::vector<Tuple>& avoided() const { return avoided_; }

  /// Whether it is known by now that no test of the region contains the tuple. It is quick.
  [[nodiscard]] bool excludes(TupleView tuple) const;

  /// Whether some test of the region contains the tuple. If not, `excludes` learns why.
  bool allows(TupleView tuple);

  /// A test of the region that contains the tuple, with `preferred` values where they fit.
  std::optional<Test> test_through(TupleView tuple, TestView preferred);

  [[nodiscard]] bool is_avoided(TestView test) const;
  Validity& exact();

 private:
  void exclude(Tuple tuple);
  bool steer_clear(Test& test, TestView fixed);

  InputSpace* space_;
  std::vector<Tuple> avoided_;
  std::optional<Validity> exact_;
  std::vector<std::vector<Tuple>> excluded_;  ///< By the index of their first setting.
  bool empty_ = false;
};

}  // namespace caffeine::fca::sleuth
