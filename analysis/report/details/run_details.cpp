#include "analysis/report/details/run_details.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/protocol/transcript.hpp"
#include "engine/scenario/matching.hpp"
#include "engine/support/json.hpp"

namespace caffeine {
namespace {

constexpr size_t kib = 1024;
constexpr size_t mib = kib * kib;

/// Of a longer trace only the start is read, so its found FICs are unknown.
constexpr size_t longest_read = 64 * mib;

/// In the order of FicVerdict.
using VerdictNames = std::array<const char*, 4>;
constexpr VerdictNames real_verdict_names{"found", "missed", "spare", "covered"};
constexpr VerdictNames found_verdict_names{"right", "wrong", "spare"};

/// As many as there is room for, in the order of their verdicts: each as an object from parameter
/// name to value name, and apart from those the verdicts, if there are any.
std::pair<Json, Json> named(const Model& model, std::span<const Tuple> fics,
                            std::span<const FicVerdict> verdicts, const VerdictNames& names,
                            size_t room) {
  std::vector<size_t> order(fics.size());
  std::iota(order.begin(), order.end(), 0);
  if (!verdicts.empty()) std::ranges::stable_sort(order, {}, [&](size_t i) { return verdicts[i]; });
  std::pair lists{Json::array(), Json::array()};
  size_t used = 0;
  for (const size_t i : order) {
    Json settings = Json::object();
    used += 10;
    for (const auto [position, value] : fics[i]) {
      const Parameter& parameter = model.parameters.at(position);
      const std::string name = parameter.value_name(value);
      used += parameter.name.size() + name.size() + 6;
      if (used > room) return lists;
      settings[parameter.name] = name;
    }
    lists.first.push_back(std::move(settings));
    if (!verdicts.empty()) lists.second.push_back(names.at(static_cast<size_t>(verdicts[i])));
  }
  return lists;
}

/// Whole lines from both ends: the opening suite says least about what an algorithm does.
Json excerpt(std::string_view transcript, bool is_whole, size_t room) {
  std::string_view head = transcript;
  std::string_view tail;
  if (transcript.size() > room) {
    head = transcript.substr(0, transcript.rfind('\n', room / 3) + 1);
    const size_t cut = transcript.find('\n', transcript.size() - (room - head.size()) - 1);
    if (is_whole && cut != std::string_view::npos) tail = transcript.substr(cut + 1);
  }
  const std::string_view middle =
      transcript.substr(head.size(), transcript.size() - head.size() - tail.size());
  return {{"head", head},
          {"omitted", is_whole ? Json(std::ranges::count(middle, '\n')) : Json()},
          {"tail", tail}};
}

}  // namespace

DetailsRoom DetailsRoom::shared_by(size_t runs) {
  runs = std::max<size_t>(runs, 1);
  return {std::min(8 * kib, 24 * mib / runs), std::min(32 * kib, 16 * mib / runs),
          std::min(4 * kib, 4 * mib / runs),
          std::min(steps_per_second, 1000 * steps_per_second / runs)};
}

DetailsRoom DetailsRoom::ample() { return {mib, 16 * mib, mib, 2 * steps_per_second}; }

const FicVerdicts& DetailsReader::verdicts_on(const std::vector<Tuple>& found) {
  constexpr size_t most_kept = 64;
  if (const auto known = verdicts_.find(found); known != verdicts_.end()) return known->second;
  if (verdicts_.size() == most_kept) verdicts_.clear();
  try {
    return verdicts_[found] = match_fics(problem_, found, room_.steps);
  } catch (const WorkBudgetExceeded&) {
    return verdicts_[found];
  }
}

std::string DetailsReader::details_of(const Slot& slot, const Run& run) {
  if (!model_ || model_->name != slot.model) model_ = archive_.model(slot.model);
  if (digest_ != run.problem) {
    digest_ = run.problem;
    problem_ = archive_.problem(digest_);
    real_ = real_fics(problem_);
    verdicts_.clear();
  }
  const bool is_whole = run.status.trace_bytes <= longest_read;
  const std::string transcript = archive_.transcript(run.id, is_whole ? SIZE_MAX : room_.dialogue);
  std::vector<Tuple> found = final_answer(transcript, problem_.sizes).fics;
  make_set(found);
  const bool is_judged =
      is_whole && run.status.state == RunState::completed && problem_.knows_its_fics();
  const FicVerdicts verdicts = is_judged ? verdicts_on(found) : FicVerdicts();
  const auto [reals, real_verdicts] =
      named(*model_, real_, verdicts.real, real_verdict_names, room_.fics);
  const auto [finds, found_verdicts] =
      named(*model_, found, verdicts.found, found_verdict_names, room_.fics);
  const std::string log = archive_.log(run.id);
  return to_text({{"run", run.id},
                  {"real", reals},
                  {"real_verdicts", real_verdicts},
                  {"real_count", problem_.knows_its_fics() ? Json(real_.size()) : Json()},
                  {"found", finds},
                  {"found_verdicts", found_verdicts},
                  {"found_count", is_whole ? Json(found.size()) : Json()},
                  {"dialogue", excerpt(transcript, is_whole, room_.dialogue)},
                  {"log", log.substr(log.size() - std::min(log.size(), room_.log))}});
}

}  // namespace caffeine
