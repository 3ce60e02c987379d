#include "library/predicates.hpp"

#include <fmt/format.h>

#include <map>

#include "library/space.hpp"

namespace caffeine::detail {
namespace {

constexpr size_t most_calls = size_t{1} << 24;
constexpr size_t most_cases = 200'000;
constexpr std::string_view narrower_hint =
    "give each rule a predicate that takes only its own parameters, as in disallow<0, 2>(...), or "
    "write it as text with require(...)";

/// Splits a table by its first parameter. Values under which the rest is the same share a case.
class CaseSplitter {
 public:
  explicit CaseSplitter(std::span<const int> sizes) : sizes_(sizes) {}

  /// The table has a `1` for each combination of the parameters that is disallowed.
  Formula allowed_by(std::string_view table, std::span<const size_t> parameters) {
    if (table.find_first_not_of(table.front()) == std::string_view::npos)
      return Formula::constant(table.front() == '0');
    while (sizes_[parameters.front()] == 1) parameters = parameters.subspan(1);
    const auto parameter = static_cast<int>(parameters.front());
    const size_t length = table.size() / sizes_[parameter];
    std::map<std::string_view, std::vector<int>> values_by_rest;
    for (int value = 0; value < sizes_[parameter]; ++value)
      values_by_rest[table.substr(value * length, length)].push_back(value);
    if (values_by_rest.size() == 1)
      return allowed_by(table.substr(0, length), parameters.subspan(1));

    std::vector<Formula> cases;
    for (auto& [rest, values] : values_by_rest) {
      if (rest.find('1') == std::string_view::npos) continue;
      if (++cases_ > most_cases)
        throw LimitError(fmt::format("a predicate is past the limit of {} cases", most_cases),
                         std::string(narrower_hint));
      std::vector<Formula> either(
          1, Formula::negate(Formula::member(parameter, ValueSet::of(values))));
      if (rest.find('0') != std::string_view::npos)
        either.push_back(allowed_by(rest, parameters.subspan(1)));
      cases.push_back(Formula::connect(Formula::Connective::disjunction, std::move(either)));
    }
    return Formula::connect(Formula::Connective::conjunction, std::move(cases));
  }

 private:
  std::span<const int> sizes_;
  size_t cases_ = 0;
};

size_t combinations_of(const Space& space, std::span<const size_t> parameters) {
  double count = 1;
  for (const int parameter : parameters_in(space, parameters))
    count *= static_cast<double>(space.axes[parameter].labels.size());
  if (count > most_calls) {
    throw LimitError(
        fmt::format("a predicate over these {} parameters takes {:.3g} calls, past the limit of {}",
                    parameters.size(), count, most_calls),
        std::string(narrower_hint));
  }
  return static_cast<size_t>(count);
}

}  // namespace

TruthTable tabulate(const Space& space, std::vector<size_t> parameters,
                    const std::function<bool(PicksView)>& disallows) {
  std::vector<bool> answers(
      with_standard_errors([&] { return combinations_of(space, parameters); }));
  Picks picks(parameters.size());
  for (auto&& answer : answers) {
    answer = disallows(picks);
    for (size_t i = picks.size(); i-- > 0;) {
      if (++picks[i] < std::ssize(space.axes[parameters[i]].labels)) break;
      picks[i] = 0;
    }
  }
  return {std::move(parameters), std::move(answers)};
}

Formula formula_of(const TruthTable& table, std::span<const int> sizes) {
  std::string digits;
  digits.reserve(table.disallowed.size());
  for (const bool disallowed : table.disallowed) digits += disallowed ? '1' : '0';
  return CaseSplitter(sizes).allowed_by(digits, table.parameters);
}

}  // namespace caffeine::detail
