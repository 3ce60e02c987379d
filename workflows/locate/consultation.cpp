#include "workflows/locate/consultation.hpp"

#include <fmt/format.h>

#include "engine/comparison/run.hpp"
#include "engine/locate/long_table.hpp"
#include "engine/model/canonical.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "workflows/common/algorithms.hpp"

namespace caffeine {
namespace {

AlgorithmEntry entry_named(const LocateRequest& request) {
  std::vector<AlgorithmEntry> entries = request.configured;
  for (const fca::BundledFca& bundled : fca::bundled_fcas())
    entries.push_back({.name = std::string(bundled.name),
                       .command = {bundled_program, std::string(bundled.name)}});
  for (const std::string& name : {request.algorithm, fold_case(request.algorithm)}) {
    if (const auto found = std::ranges::find(entries, name, &AlgorithmEntry::name);
        found != entries.end())
      return *found;
  }
  std::vector<std::string> names;
  std::ranges::transform(entries, std::back_inserter(names), &AlgorithmEntry::name);
  throw InputError(fmt::format("no algorithm is called '{}'", request.algorithm),
                   suggest(request.algorithm, names));
}

Algorithm choose_algorithm(const LocateRequest& request) {
  AlgorithmEntry entry = entry_named(request);
  if (request.confirm) {
    const fca::BundledFca* bundled = bundled_fca_of(entry);
    if (bundled == nullptr || bundled->option != fca::OwnOption::confirm)
      throw InputError(fmt::format("{} does not take --confirm", entry.name), "sleuth does");
    entry.command.insert(entry.command.end(), {"--confirm", std::to_string(*request.confirm)});
  }
  Algorithm algorithm = prepare_algorithm(std::move(entry));
  algorithm.launch.environment.push_back(fmt::format("CAFFEINE_JOBS={}", request.jobs));
  return algorithm;
}

/// Runs nothing: a new test fails if it holds one of the FICs.
class ImaginedOracle : public Oracle {
 public:
  ImaginedOracle(std::vector<TestResult> known, std::span<const ReportedFic> fics)
      : known_(std::move(known)), fics_(fics) {}

  std::optional<Result> ask(TestView test, bool /*afresh*/) override {
    const auto held = std::ranges::find_if(
        fics_, [&](const ReportedFic& fic) { return contains(test, fic.tuple); });
    return held == fics_.end() ? Result{} : Result{Outcome::failed, held->kind};
  }

  std::vector<TestResult> known_results() override { return known_; }

 private:
  std::vector<TestResult> known_;
  std::span<const ReportedFic> fics_;
};

}  // namespace

Consultation::Consultation(const Subject& subject, const LocateRequest& request)
    : subject_(&subject),
      algorithm_(choose_algorithm(request)),
      briefing_(format_briefing(subject.briefing, algorithm_.entry.briefing)),
      seed_(seed_of({.model = subject.model->name}, request.seed)) {
  // Where nothing can be run, the first values of a table's columns are nobody's defaults.
  const bool has_defaults = !request.command.empty() || request.defaults || request.failing;
  const std::string defaults =
      has_defaults ? fmt::format("={}", fmt::join(subject.defaults, " ")) : "";
  constexpr size_t longest_variable = 131'000;  // Linux starts no program with a longer one.
  if (defaults.size() > longest_variable) {
    throw LimitError(fmt::format("the defaults of {} are past the limit of {} characters",
                                 counted(subject.defaults.size(), "parameter"), longest_variable),
                     "locate takes about 65,000 parameters; leave out those that cannot matter");
  }
  algorithm_.launch.environment.push_back("CAFFEINE_DEFAULTS" + defaults);
  if (bundled_fca_of(algorithm_.entry) == nullptr) return;
  Hasher hasher;
  hasher.add(algorithm_.fingerprint)
      .add(to_canonical(*subject.model))
      .add(to_definition(subject.problem));
  hasher.add(fmt::format("{} {} {} {} {} {}", request.jobs, request.seed, subject.known.size(),
                         request.max_tests.value_or(0), defaults,
                         fmt::join(subject.failing.value_or(Test()), " ")));
  settings_ = hasher.digest();
}

RunSetup Consultation::setup() const {
  return {algorithm_.launch,
          {.timeout = no_time_limit},
          seed_,
          briefing_,
          subject_->problem.sizes,
          {.start = subject_->failing ? Start::failure : Start::none}};
}

Transcript Consultation::answer_from(const Observations& observations) const {
  constexpr size_t sample_size = 20'000;
  std::vector<TestResult> results = results_to_tell(observations, subject_->failing);
  if (subject_->failing) return imagine(std::move(results), {}, 0);
  return consult_on_sample(results, sample_size, [&](std::vector<TestResult> sample) {
    return imagine(std::move(sample), {}, 0);
  });
}

std::vector<Test> Consultation::next_tests(const Diagnosis& diagnosis, int count) const {
  const Transcript transcript =
      imagine(results_to_tell(*diagnosis.observations, subject_->failing), diagnosis.fics, count);
  std::vector<Test> tests;
  for (size_t i = 0; i < transcript.test_count(); ++i) {
    const Test test(transcript.test(i).begin(), transcript.test(i).end());
    if (std::ranges::count(tests, test) == 0) tests.push_back(test);
  }
  return tests;
}

Transcript Consultation::imagine(std::vector<TestResult> known, std::span<const ReportedFic> fics,
                                 int tests) const {
  ImaginedOracle oracle(std::move(known), fics);
  RunSetup run = setup();
  run.conditions.max_tests = tests;
  const Trace trace = Tracer().trace(run, oracle);
  if (trace.status.state != RunState::completed)
    throw InputError(fmt::format("the algorithm {} {}", name(), trace.status.reason));
  return parse_transcript(trace.transcript, run.sizes);
}

}  // namespace caffeine
