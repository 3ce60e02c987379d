#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "importer/models/features/feature_tree.hpp"

// A model in the Universal Variability Language, with those that it imports, as they are written.
namespace caffeine::importer {

struct UvlExpression {
  enum class Form : uint8_t {
    name,  ///< Of a feature or an attribute, until it is resolved.
    number,
    text,
    call,        ///< `text` is the function.
    arithmetic,  ///< `text` has a sign between each two operands. Folded from the left.
    comparison,  ///< `text` is the relation.
    connective,
    feature,  ///< Whether it is chosen, or in a comparison its value.
    amount,   ///< The number `text` if `feature` is chosen, and else 0.
  };

  Form form = Form::name;
  Formula::Connective connective = Formula::Connective::conjunction;
  int feature = 0;
  size_t offset = 0;
  std::string text;
  std::vector<UvlExpression> operands;
};

struct UvlAttribute {
  UvlExpression value;  ///< A number or a text, or else a name that stands for any other value.
  const Source* source = nullptr;
  bool is_used = false;
};

struct UvlFeature {
  enum class Type : uint8_t { boolean, integer, real, string };

  WrittenName name;  ///< After the aliases of the imports that lead to it, as in `os.Debian`.
  const Source* source = nullptr;
  int parent = unset;
  Type type = Type::boolean;
  bool is_abstract = false;
  std::map<std::string, UvlAttribute> attributes;
};

/// One file, as imported in one place.
struct UvlScope {
  const Source* source = nullptr;
  std::string prefix;  ///< Of the names of its features.
};

struct UvlConstraint {
  UvlExpression condition;
  const UvlScope* scope = nullptr;
  int line = 0;  ///< In the outermost file.
};

struct UvlModel {
  std::string name;
  int root_line = 0;
  std::vector<UvlFeature> features;  ///< Each before those below it.
  std::unordered_map<std::string, int> positions;
  std::vector<FeatureGroup> groups;
  std::vector<UvlConstraint> constraints;

  // What the above point to.
  std::deque<TextFile> files;
  std::deque<Source> sources;
  std::deque<UvlScope> scopes;

  /// Whether a feature is the other, or below it.
  [[nodiscard]] bool is_within(int feature, int other) const {
    while (feature > other) feature = features[feature].parent;
    return feature == other;
  }
};

/// Fills the model from the text, and from the files that it imports.
void parse_uvl(Source& source, UvlModel& model);

/// Leaves no name in the constraints. Attributes and their sums become amounts.
void resolve_names(UvlModel& model);

/// The features that stand in its comparisons.
std::set<int> compared_features(const UvlExpression& condition);

/// For each feature whose value some constraint compares, a parameter with the values that the
/// constraints leave it. It ends in a value without a name, unless the feature is `core`, as the
/// features that cannot be false are.
std::map<int, Parameter> value_parameters(const UvlModel& model, TupleView core);

/// `values` has the position among the parameters of each feature's value.
Formula formula_of(const UvlConstraint& constraint, const UvlModel& model,
                   std::span<const Parameter> parameters, const std::map<int, int>& values);

}  // namespace caffeine::importer
