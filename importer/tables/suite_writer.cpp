#include "importer/tables/suite_writer.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"

namespace caffeine {

struct SuiteWriter::Format {
  std::string_view name;
  std::string (*quote)(std::string_view text);
  bool has_header;  ///< Or else each cell names its parameter.
  std::string_view before_first_row;
  std::string_view between_cells;
  std::string_view between_rows;
  std::string_view after_last_row;
  SafeNumbers numbers = SafeNumbers::none;  ///< With none, Booleans are text too.
  std::string_view no_value;                ///< If a value without a name is not quoted.
};

namespace {

std::string unquoted(std::string_view text) { return std::string(text); }

constexpr std::array formats{
    SuiteWriter::Format{"tsv", tsv_cell, true, "\n", "\t", "\n", "\n"},
    SuiteWriter::Format{"csv", csv_cell, true, "\n", ",", "\n", "\n"},
    SuiteWriter::Format{"json", json_string, false, "[\n  {", ", ", "},\n  {", "}\n]\n"},
    SuiteWriter::Format{"typed-json", json_string, false, "[\n  {", ", ", "},\n  {", "}\n]\n",
                        SafeNumbers::all, "null"},
    // One line, as a step's output must be.
    SuiteWriter::Format{"github", json_string, false, "{\"include\": [{", ", ", "}, {", "}]}\n",
                        SafeNumbers::whole},
};

constexpr SuiteWriter::Format for_templates{"", unquoted, true, "", "", "\n", "\n"};

std::string written(std::string_view name, const SuiteWriter::Format& format, SafeNumbers numbers) {
  if (name.empty() && !format.no_value.empty()) return std::string(format.no_value);
  return format.numbers == SafeNumbers::none ? format.quote(name) : typed_json(name, numbers);
}

}  // namespace

std::vector<std::string> suite_formats() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const SuiteWriter::Format& format : formats) names.emplace_back(format.name);
  return names;
}

SuiteWriter::SuiteWriter(const Model& model, const Format& format, std::FILE* output)
    : model_(&model), format_(&format), output_(output), cells_(model.parameters.size()) {
  for (const Parameter& parameter : model.parameters)
    numbers_.push_back(format.numbers == SafeNumbers::none
                           ? format.numbers
                           : safe_among(parameter.names, format.numbers));
}

SuiteWriter::SuiteWriter(const Model& model, std::string_view format, std::FILE* output)
    : SuiteWriter(model, *std::ranges::find(formats, format, &Format::name), output) {
  if (!format_->has_header) return;
  std::vector<std::string> names = parameter_names(model);
  for (std::string& name : names) name = format_->quote(name);
  pending_ = join(names, format_->between_cells);
}

SuiteWriter::SuiteWriter(const Model& model, RowTemplate row, std::FILE* output)
    : SuiteWriter(model, for_templates, output) {
  row_ = std::move(row);
}

void SuiteWriter::write(TestView test) {
  pending_ += rows_++ > 0 ? format_->between_rows : format_->before_first_row;
  if (row_) {
    std::vector<std::string_view> values;
    for (const Setting setting : to_tuple(test)) values.emplace_back(text_of(setting));
    pending_ += row_->fill(values, rows_);
  } else {
    for (int parameter = 0; parameter < std::ssize(test); ++parameter) {
      if (parameter > 0) pending_ += format_->between_cells;
      pending_ += text_of({parameter, test[parameter]});
    }
  }
  if (pending_.size() > 1 << 16) flush();
}

void SuiteWriter::finish() {
  if (rows_ > 0) pending_ += format_->after_last_row;
  flush();
}

const std::string& SuiteWriter::text_of(Setting setting) {
  std::vector<Cell>& cells = cells_[setting.parameter];
  if (setting.value >= std::ssize(cells)) cells.resize(setting.value + 1);
  Cell& cell = cells[setting.value];
  if (cell.texts.empty()) {
    const std::string& name = model_->parameters[setting.parameter].name;
    const std::string label = format_->has_header ? "" : format_->quote(name) + ": ";
    for (const std::string& spelling : spellings_of(*model_, setting))
      cell.texts.push_back(label + written(spelling, *format_, numbers_[setting.parameter]));
  }
  if (cell.next == cell.texts.size()) cell.next = 0;
  return cell.texts[cell.next++];
}

void SuiteWriter::flush() {
  if (std::fwrite(pending_.data(), 1, pending_.size(), output_) != pending_.size() ||
      std::fflush(output_) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the suite");
  pending_.clear();
}

}  // namespace caffeine
