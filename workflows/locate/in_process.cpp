#include "workflows/locate/in_process.hpp"

#include <fmt/format.h>

#include <istream>
#include <utility>

#include "adapters/sleuth/sleuth.hpp"
#include "engine/locate/verification.hpp"
#include "engine/scenario/problem.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/support/error.hpp"
#include "engine/trace/dialogue.hpp"

namespace caffeine {
namespace {

/// Takes the place of the pipes: what the FCA writes is answered before the write returns.
class DirectLine : public std::streambuf {
 public:
  explicit DirectLine(Dialogue& dialogue) : dialogue_(dialogue) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    dialogue_.receive({bytes, static_cast<size_t>(count)});
    return count;
  }

  int_type underflow() override {
    unread_ = std::exchange(dialogue_.replies(), {});
    setg(unread_.data(), unread_.data(), unread_.data() + unread_.size());
    return unread_.empty() ? traits_type::eof() : traits_type::to_int_type(unread_.front());
  }

  Dialogue& dialogue_;
  std::string unread_;
};

/// Calls the function for no forbidden test, and for no other twice unless it is asked afresh.
class FunctionOracle : public Oracle {
 public:
  FunctionOracle(const InProcessRequest& request, Validity& validity)
      : request_(request), validity_(validity) {}

  Observations observations;

  std::optional<Result> ask(TestView view, bool afresh) override {
    if (!validity_.allows(view)) return Result{Outcome::untestable};
    const Test test(view.begin(), view.end());
    const auto [first, is_new] = first_runs_.try_emplace(test, observations.size());
    if (!is_new && !afresh) return observations[first->second].result;
    return observations.emplace_back(request_.run(test)).result;
  }

  std::vector<TestResult> known_results() override {
    return results_to_tell(observations, request_.failing);
  }

  [[nodiscard]] std::optional<uint64_t> tests_left() const {
    if (!request_.max_tests) return std::nullopt;
    return *request_.max_tests - observations.size();
  }

  /// Runs the tests in turn until one has the outcome, or the budget is used up.
  bool finds(Outcome outcome, std::span<const Test> tests, bool afresh) {
    return std::ranges::any_of(tests, [&](const Test& test) {
      return tests_left() != 0U && ask(test, afresh)->outcome == outcome;
    });
  }

 private:
  const InProcessRequest& request_;
  Validity& validity_;
  std::map<Test, size_t> first_runs_;
};

/// Returns what Sleuth said, and whether it finished.
std::pair<Transcript, bool> ask_sleuth(const InProcessRequest& request, const Inquiry& inquiry,
                                       FunctionOracle& oracle) {
  const std::vector<int>& sizes = inquiry.briefing.sizes;
  Dialogue dialogue(sizes, oracle, UINT64_MAX, oracle.tests_left().value_or(UINT64_MAX));
  dialogue.replies() = format_briefing(inquiry.briefing, BriefingForm::compact);
  DirectLine line(dialogue);
  std::iostream stream(&line);
  stream.exceptions(std::ios::badbit);  // Or it would swallow what the function throws.
  fca::Session session(stream, stream,
                       {.seed = request.seed,
                        .extended = true,
                        .retracts = true,
                        .max_tests = oracle.tests_left(),
                        .given = request.failing ? Start::failure : Start::none,
                        .kinds = true,
                        .defaults = inquiry.defaults});
  fca::run_sleuth(session, {.confirm = request.confirm});
  session.finish();
  return {parse_transcript(dialogue.take_transcript(), sizes), !dialogue.out_of_tests()};
}

/// Whether the failure shows again, and there is a passing test to narrow it down toward.
bool has_both_ends(const InProcessRequest& request, const Inquiry& inquiry,
                   FunctionOracle& oracle) {
  const std::vector<Test> tries(request.confirm + 1, *request.failing);
  return oracle.finds(Outcome::failed, tries, true) &&
         (oracle.finds(Outcome::passed, {&inquiry.defaults, 1}, false) ||
          oracle.finds(Outcome::passed, ipog(*inquiry.validity, inquiry.briefing.strength), false));
}

void require_valid(TestView test, std::string_view name, SuiteRules& rules) {
  if (!rules.allows(test)) throw InputError(fmt::format("{} {}", name, rules.objection(test)));
}

}  // namespace

Answer locate_in_process(const InProcessRequest& request) {
  const Model& model = request.model;
  const Scenario scenario{.strength = std::min<int>(request.strength, std::ssize(model.parameters)),
                          .constraints = standing_constraints(model)};
  SuiteRules rules(model, scenario.constraints);
  Validity& validity = rules.all_tests();
  if (!validity.satisfiable()) throw InputError("no test is valid");
  if (request.failing) require_valid(*request.failing, "the failing test", rules);
  for (size_t i = 0; i < request.seeds.size(); ++i)
    require_valid(request.seeds[i], fmt::format("seed {}", i + 1), rules);

  Answer answer{.model = std::make_shared<const Model>(model),
                .defaults = test_near(Test(model.parameters.size()), {}, validity),
                .strength = scenario.strength,
                .one_failure = request.failing.has_value()};
  const Briefing briefing = briefing_of(pose(model, scenario, true));
  const Inquiry inquiry{briefing, answer.defaults, &validity};
  FunctionOracle oracle(request, validity);
  for (const Test& seed : request.seeds) {
    if (!request.failing && oracle.tests_left() != 0U)
      oracle.ask(test_near(answer.defaults, to_tuple(seed), validity), false);
  }
  const auto [transcript, finished] = !request.failing || has_both_ends(request, inquiry, oracle)
                                          ? ask_sleuth(request, inquiry, oracle)
                                          : std::pair(Transcript(), oracle.tests_left() != 0U);
  answer.end = finished ? SearchEnd::finished : SearchEnd::out_of_tests;
  answer.tests = answer.executed = oracle.observations.size();
  answer.diagnosis = diagnose(inquiry, transcript, std::move(oracle.observations));
  if (answer.one_failure) {
    std::erase_if(answer.diagnosis.unexplained,
                  [&](const TestRuns* runs) { return runs->test() != request.failing; });
  } else {
    survey_the_rest(answer.diagnosis, briefing);
  }
  return answer;
}

}  // namespace caffeine
