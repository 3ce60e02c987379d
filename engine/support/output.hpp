#pragma once

#include <cstdio>
#include <functional>
#include <iosfwd>
#include <string>

namespace caffeine {

/// Lets `write` write to an open file, and flushes that. The first failure ends it with a
/// std::system_error that says "cannot write `what`" and why. A terminal gets control characters
/// escaped.
void write_to(std::FILE* file, const std::string& what,
              const std::function<void(std::ostream&)>& write);

}  // namespace caffeine
