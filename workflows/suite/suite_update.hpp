#pragma once

#include <set>

#include "engine/logic/validity.hpp"
#include "importer/tables/suite_reader.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

struct CellChange {
  std::string before;
  Setting now;
};

struct MendedRow {
  size_t number = 0;  ///< In the earlier suite, from 1.
  std::vector<CellChange> cells;
  std::vector<OtherCell> emptied;  ///< What they said may no longer hold.
  bool is_dropped = false;         ///< Mending made it the same as another.
};

struct SuiteChanges {
  size_t kept = 0;
  std::vector<std::string> new_columns;    ///< Filling these in mends no row.
  std::vector<std::string> other_columns;  ///< They are no parameters, and are kept.
  std::vector<MendedRow> mended;
  size_t added = 0;
  std::vector<Test> first_added;
};

/// An earlier suite on its way into a new one, for a model that has changed since.
class SuiteUpdate {
 public:
  /// The model must outlive it. Throws an InputError if the file is no suite of any such model.
  SuiteUpdate(const Model& model, Validity& validity, const TextFile& earlier,
              const Monitor& monitor);

  /// What is valid of each earlier row, and then those of `others` that no such row holds.
  [[nodiscard]] std::vector<Test> seeds_with(std::span<const Test> others) const;

  /// Takes each test of a suite that starts with those seeds. If it is to stay, this returns its
  /// cells in the other columns.
  std::optional<std::vector<OtherCell>> admit(TestView test);

  [[nodiscard]] const SuiteChanges& changes() const { return changes_; }

 private:
  [[nodiscard]] std::vector<CellChange> changes_from(const SuiteRow& row, TestView test) const;

  const Model* model_;
  std::vector<SuiteRow> rows_;
  std::vector<Test> valid_parts_;
  std::vector<bool> is_new_column_;
  std::vector<OtherCell> empty_cells_;
  std::set<Test> taken_;  ///< The rows that are whole and valid, and the others once they are.
  size_t next_row_ = 0;
  SuiteChanges changes_;
};

}  // namespace caffeine
