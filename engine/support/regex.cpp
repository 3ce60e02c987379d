#include "engine/support/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

PCRE2_SPTR units_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string message_of(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

/// What one thread matches with. The default limits would refuse long lines.
struct MatchMemory {
  MatchMemory() {
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
    pcre2_set_match_limit(context.get(), UINT32_MAX);
  }

  template <typename Object>
  using Owned = std::unique_ptr<Object, void (*)(Object*)>;

  Owned<pcre2_match_data> groups{pcre2_match_data_create(10, nullptr), pcre2_match_data_free};
  Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
  Owned<pcre2_jit_stack> stack{pcre2_jit_stack_create(size_t{1} << 16, size_t{1} << 31, nullptr),
                               pcre2_jit_stack_free};
};

}  // namespace

Regex::Regex(std::string pattern) : pattern_(std::move(pattern)) {
  // Matching bytes is faster, and knows no invalid text. Only other alphabets need characters.
  const bool is_ascii =
      std::ranges::all_of(pattern_, [](unsigned char byte) { return byte < 0x80; }) &&
      std::ranges::none_of(std::array{"\\p", "\\P", "\\x{", "(*UTF"}, [&](const char* mark) {
        return pattern_.find(mark) != std::string::npos;
      });
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(units_of(pattern_), pattern_.size(),
                            is_ascii ? 0 : PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &error,
                            &offset, nullptr),
              pcre2_code_free);
  if (!code_)
    throw InputError(fmt::format("'{}' is not a regular expression: {} at offset {}",
                                 printable(pattern_), message_of(error), offset));
  pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_JITSIZE, &machine_code_size_);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_MINLENGTH, &least_length_);
}

std::optional<std::string_view> Regex::find(std::string_view text) const {
  if (text.size() < least_length_) return std::nullopt;
  thread_local const MatchMemory memory;
  // On short lines the checks of pcre2_match cost more than the matching.
  const auto match = machine_code_size_ > 0 ? pcre2_jit_match : pcre2_match;
  const int count = match(code_.get(), units_of(text), text.size(), 0, 0, memory.groups.get(),
                          memory.context.get());
  if (count == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (count < 0) give_up(count);
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(memory.groups.get());
  if (count != 1 && ends[2] != PCRE2_UNSET) ends += 2;
  return text.substr(ends[0], ends[1] - ends[0]);
}

std::string Regex::replaced(std::string_view text, const std::string& replacement) const {
  constexpr uint32_t options =
      PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH;
  std::string result;
  PCRE2_SIZE size = 2 * text.size() + 1;
  int status = PCRE2_ERROR_NOMEMORY;
  for (int attempt = 0; attempt < 2 && status == PCRE2_ERROR_NOMEMORY; ++attempt) {
    result.resize(size);  // The first attempt tells how much is needed.
    status = pcre2_substitute(code_.get(), units_of(text), text.size(), 0, options, nullptr,
                              nullptr, units_of(replacement), replacement.size(),
                              reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
  }
  if (status < 0) give_up(status);
  result.resize(size);
  return result;
}

void Regex::give_up(int error) const {
  throw InputError(fmt::format("'{}' could not be matched against a line: {}", printable(pattern_),
                               message_of(error)),
                   "it backtracks too much; avoid a repetition inside a repetition");
}

}  // namespace caffeine
