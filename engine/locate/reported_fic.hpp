#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/locate/tally.hpp"
#include "engine/logic/validity.hpp"

namespace caffeine {

/// How a FIC's experiment went. After the first, each says what kept it from being verified.
enum class Verdict : uint8_t {
  verified,
  not_run,         ///< The reproducer, or a control, has no result.
  hidden,          ///< The reproducer did not fail in the FIC's way.
  not_repeated,    ///< It did earlier, or in a shared folder, and not when it was run by itself.
  needless_value,  ///< A control failed in the FIC's way too, or there can be none.
  has_exceptions,  ///< A test with it passed, and none gave both answers.
};

/// A FIC that an FCA reported, weighed against what was observed.
struct ReportedFic {
  Tuple tuple;
  std::string kind;
  Verdict verdict = Verdict::not_run;
  size_t failing_tests = 0;
  size_t passing_tests = 0;
  size_t failing_runs = 0;  ///< These two count repeats.
  size_t passing_runs = 0;

  const Observation* example = nullptr;  ///< The reproducer's failure, or else the nearest to it.
  const Test* nearest_pass = nullptr;    ///< To the example, without the FIC. It may be null.
  Tuple unproven;                        ///< Settings that no control has shown to be needed.
  std::vector<Test> to_run;              ///< The runs that its experiment lacks next.
  Tuple implied;                         ///< Further settings that the constraints force on it.
  Tuple untried;                         ///< Some settings that none of its failures had.
  std::vector<Tuple> rivals;             ///< No valid test can tell these from it.

  /// Others, no larger, that explain its failures and that no passing test has. Looked for only if
  /// it is not verified.
  std::vector<Tuple> alternatives;
};

/// What FICs are weighed against.
struct Evidence {
  const Tally* tally = nullptr;
  std::span<const Tuple> all_fics;
  std::optional<Test> baseline;
  Validity* validity = nullptr;
  bool can_repeat = true;  ///< Not if there is only a table.

  /// Whether the FICs come from reducing a failure. No smaller set then fails in its way, even if
  /// that is because none can be tested. And such a FIC claims nothing of larger sets.
  bool are_reduced = false;
};

/// Some failing test must hold the FIC. `rivals` are those that the FCA named.
ReportedFic weigh(const Tuple& fic, std::vector<Tuple> rivals, const Evidence& evidence);

/// The parts of `settings`, of up to `size`, that none of the rows holds: the smallest first, and
/// at most `most`.
std::vector<Tuple> parts_outside(TupleView settings, const TestMatrix& rows, int size, size_t most);

}  // namespace caffeine
