#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/logic/propagation/propagator.hpp"
#include "engine/logic/validity.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/test_matrix.hpp"
#include "engine/tuples/tuple_list.hpp"

// A *bound* is a list of valid tuples of the goal, of which no valid test holds two. Each takes a
// test of its own, so no suite is shorter than the list.
namespace caffeine {

/// The most combinations that some of the largest parameters show in these valid tests.
std::vector<Tuple> bound_by_sizes(std::span<const int> sizes, std::span<const Group> goal,
                                  const TestMatrix& rows);

/// The longest bound that a fixed amount of work finds, with these valid tests as a guide. A
/// request to stop ends the search, and it gives what it has.
std::vector<Tuple> find_bound(Validity& validity, std::span<const Group> goal,
                              const TestMatrix& rows, uint64_t seed, const std::stop_token& stop);

/// A sample of the tuples that few of the rows hold. Those of rows that have few such come first.
TupleList rare_tuples(std::span<const int> sizes, std::span<const Group> goal,
                      const TestMatrix& rows, Random& random, const std::function<bool()>& go_on);

/// Looks for a long bound by local search: it adds a tuple that excludes all members, or swaps one
/// in that excludes all but one. Two tuples exclude each other if propagation says so.
class BoundSearch {
 public:
  /// Is told the work so far, in steps, and returns whether to go on.
  using GoOn = std::function<bool(uint64_t steps)>;

  /// The clauses have a run for each value, and must outlive it. The rows are valid, and the bound
  /// is made of their tuples.
  BoundSearch(const ClauseSet& clauses, std::span<const Group> goal, const TestMatrix& rows,
              uint64_t seed);

  /// Starts from the hints, which are valid tuples that seem hard to cover. It ends at the latest
  /// when the bound is as long as the rows.
  void improve(const TupleList& hints, const GoOn& go_on);

  [[nodiscard]] const std::vector<Tuple>& best() const { return best_; }

 private:
  /// Settings are known here by their numbers, which are also those of their runs.
  struct BoundMember {
    std::vector<int> settings;
    std::vector<int> excluded;  ///< The settings that propagation rules out beside them.
    double reach = 0;
  };

  [[nodiscard]] size_t size() const { return members_.size() - free_places_.size(); }
  [[nodiscard]] BitView holders(int setting) const { return {&holders_[setting * words_], words_}; }
  [[nodiscard]] BitView blockers(int setting) const {
    return {&blockers_[setting * words_], words_};
  }

  bool weigh_settings(const TupleList& hints, const GoOn& go_on);
  void try_hint(TupleView hint);
  void step(size_t most_rivals);
  int promising_setting();
  bool choose_start(const Group& group);
  int best_ending(const Group& group, int doubts);
  bool fits_beside(const BoundMember& member);
  [[nodiscard]] double reach_of_trail() const;
  void consider_candidate(size_t most_rivals);
  void add_candidate();
  void remove(size_t place);
  void keep_if_best();

  const ClauseSet* clauses_;
  Propagator propagator_;
  std::vector<Group> goal_;
  Random random_;
  uint64_t steps_ = 0;
  size_t words_;
  std::vector<Word> holders_;    ///< For each setting, the rows that have it.
  std::vector<double> weights_;  ///< What it is worth to rule each setting out.
  std::vector<double> reaches_;  ///< The weight of all that each setting rules out.

  std::vector<BoundMember> members_;  ///< A place for each row.
  std::vector<size_t> free_places_;
  BitSet taken_;
  std::vector<Word> blockers_;  ///< For each setting, the places whose member rules it out.
  std::vector<int> blocker_counts_;
  double tolerance_ = 0.1;  ///< The share of a member's reach that a swap may give up.
  std::vector<Tuple> best_;

  // The tuple that one step builds.
  std::vector<int> candidate_;
  BitSet candidate_holders_;
  BitSet unblocked_;
  std::vector<size_t> busy_words_;
};

}  // namespace caffeine
