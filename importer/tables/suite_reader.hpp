#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/support/files.hpp"

namespace caffeine {

struct SuiteLayout {
  bool every_parameter = true;  ///< Whether each must have a column.

  /// Whether it may have values that the model has lost. Its other columns are kept then.
  bool may_be_outdated = false;

  /// Columns that are no parameters, each by the names that it may have, such as "result". Where a
  /// table has several of those, the earliest name counts. The first column must be there.
  std::vector<std::vector<std::string>> further_columns;
};

/// A cell in a column of the user's own, such as an expected result.
struct OtherCell {
  std::string heading;
  bool is_leading = false;  ///< Whether it stands before all parameters.
  std::string text;
  std::string json;  ///< As a JSON file has it.
};

struct SuiteRow {
  Test test;                         ///< Unset where a cell is empty or `*`, unless it is inactive.
  int line = 0;                      ///< 0 in a JSON file.
  std::vector<std::string> further;  ///< A cell for each of the further columns.
  std::map<int, std::string> lost;   ///< By parameter, the cells that are no longer values.
  std::vector<OtherCell> others;
  std::vector<int> starred;  ///< The parameters whose cell is `*`.
};

struct SuiteTable {
  std::vector<SuiteRow> rows;
  std::vector<Diagnostic> warnings;  ///< Of columns that were passed over.
};

bool is_json_table(std::string_view text);

/// Reads tests by value name: a table as `read_table` takes it, with its columns in any order, or a
/// JSON list of objects, alone or as the `include` of a GitHub matrix. Throws an InputError for
/// what is unknown or ambiguous.
SuiteTable read_suite(const Model& model, const TextFile& file, const SuiteLayout& layout = {});

/// The same, a row at a time. Returns the warnings.
std::vector<Diagnostic> read_suite(const Model& model, const TextFile& file,
                                   const SuiteLayout& layout,
                                   const std::function<void(SuiteRow)>& take);

}  // namespace caffeine
