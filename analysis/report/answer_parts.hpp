#pragma once

#include "engine/locate/answer.hpp"

// The pieces of text that every kind of answer has.
namespace caffeine {

/// What was found, in how many tests, and how the search ended.
std::string headline(const Answer& answer);

/// The sentence "`subject` exited with status 1", and the output that says why.
std::string ending_text(const Answer& answer, std::string_view subject,
                        const Observation& observation);

/// Whether it is verified or why not, and how often it fails if not always.
std::string evidence_text(const Answer& answer, const ReportedFic& fic);

}  // namespace caffeine
