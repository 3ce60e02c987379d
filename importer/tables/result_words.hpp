#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/result.hpp"

namespace caffeine {

/// The headings of a column of results, the surest first, and of one that names each failure's
/// kind.
inline const std::vector<std::string> result_headings{"result", "outcome", "verdict", "conclusion",
                                                      "status"};
inline const std::vector<std::string> kind_headings{"kind", "message"};

/// From words such as `pass`, `KO` or `skipped`. Not from 0 or 1: the one is success as an exit
/// status, and the other as a truth value.
std::optional<Outcome> outcome_named(std::string_view cell);

/// Whether it says only how far a job has come, as GitHub's `status` does.
bool is_progress(std::string_view cell);

/// A cell as a kind, which must fit on one line of the protocol.
std::string kind_named(std::string_view cell);

}  // namespace caffeine
