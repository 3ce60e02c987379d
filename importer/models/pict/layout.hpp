#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace caffeine::importer {

enum class PictLine : uint8_t { parameter, submodel, constraint };

/// Hands over each line that is neither blank nor a comment, with its blanks. No heading marks a
/// PICT model's parts, so this goes by how a line starts, unless a constraint is still open.
void for_each_pict_line(std::string_view text, std::string_view separator,
                        const std::function<void(PictLine, std::string_view)>& visit);

bool begins_constraint(std::string_view line);

}  // namespace caffeine::importer
