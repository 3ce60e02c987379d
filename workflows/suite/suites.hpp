#pragma once

#include "engine/suite/coverage/coverage.hpp"
#include "engine/suite/generate.hpp"
#include "engine/suite/locating/confusion.hpp"
#include "engine/support/units.hpp"
#include "importer/models/common/reading_options.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/suite/suite_update.hpp"

namespace caffeine {

/// A model, and what to cover in it, as a user names them.
struct CoverageRequest {
  std::string model;
  std::string model_format;
  ReadingOptions reading;
  std::optional<std::string> shape;  ///< In place of a model file.
  std::optional<std::string> scenario;
  std::optional<int> strength;
  std::vector<std::string> groups;  ///< Such as `a,b,c:3`.
  bool all_features = false;        ///< Also those that the model hides.
};

struct CoverageTarget {
  Model model;  ///< With its hidden parameters last.
  Model shown;  ///< The parameters that a suite has.
  std::vector<int> constraints;
  int strength = 2;
  std::vector<Group> groups;  ///< Those of the model file and of the request.
  std::vector<std::vector<std::string>> json_values;  ///< As in the file's annotations.
};

/// Throws an InputError.
CoverageTarget load_target(const CoverageRequest& request, const Monitor& monitor);

struct GenerateRequest {
  const SuiteEngine* engine = &suite_engines().front();
  std::optional<std::string> seeds_file;
  std::optional<std::string> earlier_file;  ///< A suite to keep as much of as the model allows.
  std::optional<size_t> max_tests;          ///< Not for an engine that streams.
  /// The suite is shrunk until then, or until a request to stop. Either way it is complete.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  SuiteRequest suite;  ///< Its seed, candidates, budget, and seeds that are in no file.
  bool wants_bound = false;
  bool locates = false;  ///< Whether it is to be a locating array.
};

struct StrengthCoverage {
  int strength = 0;
  std::vector<std::string> group;  ///< Empty for all parameters.
  bool required = false;           ///< The lower strengths are only for information.
  Coverage coverage;
};

struct SuiteStats {
  uint64_t tests = 0;
  std::vector<Tuple> bound;             ///< Valid tuples of which no valid test holds two.
  std::optional<SuiteChanges> changes;  ///< To the earlier suite.
  uint64_t uncut_tests = 0;  ///< Those of the complete suite, if they were more than `max_tests`.
  std::vector<StrengthCoverage> levels;  ///< What is left of its coverage then.
};

/// Takes a test, and its cells in the other columns of an earlier suite.
using RowSink = std::function<void(TestView, std::span<const OtherCell>)>;

/// Hands over the tests. There are none only if no test is valid. Throws Interrupted if it is asked
/// to stop while it samples. To update or to cut a suite, the target gains constraints against
/// values that are declared twice.
SuiteStats generate_suite(CoverageTarget& target, const GenerateRequest& request,
                          const RowSink& emit, const Monitor& monitor);

struct InvalidRow {
  size_t number = 0;
  int line = 0;
  std::string objection;
};

struct SuiteCoverage {
  size_t rows = 0;
  size_t invalid = 0;
  std::vector<InvalidRow> invalid_examples;
  std::vector<StrengthCoverage> levels;
  bool complete = true;
  Location location{false};  ///< One that is not complete does not locate.
};

/// Measures a suite file, with up to `show` examples of each shortcoming. Throws an InputError.
/// The target gains constraints against values that are declared twice.
SuiteCoverage measure_suite(CoverageTarget& target, const std::string& suite_file, size_t show,
                            const Monitor& monitor);

}  // namespace caffeine
