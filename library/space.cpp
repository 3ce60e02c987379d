#include "library/space.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "engine/support/text.hpp"
#include "importer/models/model_files.hpp"
#include "library/predicates.hpp"

namespace caffeine::detail {
namespace {

/// Values are told apart by position, so one that has no label of its own is named after that.
Parameter parameter_of(const Axis& axis) {
  if (axis.labels.empty()) throw InputError(axis.name + " has no values");
  if (axis.labels.size() > most_values)
    throw LimitError(fmt::format("{} is past the limit of {} values", axis.name, most_values));
  constexpr size_t longest_label = 200;
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const std::optional<std::string>& label : axis.labels) {
    const std::string position = fmt::format("#{}", names.size());
    std::string name = label ? printable(*label, longest_label) : position;
    while (!taken.insert(name).second) name += position;
    names.push_back(std::move(name));
  }
  return Parameter::list(printable(axis.name), std::move(names));
}

/// Reads the constraints as those of a model file with these parameters.
std::vector<Constraint> parsed(const Model& model, std::span<const std::string> constraints) {
  std::string text = export_model(model, "ctwedge").files.front().text + "Constraints:\n";
  for (const std::string& constraint : constraints) text += "# " + valid_utf8(constraint) + " #\n";
  // ANTLR's parsers share their caches.
  static std::mutex parsing;
  const std::scoped_lock lock(parsing);
  try {
    std::vector<Constraint> read = parse_model({"", std::move(text)}, "ctwedge").model.constraints;
    if (read.size() != constraints.size()) throw InputError("write a constraint without any #");
    for (size_t i = 0; i < read.size(); ++i)
      read[i] = {fmt::format("'{}'", printable(constraints[i])), std::move(read[i].formula)};
    return read;
  } catch (const InputError& error) {
    const auto& [place, message, hint] = error.diagnostic();
    const std::string where = place.line_text.empty() ? "" : place.line_text + ": ";
    throw InputError(where + message, hint);
  }
}

}  // namespace

Model model_of(const Space& space) {
  if (space.axes.empty()) throw InputError("there are no parameters");
  Model model{.name = "Inputs"};
  std::set<std::string> names;
  for (const Axis& axis : space.axes) {
    if (!names.insert(axis.name).second) throw InputError("two parameters are called " + axis.name);
    model.parameters.push_back(parameter_of(axis));
  }
  if (!space.constraints.empty()) model.constraints = parsed(model, space.constraints);
  for (size_t i = 0; i < space.predicates.size(); ++i) {
    model.constraints.push_back(
        {fmt::format("disallow #{}", i + 1), formula_of(space.predicates[i], sizes_of(model))});
  }
  for (const auto& [parameters, strength] : space.groups) {
    require_at_least(1, strength, "the strength of a group");
    model.hints.groups.push_back({parameters_in(space, parameters), strength});
  }
  return model;
}

std::vector<int> parameters_in(const Space& space, std::span<const size_t> positions) {
  std::set<int> parameters;
  for (const size_t position : positions) {
    if (position >= space.axes.size())
      throw InputError(fmt::format("there is no parameter {}", position),
                       fmt::format("there are {}, counted from 0", space.axes.size()));
    if (!parameters.insert(static_cast<int>(position)).second)
      throw InputError(fmt::format("parameter {} is named twice", position));
  }
  return {parameters.begin(), parameters.end()};
}

void require_at_least(int64_t least, int64_t number, std::string_view name) {
  if (number < least)
    throw InputError(fmt::format("{} must be at least {}, and is {}", name, least, number));
}

}  // namespace caffeine::detail
