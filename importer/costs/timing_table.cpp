#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_map>

#include "engine/support/text.hpp"
#include "importer/costs/durations.hpp"
#include "importer/costs/timings.hpp"
#include "importer/tables/delimited.hpp"

namespace caffeine::costs {
namespace {

using namespace std::chrono_literals;
using Cells = std::span<const std::string>;

/// In lower case. `TestName` is one word, and `duration (ms)` two.
std::vector<std::string> words_of(std::string_view heading) {
  std::string text = fold_case(heading);
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

bool heads_tests(const std::string& heading) {
  constexpr std::array headings{"test",     "tests", "testname", "testid",
                                "testcase", "name",  "nodeid"};
  return std::ranges::count(headings, join(words_of(heading), "")) > 0;
}

std::optional<Duration> unit_in(std::string_view heading) {
  struct UnitWord {
    std::string_view word;
    Duration unit;
  };
  constexpr auto units = std::to_array<UnitWord>({{"us", 1us},
                                                  {"µs", 1us},
                                                  {"microseconds", 1us},
                                                  {"ms", 1ms},
                                                  {"millis", 1ms},
                                                  {"milliseconds", 1ms},
                                                  {"s", 1s},
                                                  {"sec", 1s},
                                                  {"secs", 1s},
                                                  {"seconds", 1s},
                                                  {"min", 1min},
                                                  {"minutes", 1min},
                                                  {"hours", 1h}});
  const std::vector<std::string> words = words_of(heading);
  if (words.empty()) return std::nullopt;
  const auto found = std::ranges::find(units, words.back(), &UnitWord::word);
  return found == units.end() ? std::nullopt : std::optional(found->unit);
}

bool heads_durations(const std::string& heading) {
  constexpr std::array headings{"cost", "costs", "duration", "time", "runtime", "elapsed"};
  const std::vector<std::string> words = words_of(heading);
  if (words.empty() || std::isdigit(static_cast<unsigned char>(words[0][0])) != 0) return false;
  return unit_in(heading) || std::ranges::find_first_of(words, headings) != words.end();
}

/// Whether a row of a name and a cell can do without a header.
bool is_timed_row(Cells cells) {
  return cells.size() == 2 && (read_duration(cells[1], DecimalMark::point) ||
                               read_duration(cells[1], DecimalMark::comma));
}

int rate_header(Cells cells) {
  if (cells.size() < 2) return 0;
  if (is_timed_row(cells)) return 1;
  return 2 * static_cast<int>(std::ranges::any_of(cells, heads_tests)) +
         2 * static_cast<int>(std::ranges::any_of(cells, heads_durations));
}

class TimingTableReader {
 public:
  explicit TimingTableReader(const TextFile& file) : file_(file) {}

  std::vector<Timing> read() {
    read_table(file_, rate_header, [&](const Record& record) {
      if (first_.cells.empty()) {
        first_ = record;
        if (!is_timed_row(record.cells)) return read_header();
      } else if (record.cells == first_.cells) {
        return;
      }
      read_row(record);
    });
    const DecimalMark mark = decimal_mark();
    std::vector<Timing> timings;
    for (TimedRow& row : rows_) {
      const auto duration = read_duration(row.cell, mark, unit_);
      if (!duration) {
        fail(row.line, fmt::format("'{}' is not a duration", printable(row.cell)),
             "write it like 0.25, 250ms, 1m30s or 0:01:30, with one decimal mark in all rows");
      }
      timings.push_back({std::move(row.name), *duration});
    }
    return timings;
  }

 private:
  struct TimedRow {
    std::string name;
    std::string cell;
    int line = 0;
  };

  void read_header() {
    const Cells cells = first_.cells;
    std::vector<size_t> timed;
    for (size_t column = 0; column < cells.size(); ++column) {
      if (heads_durations(cells[column])) timed.push_back(column);
    }
    const auto names = std::ranges::find_if(cells, heads_tests);
    if (names != cells.end()) {
      name_column_ = names - cells.begin();
    } else if (timed == std::vector<size_t>{0}) {
      name_column_ = 1;
    }
    if (timed.empty() && cells.size() == 2) timed.push_back(1 - name_column_);
    if (timed.size() != 1) {
      fail(first_.line, "it is not clear which column has the durations",
           "head one column, and only one, with cost, duration, time or seconds");
    }
    duration_column_ = timed.front();
    unit_ = unit_in(cells[duration_column_]).value_or(1s);
  }

  void read_row(const Record& record) {
    const std::string& name = record.cells[name_column_];
    const std::string& cell = record.cells[duration_column_];
    if (says_unknown(cell)) return;
    if (name.empty()) fail(record.line, "this row has no name");
    if (const auto [earlier, is_new] = lines_.try_emplace(name, record.line); !is_new) {
      fail(record.line, fmt::format("'{}' is on line {} too", printable(name), earlier->second),
           "give each test one row");
    }
    rows_.push_back({name, cell, record.line});
  }

  /// The first cell that reads in only one way decides for all. Without one, `1.000` is 1 unless
  /// semicolons suggest a locale in which it is a thousand.
  [[nodiscard]] DecimalMark decimal_mark() const {
    const TimedRow* ambiguous = nullptr;
    for (const TimedRow& row : rows_) {
      const auto with_point = read_duration(row.cell, DecimalMark::point, unit_);
      const auto with_comma = read_duration(row.cell, DecimalMark::comma, unit_);
      if (with_point == with_comma) continue;
      if (!with_comma) return DecimalMark::point;
      if (!with_point) return DecimalMark::comma;
      const bool in_doubt = first_.separator == ';' || row.cell.find(',') != std::string::npos;
      if (in_doubt && ambiguous == nullptr) ambiguous = &row;
    }
    if (ambiguous == nullptr) return DecimalMark::point;
    fail(ambiguous->line,
         fmt::format("the mark in '{}' may start the decimals or group thousands",
                     printable(ambiguous->cell)),
         "write it without grouping, or with two or four decimals");
  }

  [[noreturn]] void fail(int line, std::string message, std::string hint = {}) const {
    throw InputError(Diagnostic{place_at_line(file_, line), std::move(message), std::move(hint)});
  }

  const TextFile& file_;
  Record first_;
  size_t name_column_ = 0;
  size_t duration_column_ = 1;
  Duration unit_ = 1s;
  std::unordered_map<std::string, int> lines_;
  std::vector<TimedRow> rows_;
};

}  // namespace

std::vector<Timing> read_timing_table(const TextFile& file) {
  return TimingTableReader(file).read();
}

}  // namespace caffeine::costs
