#pragma once

#include "analysis/report/document.hpp"
#include "analysis/statistics/diff.hpp"

namespace caffeine {

Document to_document(const Diff& diff, const DiffOptions& options, const StudySize& before,
                     const StudySize& after);

}  // namespace caffeine
