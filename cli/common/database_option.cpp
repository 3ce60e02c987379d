#include "cli/common/database_option.hpp"

#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "engine/support/files.hpp"
#include "engine/support/output.hpp"
#include "importer/config/config.hpp"

namespace caffeine::cli {

Argument DatabaseOption::argument() {
  return {"--db", &given, "PATH", "The database (default: as in caffeine.toml, else caffeine.db)"};
}

std::filesystem::path DatabaseOption::path() const {
  return given ? std::filesystem::path(*given)
               : project_config().database.value_or(default_database);
}

void write_output(const std::string& path, std::string_view format,
                  const std::function<void(std::ostream&)>& write) {
  if (path == "-") {
    write_to(stdout, "to standard output", write);
  } else {
    check_extension(path, format);
    write_file(path, write);
  }
}

void warn_of_missing_runs(const StudySize& study_size) {
  if (study_size.missing > 0) logger().warn(describe(study_size));
}

}  // namespace caffeine::cli
