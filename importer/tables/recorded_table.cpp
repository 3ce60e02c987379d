#include "importer/tables/recorded_table.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/support/json.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/delimited.hpp"
#include "importer/tables/result_words.hpp"
#include "importer/tables/spelling.hpp"
#include "importer/tables/suite_reader.hpp"

namespace caffeine {
namespace {

constexpr std::string_view empty_value = "(empty)";
constexpr size_t most_starred_tests = 250'000;

bool is_among(const std::vector<std::string>& headings, std::string_view cell) {
  return std::ranges::count(headings, fold_case(cell)) > 0;
}

/// `Linux` is `linux`, but the flag `-D` is not `-d`.
std::string cell_key(const std::string& cell) {
  return cell.starts_with('-') ? cell : fold_case(cell);
}

/// The different cells of one column.
struct ColumnCells {
  std::string heading;
  std::map<std::string, int> numbers;
  std::vector<std::string> spellings;  ///< The first of each, by its number.

  int number_of(const std::string& cell) {
    const auto [entry, is_new] = numbers.try_emplace(cell_key(cell), numbers.size());
    if (is_new) spellings.push_back(cell);
    return entry->second;
  }

  [[nodiscard]] bool holds_results() const {
    return std::ranges::all_of(
               spellings,
               [](const std::string& cell) { return outcome_named(cell).has_value(); }) &&
           std::ranges::any_of(spellings, [](const std::string& cell) {
             return outcome_named(cell) != Outcome::untestable;
           });
  }
};

/// A table whose columns are yet to get their meaning.
struct RawTable {
  int header_line = 0;
  char separator = ',';
  std::vector<ColumnCells> columns;
  std::vector<std::pair<int, std::vector<int>>> rows;  ///< The line, and the numbers of the cells.
};

/// GitHub's `status`, beside a column of results, is neither that nor an option.
void blank_out_progress(RawTable& raw) {
  const auto names_results = [](const ColumnCells& c) {
    return is_among(result_headings, c.heading);
  };
  if (std::ranges::count_if(raw.columns, names_results) < 2) return;
  for (ColumnCells& column : raw.columns) {
    const auto may_be_progress = [](const std::string& cell) {
      return cell.empty() || is_progress(cell);
    };
    if (fold_case(column.heading) == "status" &&
        std::ranges::all_of(column.spellings, may_be_progress))
      column.heading.clear();
  }
}

/// With no model to go by, the header is the first row with a heading for results, else the widest.
RawTable read_raw(const TextFile& file, bool may_have_no_rows = false) {
  RawTable raw;
  const auto rate = [](std::span<const std::string> cells) {
    const bool names_results =
        std::ranges::any_of(cells, std::bind_front(is_among, result_headings));
    return cells.size() < 2
               ? 0
               : static_cast<int>(cells.size()) + (names_results ? most_parameters : 0);
  };
  read_table(file, rate, [&](const Record& record) {
    if (raw.columns.empty()) {
      raw.header_line = record.line;
      raw.separator = record.separator;
      for (const std::string& heading : record.cells) raw.columns.push_back({heading});
      return;
    }
    std::vector<int>& cells = raw.rows.emplace_back(record.line, std::vector<int>()).second;
    for (size_t i = 0; i < record.cells.size(); ++i)
      cells.push_back(raw.columns[i].number_of(record.cells[i]));
  });
  if (raw.columns.empty() || (raw.rows.empty() && !may_have_no_rows)) {
    throw InputError(Diagnostic{{.file = file.name},
                                "the table has no rows under a header",
                                "start with a row such as: os,compiler,result"});
  }
  return raw;
}

/// The one that holds only results. Among several, or none, the heading decides.
size_t result_column(RawTable& raw, const TextFile& file) {
  blank_out_progress(raw);
  std::vector<size_t> holding;
  std::vector<size_t> named;
  for (size_t i = 0; i < raw.columns.size(); ++i) {
    if (raw.columns[i].holds_results()) holding.push_back(i);
    if (is_among(result_headings, raw.columns[i].heading)) named.push_back(i);
  }
  std::vector<size_t> both;
  std::ranges::set_intersection(holding, named, std::back_inserter(both));
  const std::vector<size_t>& found = !both.empty() ? both : !named.empty() ? named : holding;
  if (found.size() == 1) return found.front();
  throw InputError(Diagnostic{
      place_at_line(file, raw.header_line),
      found.empty() ? "no column holds only results, such as pass and fail"
                    : fmt::format("the results could be those of the column '{}' or of '{}'",
                                  printable(raw.columns[found[0]].heading),
                                  printable(raw.columns[found[1]].heading)),
      "call the column of results, and no other, 'result'"});
}

/// So that a row of totals or units gives the parameters no values.
void forget_cells_without_results(RawTable& raw, size_t result) {
  std::vector<std::set<int>> in_use(raw.columns.size());
  for (const auto& [line, cells] : raw.rows) {
    if (outcome_named(raw.columns[result].spellings[cells[result]]) == Outcome::untestable)
      continue;
    for (size_t i = 0; i < cells.size(); ++i) in_use[i].insert(cells[i]);
  }
  for (size_t i = 0; i < in_use.size(); ++i)
    std::erase_if(raw.columns[i].numbers,
                  [&](const auto& cell) { return !in_use[i].contains(cell.second); });
}

/// Values are in order of number or name, so the order of the rows changes nothing. `value_of` gets
/// the value for the number of each cell.
Parameter parameter_of(const ColumnCells& column, std::vector<int>& value_of) {
  std::vector<std::tuple<std::optional<double>, std::string, std::string, int>> order;
  order.reserve(column.numbers.size());
  for (const auto& [key, number] : column.numbers)
    order.emplace_back(parse_decimal(key), fold_case(key), key, number);
  std::ranges::sort(order);
  value_of.resize(column.spellings.size());
  std::vector<std::string> names;
  for (const auto& [amount, folded, key, number] : order) {
    value_of[number] = static_cast<int>(names.size());
    names.emplace_back(folded.empty() ? empty_value : column.spellings[number]);
  }
  const bool is_boolean =
      names.size() == 2 && column.numbers.contains("false") && column.numbers.contains("true");
  return is_boolean ? Parameter::boolean(column.heading)
                    : Parameter::list(column.heading, std::move(names));
}

/// Gathers the rows of a table.
class RowCollector {
 public:
  RowCollector(const TextFile& file, std::vector<Diagnostic>& warnings, bool keeps_repeats = false)
      : file_(file), warnings_(warnings), keeps_repeats_(keeps_repeats) {}

