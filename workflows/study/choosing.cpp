#include "workflows/study/choosing.hpp"

#include <fmt/core.h>

#include "analysis/report/wording.hpp"
#include "engine/support/text.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {
namespace {

using SlotsByValues = std::map<Values, std::set<Slot>>;

SlotsByValues slots_by_values(Database& database, const SlotFilter& filter, const Results& results,
                              std::span<const size_t> columns, const Monitor& monitor) {
  if (std::ranges::any_of(columns,
                          [&](size_t i) { return results.columns()[i].level != Level::run; }))
    fill_score_gaps(database, filter, monitor);
  SlotsByValues slots;
  results.for_each_row([&](const Row& row) {
    Values values;
    for (const size_t column : columns) values.push_back(row.values[column]);
    slots[values].insert(row.slot);
  });
  return slots;
}

bool is_spelled(const Value& value, std::string_view word) {
  if (const auto* amount = std::get_if<double>(&value)) return parse_decimal(trim(word)) == *amount;
  return fold_case(to_string(value)) == fold_case(trim(word));
}

/// The values at this position of the keys that the text names: whole, or else as a list.
std::set<Value> values_named(std::string_view text, const SlotsByValues& slots, size_t position,
                             std::string_view column) {
  std::set<Value> held;
  for (const auto& [values, some] : slots) held.insert(values[position]);
  const auto find = [&](std::string_view word) {
    return std::ranges::find_if(held, [&](const Value& value) { return is_spelled(value, word); });
  };
  std::set<Value> named;
  for (const std::string_view word :
       find(text) != held.end() ? std::vector{text} : split(text, ',')) {
    if (find(word) == held.end()) {
      std::vector<std::string> spellings;
      spellings.reserve(held.size());
      for (const Value& value : held) spellings.push_back(to_string(value));
      throw InputError(fmt::format("no run has {}={}", column, printable(word)),
                       suggest(word, spellings));
    }
    std::ranges::copy_if(held, std::inserter(named, named.end()),
                         [&](const Value& value) { return is_spelled(value, word); });
  }
  return named;
}

}  // namespace

SlotFilter narrowed(Database& database, SlotFilter filter, std::span<const std::string> conditions,
                    const Monitor& monitor) {
  if (conditions.empty()) return filter;
  const Results results = results_of(database, filter, monitor);
  std::vector<size_t> columns;
  for (const std::string_view condition : conditions) {
    if (condition.find('=') == std::string_view::npos)
      throw InputError(fmt::format("'{}' is not COLUMN=VALUE", printable(condition)),
                       "for example: --where Half=reporting");
    columns.push_back(results.column(trim(condition.substr(0, condition.find('=')))));
  }
  SlotsByValues slots = slots_by_values(database, filter, results, columns, monitor);
  std::map<size_t, std::set<Value>> wanted;
  for (size_t i = 0; i < columns.size(); ++i) {
    wanted[columns[i]].merge(values_named(conditions[i].substr(conditions[i].find('=') + 1), slots,
                                          i, results.columns()[columns[i]].name));
  }
  std::set<Slot> chosen;
  for (auto& [values, some] : slots) {
    if (std::ranges::equal(columns, values, [&](size_t column, const Value& value) {
          return wanted[column].contains(value);
        }))
      chosen.merge(some);
  }
  if (chosen.empty())
    throw InputError("no run meets all of " + printable(join(conditions, " and "), 300));
  filter.slots = std::make_shared<const std::set<Slot>>(std::move(chosen));
  return filter;
}

std::map<std::string, SlotFilter> split_by(Database& database, const SlotFilter& filter,
                                           std::span<const std::string> columns,
                                           const Monitor& monitor) {
  if (columns.empty()) return {{"", filter}};
  const Results results = results_of(database, filter, monitor);
  const std::vector<size_t> positions = results.columns_named(columns);
  std::map<std::string, SlotFilter> parts;
  for (auto& [values, slots] : slots_by_values(database, filter, results, positions, monitor)) {
    SlotFilter& part = parts[describe_group(results, positions, values)] = filter;
    part.slots = std::make_shared<const std::set<Slot>>(std::move(slots));
  }
  return parts;
}

}  // namespace caffeine
