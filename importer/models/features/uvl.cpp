#include <set>

#include "engine/support/text.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/features/uvl_model.hpp"

namespace caffeine::importer {
namespace {

void warn_of_unused(const UvlModel& model, const std::map<int, int>& values) {
  std::set<std::string> settled;
  for (const UvlFeature& feature : model.features) {
    for (const auto& [key, attribute] : feature.attributes) {
      if (attribute.is_used || key.ends_with("__")) settled.insert(key);  // Or FeatureIDE's note.
    }
  }
  for (int position = 0; const UvlFeature& feature : model.features) {
    if (!values.contains(position++) && feature.type != UvlFeature::Type::boolean) {
      feature.source->warn(
          feature.name.offset,
          shown(feature.name.text) + " is only chosen or not; its value is left out");
    }
    for (const auto& [key, attribute] : feature.attributes) {
      if (settled.insert(key).second)
        attribute.source->warn(attribute.value.offset,
                               "the attribute " + shown(key) + " is left out");
    }
  }
}

/// The value takes the feature's name. Whether the feature is chosen is then only a helper.
int add_value(Draft& draft, int feature, Parameter value, int line) {
  const int position = static_cast<int>(draft.model.parameters.size());
  if (value.value_name(value.size - 1).empty()) {
    draft.add_constraint(
        Formula::connect(Formula::Connective::equivalence,
                         {chosen(feature, false), Formula::is({position, value.size - 1})}),
        line);
  }
  draft.add_parameter(std::move(value), Source::nowhere);
  return position;
}

}  // namespace

bool looks_like_uvl(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto heading = std::ranges::find(lines, "features", trim);
  return std::any_of(heading, lines.end(), [](std::string_view line) {
    line = trim(line);
    return line == "mandatory" || line == "optional" || line == "alternative" || line == "or";
  });
}

Model read_uvl(Source& source) {
  UvlModel model;
  parse_uvl(source, model);
  resolve_names(model);
  Draft draft(source);
  draft.model.name = model.name;
  add_tree(draft, source, model.root_line, model.groups);
  std::map<int, Parameter> parameters = value_parameters(model, source.annotations.ruled_out);
  for (int position = 0; const UvlFeature& feature : model.features) {
    const bool has_value = parameters.contains(position++);
    add_feature(draft, {feature.name.text + (has_value ? " (chosen)" : ""), Source::nowhere},
                feature.is_abstract || has_value);
  }
  std::map<int, int> values;
  for (auto& [feature, parameter] : parameters)
    values[feature] = add_value(draft, feature, std::move(parameter), model.root_line);
  // Those that gave a feature its values seem to exclude nothing any more.
  const auto others =
      std::ranges::stable_partition(model.constraints, [&](const UvlConstraint& constraint) {
        return std::ranges::any_of(compared_features(constraint.condition),
                                   [&](int feature) { return values.contains(feature); });
      });
  source.annotations.structural_constraints =
      static_cast<int>(draft.model.constraints.size() + model.constraints.size() - others.size());
  for (const UvlConstraint& constraint : model.constraints)
    draft.add_constraint(formula_of(constraint, model, draft.model.parameters, values),
                         constraint.line);
  warn_of_unused(model, values);
  return finish_features(draft, source);
}

}  // namespace caffeine::importer
