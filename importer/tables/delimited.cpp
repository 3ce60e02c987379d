#include "importer/tables/delimited.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

class RecordScanner {
 public:
  RecordScanner(std::string_view text, char separator, const KnownCells& known)
      : rest_(text), ends_{separator, '\r', '\n'}, known_(known) {}

  /// Reads the next row, less its trailing empty cells. It passes over an empty row with fewer
  /// cells than `least_empty`.
  bool next(Record& record, size_t least_empty = SIZE_MAX) {
    record.separator = ends_[0];
    while (!rest_.empty()) {
      record.cells.clear();
      record.line = line_;
      do {
        if (!take_plain_cell(record)) record.cells.push_back(next_cell());
      } while (take(ends_[0]));
      take('\r');
      take('\n');
      ++line_;
      const bool counts_if_empty = record.cells.size() >= least_empty;
      while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
      if (counts_if_empty || !record.cells.empty()) return true;
    }
    return false;
  }

  [[nodiscard]] bool met_open_quote() const { return open_quote_; }

 private:
  bool take(char wanted) {
    const bool found = rest_.starts_with(wanted);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(text.size());
    return text;
  }

  /// The quick way for a cell of only small letters and digits.
  bool take_plain_cell(Record& record) {
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    const auto end = std::ranges::find_if_not(rest_, is_plain);
    if (end == rest_.end() || *end != ends_[0]) return false;
    rest_.remove_prefix(record.cells.emplace_back(rest_.begin(), end).size());
    return true;
  }

  std::string next_cell() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (ends_[0] == '\t' && !known_.verbatim.empty() &&
        known_.verbatim.contains(trim(rest_.substr(0, rest_.find_first_of(ends_)))))
      return std::string(trim(take_until(ends_)));
    std::string cell;
    if (take('"')) {
      while (!open_quote_) {
        cell += take_until("\"");
        open_quote_ = !take('"');
        if (!take('"')) break;
        cell += '"';
      }
      line_ += static_cast<int>(std::ranges::count(cell, '\n'));
    }
    cell = std::string(trim(cell.append(take_until(ends_))));
    if (is_guarded_cell(cell)) cell.erase(0, 1);
    return cell;
  }

  std::string_view rest_;
  std::string ends_;
  const KnownCells& known_;
  int line_ = 1;
  bool open_quote_ = false;
};

struct Layout {
  int rating = 0;
  char separator = ',';
  int header_line = 0;
};

Layout find_layout(std::string_view text, const HeaderRating& rate, const KnownCells& known) {
  constexpr int rows_searched = 30;
  Layout best;
  for (const char separator : {'\t', ',', ';'}) {
    RecordScanner scanner(text, separator, known);
    Record record;
    for (int row = 0; row < rows_searched && scanner.next(record); ++row) {
      const int rating = rate(record.cells);
      if (rating > best.rating) best = {rating, separator, record.line};
      // Rating the long rows below so sure a header would take as long as reading the table.
      if (rating >= 100 && rating == std::ssize(record.cells)) return best;
    }
  }
  return best;
}

}  // namespace

void read_table(const TextFile& file, const HeaderRating& rate,
                const std::function<void(const Record&)>& visit, const KnownCells& known) {
  const Layout layout = find_layout(file.text, rate, known);
  if (layout.rating == 0) return;
  RecordScanner scanner(file.text, layout.separator, known);
  size_t width = 0;
  for (Record record;
       scanner.next(record, known.may_all_be_empty && width > 0 ? width : SIZE_MAX);) {
    if (scanner.met_open_quote()) {
      throw InputError(Diagnostic{place_at_line(file, record.line), "a quote is never closed",
                                  "close it, and write a quote inside a cell as \"\""});
    }
    if (record.line < layout.header_line) continue;
    if (record.line == layout.header_line) width = record.cells.size();
    if (record.cells.size() > width) {
      throw InputError(
          Diagnostic{place_at_line(file, record.line),
                     fmt::format("this row has {} cells, but the header on line {} has {}",
                                 record.cells.size(), layout.header_line, width),
                     "put quotes around a cell that contains the separator"});
    }
    record.cells.resize(width);
    visit(record);
  }
}

}  // namespace caffeine
