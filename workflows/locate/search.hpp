#pragma once

#include "engine/locate/answer.hpp"
#include "workflows/locate/consultation.hpp"
#include "workflows/locate/laboratory.hpp"

namespace caffeine {

/// Runs the tests of a search: those that the user named, those that the FCA asks for, and those
/// that check its answer. Returns how that ended, and what the FCA said unless it was stopped.
std::pair<SearchEnd, std::optional<Transcript>> search(const Subject& subject,
                                                       const Consultation& consultation,
                                                       Laboratory& laboratory,
                                                       const LocateRequest& request,
                                                       const Monitor& monitor);

}  // namespace caffeine
