#pragma once

#include "analysis/report/document.hpp"
#include "analysis/statistics/standings.hpp"

namespace caffeine {

Document to_document(const Standings& standings);

std::string to_json_text(const Standings& standings);

/// Reads that JSON back, as published results. Throws unless they are for these very models.
std::vector<Entrant> published_entrants(std::string_view json,
                                        std::span<const BenchmarkModel> models);

}  // namespace caffeine
