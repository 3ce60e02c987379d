#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/model.hpp"

// How parameters and values are written in a suite, and found again from what people write.
namespace caffeine {

/// A value's name and then its aliases, each with the model's `~` in front if it is negative.
std::vector<std::string> spellings_of(const Model& model, Setting setting);

/// With a decimal point and no grouping. Empty if the marks do not stand where they could.
std::string plain_number(std::string_view text, char decimal, char group);

/// Finds a name as it is written, or else whatever its case and surrounding blanks.
class NameIndex {
 public:
  void add(const std::string& name, int index);

  /// Several, if the text could mean any of them.
  [[nodiscard]] std::span<const int> find(std::string_view text) const;

 private:
  std::unordered_map<std::string, int> exact_;
  std::unordered_map<std::string, std::vector<int>> folded_;
};

NameIndex parameter_index(const Model& model);
std::vector<std::string> parameter_names(const Model& model);

/// Finds the values of one parameter. Of two with the same name it finds the first, and it
/// never finds the inactive one.
class ValueIndex {
 public:
  ValueIndex(const Model& model, int parameter);

  /// A number may be written in another form, such as `1,5`, `2.0` or `1,000`, but `1.20` is not
  /// `1.2`: they may be versions. With `points_may_group`, `1.000` can be a thousand too, as in
  /// German.
  [[nodiscard]] std::vector<int> find(std::string_view text, bool points_may_group = false) const;

 private:
  void find_number(std::string_view text, std::vector<int>& found) const;

  const Parameter* parameter_;
  NameIndex names_;
  std::multimap<double, int> numbers_;
};

/// Where tests go by name, a value that is declared twice is one value. This adds to the model, and
/// to `constraints`, one that forbids each later place of a name.
void forbid_repeated_values(Model& model, std::vector<int>& constraints);

}  // namespace caffeine
