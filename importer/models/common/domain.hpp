#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/formula.hpp"

namespace caffeine::importer {

/// Where the formats differ in what a name means.
enum class Dialect : uint8_t {
  ctwedge,  ///< Also CITLAB and ACTS. Case matters, and only numbers have an order.
  pict,     ///< Case does not matter, text is ordered, and a number never equals text.
  case_sensitive_pict,
};

/// What two names must share to be the same.
std::string key_of(std::string_view name, Dialect dialect);

/// A number as PICT takes one, which is as C does: also `0x1F`, `inf` and `nan`.
std::optional<double> parse_pict_number(std::string_view text);

/// `true` or `false` in any case.
std::optional<bool> parse_truth(std::string_view text);

/// Finds the values of one parameter, which must outlive it, by name or by size.
class Domain {
 public:
  Domain(const Parameter& parameter, Dialect dialect);

  /// These three leave an inactive value aside.
  [[nodiscard]] bool has_numbers() const { return has_numbers_; }
  [[nodiscard]] bool is_numeric() const { return is_numeric_; }

  /// Whether it is a Boolean, or a list of nothing but truth values.
  [[nodiscard]] bool is_logical() const { return is_logical_; }

  /// Every value of that name: several, if the name was declared twice.
  [[nodiscard]] ValueSet named(std::string_view name) const;

  /// The values that stand in this relation to the number. A name that is no number is unequal.
  [[nodiscard]] ValueSet compared(Relation relation, double number) const;

  /// The values of a list that stand in this relation to the text, in the order of the alphabet.
  [[nodiscard]] ValueSet compared(Relation relation, std::string_view text) const;

  /// The values of a list that match a pattern with `*` and `?`.
  [[nodiscard]] ValueSet matching(std::string_view pattern) const;

  /// A hint for someone who wrote an unknown value.
  [[nodiscard]] std::string suggestion(std::string_view name) const;

 private:
  /// The values of a list whose keys pass the test.
  [[nodiscard]] ValueSet with_key(const auto& test) const;

  const Parameter& parameter_;
  Dialect dialect_;
  std::unordered_map<std::string, std::vector<int>> by_key_;
  std::vector<std::pair<double, int>> by_number_;  ///< Of a list, ascending.
  bool has_numbers_;
  bool is_numeric_;
  bool is_logical_;
};

}  // namespace caffeine::importer
