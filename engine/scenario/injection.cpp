#include "engine/scenario/injection.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

#include "engine/model/conditions.hpp"
#include "engine/scenario/assumptions.hpp"
#include "engine/support/error.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr double flaky_probability = 0.8;
constexpr int most_injected = 10'000;
constexpr int attempts_from_pool = 50;
constexpr int attempts_in_all = 3000;

bool has(std::span<const int> assumptions, int wanted) {
  return std::ranges::count(assumptions, wanted) > 0;
}

void check_request(const Injection& injection) {
  const auto violated = [&](int assumption) { return has(injection.violate, assumption); };
  for (const int assumption : injection.satisfy) {
    if (violated(assumption))
      throw InputError(fmt::format("A{} cannot be both satisfied and violated", assumption));
  }
  if (injection.least_faults > injection.most_faults)
    throw InputError("the least number of faults in a scenario is above the most");
  if (std::max({injection.scenarios, injection.most_faults,
                static_cast<int>(injection.sizes.size())}) > most_injected) {
    throw LimitError(
        fmt::format("the limit is {} injected faults and as many scenarios", most_injected));
  }
  const bool one_fault_at_most = has(injection.satisfy, 3) || injection.most_faults < 2;
  for (const int assumption : {3, 6, 8, 9, 10, 11}) {
    if (violated(assumption) && one_fault_at_most) {
      throw InputError(fmt::format(
          "violating A{} takes two faults in a scenario, and the request allows one", assumption));
    }
  }
  if (has(injection.satisfy, 1) && (injection.flaky.value_or(1) < 1 || injection.noise > 0))
    throw InputError("flaky faults and noise violate A1, which is to be satisfied");
  if (violated(9) && has(injection.satisfy, 8))
    throw InputError("faults can cancel out (A9) only where one test holds both (A8)");
}

/// Hands out the names `F1`, `F2`, ... that are not taken.
class Namer {
 public:
  Namer(char prefix, const auto& named) : prefix_(prefix) {
    for (const auto& item : named) taken_.insert(item.name);
  }

  std::string next() {
    for (;;) {
      if (std::string name = prefix_ + std::to_string(++last_); !taken_.contains(name)) return name;
    }
  }

 private:
  char prefix_;
  int last_ = 0;
  std::set<std::string> taken_;
};

class Designer {
 public:
  Designer(const Model& model, const Injection& injection, Random& random,
           const std::stop_token& stop)
      : model_(model),
        injection_(injection),
        random_(random),
        stop_(stop),
        constraints_(has(injection.satisfy, 7) ? std::vector<int>{} : standing_constraints(model)),
        validity_(model, constraints_, stop),
        sizes_(injection.sizes) {
    for (int p = 0; p < std::ssize(model.parameters); ++p) {
      if (model.parameters[p].size > 1) variable_.push_back(p);
    }
    const int available = static_cast<int>(variable_.size());
    for (const int size : {2, 2, 3, 3, 4, 4}) {
      if (injection.sizes.empty()) sizes_.push_back(std::clamp(available, 1, size));
    }
    if (has(injection.satisfy, 7) && !inactive_settings(model).empty())
      throw refusal("A7 allows no constraints, and a parameter's condition is one");
    if (!validity_.satisfiable()) throw refusal("no test is valid");
    if (std::ranges::max(sizes_) > available) {
      throw refusal(fmt::format(
          "a fault of size {} needs as many parameters with several values, and there are {}",
          std::ranges::max(sizes_), available));
    }
    if (!injection.satisfy.empty() || !injection.violate.empty())
      base_ = pose(model, {.constraints = constraints_}, true, stop);
    if (has(injection.violate, 7) && Difficulty(base_).satisfies(7))
      throw refusal("violating A7 takes a constraint, and there is none");
    fill_pool();
  }

  /// The faults of the next scenario, with about `count` of them.
  std::vector<Tuple> choose_faults(int count) {
    for (int attempt = 0; attempt < attempts_in_all; ++attempt) {
      const bool from_pool = attempt < attempts_from_pool;
      if (attempt >= attempts_from_pool / 2)
        count = random_.between(injection_.least_faults, injection_.most_faults);
      std::vector<Tuple> faults =
          from_pool ? from_the_pool(count, attempt == 0) : drawn_anew(count, attempt % 2 == 0);
      const bool is_repeat = attempt < attempts_from_pool / 4 && chosen_.contains(faults);
      if (std::ssize(faults) < injection_.least_faults || is_repeat || !meets_request(faults))
        continue;
      for (const Tuple& fault : faults) ++uses_[fault];
      chosen_.insert(faults);
      return faults;
    }
    throw refusal(fmt::format("no scenario that meets the request was found in {} attempts",
                              attempts_in_all));
  }

