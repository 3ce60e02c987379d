#include "workflows/search/live_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/report/cause_wording.hpp"
#include "engine/locate/verification.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t most_followed_causes = 500;
constexpr size_t most_named_causes = 20;

/// A search that is over sooner has nothing to say before its answer.
constexpr std::chrono::seconds quiet_time(2);

}  // namespace

void LiveReport::record(const Observation& run) {
  ++runs_;
  if (run.result.outcome == Outcome::failed) {
    ++failures_;
    failing_.insert(run.test);
  } else if (run.result.outcome == Outcome::passed) {
    const Test nearest =
        baseline_among(std::array{baseline_.value_or(run.test), run.test}, space_.defaults);
    if (std::exchange(baseline_, nearest) != nearest) reproducers_.clear();
  }
  if (outlook_ && outlook_->runs_left > 0) --outlook_->runs_left;
  show_progress();
}

void LiveReport::hear(const Message& message) {
  if (message.type == MessageType::retract) standing_.clear();
  if (message.type == MessageType::fic && standing_.size() < most_followed_causes)
    name_if_it_fails(standing_.emplace_back(to_tuple(message.values)));
  if (message.type != MessageType::outlook) return;
  outlook_ = message.outlook;
  show_progress();
  for (const Tuple& cause : standing_) name_if_it_fails(cause);
}

void LiveReport::show_progress() const {
  std::string text = fmt::format("Ran {}, {} failed", counted(runs_, "test"), failures_);
  if (outlook_ && outlook_->runs_left > 0)
    text += fmt::format("; roughly {} to go", outlook_->runs_left);
  monitor_.progress({std::move(text)});
}

void LiveReport::name_if_it_fails(const Tuple& cause) {
  if (std::chrono::steady_clock::now() - started_ < quiet_time || !baseline_ ||
      named_.size() == most_named_causes || named_.contains(cause))
    return;
  const auto [reproducer, is_new] = reproducers_.try_emplace(cause);
  if (is_new && !contains(*baseline_, cause) && space_.validity->allows(TupleView(cause)))
    reproducer->second = test_near(*baseline_, cause, *space_.validity);
  if (!failing_.contains(reproducer->second)) return;
  named_.insert(cause);
  monitor_.inform("A likely cause, not yet verified: " + in_words(*space_.model, cause));
}

}  // namespace caffeine
