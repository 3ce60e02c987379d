#include "engine/program/output_rules.hpp"

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t longest_kind = 200;

/// Only so much of a line is searched for an error, and kept.
constexpr size_t longest_decisive_line = 1000;

constexpr size_t most_unread_bytes = size_t{64} << 20;
constexpr size_t longest_whole_line = size_t{1} << 30;

constexpr int untestable_status = 125;  // As in `git bisect run`.
constexpr int not_executable_status = 126;
constexpr int not_found_status = 127;

/// Takes the first line off the text.
std::string_view take_line(std::string_view& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// The start of a line as people see it. Nothing for an empty or an indented one, as quoted source
/// and stack frames are.
std::optional<std::string> statement_in(std::string_view line) {
  if (line.empty() || line.front() == ' ' || line.front() == '\t') return std::nullopt;
  std::string plain = without_colours(line.substr(0, longest_decisive_line));
  if (trim(plain).empty() || plain.front() == ' ' || plain.front() == '\t') return std::nullopt;
  return plain;
}

/// Not `-Wno-error`, `error.c`, `0 failed`, a warning about something, or a status such as CMake's
/// `-- Performing Test X - Failed`.
bool reads_like_an_error(std::string_view line) {
  static const Regex error(
      R"((?<![-\w/=])(?<!\b0 )(?:(?i:error|fatal|fail|failed|panic|panicked|assertion|)"
      R"(aborted|no such file|undefined reference|segmentation fault)|\w+(?:Error|Exception))(?![-\w/=]|\.\w))");
  const auto plain = statement_in(line);
  return plain && !plain->starts_with("-- ") && plain->find("warning:") == std::string::npos &&
         error.find(*plain);
}

/// An error line that gives an exit code only sums up, if the program has just said what is wrong.
std::string_view explanation_of(std::string_view error, std::string_view lines) {
  static const Regex trailer(R"((?i)\b(?:code|status):? \d+\b|\d exit status)");
  static const Regex message(R"(^\S+: (?!(?i:warning|note|info)))");
  std::string_view before =
      lines.substr(0, std::max<ptrdiff_t>(error.data() - lines.data(), 1) - 1);
  before.remove_prefix(before.rfind('\n') + 1);
  const std::string_view line = take_line(before);
  const auto plain = statement_in(line);
  return plain && message.find(*plain) && trailer.find(*statement_in(error)) ? line : error;
}

std::optional<std::string_view> first_error_line(std::string_view lines) {
  // This runs over many lines at once, and leaves few for the exact test.
  static const Regex error_word(
      R"((?<![-\w/=])(?i:error|fatal|fail|panic|assertion|aborted|no such f|undefined r|segmentation))"
      "|Error|Exception");
  while (const auto word = error_word.find(lines)) {
    lines.remove_prefix(lines.rfind('\n', word->data() - lines.data()) + 1);
    if (const std::string_view line = take_line(lines); reads_like_an_error(line)) return line;
  }
  return std::nullopt;
}

std::optional<std::string_view> last_statement(std::string_view lines) {
  static const Regex hint(R"(^(?i:try |usage:|see |note:|hint:|help:|for more ))");
  while (!lines.empty()) {
    const size_t start = lines.rfind('\n') + 1;
    std::string_view rest = lines.substr(start);
    const std::string_view line = take_line(rest);
    if (const auto plain = statement_in(line); plain && !hint.find(*plain)) return line;
    lines = lines.substr(0, std::max<size_t>(start, 1) - 1);
  }
  return std::nullopt;
}

}  // namespace

void OutputReader::append(std::string_view bytes) {
  tail_.append(bytes);
  // Growing step by step would copy a long output several times.
  if (unread_.size() > most_unread_bytes / 64) unread_.reserve(most_unread_bytes + (1 << 20));
  unread_ += bytes;
  if (unread_.size() < most_unread_bytes) return;
  if (const size_t end = bytes.rfind('\n'); end != std::string_view::npos) {
    unread_.resize(unread_.size() - bytes.size() + end);
    finish();
    unread_ = bytes.substr(end + 1);
  } else if (unread_.size() > longest_whole_line) {
    finish();
  }
}

