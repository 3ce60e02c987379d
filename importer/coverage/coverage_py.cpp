#include "importer/coverage/coverage_py.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine::coverage {
namespace {

constexpr int known_schema = 7;

class DataFileReader {
 public:
  /// It is read from memory, so it may be gzipped or read-only, and no lock or journal is made.
  DataFileReader(const std::string& file, std::string& bytes, Recorder& recorder)
      : file_(file), recorder_(recorder), database_(":memory:", SQLite::OPEN_READWRITE) {
    const auto size = static_cast<sqlite3_int64>(bytes.size());
    database_.check(sqlite3_deserialize(database_.getHandle(), "main",
                                        reinterpret_cast<unsigned char*>(bytes.data()), size, size,
                                        SQLITE_DESERIALIZE_READONLY));
    // A view in a table's place could have rows without end.
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  }

  Measured read() {
    check_schema();
    for (SQLite::Statement row(database_, "SELECT id, path FROM file ORDER BY id");
         row.executeStep();) {
      sources_[row.getColumn(0).getInt64()] = recorder_.source(row.getColumn(1).getString());
    }
    for (SQLite::Statement row(database_, "SELECT id, context FROM context ORDER BY id");
         row.executeStep();) {
      const std::string context = row.getColumn(1).getString();
      if (context.find_first_of("\r\n") != std::string::npos) {
        fail(fmt::format("the context '{}' has a line break in it", printable(context)));
      }
      sections_[row.getColumn(0).getInt64()] = recorder_.begin_section(context);
    }
    if (read_arcs()) return Measured::arcs;
    return read_lines() ? Measured::lines : Measured::nothing;
  }

 private:
  using ById = boost::unordered_flat_map<int64_t, size_t>;

  void check_schema() {
    if (!database_.tableExists("coverage_schema")) fail("this database is not coverage.py's");
    SQLite::Statement row(database_, "SELECT version FROM coverage_schema");
    const int schema = row.executeStep() ? row.getColumn(0).getInt() : 0;
    if (schema == known_schema) return;
    fail(fmt::format("the file has coverage.py's schema {}, and only {} is known", schema,
                     known_schema),
         "write a file for each test with `coverage lcov`");
  }

  /// A negative number stands for entering or leaving the code object that starts on that line.
  bool read_arcs() {
    bool any = false;
    for (SQLite::Statement row(database_, "SELECT file_id, context_id, fromno, tono FROM arc");
         row.executeStep(); any = true) {
      const size_t source = enter(row);
      const int64_t from = row.getColumn(2).getInt64();
      const int64_t to = row.getColumn(3).getInt64();
      if (to > 0) recorder_.run_line(source, to);
      if (from <= 0) continue;
      recorder_.run_line(source, from);
      recorder_.take_arm(recorder_.branch(source, from), std::to_string(to));
    }
    return any;
  }

  /// Bit b of byte n stands for line 8n + b.
  bool read_lines() {
    bool any = false;
    for (SQLite::Statement row(database_, "SELECT file_id, context_id, numbits FROM line_bits");
         row.executeStep(); any = true) {
      const size_t source = enter(row);
      int64_t first_line = 0;
      for (const unsigned char byte : row.getColumn(2).getString()) {
        for_each_member(byte, 0, [&](size_t bit) {
          const int64_t line = first_line + static_cast<int64_t>(bit);
          if (line > 0) recorder_.run_line(source, line);
        });
        first_line += 8;
      }
    }
    return any;
  }

  /// Goes to the row's context, and returns its source file.
  size_t enter(const SQLite::Statement& row) {
    const auto source = sources_.find(row.getColumn(0).getInt64());
    const auto section = sections_.find(row.getColumn(1).getInt64());
    if (source == sources_.end() || section == sections_.end()) {
      fail("the file is damaged: it has data for a file or context that it does not list");
    }
    recorder_.resume_section(section->second);
    return source->second;
  }

  [[noreturn]] void fail(std::string message, std::string hint = {}) const {
    throw InputError(Diagnostic{{.file = file_}, std::move(message), std::move(hint)});
  }

  const std::string& file_;
  Recorder& recorder_;
  SQLite::Database database_;
  ById sources_;
  ById sections_;
};

/// pytest-cov has a context for each phase of a test.
void remove_phase(std::string& context) {
  for (const std::string_view phase : {"|setup", "|run", "|teardown"}) {
    if (!context.ends_with(phase)) continue;
    context.erase(context.rfind('|'));
    return;
  }
}

}  // namespace

bool is_sqlite_database(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with("SQLite format 3\0"sv);
}

Measured read_coverage_py(const std::string& file, std::string bytes, Recorder& recorder) {
  try {
    return DataFileReader(file, bytes, recorder).read();
  } catch (const SQLite::Exception& error) {
    throw InputError(Diagnostic{
        {.file = file},
        fmt::format("this database cannot be read as coverage.py's: {}", printable(error.what())),
        "it may be another program's, or cut short, or still being written"});
  }
}

void name_tests_by_context(std::vector<Recorder::TestSection>& sections) {
  // A static context stands before the test and a bar, and alone for what runs outside tests.
  std::set<std::string> outside_tests{""};
  for (Recorder::TestSection& section : sections) {
    std::string& context = section.label;
    remove_phase(context);
    const size_t bar = context.rfind('|', std::min(context.find("::"), context.find('[')));
    if (bar == std::string::npos) continue;
    outside_tests.insert(context.substr(0, bar));
    context.erase(0, bar + 1);
  }
  std::erase_if(sections, [&](const Recorder::TestSection& section) {
    return section.lines.empty() || outside_tests.contains(section.label);
  });
}

std::optional<Diagnostic> check_for_measured_tests(const selection::OutcomeTable& table) {
  std::vector<bool> seen(table.files.size());
  for (const selection::SourceLine& line : table.source_lines) {
    if (seen[line.file]) continue;
    seen[line.file] = true;
    const std::string name = std::filesystem::path(table.files[line.file]).filename();
    const bool by_prefix = name.starts_with("test_");
    if (!by_prefix && !name.ends_with("_test.py") && name != "tests.py") continue;
    return Diagnostic{
        .message = fmt::format("the tests' own code, such as {}, was measured too, so hardly any "
                               "test can stand for another",
                               printable(name)),
        .hint = fmt::format("leave it out with --omit '{}'", by_prefix            ? "test_*.py"
                                                             : name == "tests.py" ? "tests.py"
                                                                                  : "*_test.py")};
  }
  return std::nullopt;
}

}  // namespace caffeine::coverage
