#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"

// What the writers share, for formats that can say less than a Model.
namespace caffeine::importer {

/// What an inactive value is called in a format that has no conditions.
inline constexpr const char* inactive_name = "NA";

/// What a format has no place for.
struct Omissions {
  bool scenarios = false;
  bool strength = false;
  bool groups = false;
  bool seeds = false;
  bool traits = false;
  bool conditions = true;
};

/// A warning for each of these that the model has.
std::vector<std::string> warn_of(const Omissions& omitted, const Model& model,
                                 std::string_view format);

/// Rewrites a model's formulas with fewer means. Throws a LimitError if the result is too large.
class Translator {
 public:
  explicit Translator(const Model& model) : model_(model), circuit_(sizes_of(model)) {}

  /// Minimal tuples, one of which is in each test that violates the formula. With `all`, every
  /// minimal tuple that violates it.
  std::vector<Tuple> violations(const Formula& formula, bool all = false);

  /// The formula with no equivalence and no chain of implications. A comparison that `keeps` does
  /// not accept becomes the tuples that it forbids.
  Formula plain(const Formula& formula, const std::function<bool(const Formula&)>& keeps);

  /// Counts what is to be written against the limit.
  void produce(size_t items);

 private:
  Formula equivalent(std::span<const Formula> operands);
  [[noreturn]] void refuse() const;

  const Model& model_;
  Circuit circuit_;
  size_t produced_ = 0;
};

/// What a format allows as names.
struct Naming {
  std::string (*parameter)(std::string name);  ///< The nearest name that is allowed.
  std::string (*value)(std::string name);
  std::string (*key)(std::string_view name);  ///< The same for names that it cannot tell apart.
};

/// The model's parameters under names that the format allows. Warns if any had to change. An
/// inactive value becomes an ordinary one.
std::vector<Parameter> renamed(const Model& model, const Naming& naming,
                               std::vector<std::string>& warnings);

/// Harmless as a file's name. One that had to change ends in a hash, to keep models apart.
std::string file_stem(const std::string& name);

/// With `_` in place of each of these characters, and of control characters.
std::string without(std::string text, std::string_view characters);

/// The parameter's active values, each through `spell`, with commas between them.
std::string list_values(const Parameter& parameter, const std::function<std::string(int)>& spell);

}  // namespace caffeine::importer
