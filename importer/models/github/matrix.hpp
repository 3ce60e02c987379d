#pragma once

#include <string>
#include <vector>

#include "importer/models/common/source.hpp"

namespace caffeine::importer {

/// A value in a workflow, with the type that GitHub gives it.
struct MatrixValue {
  enum class Type : uint8_t { null, boolean, number, text, list, object };

  Type type = Type::null;
  std::string text;  ///< Of a scalar, as a job would see it.
  std::string key;   ///< If it is a member of an object.
  size_t offset = 0;
  std::vector<MatrixValue> members;

  /// The member with that key, in any letter case, or null.
  [[nodiscard]] const MatrixValue* find(std::string_view name) const;

  /// On one line, with the keys as they were written.
  [[nodiscard]] std::string json() const;

  /// A scalar's text, or else JSON with sorted keys, as a suite that is read back has it.
  [[nodiscard]] std::string name() const;

  /// As for `include` and `exclude`: each scalar of the filter equals the one in the same place
  /// here, by the loose `==` of GitHub's expressions.
  [[nodiscard]] bool matches(const MatrixValue& filter) const;
};

/// The `strategy.matrix` of the job that the source's options name, or of the only job with one.
MatrixValue read_matrix(const Source& source);

}  // namespace caffeine::importer
