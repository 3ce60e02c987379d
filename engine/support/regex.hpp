#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace caffeine {

/// A regular expression in Perl's syntax. Any thread may use it, on text of any length, which need
/// not be valid UTF-8.
class Regex {
 public:
  /// Throws an InputError if the pattern is no regular expression.
  explicit Regex(std::string pattern);

  /// The first match, or the first group of that if it has one.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view text) const;

  /// With every match replaced. `${1:+yes}` in the replacement is `yes` if group 1 matched.
  [[nodiscard]] std::string replaced(std::string_view text, const std::string& replacement) const;

 private:
  [[noreturn]] void give_up(int error) const;

  std::string pattern_;
  std::shared_ptr<pcre2_real_code_8> code_;
  uint32_t least_length_ = 0;
  size_t machine_code_size_ = 0;  ///< 0 where the system forbids a JIT compiler.
};

}  // namespace caffeine
