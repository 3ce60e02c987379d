// Seeded random systems, with every claim checked by enumeration.

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "adapters/common/hitting_sets.hpp"
#include "adapters/published/bayesflo.hpp"
#include "adapters/published/frog.hpp"
#include "tests/adapters/simulation.hpp"
#include "tests/adapters/systems.hpp"

namespace caffeine::testing {
namespace {

const Names published{"ipog",      "csp",     "tree",      "frog",    "bayesflo",  "aifl",
                      "iter-aifl", "ben",     "idd",       "fic",     "fic-bs",    "ofot",
                      "trt",       "ela",     "ala",       "ict",     "mixtgte",   "random",
                      "ddmin",     "probdd",  "nopend",    "cdd",     "go-bisect", "sofot",
                      "fic-mask",  "fda-cit", "inciident", "locating"};

std::vector<Tuple> plain_suspicious(const FaultySystem& system, const std::vector<Test>& failing,
                                    const std::vector<Test>& passing, size_t most) {
  std::vector<Tuple> tuples = all_tuples(system.briefing.sizes);
  std::erase_if(tuples, [&](const Tuple& tuple) {
    return tuple.empty() || tuple.size() > most || !any_contains(failing, tuple) ||
           any_contains(passing, tuple);
  });
  make_set(tuples);
  return tuples;
}

void check_dialogue(std::string_view name, const FaultySystem& system, const Simulation& tracer) {
  const std::vector<Test> failing = system.those(tracer.asked, true);
  const std::vector<Test> passing = system.those(tracer.asked, false);
  CHECK(!has_repeats(tracer.found));
  for (const Tuple& tuple : tracer.found) {
    CHECK(has_grounds(name, system, tracer.asked, tuple));
    if (!among(name, {"tree", "idd", "fic", "fic-bs", "ofot", "ela", "ict", "ddmin", "probdd",
                      "nopend", "cdd", "go-bisect", "sofot", "fic-mask", "fda-cit", "inciident"}))
      CHECK(!any_contains(passing, tuple));
  }
  if (!among(name, {"fic", "fic-bs", "fic-mask", "ict"})) CHECK(!has_repeats(tracer.asked));
  if (!among(name, {"aifl", "iter-aifl", "ben", "idd", "fic", "fic-bs"})) {
    for (const Test& test : tracer.asked) CHECK(!contains_any(test, system.briefing.forbidden));
  }
  if (among(name, {"ipog", "csp", "idd"})) {
    for (const Test& test : failing) CHECK(contains_any(test, tracer.found));
  }
}

/// The least number of tuples, then of values, that explain the failures; (9, 0) past `depth`.
std::pair<size_t, size_t> plain_optimum(std::vector<Test> failing, const std::vector<Tuple>& usable,
                                        int depth) {
  if (failing.empty()) return {0, 0};
  std::pair<size_t, size_t> best{9, 0};
  for (const Tuple& tuple : usable) {
    if (depth == 0 || !contains(failing.front(), tuple)) continue;
    std::vector<Test> rest = failing;
    std::erase_if(rest, [&](const Test& test) { return contains(test, tuple); });
    const auto [count, values] = plain_optimum(rest, usable, depth - 1);
    best = std::min(best, {count + 1, values + tuple.size()});
  }
  return best;
}

/// Calls `check` on random systems after their covering array, if some tests pass and some fail.
void with_mixed_results(int count, int most_parameters, const auto& check) {
  for (int seed = 0; count > 0; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed, most_parameters);
    Simulation tracer(system.briefing, system.faults);
    fca::Tester tester(tracer.session());
    tester.run(tester.opening_suite());
    if (tester.passing().empty() || tester.failing().empty()) continue;
    check(tester, plain_suspicious(system, tester.failing().tests(), tester.passing().tests(),
                                   tester.strength()));
    --count;
  }
}

BitSet bits_of(size_t size, Word mask) {
  BitSet set(size);
  for (size_t i = 0; i < size; ++i) set.set(i, (mask >> i & 1) != 0);
  return set;
}

}  // namespace

TEST_CASE("every published algorithm keeps its promises on any system") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed);
    const fca::FcaOptions options{seed % 3 == 0 ? fca::Generator::gnd : fca::Generator::ipog};
    for (const std::string_view name : published) {
      CAPTURE(name);
      Simulation tracer(system.briefing, system.faults, seed);
      check_dialogue(name, system, tracer.run(name, options));
      if (seed % 10 != 0) continue;
      Simulation again(system.briefing, system.faults, seed);
      CHECK(again.run(name, options).asked == tracer.asked);
      CHECK(again.found == tracer.found);
    }
  }
}

