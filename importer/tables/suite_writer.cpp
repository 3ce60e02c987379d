#include "importer/tables/suite_writer.hpp"

#include <array>
#include <ostream>
#include <utility>

#include "engine/support/output.hpp"
#include "engine/support/quoting.hpp"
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

SuiteWriter::SuiteWriter(const Model& model, std::string_view format, std::FILE* output,
                         std::vector<std::vector<std::string>> json_values)
    : SuiteWriter(model, *std::ranges::find(formats, format, &Format::name), output) {
  if (format_->numbers != SafeNumbers::none) json_values_ = std::move(json_values);
}

SuiteWriter::SuiteWriter(const Model& model, RowTemplate row, std::FILE* output)
    : SuiteWriter(model, for_templates, output) {
  row_ = std::move(row);
}

void SuiteWriter::write_cells(std::span<const OtherCell> others, const auto& text_of_other,
                              const auto& text_of_parameter) {
  bool is_first = true;
  const auto put = [&](std::string_view text) {
    if (text.empty() && !format_->has_header) return;
    if (!std::exchange(is_first, false)) pending_ += format_->between_cells;
    pending_ += text;
  };
  const auto put_others = [&](bool leading) {
    for (const OtherCell& cell : others) {
      const std::optional<std::string> text = text_of_other(cell);
      if (text && cell.is_leading == leading) put(*text);
    }
  };
  put_others(true);
  for (int parameter = 0; parameter < std::ssize(cells_); ++parameter)
    put(text_of_parameter(parameter));
  put_others(false);
}

void SuiteWriter::write(TestView test, std::span<const OtherCell> others) {
  if (rows_ == 0 && format_->has_header && !row_) {
    write_cells(
        others, [&](const OtherCell& cell) { return format_->quote(cell.heading); },
        [&](int parameter) { return format_->quote(model_->parameters[parameter].name); });
  }
  pending_ += rows_++ > 0 ? format_->between_rows : format_->before_first_row;
  if (row_) {
    std::vector<std::string_view> values;
    for (const Setting setting : to_tuple(test)) values.emplace_back(text_of(setting));
    pending_ += row_->fill(values, rows_);
  } else {
    write_cells(
        others, [&](const OtherCell& cell) { return text_of(cell); },
        [&](int parameter) -> const std::string& {
          return text_of(Setting{parameter, test[parameter]});
        });
  }
  if (pending_.size() > 1 << 16) flush();
}

void SuiteWriter::finish() {
  if (rows_ > 0) pending_ += format_->after_last_row;
  flush();
}

std::optional<std::string> SuiteWriter::text_of(const OtherCell& cell) const {
  if (format_->has_header) return format_->quote(cell.text);
  if (cell.text.empty()) return std::nullopt;
  return format_->quote(cell.heading) + ": " +
         (cell.json.empty() ? format_->quote(cell.text) : cell.json);
}

const std::string& SuiteWriter::text_of(Setting setting) {
  std::vector<Cell>& cells = cells_[setting.parameter];
  if (setting.value >= std::ssize(cells)) cells.resize(setting.value + 1);
  Cell& cell = cells[setting.value];
  if (cell.texts.empty()) {
    const std::string& name = model_->parameters[setting.parameter].name;
    const std::string label = format_->has_header ? "" : format_->quote(name) + ": ";
    if (json_values_.empty()) {
      for (const std::string& spelling : spellings_of(*model_, setting))
        cell.texts.push_back(label + written(spelling, *format_, numbers_[setting.parameter]));
    } else {
      std::string json = json_values_[setting.parameter][setting.value];
      if (json.empty()) json = format_->no_value;
      cell.texts.push_back(json.empty() ? "" : label + json);
    }
  }
  if (cell.next == cell.texts.size()) cell.next = 0;
  return cell.texts[cell.next++];
}

void SuiteWriter::flush() {
  write_to(output_, "the suite", [&](std::ostream& out) { out << pending_; });
  pending_.clear();
}

}  // namespace caffeine
