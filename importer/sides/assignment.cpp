#include "importer/sides/assignment.hpp"

#include <algorithm>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"

namespace caffeine {

std::optional<Assignment> assignment_in(std::string_view line) {
  static const Regex not_set(R"(\A# (\w+) is not set\z)");
  static const Regex key_before_operator(
      R"(\A(?:export\s+|declare\s+-x\s+)?([-\w@$][-\w./\x80-\xff]*+)(?:\[[^]\n]*\])?[ \t]*+)"
      R"((?:[<>~!?+:]?=|[<>](?=\s*\d)|:(?!//|:)(?=[ \t]*\S)|@))");
  static const Regex operator_after_key(R"(\A[ \t]*+(?:={1,3}|:=?|@)[ \t]*)");
  static const Regex first_of_two_words(
      R"(\A([-\w@][-\w./]*+)(?:\[[^]\n]*\])?(?:[ \t]+[^\s(){};]+)?(?:[ \t]+(?:#|//).*)?\z)");
  static const Regex pip_details(R"(\s*\\\n\s*--hash=\S+)");
  line = trim(line);
  if (const auto key = not_set.find(line)) return Assignment{*key, "not set"};
  const auto sure = key_before_operator.find(line);
  const auto key = sure ? sure : first_of_two_words.find(line);
  if (!key) return std::nullopt;
  std::string_view rest(key->end(), line.end());
  rest.remove_prefix(operator_after_key.find(rest).value_or("").size());
  if (!sure && rest.empty()) rest = *key;
  return Assignment{*key,
                    rest.find("--hash") == std::string_view::npos
                        ? std::string(trim(rest))
                        : pip_details.replaced(trim(rest), ""),
                    !sure};
}

std::string package_name(std::string_view name) {
  std::string folded = fold_case(name);
  std::ranges::replace_if(folded, [](char letter) { return letter == '_' || letter == '.'; }, '-');
  return folded;
}

}  // namespace caffeine
