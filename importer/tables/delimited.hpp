#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/files.hpp"

namespace caffeine {

struct Record {
  int line = 0;
  std::vector<std::string> cells;
  char separator = ',';
};

/// What a caller that knows the values can tell the reader.
struct KnownCells {
  /// Values that start with a quote or an apostrophe. Between tabs, PICT writes them as they are.
  std::set<std::string, std::less<>> verbatim;
  bool may_all_be_empty = false;  ///< So an empty row counts, if it has a cell for each column.
};

/// Rates a row as the header: the higher the likelier, and 0 for certainly not.
using HeaderRating = std::function<int(std::span<const std::string> cells)>;

/// Reads a table as a spreadsheet saves it or a person types it. The separator (tab, comma or
/// semicolon) and the header are those that rate highest near the top. Rows above the header and
/// empty rows are passed over, cells are trimmed, and what `csv_cell` does is undone.
///
/// The first record is the header, less its trailing empty cells. Every later one has as many
/// cells. Throws an InputError for a row with more and for an open quote. If nothing rates above 0,
/// `visit` is never called.
void read_table(const TextFile& file, const HeaderRating& rate,
                const std::function<void(const Record&)>& visit, const KnownCells& known = {});

}  // namespace caffeine
