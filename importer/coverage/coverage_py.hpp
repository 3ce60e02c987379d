#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/error.hpp"
#include "importer/coverage/recorder.hpp"

// The data file of coverage.py 5 and later, which its manual describes under "Database schema".
namespace caffeine::coverage {

inline constexpr std::string_view how_to_record_contexts =
    "run pytest --cov=PACKAGE --cov-branch --cov-context=test, or set dynamic_context = "
    "test_function under [run] in .coveragerc";

bool is_sqlite_database(std::string_view bytes);

enum class Measured : uint8_t { nothing, lines, arcs };

/// Makes a section of each context. An arc is an arm of the line that it leaves, so every line
/// becomes a statement, whether or not it is a branch. Throws an InputError.
Measured read_coverage_py(const std::string& file, std::string bytes, Recorder& recorder);

/// Labels the sections of all files with their tests. It drops those that are empty or outside any
/// test, as the code that runs on import is.
void name_tests_by_context(std::vector<Recorder::TestSection>& sections);

/// A warning if the tests' own code was measured, since each test then has lines of its own.
std::optional<Diagnostic> check_for_measured_tests(const selection::OutcomeTable& table);

}  // namespace caffeine::coverage
