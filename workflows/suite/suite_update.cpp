#include "workflows/suite/suite_update.hpp"

#include "engine/suite/mending.hpp"

namespace caffeine {

SuiteUpdate::SuiteUpdate(const Model& model, Validity& validity, const TextFile& earlier,
                         const Monitor& monitor)
    : model_(&model) {
  SuiteTable table =
      read_suite(model, earlier, {.every_parameter = false, .may_be_outdated = true});
  for (const Diagnostic& warning : table.warnings) monitor.warn(warning);
  rows_ = std::move(table.rows);
  for (const OtherCell& cell : rows_.empty() ? empty_cells_ : rows_.front().others) {
    empty_cells_.push_back({cell.heading, cell.is_leading});
    changes_.other_columns.push_back(cell.heading);
  }
  for (const SuiteRow& row : rows_) {
    throw_if_stopped(monitor.stop);
    const Test& part = valid_parts_.emplace_back(valid_part_of(row.test, validity));
    if (std::ranges::count(part, unset) == 0) taken_.insert(part);
  }
  for (int parameter = 0; parameter < std::ssize(model.parameters); ++parameter) {
    const auto has_cell = [&](const SuiteRow& row) {
      return row.test[parameter] != unset || row.lost.contains(parameter);
    };
    is_new_column_.push_back(!rows_.empty() && std::ranges::none_of(rows_, has_cell));
    if (is_new_column_.back()) changes_.new_columns.push_back(model.parameters[parameter].name);
  }
}

std::vector<Test> SuiteUpdate::seeds_with(std::span<const Test> others) const {
  std::vector<Test> seeds = valid_parts_;
  for (const Test& other : others) {
    const Tuple settings = to_tuple(other);
    if (std::ranges::none_of(valid_parts_,
                             [&](const Test& row) { return contains(row, settings); }))
      seeds.push_back(other);
  }
  return seeds;
}

std::optional<std::vector<OtherCell>> SuiteUpdate::admit(TestView test) {
  if (next_row_ == rows_.size()) {
    constexpr size_t most_listed = 20;
    if (changes_.added++ < most_listed) changes_.first_added.emplace_back(test.begin(), test.end());
    return empty_cells_;
  }
  SuiteRow& row = rows_[next_row_++];
  std::vector<CellChange> cells = changes_from(row, test);
  const bool is_repeat = !taken_.emplace(test.begin(), test.end()).second;
  if (cells.empty()) {
    ++changes_.kept;
    return row.others;
  }
  std::erase_if(row.others, [](const OtherCell& cell) { return cell.text.empty(); });
  changes_.mended.push_back({next_row_, std::move(cells), row.others, is_repeat});
  return is_repeat ? std::nullopt : std::optional(empty_cells_);
}

std::vector<CellChange> SuiteUpdate::changes_from(const SuiteRow& row, TestView test) const {
  std::vector<CellChange> cells;
  for (const Setting now : to_tuple(test)) {
    const int before = row.test[now.parameter];
    if (before == now.value || is_new_column_[now.parameter]) continue;
    const auto lost = row.lost.find(now.parameter);
    cells.push_back({before != unset          ? model_->parameters[now.parameter].value_name(before)
                     : lost != row.lost.end() ? lost->second
                                              : "",
                     now});
  }
  return cells;
}

}  // namespace caffeine
