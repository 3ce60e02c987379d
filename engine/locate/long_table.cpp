#include "engine/locate/long_table.hpp"

#include <numeric>

#include "engine/support/random.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

constexpr int most_rounds = 12;

/// Failures that follow no rule contradict every answer, so they are added slowly, and not at the
/// end.
constexpr size_t most_added_failures = 100;
constexpr int rounds_with_failures = 8;
constexpr size_t most_added_passes = 2000;

std::vector<Tuple> with_rivals(const Transcript& transcript) {
  std::vector<Tuple> tuples = transcript.found;
  for (const auto& [fic, rivals] : transcript.rivals)
    tuples.insert(tuples.end(), rivals.begin(), rivals.end());
  return tuples;
}

/// Moves the rows that contradict the answer from `untold` to `told`.
void add_contradictions(std::span<const TestResult> results, const Transcript& answer, int round,
                        std::vector<size_t>& untold, std::vector<size_t>& told) {
  const TupleIndex found(answer.found);
  const TupleIndex suspected(with_rivals(answer));
  size_t failures = round < rounds_with_failures ? 0 : most_added_failures;
  size_t passes = 0;
  std::erase_if(untold, [&](size_t row) {
    const auto& [test, result] = results[row];
    const bool is_added = result.outcome == Outcome::failed
                              ? !found.any_in(test) && failures++ < most_added_failures
                              : result.outcome == Outcome::passed && suspected.any_in(test) &&
                                    passes++ < most_added_passes;
    if (is_added) told.push_back(row);
    return is_added;
  });
}

}  // namespace

Transcript consult_on_sample(std::span<const TestResult> results, size_t sample_size,
                             const std::function<Transcript(std::vector<TestResult>)>& consult) {
  std::vector<size_t> untold(results.size());
  std::iota(untold.begin(), untold.end(), 0);
  Random(1).shuffle(untold);
  const size_t left = results.size() - std::min(sample_size, results.size());
  std::vector<size_t> told(untold.begin() + static_cast<std::ptrdiff_t>(left), untold.end());
  untold.resize(left);
  for (int round = 0;; ++round) {
    std::ranges::sort(told);
    std::vector<TestResult> sample;
    sample.reserve(told.size());
    for (const size_t row : told) sample.push_back(results[row]);
    Transcript answer = consult(std::move(sample));
    const size_t before = told.size();
    add_contradictions(results, answer, round, untold, told);
    if (told.size() == before || round == most_rounds) return answer;
  }
}

}  // namespace caffeine
