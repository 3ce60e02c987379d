#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace caffeine {

/// A named, ordered domain. A value is its index; a Boolean is false = 0, true = 1.
struct Parameter {
  enum class Type : uint8_t { boolean, list, range };

  std::string name;
  Type kind = Type::boolean;
  int size = 2;
  std::vector<std::string> names;  ///< Of a list's values. The same name may stand twice.
  int64_t first = 0;               ///< A range holds `first`, `first + step`, and so on.
  int64_t step = 1;
  /// If it applies only sometimes, the position of the constraint that says when. It is then a list
  /// whose last value, with no name, stands for *inactive*. See conditions.hpp.
  std::optional<int> condition;

  static Parameter boolean(std::string name);
  static Parameter list(std::string name, std::vector<std::string> values);
  static Parameter range(std::string name, int64_t first, int size, int64_t step = 1);

  /// How many values it has besides the inactive one.
  [[nodiscard]] int active_size() const { return condition ? size - 1 : size; }
  [[nodiscard]] bool is_inactive(int value) const { return value == active_size(); }

  [[nodiscard]] std::string value_name(int value) const;

  /// The value in arithmetic: 0 or 1 for a Boolean, nothing for a name that is not a number.
  [[nodiscard]] std::optional<double> number(int value) const;

  /// These two leave the inactive value aside. A numeric one is a range, or a list of numbers only.
  [[nodiscard]] bool is_boolean() const;
  [[nodiscard]] bool is_numeric() const;

  bool operator==(const Parameter&) const = default;
};

}  // namespace caffeine
