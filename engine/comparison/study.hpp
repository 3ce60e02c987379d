#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace caffeine {

/// What the configuration put into a study, it also takes out. What was added by hand stays.
enum class Origin : uint8_t { configuration, hand };

/// How often an algorithm runs on each scenario.
struct Repetition {
  std::vector<bool> modes{true};  ///< With constraints, without, or both.
  int iterations = 1;
};

/// The iterations of one algorithm in one mode.
struct Series {
  std::string algorithm;
  bool constrained = true;
  Origin origin = Origin::configuration;

  auto operator<=>(const Series&) const = default;
};

/// The runs that a comparison is to have: those of each series on each scenario of each model.
struct Study {
  std::map<std::string, Origin> models;
  /// A series is by hand only if it goes further than the configured one.
  std::map<Series, int> series;

  [[nodiscard]] int iterations(const std::string& algorithm, bool constrained) const;

  /// Adds what the other has and this one lacks, as by hand.
  void absorb(const Study& other);

  bool operator==(const Study&) const = default;
};

/// What one command makes of a study.
struct StudyChange {
  /// What the study's configuration says. A command that is given another one only adds.
  struct Listed {
    std::optional<std::vector<std::string>> models;  ///< Nothing leaves them as they are.
    std::vector<std::string> algorithms;
    Repetition repetition;
  };

  std::optional<Listed> listed;

  // What the command is asked to run. Whatever of it is not listed is added by hand.
  std::vector<std::string> models;
  std::vector<std::string> algorithms;
  Repetition repetition;
  bool is_exact = false;  ///< The algorithms also lose the further series that they got by hand.
};

Study revised(Study study, const StudyChange& change);

/// In words, what the earlier study has and the later one has not.
std::vector<std::string> departures(const Study& before, const Study& after);

/// How many of a study's runs have been made.
struct StudySize {
  uint64_t runs = 0;
  uint64_t missing = 0;
  std::map<std::string, uint64_t> missing_by_algorithm;  ///< Only those that lack some.
};

/// Such as "57 of 64 runs are missing (Ben: 32, Ict: 25)."
std::string describe(const StudySize& study_size);

}  // namespace caffeine
