#include "importer/models/pict/layout.hpp"

#include <set>

#include "engine/support/text.hpp"
#include "importer/models/common/formats.hpp"

namespace caffeine::importer {
namespace {

/// A comma may stand for a parameter's colon, so this line would otherwise declare one.
bool is_mistyped_constraint(std::string_view line) {
  const size_t mark = line.find_first_of(":[{=\"");
  return mark != std::string_view::npos && line[mark] != ':' && line.ends_with(';') &&
         !line.starts_with('#');
}

/// In a constraint, a colon can only stand in brackets, quotes or a comment.
bool has_bare_colon(std::string_view line) {
  const size_t mark = line.find_first_of(":[{=\"#");
  return mark != std::string_view::npos && line[mark] == ':';
}

/// Below a constraint, a line that is in doubt is more likely a mistyped one.
bool is_surely_parameter(std::string_view line, std::string_view separator) {
  if (line.ends_with(';') && separator != ";") return false;
  return has_bare_colon(line) || (line.find_first_of(":[{=\"") == std::string_view::npos &&
                                  line.find(separator) != std::string_view::npos);
}

constexpr char nothing = '\0';

/// What must still come after a line of constraints: a `;`, a closing `"` or `]`, or nothing.
char awaited_after(std::string_view line, char awaited) {
  for (size_t i = 0; i < line.size(); ++i) {
    const char next = line[i];
    if (awaited == '"' || awaited == ']') {
      if (next == '\\') ++i;
      if (next == awaited) awaited = ';';
    } else if (next == '#') {
      break;
    } else if (next != ' ' && next != '\t') {
      awaited = next == ';' ? nothing : next == '"' ? '"' : next == '[' ? ']' : ';';
    }
  }
  return awaited;
}

}  // namespace

bool begins_constraint(std::string_view line) {
  if (is_mistyped_constraint(line) || line.starts_with("//")) return true;
  constexpr size_t enough = 200;
  const std::string folded = fold_case(line.substr(0, enough));
  std::string_view rest = trim(folded);
  const bool lacks_brackets = rest.starts_with("if ") &&
                              rest.find(" then ") != std::string_view::npos &&
                              rest.find(':') == std::string_view::npos;
  if (rest.empty() || lacks_brackets) return lacks_brackets;
  while (rest.starts_with("if") || rest.starts_with("not") || rest.starts_with('(')) {
    rest = trim(rest.substr(rest[0] == '(' ? 1 : rest[0] == 'i' ? 2 : 3));
  }
  const bool tests_sign = (rest.starts_with("isnegative") || rest.starts_with("ispositive")) &&
                          trim(rest.substr(10)).starts_with('(');
  return rest.empty() || rest.starts_with('[') || tests_sign;
}

void for_each_pict_line(std::string_view text, std::string_view separator,
                        const std::function<void(PictLine, std::string_view)>& visit) {
  bool below_constraint = false;
  char awaited = nothing;
  for (size_t start = 0; start < text.size();) {
    const std::string_view whole = text.substr(start, text.find_first_of("\r\n", start) - start);
    const std::string_view line = trim(whole);
    start += whole.size() + 1;
    if (line.empty() || line.starts_with('#')) continue;
    if (awaited == ';' && has_bare_colon(line)) awaited = nothing;  // The parser will miss it.
    if (awaited == nothing && line.starts_with('{')) {
      visit(PictLine::submodel, whole);
    } else if (awaited != nothing || begins_constraint(line) ||
               (below_constraint && !is_surely_parameter(line, separator))) {
      below_constraint = true;
      awaited = awaited_after(line, awaited);
      visit(PictLine::constraint, whole);
    } else {
      visit(PictLine::parameter, whole);
    }
  }
}

/// Notes, licences and tables are text files with colons and commas too. So nearly every line must
/// list several values under a new name, and not end like a sentence.
bool looks_like_pict(std::string_view text) {
  std::set<std::string_view> names;
  size_t lines = 0;
  size_t lists = 0;
  std::string_view rest;  // From the first constraint on.
  for_each_pict_line(text, ",", [&](PictLine kind, std::string_view line) {
    if (kind == PictLine::constraint && rest.empty()) rest = text.substr(line.data() - text.data());
    if (kind != PictLine::parameter || !rest.empty()) return;
    ++lines;
    line = trim(line);
    const size_t separator = line.find(line.find(':') == std::string_view::npos ? ',' : ':');
    if (separator == std::string_view::npos) return;
    names.insert(line.substr(0, separator));
    if (line.find(',', separator + 1) != std::string_view::npos && !line.ends_with('.')) ++lists;
  });
  if (lists > 0 && rest.find(']') != std::string_view::npos &&
      rest.find(';') != std::string_view::npos) {
    return 2 * names.size() > lines;
  }
  return lines > 1 && 10 * names.size() >= 9 * lines && 2 * lists > lines;
}

}  // namespace caffeine::importer
