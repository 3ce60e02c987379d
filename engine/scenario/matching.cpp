#include "engine/scenario/matching.hpp"

#include <map>
#include <set>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/circuit/solver.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

class FicMatcher {
 public:
  FicMatcher(const Problem& problem, std::span<const Tuple> found, const WorkBudget& budget)
      : problem_(problem),
        found_(found),
        index_(found),
        is_matching_(found.size()),
        circuit_(problem.sizes, budget),
        solver_(circuit_, vocabulary()) {
    for (const Node constraint : avoiding(circuit_, forbidden_tuples(problem)))
      solver_.require(constraint);
    for (const Rule& fault : problem.faults) {
      avoids_.push_back(avoiding_each(circuit_, fault.tuples));
      triggered_.push_back(!circuit_.all_of(avoids_.back()));
    }
  }

  FicMatches match() {
    FicMatches matches;
    const std::vector<Tuple> reals = real_fics(problem_);
    const Symmetry symmetry = symmetry_of(problem_, found_);
    for (const auto& [position, twins] : symmetry.twins_among(reals)) {
      const Tuple& real = reals[position];
      const Node matters = where_it_matters(real);
      if (is_possible(real, {matters})) {
        matches.asked_for += twins;
        matches.matched += match_needed(real, matters) ? twins : 0;
      } else {
        match_spare(matters);
      }
    }
    std::set<Tuple> matching;
    for (size_t i = 0; i < found_.size(); ++i) {
      if (is_matching_[i]) matching.insert(symmetry.representative(found_[i]));
    }
    matches.matching = std::ranges::count_if(
        found_, [&](const Tuple& fic) { return matching.contains(symmetry.representative(fic)); });
    return matches;
  }

 private:
  std::vector<Node> vocabulary() {
    std::set<Setting> settings;
    for (const std::vector<Tuple>& tuples : {forbidden_tuples(problem_), real_fics(problem_)}) {
      for (const Tuple& tuple : tuples) settings.insert(tuple.begin(), tuple.end());
    }
    for (const Tuple& tuple : found_) settings.insert(tuple.begin(), tuple.end());
    std::vector<Node> atoms;
    atoms.reserve(settings.size());
    for (const Setting setting : settings) atoms.push_back(circuit_.containing({&setting, 1}));
    return atoms;
  }

  /// For each kind, the tests that get it as their reply.
  std::map<std::string_view, Node> replies(std::span<const Node> triggered) {
    const std::vector<Node> fires = firing(circuit_, problem_, triggered);
    std::map<std::string_view, Node> by_kind;
    Node none_so_far = always;
    for (size_t i = 0; i < fires.size(); ++i) {
      const std::string_view kind =
          problem_.anonymous ? std::string_view() : problem_.faults[i].reply();
      Node& replied = by_kind.try_emplace(kind, never).first->second;
      replied = circuit_.any_of({replied, circuit_.all_of({none_so_far, fires[i]})});
      none_so_far = circuit_.all_of({none_so_far, !fires[i]});
    }
    return by_kind;
  }

  /// The tests whose reply depends on whether they hold what stands in the real FIC's place.
  Node where_it_matters(const Tuple& real) {
    std::vector<Node> with = triggered_;
    std::vector<Node> without = triggered_;
    for (size_t i = 0; i < with.size(); ++i) {
      const std::vector<Tuple>& tuples = problem_.faults[i].tuples;
      std::vector<Node> others;
      circuit_.spend(tuples.size());
      for (size_t j = 0; j < tuples.size(); ++j) {
        if (tuples[j] != real) others.push_back(avoids_[i][j]);
      }
      if (others.size() == tuples.size()) continue;
      with[i] = always;
      without[i] = !circuit_.all_of(std::move(others));
    }
    const auto before = replies(with);
    std::vector<Node> changes;
    for (const auto& [kind, after] : replies(without))
      changes.push_back(circuit_.choice(before.at(kind), !after, after));
    return circuit_.any_of(std::move(changes));
  }

  bool is_possible(const Tuple& tuple, const std::vector<Node>& conditions) {
    circuit_.spend(500 + problem_.sizes.size() + circuit_.gate_count() / 4);
    return solver_.solve(tuple, conditions);
  }

  /// A stand-in is in every test that needs the real FIC, so each such test that the solver comes
  /// up with rules out many found ones at once. It has just come up with the first.
  bool match_needed(const Tuple& real, Node matters) {
    Test common(problem_.sizes.size());
    const auto value_of = [&](int p) { return solver_.value(p, random_.below(problem_.sizes[p])); };
    for (int p = 0; p < std::ssize(common); ++p) common[p] = value_of(p);
    std::vector<int> candidates;
    index_.find(common, [&](int position) {
      candidates.push_back(position);
      return false;
    });
    bool is_matched = false;
    for (const int position : candidates) {
      const Tuple& fic = found_[position];
      if (!contains(common, fic)) continue;
      if (is_possible(real, {matters, !circuit_.containing(fic)})) {
        for (int p = 0; p < std::ssize(common); ++p)
          common[p] = common[p] == value_of(p) ? common[p] : unset;
      } else if (!is_possible(fic, {matters, !circuit_.containing(real)})) {
        is_matched = true;
        is_matching_[position] = true;
      }
    }
    return is_matched;
  }

  /// No test needs the real FIC, so a stand-in is whatever no such test holds either.
  void match_spare(Node matters) {
    for (size_t i = 0; i < found_.size(); ++i)
      is_matching_[i] = is_matching_[i] || !is_possible(found_[i], {matters});
  }

  const Problem& problem_;
  std::span<const Tuple> found_;
  TupleIndex index_;
  std::vector<bool> is_matching_;
  Random random_{1};
  Circuit circuit_;
  Solver solver_;
  std::vector<std::vector<Node>> avoids_;  ///< By fault and tuple.
  std::vector<Node> triggered_;
};

}  // namespace

Symmetry symmetry_of(const Problem& problem, std::span<const Tuple> further) {
  constexpr size_t fewest_to_pay = 16;
  size_t fics = 0;
  for (const Rule& fault : problem.faults) fics += fault.tuples.size();
  if (fics < fewest_to_pay) return {problem.sizes, {}};
  std::vector<std::span<const Tuple>> lists{further};
  for (const auto* rules : {&problem.constraints, &problem.faults}) {
    for (const Rule& rule : *rules) lists.emplace_back(rule.tuples);
  }
  return {problem.sizes, lists};
}

FicMatches match_fics(const Problem& problem, std::span<const Tuple> found,
                      const WorkBudget& budget) {
  return FicMatcher(problem, found, budget).match();
}

}  // namespace caffeine
