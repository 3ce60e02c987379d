#include "importer/tables/suite_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/model/conditions.hpp"
#include "engine/support/json.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/delimited.hpp"
#include "importer/tables/spelling.hpp"

namespace caffeine {
namespace {

using namespace std::string_view_literals;

class SuiteReader {
 public:
  SuiteReader(const Model& model, const TextFile& file, const SuiteLayout& layout,
              const std::function<void(SuiteRow)>& take)
      : model_(model),
        take_(take),
        file_(file),
        layout_(layout),
        further_(static_cast<int>(model.parameters.size())),
        headings_(parameter_index(model)) {
    for (int column = 0; column < std::ssize(layout.further_columns); ++column) {
      for (const std::string& name : layout.further_columns[column]) {
        if (headings_.find(name).empty()) headings_.add(name, further_ + column);
      }
    }
    values_.reserve(further_);
    for (int parameter = 0; parameter < further_; ++parameter) {
      values_.emplace_back(model, parameter);
      is_boolean_.push_back(model.parameters[parameter].kind == Parameter::Type::boolean ? 1 : 0);
    }
  }

  [[nodiscard]] int rate(std::span<const std::string> cells) const {
    return static_cast<int>(std::ranges::count_if(
        cells, [&](const std::string& cell) { return !headings_.find(cell).empty(); }));
  }

  [[nodiscard]] KnownCells known_cells() const {
    KnownCells known{.may_all_be_empty = layout_.further_columns.empty()};
    const auto note = [&](const std::string& text) {
      if (text.starts_with('"') || text.starts_with('\'')) known.verbatim.insert(text);
    };
    for (int index = 0; index < further_; ++index) {
      const Parameter& parameter = model_.parameters[index];
      note(parameter.name);
      std::ranges::for_each(parameter.names, note);
      known.may_all_be_empty &= parameter.condition || !values_[index].find("").empty();
    }
    for (const ValueTraits& traits : model_.hints.values)
      std::ranges::for_each(traits.aliases, note);
    return known;
  }

  void read(const Record& record, const nlohmann::json& object = {}) {
    line_ = record.line;
    separator_ = record.separator;
    if (meanings_.empty()) return read_header(record.cells);
    SuiteRow row{.test = Test(further_, unset), .line = record.line};
    row.further.resize(layout_.further_columns.size());
    for (size_t column = 0; column < meanings_.size(); ++column) {
      const int meaning = meanings_[column];
      if (meaning >= further_) {
        row.further[meaning - further_] = record.cells[column];
      } else if (meaning != passed_over) {
        row.test[meaning] = value_of(meaning, record.cells[column], row);
      } else if (layout_.may_be_outdated) {
        OtherCell& cell = row.others.emplace_back(other_columns_[row.others.size()]);
        cell.text = record.cells[column];
        if (object.contains(cell.heading)) cell.json = object[cell.heading].dump();
      }
    }
    if (has_conditions_) mark_inactive(model_, row.test);
    take_(std::move(row));
  }

  std::vector<Diagnostic> finish() {
    if (meanings_.empty()) {
      fail(fmt::format("no row names the parameters of {}", model_.name),
           "start with a header such as " + printable(join(parameter_names(model_), ",")));
    }
    return std::move(warnings_);
  }

 private:
  static constexpr int passed_over = -1;

  [[nodiscard]] Place place() const {
    return line_ > 0 ? place_at_line(file_, line_) : Place{.file = file_.name};
  }

  [[noreturn]] void fail(std::string message, std::string hint) const {
    throw InputError(Diagnostic{place(), std::move(message), std::move(hint)});
  }

  /// Whether the header also has an earlier name of the same further column.
  [[nodiscard]] bool yields_to_other(const std::string& cell, int meaning,
                                     std::span<const std::string> header) const {
    if (meaning < further_) return false;
    const auto rank_of = [&](const std::string& heading) {
      return std::ranges::find(layout_.further_columns[meaning - further_], fold_case(heading));
    };
    return std::ranges::any_of(header, [&](const std::string& other) {
      return std::ranges::count(headings_.find(other), meaning) > 0 &&
             rank_of(other) < rank_of(cell);
    });
  }

  void read_header(std::span<const std::string> cells) {
    std::vector<bool> present(further_ + layout_.further_columns.size());
    std::vector<std::string> unknown;
    for (const std::string& cell : cells) {
      std::span<const int> found = headings_.find(cell);
      if (!found.empty() && yields_to_other(cell, found[0], cells)) found = {};
      meanings_.push_back(found.empty() ? passed_over : found[0]);
      if (found.empty()) {
        if (!cell.empty()) unknown.push_back(cell);
        other_columns_.push_back({cell, other_columns_.size() + 1 == meanings_.size()});
        continue;
      }
      if (found.size() > 1) {
        fail(fmt::format("column '{}' could be {} or {}", cell, model_.parameters[found[0]].name,
                         model_.parameters[found[1]].name),
             "write it in the letter case of the model");
      }
      if (present[found[0]]) fail(fmt::format("column '{}' stands twice", cell), "remove one");
      present[found[0]] = true;
    }
    std::vector<std::string> absent;
    for (int parameter = 0; parameter < further_; ++parameter) {
      if (!present[parameter]) absent.push_back(model_.parameters[parameter].name);
    }
    check_columns(unknown, absent);
    if (!layout_.further_columns.empty() && !present[further_])
      fail(fmt::format("there is no column '{}'", layout_.further_columns[0][0]), "add it");
  }

