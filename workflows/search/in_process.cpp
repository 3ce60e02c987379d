#include "workflows/search/in_process.hpp"

#include <fmt/format.h>

#include <istream>
#include <utility>

#include "adapters/sleuth/sleuth.hpp"
#include "engine/locate/verification.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/support/error.hpp"
#include "engine/trace/dialogue.hpp"
#include "workflows/search/search.hpp"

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

Trace trace_sleuth(const InProcessRequest& request, const SearchSpace& space, Oracle& oracle,
                   std::optional<uint64_t> max_tests) {
  Dialogue dialogue(space.problem.sizes, oracle, UINT64_MAX, max_tests.value_or(UINT64_MAX));
  dialogue.replies() = format_briefing(space.briefing, BriefingForm::compact);
  DirectLine line(dialogue);
  std::iostream stream(&line);
  stream.exceptions(std::ios::badbit);  // Or it would swallow what the function throws.
  fca::Session session(stream, stream,
                       {.seed = request.seed,
                        .extended = true,
                        .retracts = true,
                        .max_tests = max_tests,
                        .given = space.failing ? Start::failure : Start::none,
                        .kinds = true,
                        .defaults = space.defaults});
  fca::run_sleuth(session, {.confirm = request.confirm});
  session.finish();
  return {{.ended_by = dialogue.out_of_tests() ? Limit::tests : Limit::none},
          dialogue.take_transcript()};
}

void require_valid(TestView test, std::string_view name, SuiteRules& rules) {
  if (!rules.allows(test)) throw InputError(fmt::format("{} {}", name, rules.objection(test)));
}

}  // namespace

Answer locate_in_process(const InProcessRequest& request) {
  const Model& model = request.model;
  const std::vector<int> constraints = standing_constraints(model);
  SuiteRules rules(model, constraints);
  if (!rules.all_tests().satisfiable()) throw InputError("no test is valid");
  if (request.failing) require_valid(*request.failing, "the failing test", rules);
  for (size_t i = 0; i < request.seeds.size(); ++i)
    require_valid(request.seeds[i], fmt::format("seed {}", i + 1), rules);

  SearchSpace space = search_space_of(
      model, constraints, std::min<int>(request.strength, std::ssize(model.parameters)));
  space.failing = request.failing;
  if (space.failing) space.aim = Aim::one_failure;
  std::vector<Test> seeds;
  for (const Test& seed : request.seeds) {
    if (!request.failing)
      seeds.push_back(test_near(space.defaults, to_tuple(seed), *space.validity));
  }
  const Fca sleuth{"sleuth", [&](Oracle& oracle, std::optional<uint64_t> max_tests, const auto&) {
                     return trace_sleuth(request, space, oracle, max_tests);
                   }};
  const auto run = [&](const Test& test, auto&&...) { return request.run(test); };
  return search(space,
                {.fca = sleuth,
                 .analyst = sleuth,
                 .execution = Execution{.run = run, .max_tests = request.max_tests},
                 .seeds = std::move(seeds),
                 .confirm = request.confirm,
                 .seeks_any_pass = true},
                {});
}

}  // namespace caffeine