TEST_CASE("every published algorithm ends on degenerate systems") {
  for (const std::string_view name : published) {
    CAPTURE(name);
    for (const std::vector<int>& sizes : {std::vector{1}, {1, 1, 1}, {3}, {2, 1, 3}}) {
      const Briefing briefing{5, sizes};
      const auto never = [](const Test&) { return false; };
      Simulation healthy(briefing, never);
      CHECK(healthy.run(name).asked.size() == all_tests(sizes).size());
      CHECK(healthy.found.empty());

      const FaultySystem broken{briefing, {Tuple{}}};
      check_dialogue(name, broken, Simulation(briefing, broken.faults).run(name));

      Simulation impossible({2, sizes, {Tuple{}}}, never);
      CHECK(impossible.run(name).asked.empty());
    }
  }
}

TEST_CASE("every published algorithm ends when results contradict each other") {
  for (const std::string_view name : published) {
    CAPTURE(name);
    int noticed = 0;
    for (int seed = 0; seed < 40; ++seed) {
      Random coin(seed);
      Simulation tracer(random_system(seed).briefing,
                        [&](const Test&) { return coin.chance(0.5); });
      noticed += static_cast<int>(tracer.run(name).violated.contains("A1"));
    }
    CHECK((noticed > 0) == among(name, {"fic", "fic-bs", "fic-mask", "ict"}));
  }
}

TEST_CASE("a lone fault within the strength is found exactly") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<int> sizes(random.between(4, 9));
    for (int& size : sizes) size = random.between(2, 4);
    const std::vector<Tuple> faults{random_tuple(random, sizes, 2, 2)};
    for (const std::string_view name :
         {"idd", "fic", "fic-bs", "ofot", "trt", "ala", "ict", "mixtgte", "ela", "ddmin", "probdd",
          "nopend", "cdd", "go-bisect", "sofot", "fic-mask", "inciident"}) {
      CAPTURE(name);
      CHECK(Simulation({2, sizes}, faults, seed).run(name).found == faults);
    }
  }
}

TEST_CASE("ELA finds any pairs and single values when its first passing test is safe") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<int> unsafe_values(10, 2);
    std::vector<Tuple> faults;
    for (int i = 0; i < 8; ++i) {
      Tuple& fault = faults.emplace_back(random_tuple(random, unsafe_values, i == 0 ? 1 : 2, 2));
      for (Setting& setting : fault) ++setting.value;
    }
    const Tuple first = faults.front();
    std::erase_if(faults,
                  [&](const Tuple& fault) { return fault != first && is_subtuple(first, fault); });
    make_set(faults);
    Simulation tracer({2, std::vector(10, 3)}, faults);
    REQUIRE(tracer.run("ela").asked.front() == Test(10, 0));
    make_set(tracer.found);
    CHECK(tracer.found == faults);
  }
}

TEST_CASE("FDA-CIT goes on until each pair has passed or cannot be tested outside its FICs") {
  int with_masking = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    FaultySystem system{{2, std::vector(5, 3)}};
    for (int i = 0; i < 2; ++i)
      system.faults.push_back(random_tuple(random, system.briefing.sizes, 1, 2));
    Simulation tracer(system.briefing, system.faults, seed);
    const std::vector<Test> passing = system.those(tracer.run("fda-cit").asked, false);
    std::vector<Test> allowed = all_tests(system.briefing.sizes);
    std::erase_if(allowed, [&](const Test& test) { return contains_any(test, tracer.found); });
    for (const Tuple& tuple : all_tuples(system.briefing.sizes)) {
      if (tuple.size() == 2 && any_contains(allowed, tuple)) CHECK(any_contains(passing, tuple));
    }
    Simulation healthy(system.briefing, std::vector<Tuple>{}, seed);
    with_masking += static_cast<int>(tracer.asked.size() > healthy.run("fda-cit").asked.size());
  }
  CHECK(with_masking > 50);
}

TEST_CASE("AIFL and IterAIFL report exactly what stays suspicious of the initial failures") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed);
    const std::vector<Test> suite = Simulation(system.briefing, system.faults).run("ipog").asked;
    for (const std::string_view name : {"aifl", "iter-aifl"}) {
      Simulation tracer(system.briefing, system.faults);
      std::ranges::sort(tracer.run(name).found);
      CHECK(tracer.found == plain_suspicious(system, system.those(suite, true),
                                             system.those(tracer.asked, false), 5));
    }
  }
}

