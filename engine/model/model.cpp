#include "engine/model/model.hpp"

#include <fmt/core.h>

#include <map>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {

std::vector<int> sizes_of(const Model& model) {
  std::vector<int> sizes;
  sizes.reserve(model.parameters.size());
  for (const Parameter& parameter : model.parameters) sizes.push_back(parameter.size);
  return sizes;
}

std::vector<int> standing_constraints(const Model& model) {
  std::vector<bool> is_fault(model.constraints.size());
  for (const Scenario& scenario : model.scenarios) {
    for (const Fault& fault : scenario.faults) is_fault[fault.constraint] = true;
  }
  std::vector<int> standing;
  for (int i = 0; i < std::ssize(is_fault); ++i) {
    if (!is_fault[i]) standing.push_back(i);
  }
  return standing;
}

const Scenario& find_scenario(const Model& model, std::string_view name) {
  std::vector<std::string> names;
  for (const Scenario& scenario : model.scenarios) {
    if (scenario.name == name) return scenario;
    names.push_back(scenario.name);
  }
  throw InputError(fmt::format("the model {} has no scenario '{}'", model.name, name),
                   suggest(name, names));
}

std::string describe(const Model& model, TupleView tuple) {
  std::vector<std::string> settings;
  for (const auto [index, value] : tuple) {
    const Parameter& parameter = model.parameters[index];
    settings.push_back(parameter.name + (parameter.is_inactive(value) ? " inactive" : "=") +
                       parameter.value_name(value));
  }
  return settings.empty() ? "(any test)" : join(settings, ", ");
}

Model model_of_shape(std::string_view shape) {
  const auto bad_shape = [&] {
    return InputError(fmt::format("'{}' is not a shape", printable(shape)),
                      "write \"4^5 2^3\" for five parameters of four values and three of two");
  };
  std::string spaced(shape);
  std::ranges::replace_if(spaced, [](char c) { return c == ',' || c == '\t'; }, ' ');
  Model model{.name = "Shape"};
  for (const std::string_view factor : split(spaced, ' ')) {
    if (factor.empty()) continue;
    const size_t caret = factor.find('^');
    const int64_t size = parse_integer(factor.substr(0, caret)).value_or(0);
    const int64_t count =
        caret == std::string_view::npos ? 1 : parse_integer(factor.substr(caret + 1)).value_or(0);
    if (size < 1 || count < 1) throw bad_shape();
    if (size > most_values || count > most_parameters - std::ssize(model.parameters)) {
      throw LimitError(fmt::format("the shape is past the limit of {} parameters with {} values",
                                   most_parameters, most_values));
    }
    for (int64_t i = 0; i < count; ++i) {
      model.parameters.push_back(
          Parameter::range(fmt::format("p{}", model.parameters.size()), 0, static_cast<int>(size)));
    }
  }
  if (model.parameters.empty()) throw bad_shape();
  return model;
}

std::string shape_of(const Model& model) {
  std::map<int, int> counts;
  for (const Parameter& parameter : model.parameters) ++counts[parameter.size];
  std::vector<std::string> factors;
  factors.reserve(counts.size());
  for (const auto& [size, count] : counts) factors.push_back(fmt::format("{}^{}", size, count));
  return join(factors, " ");
}

}  // namespace caffeine
