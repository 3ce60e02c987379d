#include "engine/scenario/matching.hpp"

#include <map>
#include <set>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/circuit/solver.hpp"
#include "engine/scenario/pairing.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

class FicMatcher {
 public:
  FicMatcher(const Problem& problem, std::span<const Tuple> found, const WorkBudget& budget)
      : problem_(problem),
        causes_(causes_of(problem)),
        reals_(real_fics(problem)),
        found_(found),
        index_(found),
        symmetry_(symmetry_of(problem, found)),
        pairing_(group_the_found()),
        circuit_(problem.sizes, budget),
        solver_(circuit_, vocabulary()) {
    for (const Node constraint : avoiding(circuit_, forbidden_tuples(problem)))
      solver_.require(constraint);
    for (const Rule& fault : causes_) {
      avoids_.push_back(avoiding_each(circuit_, fault.tuples));
      triggered_.push_back(!circuit_.all_of(avoids_.back()));
    }
  }

  FicVerdicts match() {
    std::vector<std::pair<Tuple, int>> doubtful;
    BitSet can_be_spare(found_.size());
    for (const auto& [position, twins] : symmetry_.twins_among(reals_)) {
      const Tuple& real = reals_[position];
      const Node matters = where_it_matters(real);
      if (ask_if_needed(real, twins, matters)) continue;
      doubtful.emplace_back(real, twins);
      add_spare_stand_ins(matters, can_be_spare);
    }
    // Each of these can go, but perhaps not all together. Those that were found go last.
    std::ranges::stable_partition(doubtful, [&](const auto& real) {
      return !std::ranges::binary_search(found_, real.first);
    });
    size_t spares = 0;
    for (const auto& [real, twins] : doubtful) {
      if (ask_if_needed(real, twins, where_it_matters(real))) continue;
      spares += twins;
      remove_with_twins(real);
    }
    const std::vector<size_t> unmatched = pairing_.free_items();
    pair(spares, members(can_be_spare));
    return {real_verdicts(), found_verdicts(unmatched, pairing_.free_items())};
  }

 private:
  /// What became of a real FIC and its twins.
  struct Twins {
    int64_t matched = 0;
    FicVerdict of_the_rest = FicVerdict::unmatched;
  };

  /// Twins are matched alike, so they are paired as one group. Returns the sizes of the groups.
  std::vector<size_t> group_the_found() {
    std::map<Tuple, int> groups;
    std::vector<size_t> sizes;
    for (const Tuple& fic : found_) {
      group_of_.push_back(
          groups.try_emplace(symmetry_.representative(fic), groups.size()).first->second);
      sizes.resize(groups.size());
      ++sizes[group_of_.back()];
    }
    return sizes;
  }

  /// A real FIC's own spelling is taken before another one.
  size_t pair(size_t reals, std::vector<int> stand_ins) {
    std::ranges::stable_partition(stand_ins, [&](int position) {
      return std::ranges::binary_search(reals_, found_[position]);
    });
    for (int& position : stand_ins) position = group_of_[position];
    std::set<int> seen;
    std::erase_if(stand_ins, [&](int group) { return !seen.insert(group).second; });
    return pairing_.add(reals, std::move(stand_ins));
  }

  std::vector<FicVerdict> real_verdicts() {
    std::vector<FicVerdict> verdicts(reals_.size(), FicVerdict::spare);
    for (size_t i = 0; i < reals_.size(); ++i) {
      const auto asked = asked_for_.find(symmetry_.representative(reals_[i]));
      if (asked == asked_for_.end()) continue;
      verdicts[i] = asked->second.matched-- > 0 ? FicVerdict::matched : asked->second.of_the_rest;
    }
    return verdicts;
  }

  /// From each group's numbers of FICs without a match, and of those that nothing excuses either.
  [[nodiscard]] std::vector<FicVerdict> found_verdicts(std::span<const size_t> unmatched,
                                                       std::span<const size_t> wrong) const {
    std::vector<FicVerdict> verdicts;
    verdicts.reserve(found_.size());
    std::vector<size_t> seen(wrong.size());
    for (const int group : group_of_) {
      const size_t place = seen[group]++;
      verdicts.push_back(place < wrong[group]       ? FicVerdict::unmatched
                         : place < unmatched[group] ? FicVerdict::spare
                                                    : FicVerdict::matched);
    }
    return verdicts;
  }

