#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

namespace caffeine {

/// Values that together make a test fail.
template <typename Row>
struct FoundCause {
  std::vector<std::size_t> parameters;  ///< Their positions, ascending.
  Row example;                          ///< A test that has the values, and failed.
  std::string description;              ///< Such as `size=3, mode=b`.
  std::string failure;                  ///< `returned false`, or `threw: ` and the message.
  /// The example failed, and with any one of the values put back it did not fail in that way.
  bool verified = false;
};

template <typename Row>
struct FoundCauses {
  std::vector<FoundCause<Row>> causes;
  std::vector<Row> unexplained;  ///< Failing tests for which nothing is even suspected.
  std::size_t runs = 0;          ///< How often the test was called.
  std::size_t failures = 0;      ///< How many of those calls failed.
  bool complete = false;         ///< Whether the search finished within `max_tests`.
  std::string report;            ///< All of this, for people.

  [[nodiscard]] bool passed() const { return complete && failures == 0; }

  friend std::ostream& operator<<(std::ostream& out, const FoundCauses& found) {
    return out << found.report;
  }
};

}  // namespace caffeine