TEST_CASE("CSP finds the fewest tuples, then the fewest values") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed);
    Simulation tracer(system.briefing, system.faults);
    const std::vector<Test> passing = system.those(tracer.run("csp").asked, false);
    const std::vector<Test> failing = system.those(tracer.asked, true);
    if (passing.empty()) continue;
    size_t values = 0;
    for (const Tuple& tuple : tracer.found) values += tuple.size();
    CHECK(std::pair(tracer.found.size(), values) ==
          plain_optimum(failing, plain_suspicious(system, failing, passing, 5), 3));
  }
}

TEST_CASE("hitting sets equal enumeration") {
  constexpr size_t size = 7;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<BitSet> family;
    for (int i = random.below(9); i > 0; --i)
      family.push_back(bits_of(size, random.next() & random.next()).set(random.below(size)));
    const auto hits = [&](const BitSet& set) {
      return std::ranges::all_of(family,
                                 [&](const BitSet& other) { return intersect(set, other); });
    };
    const fca::HittingSets sets(family, ~BitSet(size));
    size_t least = size;
    for (unsigned long mask = 0; mask < 1U << size; ++mask) {
      const BitSet set = bits_of(size, mask);
      int blocks = 0;
      sets.find([&](const BitSet& chosen, const BitSet& free) {
        blocks += static_cast<int>((BitSet(set) -= free) == chosen);
        return false;
      });
      CHECK(blocks == static_cast<int>(hits(set)));
      if (hits(set)) least = std::min(least, set.count());
    }
    CHECK(sets.smallest(100'000).count() == least);
    CHECK(hits(sets.smallest(100'000)));
    CHECK(hits(sets.smallest(1)));
  }
}

TEST_CASE("suspicious tuples equal enumeration") {
  with_mixed_results(200, 6, [](const fca::Tester& tester, const std::vector<Tuple>& suspicious) {
    CHECK(fca::suspicious_tuples(tester, 1, tester.strength()) == suspicious);
  });
}

TEST_CASE("FROG's weights are where the gradient of the plain regression vanishes") {
  with_mixed_results(60, 5, [](const fca::Tester& tester, const std::vector<Tuple>& suspicious) {
    const TestList& failing = tester.failing();
    std::vector<fca::SuspiciousGroup> groups = fca::group_suspects(tester);
    fca::fit_weights(groups, failing.size(), tester.passing().size());
    const auto weight = [&](const Tuple& tuple) {
      return std::ranges::find(groups, failing.holders(tuple), &fca::SuspiciousGroup::failures)
          ->score;
    };
    const auto residual = [&](double intercept, const Test& test) {
      for (const Tuple& tuple : suspicious) intercept += contains(test, tuple) ? weight(tuple) : 0;
      return 1 / (1 + std::exp(intercept));
    };
    double intercept = 0;
    for (int halvings = 0; halvings < 36; ++halvings) {
      double slope = static_cast<double>(tester.passing().size()) / (1 + std::exp(-intercept));
      for (const Test& test : failing.tests()) slope -= residual(intercept, test);
      intercept -= std::copysign(std::ldexp(16, -halvings), slope);
    }
    for (const fca::SuspiciousGroup& group : groups) {
      double gradient = group.score;
      for (const int test : members(group.failures))
        gradient -= residual(intercept, failing.tests()[test]);
      CHECK(std::abs(gradient) < 1e-4);
    }
  });
}

TEST_CASE("BayesFLo's posterior equals a sum over every set of faults") {
  constexpr double value_prior = 0.2;
  with_mixed_results(60, 3, [](fca::Tester& tester, const std::vector<Tuple>& suspicious) {
    if (suspicious.size() > 10) return;
    const std::vector<fca::SuspiciousGroup> groups = fca::group_suspects(tester);
    const fca::Posteriors posteriors(groups, tester.failing().size(), value_prior);
    for (const fca::SuspiciousGroup& group : groups) {
      double all_fail = 0;
      for (unsigned faults = 0; faults < 1U << suspicious.size(); ++faults) {
        double chance = 1;
        BitSet failed(tester.failing().size());
        for (size_t i = 0; i < suspicious.size(); ++i) {
          const double prior = std::pow(value_prior, suspicious[i].size());
          const bool faulty = (faults >> i & 1) != 0;
          chance *= faulty ? prior : 1 - prior;
          if (faulty) failed |= tester.failing().holders(suspicious[i]);
        }
        if (group.failures.is_subset_of(failed)) all_fail += chance;
      }
      CHECK(posteriors.of(group, tester.random()) ==
            doctest::Approx(std::pow(value_prior, group.smallest.size()) / all_fail));
    }
  });
}

}  // namespace caffeine::testing
