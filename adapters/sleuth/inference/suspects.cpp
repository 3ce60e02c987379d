#include "adapters/sleuth/inference/suspects.hpp"

#include "engine/tuples/tuple_walk.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr size_t most_at_once = 30'000;
constexpr size_t crowded = 200'000;
constexpr size_t most_when_crowded = 1000;

}  // namespace

bool Suspects::update(std::span<const Tuple> settled) {
  const TestList& failing = *evidence_.failing;
  const int strength = evidence_.space->strength();
  bool changed = drop_cleared() || progress_.size() < failing.size();
  progress_.resize(failing.size());
  for (size_t failure = 0; failure < progress_.size(); ++failure) {
    Listing& progress = progress_[failure];
    if (progress.listed_size == strength || passes_seen_ < progress.retry_at) continue;
    const auto explains = [&](const Tuple& tuple) { return contains(failing[failure], tuple); };
    if (progress.retry_at > 0 && std::ranges::any_of(settled, explains)) continue;
    for (; progress.listed_size < strength && list(failure, progress.listed_size + 1);
         ++progress.listed_size)
      changed = true;
    progress.retry_at = passes_seen_ + passes_seen_ / 16 + 1;
  }
  return changed;
}

BitSet Suspects::failures_with_none() const {
  BitSet failures(progress_.size());
  for (size_t failure = 0; failure < progress_.size(); ++failure)
    failures.set(failure, listed_size(failure) >= evidence_.space->first_strength());
  for (size_t i = 0; i < tuples_.size() && failures.any(); ++i) {
    if (std::ssize(tuples_[i]) <= evidence_.space->first_strength())
      failures -= evidence_.failing->holders(tuples_[i]);
  }
  return failures;
}

bool Suspects::drop_cleared() {
  const size_t first = std::exchange(passes_seen_, evidence_.passing->size());
  if (first == passes_seen_) return false;
  const TestMatrix& passing = evidence_.passing->matrix();
  TupleList left;
  for (size_t i = 0; i < tuples_.size(); ++i) {
    if (passing.count(tuples_[i], 1, first) == 0) left.add(tuples_[i]);
  }
  std::swap(tuples_, left);
  return tuples_.size() < left.size();
}

/// Adds all of a failure's suspects of one size, or else none.
bool Suspects::list(size_t failure, int size) {
  const TestMatrix& failing = evidence_.failing->matrix();
  BitSet listed(failing.size());
  for (size_t other = 0; other < progress_.size(); ++other) {
    if (progress_[other].listed_size >= size) listed.set(other);
  }
  const Tuple options = evidence_.space->choices_in((*evidence_.failing)[failure]);
  const size_t room = size == 1                  ? options.size()
                      : tuples_.size() < crowded ? most_at_once
                                                 : most_when_crowded;
  TupleList found;
  TupleWalk walk{.options = options, .size = size};
  walk.visit = [&](TupleView tuple, int) {
    for (size_t word = 0; word < failing.words(); ++word) {
      if ((failing.holders(tuple, word) & listed.words()[word]) != 0) return true;
    }
    found.add(tuple);
    return found.size() <= room;
  };
  for_each_open_tuple(evidence_.passing->matrix(), walk);
  if (found.size() > room) return false;
  for (size_t i = 0; i < found.size(); ++i) tuples_.add(found[i]);
  return true;
}

}  // namespace caffeine::fca::sleuth
