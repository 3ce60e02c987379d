// BEN ranks the suspicious tuples of the strength's size, and tests the top ones among values that
// look harmless. At the end it adds each smaller tuple whose extensions are all suspicious.

#include <numeric>

#include "adapters/common/suspects.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

constexpr size_t tests_per_round = 10;
constexpr int most_attempts = 50;

double share(size_t part, size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// Positions, in ascending order of what stands there.
template <typename Key>
std::vector<int> ascending(const std::vector<Key>& keys) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int position) { return keys[position]; });
  return order;
}

/// How suspicious each value is: the publication's rho.
class Suspicion {
 public:
  Suspicion(const Tester& tester, std::span<const Tuple> suspects) {
    std::vector<std::vector<size_t>> mentions;
    for (const int size : tester.sizes()) mentions.emplace_back(size);
    for (const Tuple& suspect : suspects) {
      for (const auto [parameter, value] : suspect) ++mentions[parameter][value];
    }
    for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
      std::vector<double>& row = by_value_.emplace_back();
      for (int value = 0; value < tester.sizes()[parameter]; ++value) {
        const Tuple setting{{parameter, value}};
        const size_t failed = tester.failing().holders(setting).count();
        const size_t passed = tester.passing().holders(setting).count();
        row.push_back((share(failed, tester.failing().size()) + share(failed, failed + passed) +
                       share(mentions[parameter][value], suspects.size())) /
                      3);
      }
      harmless_first_.push_back(ascending(row));
    }
  }

  [[nodiscard]] double total(const Tuple& tuple) const {
    double sum = 0;
    for (const auto [parameter, value] : tuple) sum += by_value_[parameter][value];
    return sum;
  }

  /// The parameter's values from the least suspicious up, cyclically.
  [[nodiscard]] int value_at(int parameter, size_t step) const {
    return harmless_first_[parameter][step % harmless_first_[parameter].size()];
  }

 private:
  std::vector<std::vector<double>> by_value_;
  std::vector<std::vector<int>> harmless_first_;
};

/// The positions of tuples of one size, best first. A tuple ranks high if its own values are
/// suspicious and the rest of some test with it is not. Sums order them as means would.
std::vector<int> ranking(const Tester& tester, const Suspicion& suspicion,
                         std::span<const Tuple> tuples) {
  std::vector<double> test_totals;
  for (const Test& test : tester.failing().tests())
    test_totals.push_back(suspicion.total(to_tuple(test)));
  std::vector<double> innocence;
  std::vector<double> environment;
  for (const Tuple& tuple : tuples) {
    double least = tester.parameter_count();
    for (const int test : members(tester.failing().holders(tuple)))
      least = std::min(least, test_totals[test]);
    innocence.push_back(-suspicion.total(tuple));
    environment.push_back(least + innocence.back());
  }
  std::vector<size_t> ranks(tuples.size());
  for (const std::vector<int>& order : {ascending(innocence), ascending(environment)}) {
    for (size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] += rank;
  }
  return ascending(ranks);
}

/// A test with the tuple that has not been run. Only the valid-only variant makes it valid.
std::optional<Test> follow_up(Tester& tester, const Suspicion& suspicion, const Tuple& tuple) {
  Test test = to_partial_test(tuple, tester.sizes().size());
  std::vector<int> others;
  for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
    if (test[parameter] != unset) continue;
    others.push_back(parameter);
    test[parameter] = suspicion.value_at(parameter, 0);
  }
  std::vector<size_t> steps(test.size());
  for (int attempt = 0;; ++attempt) {
    Test candidate = test;
    if (tester.options().valid_only) {
      candidate = to_partial_test(tuple, test.size());
      tester.validity().complete(candidate, test);
    }
    if (!tester.has_run(candidate)) return candidate;
    if (attempt == most_attempts) return std::nullopt;
    const int parameter = tester.random().pick(others);
    test[parameter] = suspicion.value_at(parameter, ++steps[parameter]);
  }
}

/// Returns whether another round is due.
bool run_round(Tester& tester, std::vector<Tuple>& suspects) {
  const Suspicion suspicion(tester, suspects);
  std::vector<int> top = ranking(tester, suspicion, suspects);
  top.resize(std::min(top.size(), tests_per_round));
  std::vector<Test> batch;
  for (const int position : top) {
    if (auto test = follow_up(tester, suspicion, suspects[position]))
      batch.push_back(std::move(*test));
  }
  const bool finished = within_budget([&] { tester.run(batch); });
  return drop_cleared(tester, suspects) > 0 && batch.size() == top.size() && finished;
}

/// Whether the tuple has just so many valid extensions by one value. It has no fewer.
bool has_valid_extensions(Tester& tester, const Tuple& tuple, int64_t count) {
  const Test partial = to_partial_test(tuple, tester.sizes().size());
  for (int parameter = 0; parameter < tester.parameter_count() && count >= 0; ++parameter) {
    for (int value = 0; value < tester.sizes()[parameter] && partial[parameter] == unset; ++value)
      count -= tester.validity().allows(partial, {parameter, value}) ? 1 : 0;
  }
  return count == 0;
}

/// The nonempty tuples, one value smaller, whose every extension is among `tuples`. The
/// valid-only variant asks that of the valid extensions alone.
std::vector<Tuple> reduced(Tester& tester, std::span<const Tuple> tuples) {
  const std::vector<int>& sizes = tester.sizes();
  std::map<Tuple, int64_t> extensions;
  for (const Tuple& tuple : tuples) {
    for (int i = 0; i < std::ssize(tuple) && tuple.size() > 1; ++i) {
      Tuple part = tuple;
      part.erase(part.begin() + i);
      ++extensions[part];
    }
  }
  const int64_t all_values = std::accumulate(sizes.begin(), sizes.end(), int64_t{0});
  std::vector<Tuple> parts;
  for (const auto& [part, count] : extensions) {
    int64_t possible = all_values;
    for (const Setting setting : part) possible -= sizes[setting.parameter];
    if (tester.options().valid_only ? has_valid_extensions(tester, part, count) : count == possible)
      parts.push_back(part);
  }
  return parts;
}

/// The suspects and their reductions: the smallest first, and each size by rank.
std::vector<Tuple> answer_from_ranks(Tester& tester, std::vector<Tuple> suspects) {
  const Suspicion suspicion(tester, suspects);
  std::vector<std::vector<Tuple>> levels;
  levels.push_back(std::move(suspects));
  while (!levels.back().empty()) levels.push_back(reduced(tester, levels.back()));
  std::ranges::reverse(levels);
  std::vector<Tuple> answer;
  for (std::vector<Tuple>& level : levels) {
    for (const int position : ranking(tester, suspicion, level))
      answer.push_back(std::move(level[position]));
  }
  return answer;
}

}  // namespace

void ben(Tester& tester) {
  Session& session = tester.session();
  tester.assume_no_constraints();
  std::vector<Tuple> suspects = suspicious_tuples(tester, tester.strength(), tester.strength());
  for (bool due = tester.strength() < tester.parameter_count(); due;) {
    if (suspects.size() <= most_proposed_suspects && session.may_propose(suspects.size()))
      session.propose(answer_from_ranks(tester, suspects));
    due = run_round(tester, suspects);
  }
  // Under constraints an unexplained follow-up may just be invalid. Without a covering array it may
  // hold a fault that the first failure did not have.
  const bool all_valid = !session.briefing().has_constraints() || tester.options().valid_only;
  if (all_valid && session.given() != Start::failure) check_fault_size(tester, suspects);
  session.revise(answer_from_ranks(tester, std::move(suspects)));
}

}  // namespace caffeine::fca