  /// The scenario that these faults make, where they are the constraints at `positions`.
  [[nodiscard]] Scenario scenario(std::span<const Tuple> faults, std::vector<int> positions) const {
    int largest = 1;
    for (const Tuple& fault : faults) largest = std::max(largest, static_cast<int>(fault.size()));
    Scenario scenario{
        .strength = injection_.strength.value_or(std::max(1, largest - (violates(4) ? 1 : 0))),
        .constraints = constraints_,
        .anonymous = violates(2) && !injection_.kinds,
        .noise = injection_.noise};
    if (violates(9) && positions.size() > 1)
      scenario.cancellations = {
          {std::min(positions[0], positions[1]), std::max(positions[0], positions[1])}};
    std::ranges::sort(positions);
    for (const int position : positions)
      scenario.faults.push_back(
          {position, injection_.flaky.value_or(
                         violates(1) && injection_.noise == 0 ? flaky_probability : 1)});
    scenario.kinds.resize(std::min<size_t>(injection_.kinds.value_or(0), positions.size()));
    for (size_t i = 0; !scenario.kinds.empty() && i < positions.size(); ++i)
      scenario.kinds[i % scenario.kinds.size()].push_back(positions[i]);
    std::erase_if(scenario.kinds, [](const std::vector<int>& group) { return group.size() < 2; });
    return scenario;
  }

 private:
  [[nodiscard]] bool violates(int assumption) const { return has(injection_.violate, assumption); }

  [[nodiscard]] InputError refusal(std::string_view cause) const {
    return InputError(fmt::format("cannot inject faults into {}: {}", model_.name, cause),
                      "ask for fewer assumptions, or other numbers or sizes of faults");
  }

  Tuple draw(std::vector<int>& parameters, int size) {
    for (int i = 0; i < size; ++i)
      std::swap(parameters[i], parameters[i + random_.below(parameters.size() - i)]);
    return random_valid_tuple(validity_, std::span(parameters).first(size), random_);
  }

  /// A fault that holds another can never be seen, which is the plainest way to violate A11.
  static bool fits_in(const Tuple& fault, std::span<const Tuple> others, bool may_nest) {
    return std::ranges::none_of(others, [&](const Tuple& other) {
      return other == fault ||
             (!may_nest && (is_subtuple(other, fault) || is_subtuple(fault, other)));
    });
  }

  void fill_pool() {
    for (const int size : sizes_) {
      for (int attempt = 0; attempt < attempts_from_pool; ++attempt) {
        Tuple fault = draw(variable_, size);
        if (!fits_in(fault, pool_, false)) continue;
        pool_.push_back(std::move(fault));
        break;
      }
    }
  }

  std::vector<Tuple> from_the_pool(int count, bool least_used_first) {
    std::vector<Tuple> faults = pool_;
    random_.shuffle(faults);
    if (least_used_first)
      std::ranges::stable_sort(faults, {}, [&](const Tuple& fault) { return uses_[fault]; });
    faults.resize(std::min<size_t>(count, faults.size()));
    std::ranges::sort(faults);
    return faults;
  }

  /// In a large model faults overlap, clash or use up a parameter's values only if they are drawn
  /// from a few parameters, a smallest one among them.
  std::vector<Tuple> drawn_anew(int count, bool close_together) {
    random_.shuffle(variable_);
    std::vector<int> parameters = variable_;
    if (close_together) {
      std::iter_swap(parameters.begin(), std::ranges::min_element(parameters, {}, [&](int p) {
                       return validity_.sizes()[p];
                     }));
      parameters.resize(
          std::min<size_t>(parameters.size(), std::ranges::max(sizes_) + random_.below(count + 1)));
    }
    std::vector<Tuple> faults;
    for (int i = 0; i < count; ++i) {
      Tuple fault = draw(parameters, random_.pick(sizes_));
      if (fits_in(fault, faults, violates(11))) faults.push_back(std::move(fault));
    }
    std::ranges::sort(faults);
    return faults;
  }

