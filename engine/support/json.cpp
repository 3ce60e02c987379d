#include "engine/support/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// The library parses any depth, but copies and prints by recursion.
void check_nesting(const TextFile& file, const nlohmann::json& json, int depth) {
  constexpr int most_nesting = 500;
  if (!json.is_structured()) return;
  if (depth == most_nesting) {
    throw LimitError(Diagnostic{{.file = file.name},
                                fmt::format("nesting is deeper than the limit of {}", most_nesting),
                                {}});
  }
  for (const auto& member : json) check_nesting(file, member, depth + 1);
}

std::string cause_of(const std::exception& error, std::string_view lead_in) {
  const std::string_view message = error.what();
  return "this is not JSON: " +
         printable(message.substr(message.find(lead_in) + lead_in.size()), 200);
}

}  // namespace

nlohmann::json parse_json(const TextFile& file, bool allows_comments) {
  try {
    nlohmann::json json = nlohmann::json::parse(file.text, nullptr, true, allows_comments);
    check_nesting(file, json, 0);
    return json;
  } catch (const nlohmann::json::parse_error& error) {
    throw InputError(Diagnostic{place_at_offset(file, error.byte - 1), cause_of(error, ": "), {}});
  } catch (const nlohmann::json::out_of_range& error) {
    throw InputError(Diagnostic{{.file = file.name}, cause_of(error, "] "), {}});
  }
}

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace caffeine
