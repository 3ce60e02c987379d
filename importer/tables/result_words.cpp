#include "importer/tables/result_words.hpp"

#include <algorithm>
#include <array>

#include "engine/support/text.hpp"

namespace caffeine {

std::optional<Outcome> outcome_named(std::string_view cell) {
  const std::string word = fold_case(cell);
  const auto is_among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
  };
  if (is_among({"pass", "passed", "passing", "success", "succeeded", "ok", "good"}))
    return Outcome::passed;
  if (is_among({"fail", "failed", "failing", "failure", "error", "bad", "ko", "crash", "timeout",
                "timed_out"}))
    return Outcome::failed;
  if (is_among({"", "skip", "skipped", "untestable", "cancelled", "canceled"}) ||
      // GitHub's other conclusions, none of which judges the code, and its jobs that have none yet.
      is_among({"neutral", "stale", "action_required", "startup_failure", "null"}) ||
      (is_progress(word) && word != "completed"))
    return Outcome::untestable;
  return std::nullopt;
}

bool is_progress(std::string_view cell) {
  constexpr std::array words{"completed", "in_progress", "pending",
                             "queued",    "requested",   "waiting"};
  return std::ranges::count(words, fold_case(cell)) > 0;
}

std::string kind_named(std::string_view cell) {
  return std::string(trim(printable(cell.substr(0, cell.find_first_of("\r\n")), 200)));
}

}  // namespace caffeine
