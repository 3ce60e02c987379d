#include "analysis/dashboard/page.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/support/embedded.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace caffeine {

std::span<const EmbeddedFile> dashboard_assets();  // The files in web/, and Chart.js.

namespace {

constexpr std::string_view chart_library = "chart.min.js";

std::string_view asset(std::string_view name) {
  return std::ranges::find(dashboard_assets(), name, &EmbeddedFile::name)->content;
}

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(original), from, to);
}

/// Without padding, which browsers do not need.
std::string base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return {Encoder(bytes.begin()), Encoder(bytes.end())};
}

std::string deflated(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  bytes.resize(size);
  return bytes;
}

/// Holds the modules as data URLs, so that no bundler is needed. Such a URL has no folder for an
/// import to be relative to, so they import one another by a name in this map.
std::string import_map() {
  Json imports;
  for (const auto& [name, text] : dashboard_assets()) {
    if (!name.ends_with(".js") || name == chart_library) continue;
    const std::string_view folder = name.substr(0, name.find('/') + 1);  // At most one deep.
    const std::string source = replaced(replaced(text, R"(from "../)", R"(from "caffeine/)"),
                                        R"(from "./)", fmt::format(R"(from "caffeine/{})", folder));
    imports[fmt::format("caffeine/{}", name)] =
        "data:text/javascript;base64," + base64(fmt::format("{}//# sourceURL={}\n", source, name));
  }
  return to_text({{"imports", imports}});
}

std::string stamp_line(std::string_view stamp) {
  return fmt::format("<!doctype html><!-- {} -->",
                     Hasher().add(version()).add(live_page()).add(stamp).digest());
}

}  // namespace

std::string live_page() {
  return replaced(asset("index.html"), "<!-- style and scripts -->",
                  fmt::format("<style>\n{}</style>\n<script>\n{}</script>\n"
                              "<script type=\"importmap\">{}</script>",
                              asset("style.css"), asset(chart_library), import_map()));
}

void write_report(std::ostream& out, const Results& results, const Archive& archive,
                  const ViewDefaults& defaults, const std::optional<Standings>& standings,
                  std::string_view stamp) {
  const std::string page = live_page();
  const size_t second_line = page.find('\n');
  const size_t end = page.rfind("</body>");
  const std::string algorithms = valid_utf8(join(results.algorithms(), ", "));
  out << stamp_line(stamp) << page.substr(second_line, end - second_line)
      << fmt::format("<noscript>This report of {} needs JavaScript. It compares: {}</noscript>\n",
                     counted(results.size(), "run"),
                     replaced(replaced(algorithms, "&", "&amp;"), "<", "&lt;"))
      << R"(<script id="export" type="text/plain">)";

  // Each line is compressed by itself, so memory does not grow with the export.
  std::string pending;
  const auto flush = [&] { out << base64(deflated(std::exchange(pending, {}))) << '\n'; };
  write_json(
      [&](std::string_view text) {
        if (pending.size() >= size_t{1} << 20) flush();
        pending += text;
      },
      results, archive, defaults, standings);
  flush();
  out << "</script>\n" << page.substr(end);
}

bool is_report_of(const std::filesystem::path& path, std::string_view stamp) {
  if (!std::filesystem::is_regular_file(path)) return false;
  const std::string expected = stamp_line(stamp);
  std::string start(expected.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == expected;
}

}  // namespace caffeine