  void check_columns(std::span<const std::string> unknown, std::span<const std::string> absent) {
    for (const std::string& name : unknown) {
      if (!layout_.may_be_outdated && closest(name, absent))
        fail(fmt::format("column '{}' is not a parameter", printable(name)), suggest(name, absent));
    }
    if (layout_.every_parameter && !absent.empty()) {
      fail("there is no column for " + printable(join(absent, ", ")),
           "give every parameter a column");
    }
    if (unknown.empty() || layout_.may_be_outdated) return;
    warnings_.push_back({place(), "passing over columns that are not parameters: " +
                                      printable(join(unknown, ", "))});
  }

  [[nodiscard]] int value_of(int index, const std::string& cell, SuiteRow& row) const {
    // The suite of a product line has millions of these.
    if (is_boolean_[index] != 0 && (cell == "true"sv || cell == "false"sv))
      return cell == "true"sv ? 1 : 0;
    const std::vector<int> found = values_[index].find(cell, separator_ != ',');
    if (found.size() == 1) return found[0];
    if (cell == "*") row.starred.push_back(index);
    if (cell.empty() || cell == "*") return unset;
    const Parameter& parameter = model_.parameters[index];
    if (found.size() > 1) {
      fail(fmt::format("'{}' could be the value {} or {} of {}", cell,
                       parameter.value_name(found[0]), parameter.value_name(found[1]),
                       parameter.name),
           "write it as the model does");
    }
    if (layout_.may_be_outdated) {
      row.lost[index] = cell;
      return unset;
    }
    std::vector<std::string> names = parameter.names;
    if (parameter.condition) names.pop_back();
    if (parameter.kind == Parameter::Type::boolean) names = {"false", "true"};
    fail(fmt::format("'{}' is not a value of {}", printable(cell), parameter.name),
         names.empty() ? fmt::format("its values run from {} to {}", parameter.first,
                                     parameter.value_name(parameter.size - 1))
                       : suggest(cell, names));
  }

  const Model& model_;
  const std::function<void(SuiteRow)>& take_;
  const TextFile& file_;
  const SuiteLayout& layout_;
  int further_;  ///< The meaning of the first further column, next after the parameters.
  NameIndex headings_;
  std::vector<ValueIndex> values_;
  std::vector<uint8_t> is_boolean_;
  std::vector<int> meanings_;  ///< Of each column.
  std::vector<OtherCell> other_columns_;
  bool has_conditions_ = !inactive_settings(model_).empty();
  int line_ = 0;
  char separator_ = ',';
  std::vector<Diagnostic> warnings_;
};

void read_json(const TextFile& file, SuiteReader& reader) {
  const auto tests_in = [](nlohmann::json whole) {
    return whole.is_object() ? std::move(whole.at("include")) : std::move(whole);
  };
  const nlohmann::json tests = tests_in(parse_json(file));
  // A parser would read the version 1.20 as 1.2.
  static const Regex decimal(R"re("(?:[^"\\]|\\.)*+"(*SKIP)(*FAIL)|-?\d++\.\d++(?![eE]))re");
  const nlohmann::json spelled =
      tests_in(nlohmann::json::parse(decimal.replaced(file.text, "\"$0\"")));
  Record header;
  for (const nlohmann::json& test : tests) {
    if (!test.is_object())
      throw InputError(Diagnostic{{.file = file.name}, "each test must be an object of values"});
    for (const auto& item : test.items()) header.cells.push_back(item.key());
    make_set(header.cells);
  }
  reader.read(header);
  for (auto test = tests.begin(), texts = spelled.begin(); test != tests.end(); ++test, ++texts) {
    Record record;
    for (const std::string& name : header.cells) {
      nlohmann::json value = texts->value(name, nlohmann::json());
      if (value.is_structured()) value = test->at(name);
      record.cells.push_back(value.is_string() ? value.get<std::string>()
                             : value.is_null() ? ""
                                               : value.dump());
    }
    reader.read(record, *test);
  }
}

}  // namespace

bool is_json_table(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return false;
  const std::string_view rest = trim(text.substr(first + 1));
  return text[first] == '[' ? rest.starts_with('{')
                            : text[first] == '{' && rest.starts_with("\"include\"");
}

SuiteTable read_suite(const Model& model, const TextFile& file, const SuiteLayout& layout) {
  SuiteTable table;
  table.warnings =
      read_suite(model, file, layout, [&](SuiteRow row) { table.rows.push_back(std::move(row)); });
  return table;
}

std::vector<Diagnostic> read_suite(const Model& model, const TextFile& file,
                                   const SuiteLayout& layout,
                                   const std::function<void(SuiteRow)>& take) {
  SuiteReader reader(model, file, layout, take);
  if (is_json_table(file.text)) {
    read_json(file, reader);
  } else {
    read_table(
        file, [&](std::span<const std::string> cells) { return reader.rate(cells); },
        [&](const Record& record) { reader.read(record); }, reader.known_cells());
  }
  return reader.finish();
}

}  // namespace caffeine
