#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include "analysis/report/json_export.hpp"

namespace caffeine {

/// The dashboard without data. It asks the server that it came from.
std::string live_page();

/// The dashboard with the JSON export inside, compressed. `stamp` stands for what it shows.
void write_report(std::ostream& out, const Results& results, const Archive& archive,
                  const ViewDefaults& defaults, const std::optional<Standings>& standings,
                  std::string_view stamp);

/// Whether the file is a report that this build wrote with that stamp.
bool is_report_of(const std::filesystem::path& path, std::string_view stamp);

}  // namespace caffeine
