#pragma once

#include <fmt/core.h>

#include <ostream>

#include "engine/support/output.hpp"
#include "engine/support/quoting.hpp"

// Results go to standard output through these, so that no value can steer a terminal.
namespace caffeine::cli {

/// For people, or JSON. Control characters are escaped wherever it goes.
template <typename... Values>
void print_escaped(fmt::format_string<Values...> format, Values&&... values) {
  fmt::print("{}", with_controls_escaped(fmt::format(format, std::forward<Values>(values)...)));
}

/// For what programs read back. Only a terminal gets control characters escaped.
inline void print_data(std::string_view data) {
  write_to(stdout, "to standard output", [&](std::ostream& out) { out << data; });
}

/// Throws a std::system_error if the results so far cannot be written.
inline void flush_standard_output() { print_data(""); }

}  // namespace caffeine::cli
