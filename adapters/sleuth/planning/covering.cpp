#include "adapters/sleuth/planning/covering.hpp"

#include "adapters/sleuth/planning/batch.hpp"
#include "adapters/sleuth/planning/plan.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr int failures_before_caution = 2;
constexpr double most_bold_risk = 0.9;

}  // namespace

CoveringStep::CoveringStep(Investigation& investigation, int jobs)
    : investigation_(&investigation),
      jobs_(jobs),
      outside_all_(investigation.space()),
      outside_settled_(investigation.space()) {}

bool CoveringStep::advance() {
  if (auto fics = investigation_->knowledge().all_fics(); fics != outside_all_.avoided()) {
    outside_all_ = Region(investigation_->space(), std::move(fics));
    plan_.clear();
  }
  std::vector<Test> batch = planned_batch();
  if (batch.empty() && failures_in_a_row_ < failures_before_caution) batch = bold_batch();
  // These contain no FIC. Whatever their results, the search moves on.
  if (batch.empty())
    batch = choose_batch(*investigation_, investigation_->knowledge().uncleared(), outside_all_,
                         {.size = jobs_});
  if (batch.empty()) return false;

  const int passes = run_batch(*investigation_, batch);
  const int size = static_cast<int>(batch.size());
  if (passes < size) plan_.clear();
  failures_in_a_row_ = passes > 0 ? 0 : failures_in_a_row_ + size;
  tests_run_ += size;
  return true;
}

std::vector<Test> CoveringStep::planned_batch() {
  if (plan_.empty()) plan_ = plan_the_rest(*investigation_, outside_all_);
  std::vector<Test> batch;
  for (; !plan_.empty() && std::ssize(batch) < jobs_; plan_.pop_back()) {
    const Test& test = plan_.back();
    if (!investigation_->history().has(test) && std::ranges::count(batch, test) == 0)
      batch.push_back(test);
  }
  return batch;
}

/// Tests that may contain a doubtful FIC, which is the way to refute it. There are none if the
/// best would teach nothing.
std::vector<Test> CoveringStep::bold_batch() {
  Knowledge& knowledge = investigation_->knowledge();
  std::vector<Tuple> settled = knowledge.settled_fics();
  if (settled == outside_all_.avoided()) return {};
  if (settled != outside_settled_.avoided())
    outside_settled_ = Region(investigation_->space(), std::move(settled));
  std::vector<Test> batch = choose_batch(*investigation_, knowledge.uncleared(), outside_settled_,
                                         {jobs_, most_bold_risk});
  if (batch.empty()) return {};
  const TestRecord earlier = investigation_->history().of(batch.front());
  if (earlier.passes < earlier.runs || earlier.runs >= investigation_->premises().need)
    batch.clear();
  return batch;
}

}  // namespace caffeine::fca::sleuth
