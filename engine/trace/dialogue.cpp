#include "engine/trace/dialogue.hpp"

#include <fmt/core.h>

#include "engine/protocol/transcript.hpp"
#include "engine/support/text.hpp"
#include "engine/support/units.hpp"

namespace caffeine {

void Dialogue::receive(std::string_view bytes) {
  while (!bytes.empty() && !is_over()) {
    const size_t end = bytes.find('\n');
    const std::string_view piece = bytes.substr(0, end);
    if (unfinished_line_.size() + piece.size() > longest_line) {
      breach_ = "sent a line longer than the limit of " + format_bytes(longest_line);
    } else if (end == std::string_view::npos) {
      unfinished_line_ += piece;
      return;
    } else if (unfinished_line_.empty()) {
      take_line(piece);
    } else {
      take_line(unfinished_line_.append(piece));
      unfinished_line_.clear();
    }
    bytes.remove_prefix(end + 1);
  }
}

void Dialogue::receive_rest() {
  if (!unfinished_line_.empty()) receive("\n");
}

void Dialogue::take_line(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  parse_message(line, sizes_, message_);
  if (message_.type == MessageType::remark) {
    log_.append(line);
    log_.append("\n");
    return;
  }
  if (message_.type == MessageType::malformed) {
    breach_ = fmt::format("sent the bad line '{}': {}", printable(line), message_.text);
    return;
  }
  if (!is_question(message_.type)) oracle_.hear(message_);
  if (message_.type == MessageType::outlook) return;
  out_of_tests_ = is_question(message_.type) && tests_left_-- == 0;
  if (out_of_tests_) return;
  std::optional<Result> result;
  if (is_question(message_.type))
    result = oracle_.ask(message_.values, message_.type == MessageType::fresh_question);
  if (waiting_.empty() && (result || !is_question(message_.type))) {
    record(line, message_.type, result);
  } else {
    waiting_.push_back({std::string(line), message_.type, result});
  }
}

void Dialogue::collect_results() {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    auto& [line, type, result] = waiting_.front();
    if (is_question(type) && !result) result = oracle_.take_result();
    if (is_question(type) && !result) return;
    record(line, type, result);
  }
}

void Dialogue::record(std::string_view line, MessageType type,
                      const std::optional<Result>& result) {
  if (type == MessageType::assumption) {
    transcript_ += valid_utf8(line);
  } else {
    transcript_ += line;
  }
  if (result) {
    const size_t start = replies_.size();
    const bool must_fail = result->outcome == Outcome::untestable && !skips_accepted_;
    append_reply(replies_, must_fail ? Outcome::failed : result->outcome,
                 must_fail ? std::string_view("untestable") : result->kind);
    transcript_.append(reply_mark).append(replies_, start);
  } else {
    transcript_ += '\n';
  }
  if (type == MessageType::accept_skips) skips_accepted_ = true;
  if (type == MessageType::ask_known) reply_with_known_results(false);
  if (type == MessageType::ask_known_kinds) reply_with_known_results(true);
  if (overflowed()) breach_ = "sent more than the trace limit of " + format_bytes(most_bytes_);
}

void Dialogue::reply_with_known_results(bool with_kinds) {
  for (const auto& [test, result] : oracle_.known_results()) {
    if (result.outcome == Outcome::untestable) continue;
    append_line(replies_, "", test);
    replies_.back() = ' ';
    append_reply(replies_, result.outcome, with_kinds ? result.kind : "");
  }
  replies_ += "END\n";
}

}  // namespace caffeine
