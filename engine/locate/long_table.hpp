#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/model/result.hpp"
#include "engine/protocol/transcript.hpp"

namespace caffeine {

/// An FCA compares failures with passes, so its time grows faster than a table of results. Of a
/// long one it is told a random sample, and then, a few times over, also rows that contradict its
/// answer. The caller weighs the last answer against every row.
Transcript consult_on_sample(std::span<const TestResult> results, size_t sample_size,
                             const std::function<Transcript(std::vector<TestResult>)>& consult);

}  // namespace caffeine
