#include "engine/locate/output_rules.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "engine/protocol/message.hpp"
#include "engine/support/colours.hpp"
#include "engine/support/error.hpp"

namespace caffeine {
namespace {

constexpr size_t longest_kind = 200;

/// Only so much of a line is searched for an error, and kept.
constexpr size_t longest_decisive_line = 1000;

std::optional<boost::regex> compiled(const std::optional<std::string>& pattern) {
  try {
    return pattern ? std::optional(boost::regex(*pattern)) : std::nullopt;
  } catch (const boost::regex_error& error) {
    throw InputError(fmt::format("'{}' is not a regular expression: {}", *pattern, error.what()));
  }
}

bool matches(std::string_view line, const std::optional<boost::regex>& expression) {
  return expression && boost::regex_search(line.data(), line.data() + line.size(), *expression);
}

/// Not `-Wno-error`, `error.c`, `0 failed` or a warning about something.
bool reads_like_an_error(std::string_view line) {
  static const std::optional<boost::regex> error{
      R"((?<![-\w/=])(?<!\b0 )(?:(?i:error|fatal|fail|failed|panic|panicked|assertion|)"
      R"(aborted|undefined reference|segmentation fault)|\w+(?:Error|Exception))(?![-\w/=]|\.\w))"};
  return line.find("warning:") == std::string_view::npos && matches(line, error);
}

bool is_a_hint(std::string_view line) {
  static const std::optional<boost::regex> hint{
      R"(^(?i:try |usage:|see |note:|hint:|help:|for more ))"};
  return matches(line, hint);
}

}  // namespace

struct OutputRules::Expressions {
  std::optional<boost::regex> fail_on;
  std::optional<boost::regex> skip_on;
  std::optional<boost::regex> kind;
};

OutputRules::OutputRules(const OutputPatterns& patterns)
    : expressions_(std::make_shared<Expressions>(Expressions{
          compiled(patterns.fail_on), compiled(patterns.skip_on), compiled(patterns.kind)})) {}

void OutputReader::append(std::string_view bytes) {
  tail_.append(bytes);
  for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
    pending_ += bytes.substr(0, end);
    finish();
    bytes.remove_prefix(end + 1);
  }
  pending_ += bytes;
  if (pending_.size() > longest_line) finish();
}

void OutputReader::finish() {
  if (pending_.ends_with('\r')) pending_.pop_back();
  if (!pending_.empty()) take_line(pending_);
  pending_.clear();
}

void OutputReader::take_line(std::string_view line) {
  const auto& [fail_on, skip_on, kind] = *rules_.expressions_;
  skip_on_matched_ = skip_on_matched_ || matches(line, skip_on);
  if (!fail_on_matched_ && matches(line, fail_on)) {
    fail_on_matched_ = true;
    offer(Rank::fail_on, line);
  }
  boost::cmatch match;
  if (kind && rank_ < Rank::kind &&
      boost::regex_search(line.data(), line.data() + line.size(), match, *kind)) {
    named_kind_ = match[match.size() > 1 && match[1].matched ? 1 : 0];
    offer(Rank::kind, line);
  }
  if (rank_ >= Rank::error) return;
  const std::string plain = without_colours(line.substr(0, longest_decisive_line));
  if (trim(plain).empty()) return;
  if (plain.front() == ' ' || plain.front() == '\t')
    return;  // As quoted source and stack frames are.
  if (reads_like_an_error(plain)) {
    offer(Rank::error, line);
  } else if (!is_a_hint(plain)) {
    offer(Rank::last_words, line);
  }
}

void OutputReader::offer(Rank rank, std::string_view line) {
  if (rank < rank_) return;
  rank_ = rank;
  decisive_line_ = valid_utf8(line.substr(0, longest_decisive_line));
  std::erase(decisive_line_, '\0');
}

std::string OutputReader::kind_after(std::string ending) const {
  // The last words of a program that was killed say only how far it got.
  const bool is_telling = !rules_.expressions_->kind && ending != "timeout" &&
                          (ending.starts_with("exit-") || rank_ > Rank::last_words);
  const std::string detail = is_telling ? without_details(decisive_line_) : named_kind_;
  if (!trim(detail).empty()) ending += ": " + printable(trim(detail), longest_kind);
  return ending;
}

Result OutputReader::judge(const Ending& ending) const {
  if (ending.succeeded()) return {};
  const bool exited = ending.cause == Ending::Cause::exited;
  const bool timed_out = ending.cause == Ending::Cause::timed_out;
  const std::string kind = kind_after(kind_of(ending));
  if (skip_on_matched_ || (exited && ending.code == OutputRules::untestable_status))
    return {Outcome::untestable, kind};
  const bool counts = timed_out || !rules_.expressions_->fail_on || fail_on_matched_;
  return {counts ? Outcome::failed : Outcome::passed, kind};
}

std::string OutputReader::excerpt() const {
  std::string tail = tail_.text();
  return tail.find(decisive_line_) == std::string::npos ? decisive_line_ + "\n[...]\n" + tail
                                                        : tail;
}

bool is_derived_kind(std::string_view kind) {
  return kind.starts_with("exit-") || kind.starts_with("signal-") || kind == "timeout" ||
         kind.starts_with("timeout: ");
}

std::string without_details(std::string_view line) {
  static const boost::regex details(R"(((?:/[\w.-]+)*/te?mp/[^\s:'"`)]*))"  // A temporary path.
                                    R"(|(\b0x[[:xdigit:]]+|\b(?=[a-f]*\d)[0-9a-f]{7,}\b|\d+))"
                                    R"(|((?:['"`]|‘)-[^\s'"]*?(?:['"]|’)))");
  // With debugging information, a linker names the same place in another way.
  static const boost::regex place(R"(\A(?:[^\s:]*[./]\S*: )+)");
  return boost::regex_replace(boost::regex_replace(without_colours(line), place, ""), details,
                              "(?1TMP)(?2N)(?3OPTION)", boost::format_all);
}

}  // namespace caffeine
