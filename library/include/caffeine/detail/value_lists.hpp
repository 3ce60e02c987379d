#pragma once

#include <array>
#include <caffeine/detail/positions.hpp>
#include <charconv>
#include <concepts>
#include <locale>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <utility>

// Between values of any type and their positions.
namespace caffeine::detail {

struct AnyValue {};

template <typename Value>
concept CString = std::same_as<Value, const char*> || std::same_as<Value, char*>;

/// What constraints and reports call a value, if it can be written.
template <typename Value>
std::optional<std::string> label_of(const Value& value) {
  if constexpr (std::same_as<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (CString<Value>) {
    return value == nullptr ? "nullptr" : value;
  } else if constexpr (std::floating_point<Value>) {
    std::array<char, 64> text{};
    return std::string(text.data(), std::to_chars(text.data(), &text.back(), value).ptr);
  } else if constexpr (std::integral<Value> && !std::same_as<Value, char>) {
    return std::to_string(+value);
  } else if constexpr (!std::is_pointer_v<Value> && requires(std::ostream& out) { out << value; }) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << value;
    return out.str();
  } else if constexpr (std::is_enum_v<Value>) {
    return std::to_string(+static_cast<std::underlying_type_t<Value>>(value));
  } else {
    return std::nullopt;
  }
}

template <typename Value>
void add_axis(Space& space, const std::vector<Value>& values) {
  Axis axis{"p" + std::to_string(space.axes.size()), {}};
  for (const Value& value : values) axis.labels.push_back(label_of(value));
  space.axes.push_back(std::move(axis));
}

template <typename Value, typename Wanted>
int pick_of(const std::vector<Value>& values, const Wanted& wanted, const Axis& axis) {
  if constexpr (std::same_as<Wanted, AnyValue>) {
    return no_pick;
  } else {
    const auto value = static_cast<Value>(wanted);
    for (std::size_t i = 0; i < values.size(); ++i) {
      // Equal text has many addresses, and NaN is equal to nothing.
      if constexpr (CString<Value> || std::floating_point<Value>) {
        if (label_of(value) == axis.labels[i]) return static_cast<int>(i);
      } else {
        if (values[i] == value) return static_cast<int>(i);
      }
    }
    throw std::invalid_argument("caffeine: '" + label_of(value).value_or("this") +
                                "' is not a value of " + axis.name);
  }
}

template <std::ranges::input_range Range>
auto to_vector(Range&& range) {
  std::vector<std::ranges::range_value_t<Range>> values;
  if constexpr (std::ranges::sized_range<Range>) values.reserve(std::ranges::size(range));
  for (auto&& value : range) values.push_back(value);
  return values;
}

template <typename Value>
decltype(auto) picked(const std::vector<Value>& values, int pick) {
  return values[static_cast<std::size_t>(pick)];
}

/// The values of all parameters, for tests of the type `Row`.
template <typename Row>
struct ValueLists {
  std::vector<Row> lists;

  void describe(Space& space) const {
    for (const Row& values : lists) add_axis(space, values);
  }

  [[nodiscard]] Row row(PicksView picks) const {
    Row row;
    row.reserve(picks.size());
    for (const int pick : picks) row.push_back(picked(lists[row.size()], pick));
    return row;
  }

  auto call(auto& function, PicksView picks) const { return function(row(picks)); }

  [[nodiscard]] Picks picks_of(const Space& space, const Row& row) const {
    if (row.size() != lists.size())
      throw std::invalid_argument("caffeine: a test needs one value for each parameter");
    Picks picks;
    for (std::size_t i = 0; i < row.size(); ++i)
      picks.push_back(pick_of(lists[i], row[i], space.axes[i]));
    return picks;
  }
};

template <typename... Values>
struct ValueLists<std::tuple<Values...>> {
  std::tuple<std::vector<Values>...> lists;

  void describe(Space& space) const {
    std::apply([&](const auto&... values) { (add_axis(space, values), ...); }, lists);
  }

  [[nodiscard]] std::tuple<Values...> row(PicksView picks) const {
    const auto make = [](const Values&... values) { return std::tuple<Values...>(values...); };
    return call(make, picks);
  }

  auto call(auto& function, PicksView picks) const {
    return call(function, picks, std::index_sequence_for<Values...>());
  }

  /// With the values of some parameters alone, one for each pick.
  template <std::size_t... parameters>
  auto call(auto& function, PicksView picks,
            std::index_sequence<parameters...> /*parameters*/) const {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return function(picked(std::get<parameters>(lists), picks[i])...);
    }(std::make_index_sequence<sizeof...(parameters)>());
  }

  template <typename... Wanted>
  [[nodiscard]] Picks picks_of(const Space& space, const std::tuple<Wanted...>& row) const {
    static_assert(sizeof...(Wanted) == sizeof...(Values), "give one value for each parameter");
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return Picks{pick_of(std::get<i>(lists), std::get<i>(row), space.axes[i])...};
    }(std::index_sequence_for<Values...>());
  }
};

}  // namespace caffeine::detail
