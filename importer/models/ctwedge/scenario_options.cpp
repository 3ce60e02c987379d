#include "importer/models/ctwedge/scenario_options.hpp"

#include <fmt/core.h>

#include "engine/support/text.hpp"

namespace caffeine::importer::ctwedge {
namespace {

class OptionReader {
 public:
  OptionReader(Scenario& scenario, Draft& draft, const Source& source)
      : scenario_(scenario), draft_(draft), source_(source) {}

  std::optional<WrittenName> table;

  void apply(const Option& option) {
    const auto& [name, arguments, settings] = option;
    if (name.text == "defaults") return set_defaults(option);
    if (!settings.empty())
      source_.fail(settings[0].first.offset, "only 'defaults' takes values with '='");
    if (name.text == "anonymous") {
      if (!arguments.empty()) source_.fail(arguments[0].offset, "'anonymous' takes no arguments");
      scenario_.anonymous = true;
    } else if (name.text == "flaky") {
      make_flaky(option);
    } else if (name.text == "cancel") {
      scenario_.cancellations.push_back(group_of(option));
    } else if (name.text == "kind") {
      add_kind(group_of(option));
    } else if (name.text == "split") {
      if (arguments.size() != 2)
        source_.fail(name.offset, "'split' takes a fault and a parameter", "write split(F1 os)");
      fault(arguments[0]).split = draft_.parameter(arguments[1]);
    } else if (name.text == "noise") {
      add_noise(option);
    } else if (name.text == "table") {
      table = only_argument(option, "\"results.csv\"");
    } else if (name.text == "family") {
      scenario_.family = only_argument(option, "compilers").text;
    } else if (name.text == "half") {
      scenario_.half = only_argument(option, "reporting").text;
    } else {
      static const std::vector<std::string> known{"flaky",  "anonymous", "cancel", "kind",
                                                  "split",  "noise",     "table",  "defaults",
                                                  "family", "half"};
      source_.fail(name.offset, "unknown scenario option " + shown(name.text),
                   suggest(name.text, known));
    }
  }

 private:
  const WrittenName& only_argument(const Option& option, std::string_view example) const {
    if (option.arguments.size() != 1) {
      source_.fail(option.name.offset, shown(option.name.text) + " takes one argument",
                   fmt::format("write {}({})", option.name.text, example));
    }
    return option.arguments.front();
  }

  [[nodiscard]] std::vector<int> faults_among(std::span<const WrittenName> labels) const {
    std::vector<int> group;
    group.reserve(labels.size());
    for (const WrittenName& label : labels) group.push_back(fault(label).constraint);
    make_set(group);
    return group;
  }

  [[nodiscard]] std::vector<int> group_of(const Option& option) const {
    std::vector<int> group = faults_among(option.arguments);
    if (group.size() < 2) {
      source_.fail(option.name.offset, shown(option.name.text) + " takes two or more faults",
                   fmt::format("write {}(F1 F2)", option.name.text));
    }
    return group;
  }

  /// Groups with a fault in common are one.
  void add_kind(std::vector<int> group) {
    const std::vector<int> named = group;
    std::erase_if(scenario_.kinds, [&](const std::vector<int>& other) {
      const bool overlaps = std::ranges::find_first_of(other, named) != other.end();
      if (overlaps) group.insert(group.end(), other.begin(), other.end());
      return overlaps;
    });
    make_set(group);
    scenario_.kinds.push_back(std::move(group));
  }

  void make_flaky(const Option& option) {
    const std::span<const WrittenName> arguments = option.arguments;
    const WrittenName& last = arguments.empty() ? option.name : arguments.back();
    const double probability = parse_decimal(last.text).value_or(0);
    if (probability <= 0 || probability > 1) {
      source_.fail(last.offset, "'flaky' needs a probability above 0 and at most 1",
                   "write flaky(F1 0.8), or flaky(0.8) for every fault");
    }
    if (arguments.size() == 1) {
      for (Fault& each : scenario_.faults) each.probability = probability;
    }
    for (const WrittenName& label : arguments.first(arguments.size() - 1))
      fault(label).probability = probability;
  }

  void add_noise(const Option& option) {
    const std::span<const WrittenName> arguments = option.arguments;
    const WrittenName& last = arguments.empty() ? option.name : arguments.back();
    scenario_.noise = parse_decimal(last.text).value_or(-1);
    if (scenario_.noise < 0 || scenario_.noise > 1) {
      source_.fail(last.offset, "'noise' needs a probability from 0 to 1",
                   "write noise(0.05), or noise(F1 F2 0.05) for the replies of those faults");
    }
    scenario_.noise_like = faults_among(arguments.first(arguments.size() - 1));
  }

  void set_defaults(const Option& option) {
    if (!option.arguments.empty()) {
      source_.fail(option.arguments[0].offset, "'defaults' takes parameters with their values",
                   "write defaults(os = linux), or defaults alone for the first values");
    }
    scenario_.defaults.resize(draft_.model.parameters.size());
    for (const auto& [name, value] : option.settings) {
      const int parameter = draft_.parameter(name);
      const Domain& domain = draft_.domain(parameter);
      const ValueSet named = domain.named(value.text);
      if (named.cuts.empty()) {
        source_.fail(value.offset, shown(value.text) + " is not a value of " + shown(name.text),
                     domain.suggestion(value.text));
      }
      scenario_.defaults[parameter] = named.cuts.front();
    }
  }

  [[nodiscard]] Fault& fault(const WrittenName& label) const {
    const int position = draft_.constraint(label);
    const auto found = std::ranges::lower_bound(scenario_.faults, position, {}, &Fault::constraint);
    if (found == scenario_.faults.end() || found->constraint != position) {
      source_.fail(label.offset, shown(label.text) + " is not a fault of this scenario",
                   "add it to the first list");
    }
    return *found;
  }

  Scenario& scenario_;
  Draft& draft_;
  const Source& source_;
};

}  // namespace

std::optional<WrittenName> apply_options(std::span<const Option> options, Scenario& scenario,
                                         Draft& draft, const Source& source) {
  OptionReader reader(scenario, draft, source);
  for (const Option& option : options) reader.apply(option);
  return reader.table;
}

}  // namespace caffeine::importer::ctwedge
