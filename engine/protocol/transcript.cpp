#include "engine/protocol/transcript.hpp"

#include "engine/support/text.hpp"

namespace caffeine {

std::string format_offers(std::span<const TestResult> results) {
  std::string text;
  for (const auto& [test, result] : results) {
    append_line(text, "=", test);
    text.pop_back();
    append_reply(text += reply_mark, result.outcome, result.kind);
  }
  return text;
}

void for_each_exchange(std::string_view transcript, std::span<const int> sizes,
                       const std::function<bool(const Exchange&)>& visit) {
  Exchange exchange;
  while (!transcript.empty()) {
    const std::string_view line = transcript.substr(0, transcript.find('\n'));
    transcript.remove_prefix(std::min(line.size() + 1, transcript.size()));
    std::string_view rest = line;
    const bool is_offer = line.starts_with('=');
    const size_t mark = is_offer || take_word(rest).starts_with('?') ? line.find(reply_mark)
                                                                     : std::string_view::npos;
    exchange.said = line.substr(0, mark);
    exchange.reply = mark == std::string_view::npos ? "" : line.substr(mark + reply_mark.size());
    parse_message(exchange.said, sizes, exchange.message);
    if (is_offer &&
        !parse_values(exchange.said.substr(1), sizes, Unset::refused, exchange.message.values))
      exchange.message.type = MessageType::offer;
    if (!visit(exchange)) return;
  }
}

bool StandingAnswer::take(const Message& message) {
  if (message.type == MessageType::fic) fics.push_back(to_tuple(message.values));
  if (message.type == MessageType::rival && !fics.empty())
    rivals[fics.back()].push_back(to_tuple(message.values));
  if (message.type == MessageType::retract) *this = {};
  return message.type == MessageType::fic || message.type == MessageType::retract;
}

StandingAnswer final_answer(std::string_view transcript, std::span<const int> sizes) {
  StandingAnswer answer;
  Message message;
  // Most lines are questions, and are not parsed.
  for (size_t mark = 0; (mark = transcript.find_first_of("!@", mark)) != std::string_view::npos;) {
    const size_t start = transcript.rfind('\n', mark) + 1;
    mark = std::min(transcript.find('\n', mark), transcript.size());
    parse_message(transcript.substr(start, mark - start), sizes, message);
    answer.take(message);
  }
  return answer;
}

std::optional<size_t> Transcript::first_failure() const {
  for (size_t i = 0; i < test_count(); ++i) {
    if (result(i).outcome == Outcome::failed) return i;
  }
  return std::nullopt;
}

Transcript parse_transcript(std::string_view text, std::span<const int> sizes) {
  constexpr size_t most_assumptions = 100;  // Each becomes a column.
  Transcript transcript{.width = sizes.size()};
  std::map<std::string_view, uint32_t> result_of_reply;
  StandingAnswer answer;
  for_each_exchange(text, sizes, [&](const Exchange& exchange) {
    const Message& message = exchange.message;
    answer.take(message);
    if (is_question(message.type)) {
      transcript.values.insert(transcript.values.end(), message.values.begin(),
                               message.values.end());
      const auto [known, is_new] =
          result_of_reply.try_emplace(exchange.reply, result_of_reply.size());
      if (is_new) transcript.distinct_results.push_back(exchange.result());
      transcript.result_of_test.push_back(known->second);
    } else if (message.type == MessageType::offer) {
      transcript.offered.push_back({message.values, exchange.result()});
    } else if (message.type == MessageType::assumption) {
      const std::string name = printable(message.text);
      if (transcript.assumptions.size() < most_assumptions ||
          transcript.assumptions.contains(name)) {
        transcript.assumptions[name] = message.satisfied;
      }
    }
    return true;
  });
  transcript.reports = answer.fics.size();
  transcript.found = std::move(answer.fics);
  transcript.rivals = std::move(answer.rivals);
  make_set(transcript.found);
  return transcript;
}

}  // namespace caffeine
