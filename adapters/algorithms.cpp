#include "adapters/algorithms.hpp"

#include <algorithm>
#include <vector>

#include "adapters/baseline/random.hpp"
#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"
#include "adapters/sleuth/sleuth.hpp"
#include "engine/suite/greedy/gnd.hpp"

namespace caffeine::fca {
namespace {

void characterize_within_budget(Tester& tester, void (*characterize)(Tester&)) {
  within_budget([&] { characterize(tester); });
  if (tester.session().out_of_tests()) tester.report_unfinished();
}

/// Runs a new covering array, if the options ask for that. Returns whether any test was new.
bool run_further_suite(Tester& tester) {
  const Session& session = tester.session();
  if (!tester.options().spends_budget || !session.max_tests() || session.out_of_tests())
    return false;
  const uint64_t left = session.tests_left();
  constexpr int candidates = 1;  // With more, making suites would use up a large model's time.
  within_budget([&] {
    tester.run(gnd(tester.validity(), tester.strength(), tester.random().next(), candidates));
  });
  return session.tests_left() < left;
}

/// After each further suite the algorithm starts over, with all results so far for free.
void characterize_in_rounds(Tester& tester, void (*characterize)(Tester&)) {
  characterize_within_budget(tester, characterize);
  while (tester.options().spends_budget) {
    tester.start_over();
    if (!run_further_suite(tester)) return;
    tester.start_over();
    characterize_within_budget(tester, characterize);
  }
}

void run_opening_suite(Tester& tester) { tester.run(tester.opening_suite()); }

/// If the budget cuts a suite, the algorithm gets the part that was run.
template <void (*analyse)(Tester&), void (*open)(Tester&) = run_opening_suite>
void on_suites(Session& session, const FcaOptions& options) {
  Tester tester(session, options);
  within_budget([&] { open(tester); });
  while (run_further_suite(tester)) {
  }
  characterize_within_budget(tester, analyse);
}

template <void (*characterize)(Tester&)>
void after_suite(Session& session, const FcaOptions& options) {
  Tester tester(session, options);
  within_budget([&] { run_opening_suite(tester); });
  characterize_in_rounds(tester, characterize);
}

template <void (*characterize)(Tester&)>
void with_kinds(Session& session, const FcaOptions& options) {
  FcaOptions reading = options;
  reading.reads_kinds = true;
  after_suite<characterize>(session, reading);
}

template <void (*characterize)(Tester&)>
void alone(Session& session, const FcaOptions& options) {
  Tester tester(session, options);
  characterize_in_rounds(tester, characterize);
}

}  // namespace

void BundledFca::run(Session& session, const FcaOptions& options) const {
  characterize(session, options);
  session.finish();
}

std::span<const BundledFca> bundled_fcas() {
  using enum Category;
  using enum OwnOption;
  // clang-format off
  static const std::vector<BundledFca> table{
      // Name, version, category, source, checked by, assumptions, function, option.
      {"ipog",      2, fixed,        "Lei et al., ECBS 2007",          "run",          "A1 A4 A9",              alone<cover_and_report>},
      {"random",    1, fixed,        "A baseline",                     "our own",      "A1 A4 A9",              alone<test_at_random>, tests},
      {"csp",       2, fixed,        "Zhang, Ma and Zhang, SAT 2012",  "run",          "A1 A9",                 on_suites<csp>},
      {"tree",      3, fixed,        "Yilmaz et al., TSE 2006",        "code",         "A9",                    on_suites<classification_tree>},
      {"frog",      2, fixed,        "Nishiura et al., QRS 2017",      "recollection", "A1 A4 A9",              on_suites<frog>},
      {"bayesflo",  2, fixed,        "Ji et al., arXiv 2024",          "recollection", "A1 A4 A9",              on_suites<bayesflo>},
      {"locating",  1, fixed,        "Colbourn, McClary, JOCO 2008",   "definition",   "A1 A3 A4 A9",           on_suites<locate_one_fault, run_locating_array>},
      {"aifl",      2, adaptive,     "Shi, Nie and Xu, ICCS 2005",     "run",          "A1 A5 A7 A9",           after_suite<aifl>, valid_only},
      {"iter-aifl", 2, adaptive,     "Wang et al., QSIC 2010",         "run",          "A1 A5 A7 A9",           after_suite<iter_aifl>, valid_only},
      {"ben",       2, adaptive,     "Ghandehari et al., ICST 2012",   "run",          "A1 A4 A7 A9",           after_suite<ben>, valid_only},
      {"idd",       2, adaptive,     "Li, Nie and Lei, QSIC 2012",     "run",          "A1 A5 A6 A7 A8 A9 A10", after_suite<idd>, valid_only},
      {"fic",       2, adaptive,     "Zhang and Zhang, ISSTA 2011",    "run",          "A1 A5 A6 A7 A9 A10",    after_suite<fic>, valid_only},
      {"fic-bs",    2, adaptive,     "Zhang and Zhang, ISSTA 2011",    "run",          "A1 A5 A6 A7 A9 A10",    after_suite<fic_bs>, valid_only},
      {"fic-mask",  1, adaptive,     "Niu et al., TSE 2018 (masking)", "code",         "A1 A6 A9 A10",          with_kinds<fic_mask>},
      {"ofot",      3, adaptive,     "Nie and Leung, TOSEM 2011",      "code",         "A1 A5 A6 A7 A8 A9",     after_suite<ofot>},
      {"sofot",     1, adaptive,     "Nie and Leung, TOSEM 2011",      "code",         "A1 A5 A6 A7 A8 A9",     after_suite<sofot>},
      {"trt",       2, adaptive,     "Niu et al., ICSTW 2013",         "description",  "A1 A6 A9",              after_suite<trt>},
      {"ela",       3, adaptive,     "Martinez et al., SIDMA 2009",    "code",         "A1 A4 A6 A7 A9",        after_suite<ela>},
      {"ala",       2, adaptive,     "Nagamoto et al., PRDC 2014",     "description",  "A1 A3 A4 A9",           after_suite<ala>},
      {"ddmin",     1, adaptive,     "Zeller, Hildebrandt, TSE 2002",  "code",         "A1 A5 A6 A8 A9",        after_suite<ddmin>},
      {"probdd",    1, adaptive,     "Wang et al., ESEC/FSE 2021",     "code",         "A1 A5 A6 A8 A9",        after_suite<probdd>},
      {"cdd",       1, adaptive,     "github.com/uw-pluverse/perses",  "reading",      "A1 A5 A6 A8 A9",        after_suite<cdd>},
      {"go-bisect", 1, adaptive,     "golang.org/x/tools/cmd/bisect",  "code",         "A1 A5 A6 A9 A10",       after_suite<go_bisect>},
      {"nopend",    1, adaptive,     "github.com/xiersh/NoPend",       "code",         "A1 A6 A9",              after_suite<nopend>},
      {"inciident", 1, adaptive,     "github.com/inciident-eval",      "code",         "A1 A3 A4 A9",           after_suite<inciident>},
      {"fda-cit",   1, interleaving, "Yilmaz et al., TSE 2014",        "code",         "A1 A9",                 alone<fda_cit>},
      {"ict",       3, interleaving, "Niu et al., TSE 2018",           "run",          "A1 A4 A8 A9 A10",       alone<ict>},
      {"mixtgte",   2, interleaving, "Arcaini et al., ICSTW 2019",     "description",  "A1 A4 A9 A11",          alone<mixtgte>},
      {"sleuth",    6, interleaving, "This project",                   "our own",      "A4",                    run_sleuth, confirm},
  };
  // clang-format on
  return table;
}

const BundledFca* find_bundled_fca(std::string_view name) {
  const auto all = bundled_fcas();
  const auto found = std::ranges::find(all, name, &BundledFca::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace caffeine::fca
