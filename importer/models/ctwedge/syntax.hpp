#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/model/parameter.hpp"
#include "importer/models/common/expression.hpp"
#include "importer/models/common/source.hpp"

namespace caffeine::importer::ctwedge {

struct Declaration {
  WrittenName name;
  Parameter::Type kind = Parameter::Type::boolean;
  std::vector<WrittenName> values;  ///< Of a range: the first, the last and perhaps the step.
  std::optional<Expression> condition;
};

struct ConstraintText {
  size_t offset = 0;
  std::optional<WrittenName> label;
  Expression formula;
};

struct Option {
  WrittenName name;
  std::vector<WrittenName> arguments;
  std::vector<std::pair<WrittenName, WrittenName>> settings;  ///< `(a = 1, b = 2)` in their place.
};

struct ScenarioText {
  size_t offset = 0;
  std::optional<WrittenName> label;
  WrittenName strength;
  std::vector<WrittenName> faults;
  std::vector<WrittenName> constraints;
  bool all_others = false;
  std::vector<Option> options;
};

using Statement = std::variant<Declaration, ConstraintText, ScenarioText>;

/// Turns text into statements, or into single formulas. It throws an InputError at the first
/// mistake.
class Parser {
 public:
  Parser();
  ~Parser();

  /// Begins a whole file, and returns the name that it declares, if any.
  std::string header(const Source& source);
  std::optional<Statement> next_statement();

  /// Reads a formula of ACTS, which also has `~` for not. It fills the text from `begin` up to
  /// `end`.
  Expression formula(const Source& source, size_t begin, size_t end);

  /// Lets later formulas use this name with no quotes, though it holds operators, as `B&W` does.
  void declare(std::string_view name);

 private:
  class Reading;
  std::unique_ptr<Reading> reading_;
};

}  // namespace caffeine::importer::ctwedge