void OutputReader::finish() {
  std::string_view lines = unread_;
  if (rules_.fail_on || rules_.skip_on || rules_.kind || rules_.bad_output) {
    for (std::string_view rest = lines; !rest.empty();) match_patterns(take_line(rest));
  }
  if (rank_ < Rank::error) {
    if (const auto error = first_error_line(lines)) {
      offer(Rank::error, explanation_of(*error, lines));
    } else if (const auto last = last_statement(lines)) {
      offer(Rank::last_words, *last);
    }
  }
  unread_.clear();
}

void OutputReader::match_patterns(std::string_view line) {
  if (line.empty()) return;
  const auto& [fail_on, skip_on, kind, bad_output] = rules_;
  skip_on_matched_ = skip_on_matched_ || (skip_on && skip_on->find(line));
  if (fail_on && !fail_on_matched_ && fail_on->find(line)) {
    fail_on_matched_ = true;
    offer(Rank::fail_on, line);
  }
  if (bad_output && !has_bad_output_ && bad_output->find(line)) {
    has_bad_output_ = true;
    offer(Rank::fail_on, line);
  }
  if (const auto name = kind && rank_ < Rank::kind ? kind->find(line) : std::nullopt) {
    named_kind_ = censor_(*name).substr(0, longest_decisive_line);
    offer(Rank::kind, line);
  }
}

void OutputReader::offer(Rank rank, std::string_view line) {
  if (rank < rank_) return;
  rank_ = rank;
  decisive_line_ = valid_utf8(censor_(line).substr(0, longest_decisive_line));
  std::erase(decisive_line_, '\0');
}

std::string OutputReader::kind_after(std::string ending) const {
  // The last words of a program that was killed say only how far it got.
  const bool is_telling = !rules_.kind && ending != "timeout" &&
                          (ending.starts_with("exit-") || rank_ > Rank::last_words);
  const std::string detail = is_telling ? without_details(decisive_line_) : named_kind_;
  if (!trim(detail).empty()) ending += ": " + printable(trim(detail), longest_kind);
  return ending;
}

Result OutputReader::judge(const Ending& ending) const {
  if (ending.succeeded())
    return has_bad_output_ ? Result{Outcome::failed, kind_after("exit-0")} : Result{};
  const int status = ending.cause == Ending::Cause::exited ? ending.code : 0;
  const std::string kind = kind_after(kind_of(ending));
  if (skip_on_matched_ || status == untestable_status) return {Outcome::untestable, kind};
  if (!rules_.fail_on || fail_on_matched_ || has_bad_output_) return {Outcome::failed, kind};
  const bool has_run = status != not_executable_status && status != not_found_status;
  return {has_run ? Outcome::passed : Outcome::untestable, kind};
}

std::string OutputReader::excerpt() const {
  std::string tail = censor_(tail_.text());
  return tail.find(decisive_line_) == std::string::npos ? decisive_line_ + "\n[...]\n" + tail
                                                        : tail;
}

bool is_derived_kind(std::string_view kind) {
  return kind.starts_with("exit-") || kind.starts_with("signal-") || kind == "timeout" ||
         kind.starts_with("timeout: ");
}

bool is_same_way(std::string_view kind, std::string_view other) {
  const std::vector<std::string_view> words = split(kind, ' ');
  const auto is_said = [&](std::string_view word) {
    return other.find(word.substr(0, word.find_last_not_of(",.;:]})") + 1)) !=
           std::string_view::npos;
  };
  return words.front() == other.substr(0, other.find(' ')) && std::ranges::all_of(words, is_said);
}

std::string without_details(std::string_view line) {
  static const Regex details(
      R"(((?:/[\w.-]+)*/te?mp/[^\s:'"`)]*))"  // A temporary path.
      R"(|(\b0x[[:xdigit:]]+|\b(?=[a-f]*\d)[0-9a-f]{7,}\b|\d+))"
      R"(|((?:['"`]|\xE2\x80\x98)-[^\s'"]*?(?:['"]|\xE2\x80\x99)))");  // Also in ‘’.
  // With debugging information, a linker names the same place in another way.
  static const Regex place(R"(\A(?:[^\s:]*[./]\S*: )+)");
  return details.replaced(place.replaced(without_colours(line), ""),
                          "${1:+TMP}${2:+N}${3:+OPTION}");
}

}  // namespace caffeine
