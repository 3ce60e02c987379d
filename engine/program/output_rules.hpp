#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/model/result.hpp"
#include "engine/support/regex.hpp"
#include "engine/trace/process/launch.hpp"
#include "engine/trace/process/log_tail.hpp"

namespace caffeine {

/// Regular expressions in Perl's syntax, each for one line of a program's output.
struct OutputPatterns {
  std::optional<std::string> fail_on;  ///< A failure counts only if this matches.
  std::optional<std::string> skip_on;  ///< A test that does not succeed is untestable if it does.
  std::optional<std::string> kind;     ///< Its match, or its first group, names the failure.
  std::optional<std::string> bad_output;  ///< A test fails if this matches, even with status 0.
};

/// How a program's output is judged.
struct OutputRules {
  /// Throws an InputError if a pattern is no regular expression.
  explicit OutputRules(const OutputPatterns& patterns = {})
      : fail_on(patterns.fail_on),
        skip_on(patterns.skip_on),
        kind(patterns.kind),
        bad_output(patterns.bad_output) {}

  std::optional<Regex> fail_on;
  std::optional<Regex> skip_on;
  std::optional<Regex> kind;
  std::optional<Regex> bad_output;
};

/// Reads the output of one execution as it comes, however long it is.
///
/// Its *decisive line* is the first that `kind` matches, or else `fail_on` or `bad_output`, or else
/// the first that reads like an error. If there is none, it is the last that is neither indented
/// nor a hint.
class OutputReader {
 public:
  using Censor = std::function<std::string(std::string_view)>;

  /// The patterns see the output as it is. All that is kept of it goes through `censor`.
  explicit OutputReader(
      OutputRules rules, Censor censor = [](std::string_view text) { return std::string(text); })
      : rules_(std::move(rules)), censor_(std::move(censor)) {}

  /// Reads a whole output.
  OutputReader(const OutputRules& rules, std::string_view output) : OutputReader(rules) {
    append(output);
    finish();
  }

  /// Mostly just keeps the bytes, so that a program's time does not depend on our reading.
  void append(std::string_view bytes);

  /// Reads what was kept. What follows needs that.
  void finish();

  [[nodiscard]] const std::string& decisive_line() const { return decisive_line_; }

  /// The kind of a failure is its ending and its decisive line, less what changes from run to run.
  [[nodiscard]] Result judge(const Ending& ending) const;

  /// The tail, after the decisive line if that is not in it.
  [[nodiscard]] std::string excerpt() const;

 private:
  enum class Rank : uint8_t { none, last_words, error, fail_on, kind };

  void match_patterns(std::string_view line);
  [[nodiscard]] std::string kind_after(std::string ending) const;
  void offer(Rank rank, std::string_view line);

  OutputRules rules_;
  Censor censor_;
  LogTail tail_;
  std::string unread_;
  Rank rank_ = Rank::none;
  std::string decisive_line_;
  std::string named_kind_;
  bool fail_on_matched_ = false;
  bool skip_on_matched_ = false;
  bool has_bad_output_ = false;
};

/// Whether it starts with an ending, as those of an OutputReader do.
bool is_derived_kind(std::string_view kind);

/// Whether a failure ends as another does, and says nothing that the other does not. A program
/// that lists all that is wrong thus fails in the same way with less that is wrong.
bool is_same_way(std::string_view kind, std::string_view other);

/// The line without its leading place, numbers, addresses, temporary paths and quoted options.
std::string without_details(std::string_view line);

}  // namespace caffeine
