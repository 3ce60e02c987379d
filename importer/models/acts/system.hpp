#pragma once

#include <set>
#include <span>
#include <vector>

#include "importer/models/common/draft.hpp"
#include "importer/models/ctwedge/syntax.hpp"

namespace caffeine::importer {

/// What ACTS calls a system, as either its text or its XML describes it.
class ActsSystem {
 public:
  enum class ActsType : uint8_t { integer, enumeration, boolean };

  explicit ActsSystem(const Source& source) : draft(source), source_(source) {}

  Draft draft;

  /// ACTS's invalid values come last, and are PICT's `~` values.
  void add_parameter(const WrittenName& name, ActsType type, std::vector<WrittenName> values,
                     std::span<const WrittenName> invalid);

  /// The formula fills `text` from `begin` up to `end`. Labels may repeat.
  void add_constraint(const Source& text, size_t begin, size_t end, int line,
                      const std::string& label = {});

  /// A relation over all parameters gives the strength of the whole suite.
  void add_relation(std::span<const WrittenName> names, const WrittenName& strength);

 private:
  const Source& source_;
  ctwedge::Parser formulas_;
  std::set<std::string> labels_;
};

}  // namespace caffeine::importer
