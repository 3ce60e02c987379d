#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "engine/model/conditions.hpp"
#include "engine/support/text.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/resolver.hpp"
#include "importer/models/ctwedge/scenario_options.hpp"
#include "importer/tables/recorded_table.hpp"

namespace caffeine::importer {
namespace {

using namespace ctwedge;

/// `{true, false}` in either order, both in lower or both in upper case.
bool spells_boolean(std::span<const WrittenName> values) {
  if (values.size() != 2 || values[0].quoted || values[1].quoted) return false;
  const auto [low, high] = std::minmax(values[0].text, values[1].text);
  return (low == "false" && high == "true") || (low == "FALSE" && high == "TRUE");
}

class CtwedgeReader {
 public:
  explicit CtwedgeReader(Source& source) : source_(source), draft_(source) {}

  Model read() {
    draft_.model.name = parser_.header(source_);
    while (auto statement = parser_.next_statement()) {
      std::visit([this](auto& text) { add(text); }, *statement);
    }
    draft_.name_constraints();
    for (const auto& [index, condition] : conditions_) add_condition_of(index, condition);
    for (const auto& [scenario, path] : tables_)
      draft_.model.scenarios[scenario].table = table_in(path);
    for (const auto& [scenario, offset] : defaults_offsets_)
      finish_defaults(draft_.model.scenarios[scenario], offset);
    return draft_.finish();
  }

 private:
  void add(Declaration& text) {
    if (!draft_.model.constraints.empty() || !draft_.model.scenarios.empty()) {
      source_.fail(text.name.offset, "this parameter comes after a constraint",
                   "move it up, below 'Parameters:'");
    }
    if (!text.name.quoted) parser_.declare(text.name.text);
    Parameter declared = parameter(text);
    if (text.condition) {
      if (std::ranges::count(declared.names, "") > 0) {
        source_.fail(text.name.offset, "a parameter with a condition cannot have an empty value",
                     "it is printed empty where it is inactive, so name that value");
      }
      listed_values_ += declared.size;
      if (listed_values_ > most_values)
        source_.refuse(text.name.offset, "parameters with conditions have more values than",
                       most_values);
      declared = with_inactive_value(declared);
      conditions_.emplace_back(draft_.model.parameters.size(), std::move(*text.condition));
    }
    draft_.add_parameter(std::move(declared), text.name.offset);
  }

  /// These come after all that the file states, whose numbering they leave as it is.
  void add_condition_of(int index, const Expression& written) {
    const std::vector<Parameter>& parameters = draft_.model.parameters;
    const Formula condition = resolve(written, draft_, source_);
    const std::vector<int> mentioned = parameters_in(condition);
    if (mentioned.empty()) source_.fail(written.offset, "this condition depends on no parameter");
    if (mentioned.back() >= index) {
      source_.fail(
          written.offset,
          fmt::format(
              "the condition of {} depends on {}", shown(parameters[index].name),
              mentioned.back() == index ? "itself" : shown(parameters[mentioned.back()].name)),
          "a condition names only parameters that are declared above it");
    }
    add_condition(draft_.model, index,
                  {draft_.new_label("when_" + parameters[index].name), condition,
                   source_.line_at(written.offset)});
  }

  /// In a list that has commas, `Windows 10` is more likely one value than two.
  void refuse_mixed_separators(std::span<const WrittenName> values) const {
    bool has_commas = false;
    std::optional<size_t> first_split;
    for (size_t i = 1; i < values.size(); ++i) {
      const std::string_view step =
          source_.text().substr(values[i - 1].offset, values[i].offset - values[i - 1].offset);
      has_commas |= trim(step).ends_with(',');
      const bool bare = !values[i - 1].quoted && !values[i].quoted;
      if (!first_split && bare && trim(step) == values[i - 1].text &&
          step.find('\n') == std::string_view::npos)
        first_split = i - 1;
    }
    if (!has_commas || !first_split) return;
    const WrittenName& first = values[*first_split];
    const WrittenName& second = values[*first_split + 1];
    source_.fail(
        first.offset,
        fmt::format("{} and {} could be one value or two, since a blank separates values too",
                    shown(first.text), shown(second.text)),
        fmt::format("put a value with blanks in quotes, as in \"{} {}\", or add a comma",
                    printable(first.text), printable(second.text)));
  }

  Parameter parameter(Declaration& text) {
    if (text.kind == Parameter::Type::range) return range(text);
    if (text.kind == Parameter::Type::boolean || spells_boolean(text.values)) {
      return Parameter::boolean(text.name.text);
    }
    refuse_mixed_separators(text.values);
    std::vector<std::string> names;
    names.reserve(text.values.size());
    for (WrittenName& value : text.values) {
      if (!value.quoted) parser_.declare(value.text);
      names.push_back(std::move(value.text));
    }
    return Parameter::list(text.name.text, std::move(names));
  }

