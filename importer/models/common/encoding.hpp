#pragma once

#include <string>

#include "engine/support/files.hpp"

namespace caffeine::importer {

/// As `decode_text`, but XML has the encoding that its declaration or its byte-order mark names.
TextFile decode_as_declared(std::string name, std::string bytes);

}  // namespace caffeine::importer
