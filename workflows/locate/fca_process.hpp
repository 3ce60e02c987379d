#pragma once

#include "workflows/locate/request.hpp"
#include "workflows/search/fca.hpp"

namespace caffeine {

/// The algorithm that the request names, with its defaults and `--confirm`. Throws an InputError.
Algorithm choose_algorithm(const SearchSpace& space, const LocateRequest& request);

/// The space must outlive it.
Fca as_process(const Algorithm& algorithm, const SearchSpace& space, uint64_t seed);

/// For a bundled FCA, which is deterministic: a digest of all that its questions depend on.
std::optional<std::string> settings_digest(const Algorithm& algorithm, const SearchSpace& space,
                                           const LocateRequest& request);

}  // namespace caffeine
