#include "importer/coverage/tool_output.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <system_error>

#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "engine/support/units.hpp"
#include "importer/coverage/coverage_py.hpp"
#include "importer/coverage/formats.hpp"

namespace caffeine::coverage {
namespace fs = std::filesystem;
namespace {

constexpr uint64_t most_text_bytes = uint64_t{1} << 30;
constexpr uint64_t most_json_bytes = uint64_t{256} << 20;

constexpr CoverageFormat gcov_format{
    "gcov JSON", "run gcov with --branch-probabilities (-b) as well as --json-format"};
constexpr CoverageFormat llvm_format{
    "an llvm-cov export",
    "compile with -fprofile-instr-generate -fcoverage-mapping (Clang 12 or later; for Rust, -Z "
    "coverage-options=branch), and export without -summary-only"};
constexpr CoverageFormat lcov_format{
    "LCOV",
    "capture with lcov --branch-coverage (before lcov 2, --rc lcov_branch_coverage=1), coverage "
    "run --branch, or cargo llvm-cov --branch"};
constexpr CoverageFormat coverage_py_format{
    "coverage.py's data", "measure with coverage run --branch, or pytest --cov-branch", true};

[[noreturn]] void fail(const std::string& file, std::string message, std::string_view hint = {}) {
  throw InputError(Diagnostic{{.file = file}, std::move(message), std::string(hint)});
}

void check_size(const std::string& file, uint64_t bytes, uint64_t most) {
  if (bytes <= most) return;
  throw LimitError(
      Diagnostic{{.file = file}, "the file is larger than the limit of " + format_bytes(most), {}});
}

void refuse_raw_data(const fs::path& path) {
  const fs::path extension = path.extension();
  if (extension == ".gcda" || extension == ".gcno" || extension == ".gcov") {
    fail(path, "this is not gcov's JSON",
         "write that with gcov --json-format --branch-probabilities");
  }
  if (extension == ".profraw" || extension == ".profdata") {
    fail(path, "this is a raw profile", "turn it into JSON with llvm-cov export");
  }
}

/// zlib hands over a file that is not gzipped as it is.
std::string read_unzipped(const fs::path& path) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(path.c_str(), "rb"), gzclose);
  if (!stream) fail(path, "cannot read the file: " + std::generic_category().message(errno));
  std::string bytes;
  std::error_code unknown;
  if (const uint64_t size = fs::file_size(path, unknown); !unknown) {
    check_size(path, size, most_text_bytes);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  for (int count = 0; (count = gzread(stream.get(), block.data(), block.size())) > 0;) {
    check_size(path, bytes.size() + count, most_text_bytes);
    bytes.append(block.data(), count);
  }
  int status = Z_OK;
  gzerror(stream.get(), &status);
  if (status != Z_OK) fail(path, "the file is damaged or cut short");
  return bytes;
}

ToolOutput read_json_document(const TextFile& file, Recorder& recorder) {
  check_size(file.name, file.text.size(), most_json_bytes);
  const nlohmann::json document = parse_json(file);
  const bool from_llvm = document.contains("data");
  if (!from_llvm && !(document.contains("files") && document["files"].is_array())) {
    fail(file.name, "this JSON is neither from gcov nor from llvm-cov export",
         "give coverage.py's .coverage file itself; other tools can write LCOV, as with `coverage "
         "lcov` or `--reporter=lcov`");
  }
  const CoverageFormat& format = from_llvm ? llvm_format : gcov_format;
  try {
    recorder.begin_section("");
    return {&format, (from_llvm ? read_llvm_export : read_gcov)(document, recorder)};
  } catch (const std::length_error& error) {
    fail(file.name, fmt::format("this is not {}: {}", format.name, error.what()));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    fail(file.name,
         fmt::format("this is not {}: {}", format.name, cause.substr(cause.find("] ") + 2)));
  }
}

/// `gcov --stdout` writes a document for each object file, one to a line.
ToolOutput read_json(const TextFile& file, Recorder& recorder) {
  const std::string_view first_line =
      trim(std::string_view(file.text).substr(0, file.text.find('\n')));
  if (!first_line.ends_with('}') || file.text.find("\n{") == std::string::npos) {
    return read_json_document(file, recorder);
  }
  ToolOutput whole;
  for (const std::string_view line : split(file.text, '\n')) {
    if (trim(line).empty()) continue;
    const ToolOutput part = read_json_document({file.name, std::string(line)}, recorder);
    whole = {part.format, whole.has_branches || part.has_branches};
  }
  return whole;
}

}  // namespace

std::variant<ToolOutput, TextFile> read_tool_output(const fs::path& path, Recorder& recorder,
                                                    Tracefiles& tracefiles) {
  refuse_raw_data(path);
  std::string bytes = read_unzipped(path);
  if (is_sqlite_database(bytes)) {
    const Measured measured = read_coverage_py(path, std::move(bytes), recorder);
    return ToolOutput{&coverage_py_format, measured == Measured::arcs,
                      measured == Measured::nothing};
  }
  TextFile file = decode_text(path, std::move(bytes));
  const std::string_view text = trim(file.text);
  if (text.empty()) fail(file.name, "the file is empty");
  if (text.starts_with("!coverage.py")) {
    fail(file.name, "this is from coverage.py 4, which does not record tests",
         "measure again with version 5 or later");
  }
  if (text.starts_with('{')) return read_json(file, recorder);
  if (text.starts_with("TN:") || text.starts_with("SF:") ||
      text.find("\nend_of_record") != std::string_view::npos) {
    return ToolOutput{&lcov_format, tracefiles.read(file)};
  }
  if (path.extension() == ".json") return read_json(file, recorder);
  return file;
}

}  // namespace caffeine::coverage