  void add(int line, Test test, std::string_view result_cell, std::string_view kind_cell) {
    const std::optional<Outcome> outcome = outcome_named(result_cell);
    if (!outcome) {
      throw InputError(Diagnostic{place_at_line(file_, line),
                                  fmt::format("'{}' is not a result", printable(result_cell)),
                                  "write pass, fail or skip"});
    }
    if (outcome == Outcome::untestable) {
      if (skipped_++ == 0) first_skipped_ = line;
      return;
    }
    const Result result{*outcome, outcome == Outcome::failed ? kind_named(kind_cell) : ""};
    if (keeps_repeats_) return rows_.push_back({std::move(test), result});
    auto& [earlier_line, kept] = results_.try_emplace(std::move(test), line, result).first->second;
    if (kept.outcome != result.outcome && contradictions_++ == 0)
      first_contradiction_ = {earlier_line, line};
    kept = std::max(kept, result);
  }

  std::vector<TestResult> finish() {
    if (results_.empty() && rows_.empty())
      throw InputError(Diagnostic{{.file = file_.name}, "no row of the table passed or failed"});
    if (skipped_ > 0) {
      warnings_.push_back({place_at_line(file_, first_skipped_),
                           fmt::format("leaving out {} with no result, from this one on",
                                       counted(skipped_, "row"))});
    }
    if (const auto [first, second] = first_contradiction_; contradictions_ > 0) {
      warnings_.push_back(
          {place_at_line(file_, second),
           fmt::format(
               "this test both passed and failed, here and on line {}; it counts as failing{}",
               first,
               contradictions_ == 1 ? ""
                                    : fmt::format(". The same goes for {}",
                                                  counted(contradictions_ - 1, "later row"))),
           "a column for what differs between the two may be missing"});
    }
    std::ranges::sort(rows_, {},
                      [](const TestResult& row) { return std::tie(row.test, row.result); });
    for (const auto& [test, found] : results_) rows_.push_back({test, found.second});
    return std::move(rows_);
  }

