#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "importer/models/common/draft.hpp"

namespace caffeine::importer {

/// Reads the lines of a PICT model that declare parameters and sub-models. Each line is a view into
/// the source. Throws an InputError.
class PictDeclarations {
 public:
  PictDeclarations(const Source& source, Draft& draft);

  [[nodiscard]] const std::string& separator() const { return separator_; }

  /// The line declares a parameter, or goes on with the values of the last.
  void add_line(std::string_view line);

  /// Adds the last parameter to the draft, so that no later line goes on with it.
  void end_parameter();

  void add_submodel(std::string_view line);

 private:
  struct OpenParameter {
    std::string_view line;  ///< Its first.
    std::string_view name;
    std::vector<std::string_view> values;
    bool is_wrapped = false;
  };

  bool goes_on(std::string_view line);
  bool is_named_in_constraints(std::string_view name);
  void begin_parameter(std::string_view line);
  void add_values(std::string_view list);
  void add_value(std::string_view text, std::vector<std::string>& names);
  void copy_values(int other, std::vector<std::string>& names, size_t offset);
  void warn_of_other_syntax(const Parameter& parameter, size_t offset) const;
  [[nodiscard]] Setting next_setting(std::span<const std::string> names) const;

  const Source& source_;
  Draft& draft_;
  std::string separator_;
  std::string alias_mark_;
  std::optional<OpenParameter> open_;
  std::optional<std::set<std::string>> bracketed_;  ///< The keys of all names in square brackets.
  bool lacks_a_colon_ = false;  ///< Some parameter so far has a separator in its place.
  size_t copied_bytes_ = 0;
};

}  // namespace caffeine::importer
