#pragma once

#include <nlohmann/json_fwd.hpp>

#include "importer/coverage/recorder.hpp"

// These return whether the document has branch data. They throw the JSON library's exceptions if it
// has another shape.
namespace caffeine::coverage {

bool read_gcov(const nlohmann::json& document, Recorder& recorder);

/// Throws a std::length_error for a region of more lines than any source file has.
bool read_llvm_export(const nlohmann::json& document, Recorder& recorder);

}  // namespace caffeine::coverage
