#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "engine/selection/outcome_table.hpp"

namespace caffeine::coverage {

/// Gathers what the readers find. Whatever a test's data does not mention, the test did not run.
class Recorder {
 public:
  /// A branch statement.
  struct Site {
    size_t source = 0;
    int64_t line = 0;
    std::string block;  ///< Tells statements of one line apart. Empty for the first.
    std::string function;
    int64_t last_line = 0;  ///< Of the code that it controls, or 0 if the format does not say.
  };

  /// A stretch of data that belongs to one test. Its lists are in no order, and may repeat.
  struct TestSection {
    std::string label;  ///< The test's name, if the data gives one.
    size_t origin = 0;
    std::vector<uint32_t> arms;
    std::vector<uint32_t> lines;
    std::vector<uint32_t> regions;
  };

  /// Says by its path whether a source file is to be left out. It is asked once for each.
  std::function<bool(const std::string&)> omits = [](const std::string&) { return false; };

  /// Is told now and then how many arms and lines have been recorded.
  std::function<void(uint64_t)> on_progress = [](uint64_t) {};

  /// Marks the sections that follow, which are then apart from all before.
  void set_origin(size_t origin) { origin_ = origin; }

  /// What follows belongs to a section with this label. Returns its number.
  size_t begin_section(std::string_view label);
  void resume_section(size_t section) { section_ = section; }

  size_t source(const std::string& path);

  /// The statement's number. It is added if it is new.
  size_t branch(size_t source, int64_t line, std::string_view block = {});
  Site& site(size_t branch) { return sites_[branch]; }

  void take_arm(size_t branch, std::string_view arm);
  void run_line(size_t source, int64_t line);
  void run_region(size_t source, int64_t line, int64_t column);

  std::vector<TestSection> take_sections();

  /// Sections with one label are one test of that name. A statement is left out if the tests take
  /// fewer of its arms than `fewest_arms`. Throws a LimitError if the table would be too large.
  [[nodiscard]] selection::OutcomeTable table(std::vector<TestSection> sections,
                                              size_t fewest_arms = 0) const;

 private:
  template <typename... Parts>
  using Numbers = boost::unordered_flat_map<std::tuple<Parts...>, size_t>;

  void count_record();
  void add_branches(selection::OutcomeTable& table, size_t fewest_arms) const;

  std::vector<std::string> sources_;
  std::vector<bool> omitted_;  ///< For each source.
  std::vector<Site> sites_;
  std::vector<size_t> branch_of_arm_;
  std::vector<selection::SourceLine> source_lines_;
  Numbers<std::string> source_numbers_;
  Numbers<size_t, int64_t, std::string> branch_numbers_;
  Numbers<size_t, std::string> arm_numbers_;
  Numbers<size_t, int64_t> line_numbers_;
  Numbers<size_t, int64_t, int64_t> region_numbers_;
  std::vector<TestSection> sections_;
  size_t section_ = 0;
  size_t origin_ = 0;
  uint64_t records_ = 0;
};

}  // namespace caffeine::coverage
