#include "storage/searches.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr std::array<std::string_view, 3> outcome_names{"passed", "failed", "untestable"};

std::optional<int> value_named(const Parameter& parameter, const std::string& name) {
  int64_t value = std::ranges::find(parameter.names, name) - parameter.names.begin();
  if (parameter.kind == Parameter::Type::boolean) value = name == "true" ? 1 : 0;
  if (parameter.kind == Parameter::Type::range)
    value = (parse_decimal(name).value_or(0) - static_cast<double>(parameter.first)) /
            static_cast<double>(parameter.step);
  const bool fits =
      value >= 0 && value < parameter.size && parameter.value_name(static_cast<int>(value)) == name;
  return fits ? std::optional(static_cast<int>(value)) : std::nullopt;
}

std::optional<Test> test_named(const Model& model, const nlohmann::json& names) {
  if (names.size() != model.parameters.size()) return std::nullopt;
  Test test;
  for (const Parameter& parameter : model.parameters) {
    const auto value = names.contains(parameter.name)
                           ? value_named(parameter, names[parameter.name])
                           : std::nullopt;
    if (!value) return std::nullopt;
    test.push_back(*value);
  }
  return test;
}

}  // namespace

SearchLog::SearchLog(const std::filesystem::path& database, const Model& model)
    : database_(database, Database::Missing::create),
      is_private_(database_.make_private()),
      model_(model) {}

void SearchLog::start(const std::string& subject) {
  database_.transaction([&] {
    database_.run("INSERT INTO searches (subject, started_at) VALUES (?, datetime('now'))",
                  {subject});
    search_ = database_.integer("SELECT last_insert_rowid()");
  });
}

Observations SearchLog::resume(const std::string& subject, const Fits& fits) {
  std::vector<int64_t> searches;
  database_.query("SELECT id FROM searches WHERE subject = ? ORDER BY id DESC", {subject},
                  [&](SqlRow row) { searches.push_back(row.integer()); });
  for (const int64_t search : searches) {
    Observations fitting;
    bool is_empty = true;
    database_.query(
        "SELECT test, command_digest, outcome, kind, ending, output FROM observations "
        "WHERE search = ? ORDER BY rowid",
        {search}, [&](SqlRow row) {
          is_empty = false;
          std::optional<Test> test = test_named(model_, nlohmann::json::parse(row.text()));
          if (!test || !fits(*test, row.text())) return;
          fitting.push_back({std::move(*test),
                             {row.choice<Outcome>(outcome_names), row.text()},
                             row.text(),
                             row.text()});
        });
    search_ = search;
    if (is_empty || !fitting.empty()) return fitting;
  }
  start(subject);
  return {};
}

void SearchLog::add(const Observation& observation, const std::string& command_digest) {
  nlohmann::json names;
  for (const auto [parameter, value] : to_tuple(observation.test))
    names[model_.parameters[parameter].name] = model_.parameters[parameter].value_name(value);
  database_.run(
      "INSERT INTO observations VALUES (?, ?, ?, ?, ?, ?, ?)",
      {search_, names.dump(), outcome_names.at(static_cast<size_t>(observation.result.outcome)),
       observation.ending, std::string_view(is_private_ ? observation.output.c_str() : ""),
       observation.result.kind, command_digest});
}

size_t SearchLog::first_count(const std::string& settings, size_t count) {
  database_.run("INSERT OR IGNORE INTO attempts VALUES (?, ?, ?)", {search_, settings, count});
  return database_.integer("SELECT known FROM attempts WHERE search = ? AND settings = ?",
                           {search_, settings});
}

}  // namespace caffeine
