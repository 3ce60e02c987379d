#pragma once

#include <deque>
#include <map>
#include <string>

#include "adapters/sleuth/inference/kind.hpp"
#include "adapters/sleuth/planning/frontier.hpp"

namespace caffeine::fca::sleuth {

/// What is taken for granted in reading the results.
struct Premises {
  int need = 1;  ///< How many passing runs must hold each tuple.
  bool expects_flakiness = false;
  bool heeds_kinds = true;      ///< Whether failures of different kinds have different faults.
  std::vector<Test> cancelled;  ///< Passes that clear nothing, since two faults cancel out in them.
  std::vector<Tuple> erratic;   ///< Failures with these are set aside, and tests avoid them.
};

/// What follows from the runs. It only ever grows: under other premises it is made anew.
class Knowledge {
 public:
  Knowledge(InputSpace& space, const History& history, Premises premises, Random& random);
  Knowledge(const Knowledge&) = delete;

  void add(const TestResult& run);

  /// Brings the hypotheses up to date. Some test must have passed.
  void update();

  [[nodiscard]] const TestList& passing() const { return passing_; }
  [[nodiscard]] const TestList& tried() const { return tried_; }
  Frontier& uncleared() { return *uncleared_; }

  /// For another need, or after the strength has changed.
  void cover_anew(int need) { uncleared_.emplace(*space_, passing_, need, *random_); }

  /// Inputs that cannot be tested are the first kind. Their FICs are avoided, and not reported.
  [[nodiscard]] const std::deque<FailureKind>& kinds() const { return kinds_; }
  [[nodiscard]] bool is_fault(const FailureKind& kind) const { return &kind != &kinds_.front(); }

  /// What a test must lack to be expected to pass: the FICs, the strays that never passed, and
  /// the erratic tuples that were set aside.
  [[nodiscard]] std::vector<Tuple> all_fics() const;
  [[nodiscard]] std::vector<Tuple> settled_fics() const;

  /// Where several faults have been met, more are expected among the open targets. Tests that
  /// heed this stay near those that passed.
  [[nodiscard]] Chances unseen_faults();

  /// All but this one, and those that it includes.
  [[nodiscard]] std::vector<Tuple> fics_besides(TupleView fic) const;

 private:
  InputSpace* space_;
  const History* history_;
  Premises premises_;
  Random* random_;
  TestList passing_;
  TestList tried_;
  std::deque<FailureKind> kinds_;
  std::map<std::string, size_t> kind_positions_;
  std::optional<Frontier> uncleared_;
};

}  // namespace caffeine::fca::sleuth
