#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "engine/support/files.hpp"

namespace caffeine {

/// Keeps keys in the order written, for output. Finding a key is linear, so objects stay small.
using Json = nlohmann::ordered_json;

/// Throws an InputError that names the place of a syntax error, or nesting past the limit.
nlohmann::json parse_json(const TextFile& file, bool allows_comments = false);

/// On one line. Bytes that are not UTF-8, as in a program's log, become U+FFFD.
std::string to_text(const Json& json);

}  // namespace caffeine
