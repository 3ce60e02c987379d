#include "adapters/sleuth/inference/leads.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr size_t most_seeds = 3;
constexpr size_t most_strays = 8;

Tuple also_in(TestView test, Tuple settings) {
  std::erase_if(settings, [&](Setting setting) { return !contains(test, {&setting, 1}); });
  return settings;
}

/// Takes in one failure after another, the most similar first, while no pass holds what they share.
void gather_around(Tuple shared, std::vector<int> others, const Evidence& evidence,
                   std::vector<Tuple>& leads) {
  while (!evidence.passing->any_contains(shared)) {
    leads.push_back(shared);
    Tuple best;
    std::erase_if(others, [&](int other) {
      Tuple common = also_in((*evidence.failing)[other], shared);
      if (common.size() == shared.size() || evidence.passing->any_contains(common)) return true;
      if (common.size() > best.size()) best = std::move(common);
      return false;
    });
    shared = std::move(best);
  }
}

}  // namespace

std::vector<Tuple> find_leads(const Evidence& evidence, std::span<const LikelyFic> fics) {
  const TestList& failing = *evidence.failing;
  const auto whole = [&](int failure) { return evidence.space->choices_in(failing[failure]); };
  std::vector<Tuple> leads;
  BitSet doubtful = ~BitSet(failing.size());
  BitSet strays;
  for (const LikelyFic& fic : fics) {
    const std::vector<int> own = members(fic.own_failures);
    if (fic.stray) strays.set(own.front());
    if (fic.stray) continue;
    Tuple shared = whole(own.front());
    for (const int failure : own) shared = also_in(failing[failure], std::move(shared));
    if (evidence.passing->any_contains(shared)) continue;
    leads.push_back(std::move(shared));
    if (fic.is_settled() && !evidence.passing->any_contains(fic.tuple))
      doubtful -= failing.holders(fic.tuple);
  }
  const auto latest = [](const std::vector<int>& failures, size_t count) {
    return std::span(failures).last(std::min(count, failures.size()));
  };
  const std::vector<int> in_doubt = members(doubtful);
  for (const int seed : latest(in_doubt, most_seeds))
    gather_around(whole(seed), in_doubt, evidence, leads);
  const std::vector<int> alone = members(strays);
  for (const int stray : latest(alone, most_strays))
    gather_around(whole(stray), {}, evidence, leads);
  make_set(leads);
  return leads;
}

}  // namespace caffeine::fca::sleuth
