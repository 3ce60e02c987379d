#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/protocol/message.hpp"

// A transcript is a dialogue as it is stored, in the style of the CAFFEINE paper's Listing 4: each
// message of the FCA on a line, and after a question a bar and our reply. The results that
// the FCA was offered stand first, with `=` in place of `?`.
namespace caffeine {

inline constexpr std::string_view reply_mark = " | ";

inline bool is_question(MessageType type) {
  return type == MessageType::question || type == MessageType::fresh_question;
}

struct Exchange {
  std::string_view said;
  Message message;
  std::string_view reply;  ///< Empty unless the message is a question or an offer.

  [[nodiscard]] Result result() const {
    return parse_reply(reply).value_or(Result{Outcome::untestable});
  }
};

std::string format_offers(std::span<const TestResult> results);

/// Calls `visit` with each exchange until it returns false.
void for_each_exchange(std::string_view transcript, std::span<const int> sizes,
                       const std::function<bool(const Exchange&)>& visit);

/// What an FCA has reported and not retracted, in its order and with repeats.
struct StandingAnswer {
  std::vector<Tuple> fics;
  std::map<Tuple, std::vector<Tuple>> rivals;

  /// Returns whether the FICs may have changed.
  bool take(const Message& message);
};

StandingAnswer final_answer(std::string_view transcript, std::span<const int> sizes);

/// A transcript as values: what an FCA asked, heard and reported.
struct Transcript {
  size_t width = 0;
  std::vector<int> values;  ///< All tests, one after another.
  std::vector<Result> distinct_results;
  std::vector<uint32_t> result_of_test;  ///< Positions in `distinct_results`.
  std::vector<TestResult> offered;
  std::vector<Tuple> found;  ///< What stands at the end: sorted, without repeats.
  size_t reports = 0;        ///< With repeats.
  std::map<Tuple, std::vector<Tuple>> rivals;
  std::map<std::string, bool> assumptions;  ///< The last word on each of the first hundred names.

  [[nodiscard]] size_t test_count() const { return result_of_test.size(); }
  [[nodiscard]] const Result& result(size_t index) const {
    return distinct_results[result_of_test[index]];
  }
  [[nodiscard]] TestView test(size_t index) const {
    return TestView(values).subspan(index * width, width);
  }

  /// The position of the first test that failed.
  [[nodiscard]] std::optional<size_t> first_failure() const;
};

Transcript parse_transcript(std::string_view text, std::span<const int> sizes);

}  // namespace caffeine
