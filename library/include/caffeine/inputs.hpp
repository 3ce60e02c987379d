#pragma once

#include <caffeine/detail/value_lists.hpp>
#include <initializer_list>
#include <memory>
#include <numeric>

namespace caffeine {

/// In a seed, leaves the choice of a value to the generator.
inline constexpr detail::AnyValue any_value;

template <typename Row>
concept RowOfOneType = std::same_as<Row, std::vector<typename Row::value_type>>;

/// Parameters, their values, and which combinations of those are valid. A test is a `Row`: a tuple,
/// or a vector if it was made by `many_inputs`. Parameters count from 0.
///
/// It never changes, so threads may share it. Each member function returns a copy that says more.
/// Bad input gets a std::invalid_argument, and too much of it a std::length_error, at the latest
/// from the function that is given the inputs.
template <typename Row>
class [[nodiscard]] Inputs {
 public:
  explicit Inputs(detail::ValueLists<Row> values)
      : values_(std::make_shared<const detail::ValueLists<Row>>(std::move(values))) {
    values_->describe(space_);
  }

  /// For constraints and reports. By default they are `p0`, `p1` and so on.
  Inputs named(const std::vector<std::string>& names) const {
    if (names.size() != space_.axes.size())
      throw std::invalid_argument("caffeine: give one name for each parameter");
    Inputs more = *this;
    for (std::size_t i = 0; i < names.size(); ++i) more.space_.axes[i].name = names[i];
    return more;
  }

  /// Rules out the tests for which the predicate is true. It is called now, once for each test, of
  /// which there may be 2^24.
  template <typename Predicate>
  Inputs disallow(Predicate predicate) const {
    std::vector<std::size_t> all(space_.axes.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    return without(std::move(all),
                   [&](detail::PicksView picks) { return values_->call(predicate, picks); });
  }

  /// The same for a predicate that takes only these parameters, as in `disallow<0, 2>(...)`. Only
  /// their combinations count, however many other parameters there are.
  template <std::size_t first, std::size_t... others, typename Predicate>
    requires(!RowOfOneType<Row>)
  Inputs disallow(Predicate predicate) const {
    return without({first, others...}, [&](detail::PicksView picks) {
      return values_->call(predicate, picks, std::index_sequence<first, others...>());
    });
  }

  /// The same for `many_inputs`. The predicate takes a vector of these parameters' values.
  template <typename Predicate>
    requires RowOfOneType<Row>
  Inputs disallow(const std::vector<std::size_t>& parameters, Predicate predicate) const {
    return without(parameters, [&](detail::PicksView picks) {
      Row part;
      for (const int pick : picks)
        part.push_back(detail::picked(values_->lists[parameters[part.size()]], pick));
      return predicate(std::as_const(part));
    });
  }

  /// Rules out the tests that break a constraint in the model language, such as
  /// `mode = fast => size < 10`.
  Inputs require(std::string constraint) const {
    Inputs more = *this;
    more.space_.constraints.push_back(std::move(constraint));
    return more;
  }

  /// Has a suite cover these parameters at a higher strength.
  Inputs group(std::vector<std::size_t> parameters, int strength) const {
    Inputs more = *this;
    more.space_.groups.push_back({std::move(parameters), strength});
    return more;
  }

  /// A test that comes first and counts toward coverage. Its values need `==`.
  template <typename... Values>
    requires(!RowOfOneType<Row>)
  Inputs seed(const Values&... values) const {
    return starting_with(values_->picks_of(space_, std::tie(values...)));
  }

  Inputs seed(const Row& test) const { return starting_with(values_->picks_of(space_, test)); }

  // For suite.hpp and locate.hpp.
  [[nodiscard]] const detail::Space& space() const { return space_; }
  [[nodiscard]] const detail::ValueLists<Row>& values() const { return *values_; }

 private:
  Inputs without(std::vector<std::size_t> parameters,
                 const std::function<bool(detail::PicksView)>& disallows) const {
    Inputs more = *this;
    more.space_.predicates.push_back(detail::tabulate(space_, std::move(parameters), disallows));
    return more;
  }

  Inputs starting_with(detail::Picks test) const {
    Inputs more = *this;
    more.space_.seeds.push_back(std::move(test));
    return more;
  }

  std::shared_ptr<const detail::ValueLists<Row>> values_;
  detail::Space space_;
};

/// A parameter for each range, with copies of its values.
template <std::ranges::input_range... Ranges>
  requires(sizeof...(Ranges) > 0)
auto inputs(Ranges&&... ranges) {
  using Row = std::tuple<std::ranges::range_value_t<Ranges>...>;
  return Inputs(detail::ValueLists<Row>{std::make_tuple(detail::to_vector(ranges)...)});
}

template <typename... Values>
  requires(sizeof...(Values) > 0)
auto inputs(std::initializer_list<Values>... lists) {
  return caffeine::inputs(std::span(lists.begin(), lists.end())...);
}

/// Any number of parameters whose values are of one type, from a range of ranges.
template <std::ranges::input_range Ranges>
auto many_inputs(Ranges&& ranges) {
  using Row = std::vector<std::ranges::range_value_t<std::ranges::range_reference_t<Ranges>>>;
  detail::ValueLists<Row> values;
  for (auto&& range : ranges) values.lists.push_back(detail::to_vector(range));
  return Inputs<Row>(std::move(values));
}

}  // namespace caffeine
