#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "importer/costs/durations.hpp"
#include "importer/costs/timings.hpp"
#include "importer/models/common/xml.hpp"

namespace caffeine::costs {
namespace {

/// Suites may lie inside suites, to any depth.
struct TestCaseFinder : pugi::xml_tree_walker {
  std::vector<pugi::xml_node> found;

  bool for_each(pugi::xml_node& node) override {
    // Of the test that it was interrupted in, pytest writes only a time.
    if (node.name() == std::string_view("testcase") && node.attribute("name"))
      found.push_back(node);
    return true;
  }
};

std::string full_name(pugi::xml_node test) {
  const std::string name = importer::word(test.attribute("name").value(), test).text;
  const std::string owner = importer::word(test.attribute("classname").value(), test).text;
  // CTest and Jest repeat the name as the class.
  return owner.empty() || owner == name ? name : owner + "." + name;
}

std::string time_of(pugi::xml_node test) {
  return importer::word(test.attribute("time").value(), test).text;
}

/// Surefire may write `1,024.5`. Runners that follow their locale write `0,25`.
DecimalMark decimal_mark_of(const std::vector<pugi::xml_node>& tests) {
  const auto needs_comma = [](pugi::xml_node test) {
    const std::string time = time_of(test);
    return !read_duration(time, DecimalMark::point) && read_duration(time, DecimalMark::comma);
  };
  return std::ranges::any_of(tests, needs_comma) ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace

std::vector<Timing> read_junit(const TextFile& file) {
  std::vector<Diagnostic> no_warnings;
  const importer::Source source(file, no_warnings);
  pugi::xml_document document = importer::parse_xml(source);
  TestCaseFinder finder;
  document.traverse(finder);
  const DecimalMark mark = decimal_mark_of(finder.found);
  std::vector<Timing> timings;
  for (const pugi::xml_node test : finder.found) {
    const std::string time = time_of(test);
    if (says_unknown(time)) continue;
    const auto duration = read_duration(time, mark);
    if (!duration) {
      source.fail(importer::offset_of(test),
                  fmt::format("the time '{}' is not a duration", printable(time)),
                  "write it in seconds, such as 0.25");
    }
    timings.push_back({full_name(test), *duration});
  }
  return timings;
}

}  // namespace caffeine::costs
