#pragma once

#include "engine/locate/answer.hpp"

namespace caffeine {

// The answer of `caffeine locate`, in the user's own names.

std::string to_readable_text(const Answer& answer);
std::string to_json_text(const Answer& answer);

/// The line of its output that says why it failed. It may be empty.
std::string decisive_line_of(const Answer& answer, const Observation& observation);

/// For a build, whose reproducer names every option: the definitions of the FIC, and any others in
/// which that differs from the defaults.
std::vector<std::string> options_that_matter(const Answer& answer, const ReportedFic& fic);

}  // namespace caffeine
