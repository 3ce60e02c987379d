#include "importer/tables/known_results.hpp"

#include <fmt/core.h>

#include "engine/support/text.hpp"
#include "importer/tables/result_words.hpp"
#include "importer/tables/suite_reader.hpp"

namespace caffeine {

KnownTable read_known_results(const Model& model, std::span<const int> constraints,
                              const TextFile& file) {
  SuiteTable table = read_suite(
      model, file, {.further_columns = {result_headings, {kind_headings[0]}, {kind_headings[1]}}});
  KnownTable known{.warnings = std::move(table.warnings)};
  for (SuiteRow& row : table.rows) {
    const auto about_row = [&](std::string message, std::string hint = {}) {
      return Diagnostic{row.line > 0 ? place_at_line(file, row.line) : Place{file.name},
                        std::move(message), std::move(hint)};
    };
    const std::optional<Outcome> outcome = outcome_named(row.further[0]);
    if (!outcome)
      throw InputError(about_row(fmt::format("'{}' is not a result", printable(row.further[0])),
                                 "write pass, fail or skip"));
    if (const auto open = std::ranges::find(row.test, unset); open != row.test.end()) {
      throw InputError(
          about_row("this row has no value for " + model.parameters[open - row.test.begin()].name));
    }
    const auto broken = std::ranges::find_if(constraints, [&](int i) {
      return !holds(model.constraints[i].formula.unpack(), model.parameters, row.test);
    });
    if (broken != constraints.end()) {
      known.warnings.push_back(about_row(fmt::format(
          "this row breaks the constraint {}, and is left out", model.constraints[*broken].name)));
    } else if (outcome != Outcome::untestable) {  // Skipped there does not mean untestable here.
      known.observations.push_back(
          {std::move(row.test),
           {*outcome, outcome == Outcome::failed
                          ? kind_named(row.further[row.further[1].empty() ? 2 : 1])
                          : ""},
           fmt::format("is recorded as '{}' in {}", row.further[0], file.name),
           {}});
    }
  }
  return known;
}

}  // namespace caffeine
