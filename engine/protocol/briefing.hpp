#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "engine/logic/circuit/netlist.hpp"
#include "engine/logic/validity.hpp"

namespace caffeine {

/// All that an FCA is told before `START`.
struct Briefing {
  int strength = 2;
  std::vector<int> sizes;
  std::vector<Tuple> forbidden;
  /// Constraints with too many tuples to list. Only the bundled algorithms read them, as lines
  /// `ATOM parameter cut...`, `AND gate...` and `REQUIRE gate...`.
  Netlist conditions;

  [[nodiscard]] bool has_constraints() const {
    return !forbidden.empty() || !conditions.required.empty();
  }

  bool operator==(const Briefing&) const = default;
};

/// Of the tests that obey the constraints, and have none of the `avoided` tuples.
Validity validity_of(const Briefing& briefing, std::span<const Tuple> avoided = {},
                     const std::stop_token& stop = {});

/// A forbidden tuple is a `FORBIDDEN` line with a number for every parameter, or, for an algorithm
/// that declares it, a `CLAUSE` line that names only its own.
enum class BriefingForm : uint8_t { full, compact };

/// Throws a LimitError if so many forbidden tuples are too long in that form.
void require_briefing_fits(size_t tuples, size_t parameters, BriefingForm form,
                           std::string_view owner);

/// The opening lines of the protocol, `START` included. Throws a LimitError if they are too long.
std::string format_briefing(const Briefing& briefing, BriefingForm form = BriefingForm::full);

/// Reads either form, up to and including `START`. Throws an InputError that names the line.
Briefing read_briefing(std::istream& input);

}  // namespace caffeine
