#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/model.hpp"
#include "importer/models/common/domain.hpp"
#include "importer/models/common/source.hpp"

namespace caffeine::importer {

/// A model while it is being read. It keeps names unique and sizes within the limits, and finds
/// parameters, values and constraints by name.
class Draft {
 public:
  explicit Draft(const Source& source, Dialect dialect = Dialect::ctwedge)
      : source_(source), dialect_(dialect) {}

  Model model;

  [[nodiscard]] Dialect dialect() const { return dialect_; }

  void add_parameter(Parameter parameter, size_t offset);
  [[nodiscard]] std::optional<int> find_parameter(std::string_view name) const;

  /// Fails, with a suggestion, if there is none of that name.
  [[nodiscard]] int parameter(const WrittenName& name) const;
  [[nodiscard]] std::string suggest_parameter(std::string_view name) const;

  /// Valid until a parameter is added.
  const Domain& domain(int parameter);

  /// With no label, it is named by `name_constraints`.
  void add_constraint(const Formula& formula, int line,
                      const std::optional<WrittenName>& label = {});

  /// Reserves a label for the next constraint: the wish, with as many `_` as make it new.
  std::string new_label(std::string wish);

  /// Calls the unlabelled constraints C1, C2 and so on, by their position.
  void name_constraints();

  /// Fails, with a suggestion, if there is none of that name.
  [[nodiscard]] int constraint(const WrittenName& label) const;

  /// Sorts the faults and constraints, and fails if one is listed as both.
  void add_scenario(Scenario scenario, size_t offset);

  /// A strength as written. Fails unless it is a whole number from 1 up.
  [[nodiscard]] int strength(const WrittenName& written) const;

  Model finish();

 private:
  using Positions = std::unordered_map<std::string, int>;

  void claim(Positions& positions, const WrittenName& name, std::string_view noun,
             size_t position) const;

  const Source& source_;
  Dialect dialect_;
  Positions parameters_;
  Positions constraints_;
  Positions scenarios_;
  std::unordered_map<int, Domain> domains_;
};

}  // namespace caffeine::importer