 private:
  const TextFile& file_;
  std::vector<Diagnostic>& warnings_;
  bool keeps_repeats_;
  std::vector<TestResult> rows_;
  std::map<Test, std::pair<int, Result>> results_;  ///< With the line of the first.
  size_t skipped_ = 0;
  int first_skipped_ = 0;
  size_t contradictions_ = 0;
  std::pair<int, int> first_contradiction_;
};

/// The columns that are parameters. One with no heading, such as R's row names, is none.
std::vector<size_t> parameter_columns(const RawTable& raw, size_t result, const TextFile& file,
                                      std::vector<Diagnostic>& warnings) {
  constexpr size_t enough_to_tell = 20;
  const auto header = [&] { return place_at_line(file, raw.header_line); };
  std::vector<size_t> columns;
  std::set<std::string> seen;
  for (size_t i = 0; i < raw.columns.size(); ++i) {
    const ColumnCells& column = raw.columns[i];
    if (i == result || column.heading.empty() || is_among(kind_headings, column.heading)) continue;
    if (!seen.insert(column.heading).second)
      throw InputError(
          Diagnostic{header(), fmt::format("column '{}' stands twice", printable(column.heading)),
                     "remove one"});
    if (raw.rows.size() >= enough_to_tell && column.numbers.size() == raw.rows.size() &&
        raw.columns.size() > 2) {
      warnings.push_back(
          {header(),
           fmt::format("passing over the column '{}': no two rows agree in it, so it is no option",
                       printable(column.heading))});
      continue;
    }
    columns.push_back(i);
  }
  if (columns.empty() || std::ssize(columns) > most_parameters)
    throw InputError(Diagnostic{
        header(), fmt::format("a table needs from 1 to {} columns of options", most_parameters)});
  return columns;
}

/// A column without a heading is passed over.
void blank_out(RawTable& raw, const std::string& heading, const TextFile& file) {
  std::vector<std::string> headings;
  bool is_there = false;
  for (ColumnCells& column : raw.columns) {
    if (fold_case(headings.emplace_back(column.heading)) != fold_case(heading)) continue;
    column = {.spellings = std::vector<std::string>(column.spellings.size())};
    is_there = true;
  }
  if (!is_there) {
    throw InputError(
        Diagnostic{place_at_line(file, raw.header_line),
                   fmt::format("there is no column '{}' to ignore", printable(heading)),
                   suggest(heading, headings)});
  }
}

/// Moves the row's test on to the next that it stands for, if there is one.
bool advance_starred(const Model& model, SuiteRow& row) {
  return std::ranges::any_of(row.starred, [&](int p) {
    row.test[p] = (row.test[p] + 1) % model.parameters[p].size;
    return row.test[p] > 0;
  });
}

std::string word_for(Outcome outcome) {
  return std::array{"pass", "fail", "skip"}.at(static_cast<size_t>(outcome));
}

/// A row's cells under these headings, of which the one at `result` is for its outcome.
std::vector<std::string> cells_under(std::span<const std::string> headings, size_t result,
                                     const Model& model, const NameIndex& parameters,
                                     const TestResult& row) {
  std::vector<std::string> cells;
  for (const std::string& heading : headings) {
    const std::span<const int> found = parameters.find(heading);
    const std::string cell = cells.size() == result ? word_for(row.result.outcome)
                             : !found.empty()
                                 ? model.parameters[found[0]].value_name(row.test[found[0]])
                             : is_among(kind_headings, heading) ? row.result.kind
                                                                : "";
    cells.push_back(cell == empty_value ? "" : cell);
  }
  return cells;
}

std::string with_objects_added(const Model& model, std::string text,
                               std::span<const TestResult> rows) {
  static const Regex first_list(R"re(\[(?:[^]["]++|"(?:[^"\\]|\\.)*+"|(?R))*+\])re");
  const std::string_view list = first_list.find(text).value();
  const Json objects = Json::parse(list);
  std::vector<std::string> keys;
  for (const auto& item : objects.at(0).items()) keys.push_back(item.key());
  const NameIndex parameters = parameter_index(model);
  const auto result = std::ranges::min_element(keys, {}, [&](const std::string& key) {
    return parameters.find(key).empty() ? std::ranges::find(result_headings, fold_case(key))
                                        : result_headings.end();
  });
  std::string added;
  for (const TestResult& row : rows) {
    const auto cells = cells_under(keys, result - keys.begin(), model, parameters, row);
    Json object;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (!cells[i].empty()) object[keys[i]] = cells[i];
    }
    added += ",\n  " + to_text(object);
  }
  return text.insert(list.data() - text.data() + list.rfind('}') + 1, added);
}

}  // namespace

