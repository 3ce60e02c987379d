#include "importer/coverage/lcov.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/support/text.hpp"

namespace caffeine::coverage {
namespace {

/// Removes and returns the text up to the first `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return trim(field);
}

/// What tools print where their arithmetic failed, as JavaScript's do on a faulty source map.
bool is_non_number(std::string_view field) {
  constexpr std::array words{"nan", "undefined", "null", "inf", "infinity"};
  if (field.starts_with('-')) field.remove_prefix(1);
  return std::ranges::count(words, fold_case(field)) > 0;
}

struct ListedFunction {
  std::string name;
  int64_t last_line = INT64_MAX;
};

/// An arm is in the function that starts last before it and is not known to have ended.
void place_in_functions(std::vector<ListedArm>& arms,
                        const std::map<int64_t, ListedFunction>& functions) {
  if (functions.empty()) return;
  std::vector<ListedArm*> by_line(arms.size());
  std::ranges::transform(arms, by_line.begin(), [](ListedArm& arm) { return &arm; });
  std::ranges::sort(by_line, {}, &ListedArm::line);
  std::vector<const ListedFunction*> open;
  auto next = functions.begin();
  for (ListedArm* arm : by_line) {
    for (; next != functions.end() && next->first <= arm->line; ++next) {
      open.push_back(&next->second);
    }
    while (!open.empty() && open.back()->last_line < arm->line) open.pop_back();
    if (!open.empty()) arm->function = open.back()->name;
  }
}

}  // namespace

/// Reads one file. Records that selection has no use for are passed over.
class Tracefiles::LcovReader {
 public:
  LcovReader(const TextFile& file, Tracefiles& all) : file_(file), all_(all) {}

  bool read() {
    for (std::string_view rest = file_.text; !rest.empty();) {
      ++line_;
      std::string_view fields = take_until(rest, '\n');
      const std::string_view kind = take_until(fields, ':');
      read_record(kind, fields);
    }
    if (record_) fail("the file ends before end_of_record", "it was cut short: write it again");
    return has_branches_;
  }

 private:
  void read_record(std::string_view kind, std::string_view fields) {
    if (kind == "BRDA") {
      read_arm(fields);
    } else if (kind == "DA") {
      const auto line = line_number(take_until(fields, ','));
      if (line && ran(take_until(fields, ','))) record().lines.push_back(*line);
    } else if (kind == "FN") {
      read_function(fields);
    } else if (kind == "FNL") {
      take_until(fields, ',');
      read_function(fields);
    } else if (kind == "TN") {
      test_ = trim(fields);
    } else if (kind == "SF") {
      end_record();
      record_ = {.section = all_.recorder_.begin_section(test_),
                 .source = all_.recorder_.source(std::string(trim(fields)))};
    } else if (kind == "end_of_record") {
      end_record();
    }
  }

  /// `line,block,arm,count`. An arm may be any text, commas included.
  void read_arm(std::string_view fields) {
    const auto line = line_number(take_until(fields, ','));
    std::string_view block = take_until(fields, ',');
    const size_t last_comma = fields.rfind(',');
    if (last_comma == std::string_view::npos) {
      fail("this record is incomplete", "write it as BRDA:line,block,branch,taken");
    }
    // Letters in front mark the arm, as `e` does an exception's. The block is the same.
    block.remove_prefix(std::min(block.size(), block.find_first_of("0123456789")));
    // One without a line stays in the list, as V8's numbering would else seem to have a gap.
    record().arms.push_back({line.value_or(0), std::string(block == "0" ? "" : block),
                             std::string(trim(fields.substr(0, last_comma))),
                             line && ran(trim(fields.substr(last_comma + 1)))});
    has_branches_ = true;
  }

  /// `first line[,last line][,name]`.
  void read_function(std::string_view fields) {
    const auto first_line = line_number(take_until(fields, ','));
    if (!first_line) return;
    ListedFunction& function = functions_[*first_line];
    std::string_view rest = fields;
    if (const auto last_line = parse_integer(take_until(rest, ','))) {
      function.last_line = *last_line;
      fields = rest;
    }
    function.name = fmt::format("{}:{}", fields, *first_line);  // Names can repeat in one file.
  }

  void end_record() {
    if (record_) {
      for (const int64_t line : record_->lines) all_.recorder_.run_line(record_->source, line);
      place_in_functions(record_->arms, functions_);
      all_.v8_blocks_.add(std::move(*record_), all_.recorder_);
    }
    functions_.clear();
    record_.reset();
  }

  SourceRecord& record() {
    if (!record_) fail("this record belongs to no source file", "an SF: line must come first");
    return *record_;
  }

  std::optional<int64_t> line_number(std::string_view field) {
    const auto number = parse_integer(field);
    if (!number) pass_over(field, "line number");
    return number;
  }

  bool ran(std::string_view field) {
    if (field == "-" || field == "0") return false;
    const auto count = parse_decimal(field);
    if (!count) pass_over(field, "count");
    return count > 0;
  }

  /// Fails unless the field is a tool's own word for a number that it could not work out.
  void pass_over(std::string_view field, std::string_view expected) {
    std::string message = fmt::format("'{}' is not a {}", printable(field), expected);
    if (!is_non_number(field)) fail(std::move(message));
    if (all_.non_numbers_++ > 0) return;
    all_.first_non_number_ = {place_at_line(file_, line_), std::move(message)};
  }

  [[noreturn]] void fail(std::string message, std::string hint = {}) const {
    throw InputError(Diagnostic{place_at_line(file_, line_), std::move(message), std::move(hint)});
  }

  const TextFile& file_;
  Tracefiles& all_;
  int line_ = 0;
  std::string_view test_;
  bool has_branches_ = false;
  std::optional<SourceRecord> record_;
  std::map<int64_t, ListedFunction> functions_;  ///< Of this record, by first line.
};

bool Tracefiles::read(const TextFile& file) { return LcovReader(file, *this).read(); }

std::vector<Diagnostic> Tracefiles::finish() {
  std::vector<Diagnostic> warnings;
  if (first_non_number_) {
    warnings.push_back(*first_non_number_);
    warnings.back().message += fmt::format("; {} like this taken as code that did not run",
                                           counted(non_numbers_, "record"));
  }
  if (v8_blocks_.finish(recorder_)) {
    warnings.push_back(
        {.message = "the blocks change from test to test, as c8's do, so they are matched by line; "
                    "the arms of a choice within one line, such as a ? b : c, may look alike",
         .hint = "nyc, and Jest's or Vitest's Istanbul coverage, list every arm"});
  }
  return warnings;
}

}  // namespace caffeine::coverage
