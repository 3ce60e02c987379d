#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/protocol/message.hpp"
#include "engine/trace/oracle.hpp"
#include "engine/trace/process/log_tail.hpp"

namespace caffeine {

/// Our side of the protocol after `START`: bytes in, replies out. It does no input or output.
class Dialogue {
 public:
  Dialogue(std::span<const int> sizes, Oracle& oracle, uint64_t most_bytes,
           uint64_t most_tests = UINT64_MAX)
      : sizes_(sizes), oracle_(oracle), most_bytes_(most_bytes), tests_left_(most_tests) {}

  /// Takes the FCA's output, in pieces of any size.
  void receive(std::string_view bytes);

  /// Takes a last line that lacks its line break.
  void receive_rest();

  /// Passes on the results that took the oracle time.
  void collect_results();

  /// What is yet to be sent. The caller takes it away.
  std::string& replies() { return replies_; }

  [[nodiscard]] bool awaits_results() const { return !waiting_.empty(); }

  LogTail& log() { return log_; }

  /// Whether the run must end now. Nothing more is taken then.
  [[nodiscard]] bool is_over() const { return breach_ || out_of_tests_; }
  [[nodiscard]] bool out_of_tests() const { return out_of_tests_; }
  /// What the FCA did wrong, if that is why.
  [[nodiscard]] const std::optional<std::string>& breach() const { return breach_; }

  [[nodiscard]] bool overflowed() const { return transcript_.size() > most_bytes_; }

  /// In the form that `engine/protocol/transcript.hpp` reads.
  std::string take_transcript() { return std::move(transcript_); }

 private:
  /// A line that stands behind a question whose result is not there yet.
  struct Waiting {
    std::string line;
    MessageType type;
    std::optional<Result> result;
  };

  void take_line(std::string_view line);
  void record(std::string_view line, MessageType type, const std::optional<Result>& result);
  void reply_with_known_results(bool with_kinds);

  std::span<const int> sizes_;
  Oracle& oracle_;
  uint64_t most_bytes_;
  uint64_t tests_left_;
  bool out_of_tests_ = false;
  std::string unfinished_line_;
  Message message_;
  std::deque<Waiting> waiting_;
  bool skips_accepted_ = false;
  std::string replies_;
  std::string transcript_;
  LogTail log_;
  std::optional<std::string> breach_;
};

}  // namespace caffeine
