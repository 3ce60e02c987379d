#pragma once

#include "engine/model/model.hpp"
#include "engine/support/files.hpp"

namespace caffeine {

// Tables of results as scenarios. Both readers give the rows sorted and each test once, add to the
// warnings, and throw an InputError.

struct RecordedTable {
  std::vector<Parameter> parameters;
  std::vector<TestResult> rows;
};

struct TableReading {
  std::vector<std::string> ignored_columns;  ///< In any letter case. Each must be there.
  bool keeps_repeats = false;                ///< Whether a test has as many rows as in the file.
};

/// Every column but those of the result and its kind is a parameter, with the values that it holds.
RecordedTable read_recorded_table(const TextFile& file, std::vector<Diagnostic>& warnings,
                                  const TableReading& reading = {});

/// The same for a table of a model's parameters. There a `*` stands for each value.
std::vector<TestResult> read_recorded_rows(const Model& model, const TextFile& file,
                                           std::vector<Diagnostic>& warnings);

/// As CSV that both read.
std::string write_recorded_table(const Model& model, std::span<const TestResult> rows);

/// The bytes of a table of the model's results, with these rows after its own and in its layout.
std::string with_rows_added(const Model& model, const std::string& name, std::string bytes,
                            std::span<const TestResult> rows);

}  // namespace caffeine