RecordedTable read_recorded_table(const TextFile& file, std::vector<Diagnostic>& warnings,
                                  const TableReading& reading) {
  RawTable raw = read_raw(file);
  for (const std::string& heading : reading.ignored_columns) blank_out(raw, heading, file);
  const size_t result = result_column(raw, file);
  const std::vector<size_t> columns = parameter_columns(raw, result, file, warnings);
  forget_cells_without_results(raw, result);
  RecordedTable table;
  std::vector<std::vector<int>> value_of(columns.size());
  for (size_t p = 0; p < columns.size(); ++p)
    table.parameters.push_back(parameter_of(raw.columns[columns[p]], value_of[p]));

  std::vector<size_t> kind_columns;
  for (const std::string& heading : kind_headings) {
    const auto found = std::ranges::find(raw.columns, heading,
                                         [](const ColumnCells& c) { return fold_case(c.heading); });
    if (found != raw.columns.end()) kind_columns.push_back(found - raw.columns.begin());
  }
  RowCollector collector(file, warnings, reading.keeps_repeats);
  for (const auto& [line, cells] : raw.rows) {
    Test test(columns.size());
    for (size_t p = 0; p < test.size(); ++p) test[p] = value_of[p][cells[columns[p]]];
    std::string_view kind;
    for (const size_t column : kind_columns) {
      if (kind.empty()) kind = raw.columns[column].spellings[cells[column]];
    }
    collector.add(line, std::move(test), raw.columns[result].spellings[cells[result]], kind);
  }
  table.rows = collector.finish();
  return table;
}

std::vector<TestResult> read_recorded_rows(const Model& model, const TextFile& file,
                                           std::vector<Diagnostic>& warnings) {
  RawTable raw = read_raw(file);
  const std::string& result_heading = raw.columns[result_column(raw, file)].heading;
  SuiteTable table = read_suite(
      model, file, {.further_columns = {{result_heading}, {kind_headings[0]}, {kind_headings[1]}}});
  std::ranges::move(table.warnings, std::back_inserter(warnings));
  RowCollector collector(file, warnings);
  size_t room = most_starred_tests;
  for (SuiteRow& row : table.rows) {
    std::erase_if(row.starred, [&](int p) { return row.test[p] != unset; });  // It is inactive.
    for (const int p : row.starred) row.test[p] = 0;
    for (size_t p = 0; p < row.test.size(); ++p) {
      if (row.test[p] != unset) continue;
      const Parameter& parameter = model.parameters[p];
      row.test[p] = static_cast<int>(std::ranges::find(parameter.names, empty_value) -
                                     parameter.names.begin());
      if (row.test[p] == std::ssize(parameter.names))
        throw InputError(Diagnostic{place_at_line(file, row.line),
                                    "this row has no value for " + parameter.name});
    }
    do {
      if (!row.starred.empty() && room-- == 0) {
        throw LimitError(
            Diagnostic{place_at_line(file, row.line),
                       fmt::format("the rows with * stand for more than the limit of {} tests",
                                   most_starred_tests),
                       "declare the faults in the model instead"});
      }
      collector.add(row.line, row.test, row.further[0],
                    row.further[row.further[1].empty() ? 2 : 1]);
    } while (advance_starred(model, row));
  }
  return collector.finish();
}

std::string write_recorded_table(const Model& model, std::span<const TestResult> rows) {
  std::string text;
  for (const Parameter& parameter : model.parameters) text += csv_cell(parameter.name) + ',';
  text += "result,kind\n";
  for (const auto& [test, result] : rows) {
    for (const auto [parameter, value] : to_tuple(test))
      text += csv_cell(model.parameters[parameter].value_name(value)) + ',';
    text += fmt::format("{},{}\n", word_for(result.outcome), csv_cell(result.kind));
  }
  return text;
}

std::string with_rows_added(const Model& model, const std::string& name, std::string bytes,
                            std::span<const TestResult> rows) {
  const TextFile file = decode_text(name, bytes);
  if (is_json_table(file.text)) return with_objects_added(model, std::move(bytes), rows);
  RawTable raw = read_raw(file, true);
  const size_t result = result_column(raw, file);
  std::vector<std::string> headings;
  std::ranges::transform(raw.columns, std::back_inserter(headings), &ColumnCells::heading);
  const size_t end = bytes.find_first_of("\r\n");
  const std::string line_end = end == std::string::npos         ? "\n"
                               : bytes.substr(end, 2) == "\r\n" ? "\r\n"
                                                                : bytes.substr(end, 1);
  if (!rows.empty() && !bytes.ends_with(line_end.back())) bytes += line_end;
  const NameIndex parameters = parameter_index(model);
  for (const TestResult& row : rows) {
    std::vector<std::string> cells = cells_under(headings, result, model, parameters, row);
    std::ranges::transform(cells, cells.begin(), csv_cell);
    bytes += join(cells, {&raw.separator, 1}) + line_end;
  }
  return bytes;
}

}  // namespace caffeine