  bool meets_request(std::span<const Tuple> faults) {
    if (injection_.satisfy.empty() && injection_.violate.empty()) return true;
    std::vector<int> positions(faults.size());
    std::iota(positions.begin(), positions.end(), 0);
    const Scenario candidate = scenario(faults, positions);
    base_.strength = candidate.strength;
    base_.anonymous = candidate.anonymous;
    base_.cancellations = candidate.cancellations;
    base_.faults.clear();
    for (const Fault& fault : candidate.faults)
      base_.faults.push_back({"", {faults[fault.constraint]}, fault.probability});
    base_.noise = candidate.noise;
    for (const std::vector<int>& group : candidate.kinds)
      base_.faults[group.back()].kind = "shared";
    Difficulty difficulty(base_, stop_);
    const auto is_satisfied = [&](int assumption) { return difficulty.satisfies(assumption); };
    return std::ranges::all_of(injection_.satisfy, is_satisfied) &&
           std::ranges::none_of(injection_.violate, is_satisfied);
  }

  const Model& model_;
  const Injection& injection_;
  Random& random_;
  std::stop_token stop_;
  std::vector<int> constraints_;
  Validity validity_;
  std::vector<int> sizes_;
  std::vector<int> variable_;
  Problem base_;
  std::vector<Tuple> pool_;
  std::map<Tuple, int> uses_;
  std::set<std::vector<Tuple>> chosen_;
};

}  // namespace

double parse_probability(std::string_view text, bool may_be_zero) {
  const double probability = parse_decimal(trim(text)).value_or(-1);
  if (probability > 1 || probability < 0 || (probability == 0 && !may_be_zero)) {
    throw InputError(fmt::format("'{}' is not a probability {} at most 1", printable(text),
                                 may_be_zero ? "of at least 0 and" : "above 0 and"),
                     "write it as a fraction, such as 0.05");
  }
  return probability;
}

std::vector<int> parse_assumptions(std::span<const std::string> words) {
  std::vector<int> assumptions;
  for (const std::string& word : words) {
    const std::string folded = fold_case(trim(word));
    const int64_t assumption =
        parse_integer(folded.substr(folded.starts_with('a') ? 1 : 0)).value_or(0);
    if (assumption < 1 || assumption > assumption_count)
      throw InputError(fmt::format("'{}' is not an assumption", printable(word)),
                       "choose from A1 to A11");
    if (assumption == run_dependent_assumption)
      throw InputError(
          "A5 depends on the run, so no scenario can be made to satisfy or violate it");
    assumptions.push_back(static_cast<int>(assumption));
  }
  return assumptions;
}

Random random_for_model(std::string_view name, uint64_t seed) {
  return Random(Hasher().add(name).add(static_cast<int64_t>(seed)).hash64());
}

Tuple random_valid_tuple(Validity& validity, std::span<const int> parameters, Random& random) {
  Tuple tuple;
  for (const int parameter : parameters) {
    const int size = validity.sizes()[parameter];
    Setting setting{parameter, random.below(size)};
    while (!validity.allows(merged(tuple, {&setting, 1})))
      setting.value = (setting.value + 1) % size;
    tuple = merged(tuple, {&setting, 1});
  }
  return tuple;
}

Model inject(Model model, const Injection& injection, Random& random, const std::stop_token& stop) {
  check_request(injection);
  Designer designer(model, injection, random, stop);
  std::vector<std::vector<Tuple>> chosen;
  std::map<std::pair<size_t, Tuple>, int> positions;  // Small faults first.
  for (int i = 0; i < injection.scenarios; ++i) {
    const int counts = injection.most_faults - injection.least_faults + 1;
    chosen.push_back(
        designer.choose_faults(injection.least_faults + i * counts / injection.scenarios));
    for (const Tuple& fault : chosen.back()) positions[{fault.size(), fault}] = 0;
  }

  Namer fault_names('F', model.constraints);
  for (auto& [fault, position] : positions) {
    position = static_cast<int>(model.constraints.size());
    model.constraints.push_back({fault_names.next(), Formula::forbid(fault.second)});
  }
  Namer scenario_names('S', model.scenarios);
  for (const std::vector<Tuple>& faults : chosen) {
    std::vector<int> own;
    own.reserve(faults.size());
    for (const Tuple& fault : faults) own.push_back(positions.at({fault.size(), fault}));
    model.scenarios.push_back(designer.scenario(faults, own));
    model.scenarios.back().name = scenario_names.next();
  }
  return model;
}

}  // namespace caffeine
