#include "workflows/locate/laboratory.hpp"

#include <fmt/format.h>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

constexpr int most_jobs = 1000;

/// What decides a test's result, as far as we can know.
std::string name_of_search(const LocateRequest& request) {
  std::vector<std::string> words{fs::current_path()};
  const auto& [fail_on, skip_on, kind] = request.patterns;
  if (fail_on) words.insert(words.end(), {"--fail-on", *fail_on});
  if (skip_on) words.insert(words.end(), {"--skip-on", *skip_on});
  if (kind) words.insert(words.end(), {"--kind", *kind});
  if (request.timeout)
    words.insert(words.end(),
                 {"--timeout", fmt::format("{}ms", to_milliseconds(*request.timeout))});
  words.emplace_back("--");
  words.insert(words.end(), request.command.begin(), request.command.end());
  return shell_line(words);
}

/// From `begin` on tests may be running, and after Ctrl-C they get their time to clean up. It must
/// outlive their oracle, but does not cover the making of it, which is slow on a large model.
class Patience {
 public:
  explicit Patience(const Monitor& monitor) : monitor_(monitor) {}
  Patience(const Patience&) = delete;
  Patience& operator=(const Patience&) = delete;
  ~Patience() { monitor_.wait_for_wind_up(false); }

  void begin(const std::stop_token& stop) const {
    throw_if_stopped(stop);
    monitor_.wait_for_wind_up(true);
  }

 private:
  const Monitor& monitor_;
};

}  // namespace

Laboratory::Laboratory(const Subject& subject, const SystemUnderTest& system,
                       const LocateRequest& request, const Monitor& monitor)
    : subject_(&subject),
      system_(&system),
      monitor_(&monitor),
      max_tests_(request.max_tests),
      has_fail_on_(request.patterns.fail_on),
      database_(request.database, Database::Missing::create),
      log_(database_, *subject.model, name_of_search(request), request.fresh),
      observations_(subject.known) {
  const TupleIndex forbidden(subject.briefing.forbidden);
  for (Observation& stored : log_.observations()) {
    if (forbidden.any_in(stored.test)) continue;
    // The first release stored only the ending.
    if (std::string& kind = stored.result.kind;
        !kind.empty() && kind.find(':') == std::string::npos)
      kind = OutputReader(system.rules, stored.output).kind_after(kind);
    observations_.push_back(std::move(stored));
  }
  if (tests() > 0) {
    monitor.inform(
        fmt::format("Going on from {} in {}. If the program has changed, start over with --fresh.",
                    counted(tests(), "result"), database_.path().string()));
  }
  std::string name = fs::temp_directory_path() / "caffeine-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) checked(-1, "cannot make a folder for the jobs");
  scratch_ = name;
  for (int number = 0; number < std::min(request.jobs, most_jobs); ++number)
    fs::create_directory(
        slots_.emplace_back(JobSlot{number, scratch_ / std::to_string(number)}).folder);
}

Laboratory::~Laboratory() {
  std::error_code left_to_the_system;
  fs::remove_all(scratch_, left_to_the_system);
}

bool Laboratory::run(std::span<const Test> tests, const std::stop_token& stop) {
  const size_t room = std::max(max_tests_.value_or(UINT64_MAX), this->tests()) - this->tests();
  if (tests.empty()) return true;
  const Patience patience(*monitor_);
  ProgramOracle asked = oracle(observations_.size());
  patience.begin(stop);
  asked.run_all(tests.first(std::min(room, tests.size())), stop);
  return tests.size() <= room;
}

Trace Laboratory::trace(RunSetup setup, const std::optional<std::string>& settings,
                        const std::stop_token& stop) {
  // The first success turns the failures that --fail-on let pass into no answers, and the FCA has
  // to start again.
  const bool is_lenient = has_fail_on_ && !has_succeeded(observations_);
  const std::stop_source restart;
  const std::stop_callback pass_on(stop, [&] { restart.request_stop(); });
  const size_t told =
      settings
          ? std::min(tests(), log_.first_count(*settings + (is_lenient ? " lenient" : ""), tests()))
          : tests();
  if (max_tests_) setup.conditions.max_tests = std::max(*max_tests_, told) - told;
  try {
    const Patience patience(*monitor_);
    ProgramOracle asked =
        oracle(subject_->known.size() + told, [&](const Observation& observation) {
          if (is_lenient && observation.succeeded()) restart.request_stop();
        });
    patience.begin(stop);
    return Tracer().trace(setup, asked, restart.get_token());
  } catch (const Interrupted&) {
    throw_if_stopped(stop);
  }
  return trace(setup, settings, stop);
}

ProgramOracle Laboratory::oracle(size_t told, std::function<void(const Observation&)> notice) {
  return {*system_,
          subject_->problem.constraints,
          observations_,
          results_to_tell(observations_, subject_->failing, told),
          slots_,
          [this, notice = std::move(notice)](const Observation& observation) {
            record(observation);
            if (notice) notice(observation);
          }};
}

void Laboratory::record(const Observation& observation) {
  log_.add(observation);
  observations_.push_back(observation);
  failures_ += observation.result.outcome == Outcome::failed ? 1 : 0;
  monitor_->debug(
      fmt::format("{} {}", system_->command.reproduction(observation.test), observation.ending));
  monitor_->progress({fmt::format("Ran {}, {} failed", counted(++executed_, "test"), failures_)});
}

}  // namespace caffeine
