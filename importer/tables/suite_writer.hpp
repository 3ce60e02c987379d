#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"
#include "importer/tables/row_template.hpp"
#include "importer/tables/suite_reader.hpp"
#include "importer/tables/typed_values.hpp"

namespace caffeine {

/// The default comes first.
std::vector<std::string> suite_formats();

/// GitHub Actions refuses a larger matrix.
inline constexpr size_t most_github_jobs = 256;

/// Writes whole tests by value name as they come. A value with aliases takes its names in turn.
/// Nothing is written before the first test.
class SuiteWriter {
 public:
  struct Format;

  /// `format` is one of `suite_formats`. The model must outlive the writer. Formats with types take
  /// them from `json_values` if it has any, as a model's annotations do, and else guess them.
  SuiteWriter(const Model& model, std::string_view format, std::FILE* output,
              std::vector<std::vector<std::string>> json_values);
  SuiteWriter(const Model& model, RowTemplate row, std::FILE* output);

  /// All tests have the same other columns. A template leaves them out.
  void write(TestView test, std::span<const OtherCell> others = {});

  /// Throws a std::system_error if the output did not take everything.
  void finish();

 private:
  /// What is written for one value.
  struct Cell {
    std::vector<std::string> texts;
    size_t next = 0;
  };

  SuiteWriter(const Model& model, const Format& format, std::FILE* output);

  void write_cells(std::span<const OtherCell> others, const auto& text_of_other,
                   const auto& text_of_parameter);
  [[nodiscard]] std::optional<std::string> text_of(const OtherCell& cell) const;
  const std::string& text_of(Setting setting);
  void flush();

  const Model* model_;
  const Format* format_;
  std::FILE* output_;
  std::optional<RowTemplate> row_;
  std::vector<SafeNumbers> numbers_;  ///< For each parameter.
  std::vector<std::vector<std::string>> json_values_;
  std::vector<std::vector<Cell>> cells_;
  std::string pending_;
  size_t rows_ = 0;
};

}  // namespace caffeine
