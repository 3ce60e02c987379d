#include "engine/scenario/assumptions.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/scenario/matching.hpp"

namespace caffeine {

Difficulty::Difficulty(const Problem& problem, const WorkBudget& budget)
    : problem_(problem),
      fics_(real_fics(problem)),
      twins_(symmetry_of(problem).twins_among(fics_)),
      circuit_(problem.sizes, budget) {}

bool Difficulty::satisfies(int assumption) {
  switch (assumption) {
    case 1:
      return problem_.noise == 0 && std::ranges::all_of(problem_.faults, [](const Rule& fault) {
               return fault.probability >= 1 || fault.probability <= 0;
             });
    case 2:
      return !problem_.anonymous &&
             std::ranges::all_of(problem_.faults, &std::string::empty, &Rule::kind);
    case 3: return fics_.size() <= 1;
    case 4:
      return std::ranges::all_of(
          fics_, [&](const Tuple& fic) { return std::ssize(fic) <= problem_.strength; });
    case 6: return has_safe_values(problem_.sizes, fics_);
    case 7:
      return std::ranges::all_of(problem_.constraints,
                                 [](const Rule& rule) { return rule.tuples.empty(); });
    case 8: return !some_test_has_two_fics();
    case 9: return !solver().solve({}, std::vector{cancelling(circuit_, problem_)});
    case 10: return overlapping_pairs() == 0;
    case 11: return masked_fics() == 0;
    default: throw std::invalid_argument("this assumption is not one of the problem alone");
  }
}

int64_t Difficulty::overlapping_pairs() {
  std::map<Setting, std::vector<int>> holders;
  for (int i = 0; i < std::ssize(fics_); ++i) {
    for (const Setting setting : fics_[i]) holders[setting].push_back(i);
  }
  int64_t pairs = 0;
  std::vector<size_t> last_paired_with(fics_.size(), SIZE_MAX);
  for (const auto& [i, twins] : twins_) {
    last_paired_with[i] = i;
    for (const Setting setting : fics_[i]) {
      const std::vector<int>& others = holders[setting];
      circuit_.spend(others.size() / 4);
      for (const int other : others)
        pairs += std::exchange(last_paired_with[other], i) != i ? twins : 0;
    }
  }
  return pairs;
}

int Difficulty::masked_fics() {
  int masked = 0;
  for (const auto& [i, twins] : twins_) masked += occurs_alone(i) ? 0 : twins;
  return masked;
}

int Difficulty::ambiguous_fics() {
  int ambiguous = 0;
  for (const auto& [i, twins] : twins_) {
    if (!occurs_alone(i)) continue;
    const Tuple implied = implied_by(i);
    const auto replaceable = [&](Setting dropped) {
      Tuple rest = fics_[i];
      std::erase(rest, dropped);
      const auto stands_in = [&](Setting other) { return !can_pass(merged(rest, Tuple{other})); };
      return !can_pass(rest) || std::ranges::any_of(implied, stands_in);
    };
    ambiguous += std::ranges::any_of(fics_[i], replaceable) ? twins : 0;
  }
  return ambiguous;
}

bool Difficulty::some_test_has_two_fics() {
  for (const auto& [i, twins] : twins_) {
    circuit_.spend(4 * (fics_.size() - i));
    for (size_t j = i + 1; j < fics_.size(); ++j) {
      if (!compatible(fics_[i], fics_[j])) continue;
      circuit_.spend(500);
      if (solver().solve(merged(fics_[i], fics_[j]))) return true;
    }
  }
  return false;
}

bool Difficulty::occurs_alone(size_t fic, Node also) {
  Solver& valid = solver();
  std::vector<Node> assumed{also};
  for (size_t other = 0; other < fics_.size(); ++other) {
    if (other != fic && compatible(fics_[fic], fics_[other])) assumed.push_back(avoids_fic_[other]);
  }
  circuit_.spend(500 + 4 * fics_.size() + 20 * assumed.size());
  return valid.solve(fics_[fic], assumed);
}

/// The further settings that all valid tests have in which the FIC occurs alone.
Tuple Difficulty::implied_by(size_t fic) {
  const Test own = to_partial_test(fics_[fic], problem_.sizes.size());
  occurs_alone(fic);
  Tuple candidates;
  for (int p = 0; p < std::ssize(own); ++p) {
    // Only a value that the solver tells from both its neighbours can be implied.
    const int value = solver().value(p);
    const int next = (value + 1) % problem_.sizes[p];
    const bool pinned = solver().value(p, next) == value && problem_.sizes[p] > 1;
    if (own[p] == unset && pinned) candidates.push_back({p, value});
  }
  Tuple implied;
  for (const Setting candidate : candidates) {
    if (!occurs_alone(fic, !circuit_.containing({&candidate, 1}))) implied.push_back(candidate);
  }
  return implied;
}

bool Difficulty::can_pass(const Tuple& tuple) {
  circuit_.spend(500 + 4 * fics_.size());
  return solver().solve(tuple, {&passing_, 1});
}

Solver& Difficulty::solver() {
  if (solver_) return *solver_;
  const std::vector<Node> constraints = avoiding(circuit_, forbidden_tuples(problem_));
  avoids_fic_ = avoiding_each(circuit_, fics_);
  passing_ = !failing(circuit_, problem_);
  std::vector<Node> vocabulary = constraints;
  vocabulary.insert(vocabulary.end(), avoids_fic_.begin(), avoids_fic_.end());
  vocabulary.insert(vocabulary.end(), {passing_, cancelling(circuit_, problem_)});
  solver_.emplace(circuit_, vocabulary);
  for (const Node constraint : constraints) solver_->require(constraint);
  return *solver_;
}

bool has_safe_values(std::span<const int> sizes, std::span<const Tuple> tuples) {
  std::vector<Setting> held;
  for (const Tuple& tuple : tuples) held.insert(held.end(), tuple.begin(), tuple.end());
  make_set(held);
  std::vector<int> safe(sizes.begin(), sizes.end());
  for (const Setting setting : held) --safe[setting.parameter];
  return std::ranges::count(safe, 0) == 0;
}

}  // namespace caffeine
