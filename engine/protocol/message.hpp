#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/model/result.hpp"

namespace caffeine {

inline constexpr size_t longest_line = size_t{1} << 20;

/// The exit status by which an FCA says that it ran out of memory.
inline constexpr int memory_out_status = 27;

enum class MessageType : uint8_t {
  question,         ///< `? v...`
  fresh_question,   ///< `?? v...`, never answered from a cache.
  fic,              ///< `! v...`
  rival,            ///< `@ RIVAL v...`, which cannot be told from the last fic.
  retract,          ///< `@ RETRACT`, which withdraws every FIC and rival so far.
  assumption,       ///< `# Name SATISFIED` or `# Name VIOLATED`
  accept_skips,     ///< `@ SKIP`
  ask_known,        ///< `@ KNOWN`
  ask_known_kinds,  ///< `@ KNOWN KINDS`
  outlook,          ///< `@ OUTLOOK surprise runs`. It is shown, and not stored.
  offer,            ///< Only in a transcript: `= v...`, a result that the FCA was offered.
  remark,           ///< Anything else. It goes to the log.
  malformed,
};

/// What an FCA expects of the rest of its search.
struct SearchOutlook {
  double surprise = 0;  ///< The chance that the most doubtful test would contradict its answer.
  uint64_t runs_left = 0;
};

/// One line from an FCA.
struct Message {
  MessageType type = MessageType::remark;
  Test values;
  std::string text;  ///< An assumption's name, or what is wrong with a malformed line.
  bool satisfied = false;
  SearchOutlook outlook;
};

/// Overwrites `message`, reusing its memory: a dialogue can have millions of lines.
void parse_message(std::string_view line, std::span<const int> sizes, Message& message);

/// From `SUCCESS`, `FAIL`, `FAIL kind` or `SKIP`.
std::optional<Result> parse_reply(std::string_view line);

/// The opposite, with a line break.
void append_reply(std::string& text, Outcome outcome, std::string_view kind);

enum class Unset : uint8_t { allowed, refused };

/// Reads one value for each parameter. Returns what is wrong, if anything is.
std::optional<std::string> parse_values(std::string_view text, std::span<const int> sizes,
                                        Unset unset_values, Test& values);

/// Removes the first word from `text`. It is empty when none is left.
std::string_view take_word(std::string_view& text);

/// Appends the prefix, if there is one, the values, and a line break.
void append_line(std::string& text, std::string_view prefix, TestView values);

}  // namespace caffeine