  [[nodiscard]] Parameter range(const Declaration& text) const {
    const auto number = [&](size_t i) {
      if (i == text.values.size()) return 1.0;
      const double huge = std::numeric_limits<double>::max();
      return parse_decimal(text.values[i].text).value_or(i == 0 ? -huge : huge);
    };
    const double first = number(0);
    const double last = number(1);
    const double step = number(2);
    if (step < 1) source_.fail(text.values[2].offset, "a step must be at least 1");
    if (last < first) {
      source_.fail(text.values[0].offset, "this range is empty", "write the lower end first");
    }
    if ((last - first) / step >= most_values) source_.refuse_values(text.values[0].offset);
    constexpr double largest = 1e15;  // Formulas compute with doubles, which are exact up to here.
    if (std::max({-first, last, step}) > largest) {
      source_.fail(text.values[0].offset, "the numbers of a range are limited to 10^15",
                   "list larger values one by one, in braces");
    }
    const auto whole = [](double value) { return static_cast<int64_t>(value); };
    const int size = static_cast<int>(whole(last - first) / whole(step)) + 1;
    return Parameter::range(text.name.text, whole(first), size, whole(step));
  }

  void add(const ConstraintText& text) {
    draft_.add_constraint(resolve(text.formula, draft_, source_), source_.line_at(text.offset),
                          text.label);
  }

  void add(const ScenarioText& text) {
    if (draft_.model.scenarios.empty()) draft_.name_constraints();
    Scenario scenario{.name = text.label ? text.label->text : "",
                      .strength = draft_.strength(text.strength),
                      .constraints = positions(text.constraints)};
    const std::vector<int> faults = positions(text.faults);
    for (const int fault : faults) scenario.faults.push_back({fault});
    for (int i = 0; text.all_others && i < std::ssize(draft_.model.constraints); ++i) {
      if (!std::ranges::binary_search(faults, i)) scenario.constraints.push_back(i);
    }
    if (const auto table = apply_options(text.options, scenario, draft_, source_))
      tables_[draft_.model.scenarios.size()] = *table;
    if (!scenario.defaults.empty()) defaults_offsets_[draft_.model.scenarios.size()] = text.offset;
    const bool is_flaky = std::ranges::any_of(
        scenario.faults, [](const Fault& each) { return each.probability < 1; });
    if (tables_.contains(draft_.model.scenarios.size()) &&
        (is_flaky || !scenario.cancellations.empty())) {
      source_.fail(text.offset,
                   "a table decides every result, so its faults cannot be flaky or cancel out");
    }
    draft_.add_scenario(std::move(scenario), text.offset);
  }

  [[nodiscard]] std::vector<int> positions(std::span<const WrittenName> labels) const {
    std::vector<int> found;
    found.reserve(labels.size());
    for (const WrittenName& label : labels) found.push_back(draft_.constraint(label));
    make_set(found);
    return found;
  }

  /// A default gives way where its parameter is inactive. The test must be valid.
  void finish_defaults(Scenario& scenario, size_t offset) const {
    const Model& model = draft_.model;
    for (const auto [index, inactive] : inactive_settings(model)) {
      if (!holds(condition_of(model, index), model.parameters, scenario.defaults))
        scenario.defaults[index] = inactive;
    }
    for (const int position : scenario.constraints) {
      const Constraint& constraint = model.constraints[position];
      if (!holds(constraint.formula.unpack(), model.parameters, scenario.defaults))
        source_.fail(offset, "the defaults break the constraint " + shown(constraint.name),
                     "name other values, as in defaults(os = linux)");
    }
    if (!scenario.table.empty() &&
        !std::ranges::binary_search(scenario.table, scenario.defaults, {}, &TestResult::test))
      source_.fail(offset, "the table has no result for the defaults",
                   "name other values, as in defaults(os = linux)");
  }

  /// The path is relative to the model's file.
  [[nodiscard]] std::vector<TestResult> table_in(const WrittenName& path) const {
    const std::filesystem::path file =
        std::filesystem::path(source_.name()).parent_path() / path.text;
    std::error_code absent;
    if (!is_regular_file(file, absent))
      source_.fail(path.offset, "there is no file " + shown(file.string()),
                   "a table's path is relative to the model's file");
    return read_recorded_rows(draft_.model, read_text_file(file), source_.warnings());
  }

  Source& source_;
  Draft draft_;
  Parser parser_;
  std::vector<std::pair<int, Expression>> conditions_;  ///< Each with its parameter.
  std::map<size_t, WrittenName> tables_;       ///< By scenario. Reading one takes the conditions.
  std::map<size_t, size_t> defaults_offsets_;  ///< Of the scenarios that have defaults.
  int listed_values_ = 0;                      ///< Of those parameters, whose ranges become lists.
};

}  // namespace

bool looks_like_ctwedge(std::string_view text) {
  for (text = trim(text); text.starts_with("//") || text.starts_with("/*");) {
    const std::string_view closer = text[1] == '/' ? "\n" : "*/";
    const size_t end = text.find(closer, 2);
    if (end == std::string_view::npos) return false;
    text = trim(text.substr(end + closer.size()));
  }
  constexpr std::string_view heading = "Parameters";
  const size_t start = text.find(heading);
  if (start == std::string_view::npos ||
      !trim(text.substr(start + heading.size())).starts_with(':')) {
    return false;
  }
  // In PICT, 'Model' and 'Parameters' can be parameters, and then their values follow.
  if (start == 0) return trim(text.substr(0, text.find('\n'))).ends_with(':');
  return text.starts_with("Model") && text.find_first_of(":,") > text.find_first_of("\n/P");
}

Model read_ctwedge(Source& source) { return CtwedgeReader(source).read(); }

}  // namespace caffeine::importer
