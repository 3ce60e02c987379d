#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "adapters/common/options.hpp"

namespace caffeine::fca {

class Session;

enum class Category : uint8_t {
  fixed,         ///< Static: its tests do not depend on the results.
  adaptive,      ///< It runs a covering array, then tests that depend on the results.
  interleaving,  ///< It characterizes failures while it covers.
};

/// The option that only some FCAs take.
enum class OwnOption : uint8_t { none, confirm, valid_only, tests };

struct BundledFca {
  std::string_view name;
  int version = 1;  ///< Stored runs are identified by it: raise it when the dialogue can change.
  Category category = Category::fixed;
  std::string_view source;
  std::string_view checked_by;   ///< What shows that it follows its source; see docs/algorithms.md.
  std::string_view assumptions;  ///< Those that it needs, such as "A1 A4 A9".
  void (*characterize)(Session&, const FcaOptions&) = nullptr;
  OwnOption option = OwnOption::none;

  /// Holds the whole dialogue after the briefing.
  void run(Session& session, const FcaOptions& options) const;
};

/// Every bundled FCA.
std::span<const BundledFca> bundled_fcas();

/// Null if there is none of that name.
const BundledFca* find_bundled_fca(std::string_view name);

}  // namespace caffeine::fca