  bool ask_if_needed(const Tuple& real, int twins, Node matters) {
    if (!is_possible(real, {matters})) return false;
    const std::vector<int> stand_ins = stand_ins_for(real, matters);
    asked_for_[symmetry_.representative(real)] = {
        static_cast<int64_t>(pair(twins, stand_ins)),
        stand_ins.empty() ? FicVerdict::unmatched : FicVerdict::covered};
    return true;
  }

  void remove_with_twins(const Tuple& real) {
    const Tuple representative = symmetry_.representative(real);
    for (size_t i = 0; i < causes_.size(); ++i) {
      circuit_.spend(10 * avoids_[i].size());
      for (size_t j = 0; j < avoids_[i].size(); ++j) {
        if (symmetry_.representative(causes_[i].tuples[j]) == representative)
          avoids_[i][j] = always;
      }
      triggered_[i] = !circuit_.all_of(avoids_[i]);
    }
  }

  std::vector<Node> vocabulary() {
    std::set<Setting> settings;
    for (const std::vector<Tuple>& tuples : {forbidden_tuples(problem_), reals_}) {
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
    std::map<std::string_view, Node> by_kind;
    Node none_so_far = always;
    for (size_t i = 0; i < causes_.size(); ++i) {
      const Node fires = causes_[i].probability > 0 ? triggered[i] : never;
      const std::string_view kind = problem_.anonymous ? std::string_view() : causes_[i].reply();
      Node& replied = by_kind.try_emplace(kind, never).first->second;
      replied = circuit_.any_of({replied, circuit_.all_of({none_so_far, fires})});
      none_so_far = circuit_.all_of({none_so_far, !fires});
    }
    return by_kind;
  }

  /// The tests whose reply depends on whether they hold what stands in the real FIC's place.
  Node where_it_matters(const Tuple& real) {
    std::vector<Node> with = triggered_;
    std::vector<Node> without = triggered_;
    for (size_t i = 0; i < with.size(); ++i) {
      const std::vector<Tuple>& tuples = causes_[i].tuples;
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
  std::vector<int> stand_ins_for(const Tuple& real, Node matters) {
    Test common(problem_.sizes.size());
    const auto value_of = [&](int p) { return solver_.value(p, random_.below(problem_.sizes[p])); };
    for (int p = 0; p < std::ssize(common); ++p) common[p] = value_of(p);
    std::vector<int> candidates;
    index_.find(common, [&](int position) {
      candidates.push_back(position);
      return false;
    });
    std::vector<int> stand_ins;
    for (const int position : candidates) {
      const Tuple& fic = found_[position];
      if (!contains(common, fic)) continue;
      if (is_possible(real, {matters, !circuit_.containing(fic)})) {
        for (int p = 0; p < std::ssize(common); ++p)
          common[p] = common[p] == value_of(p) ? common[p] : unset;
      } else if (!is_possible(fic, {matters, !circuit_.containing(real)})) {
        stand_ins.push_back(position);
      }
    }
    return stand_ins;
  }

  /// No test needs the real FIC, so a stand-in is whatever no such test holds either.
  void add_spare_stand_ins(Node matters, BitSet& stand_ins) {
    for (size_t i = 0; i < found_.size(); ++i)
      stand_ins.set(i, stand_ins.test(i) || !is_possible(found_[i], {matters}));
  }

  const Problem& problem_;
  std::vector<Rule> causes_;
  std::vector<Tuple> reals_;
  std::span<const Tuple> found_;
  TupleIndex index_;
  Symmetry symmetry_;
  std::vector<int> group_of_;
  Pairing pairing_;
  std::map<Tuple, Twins> asked_for_;  ///< By representative.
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

FicVerdicts match_fics(const Problem& problem, std::span<const Tuple> found,
                       const WorkBudget& budget) {
  if (problem.table_fics) return problem.table_fics->match(found, budget);
  return FicMatcher(problem, found, budget).match();
}

}  // namespace caffeine
