#include "adapters/sleuth/planning/compaction.hpp"

#include <map>
#include <numeric>

namespace caffeine::fca::sleuth {
namespace {

/// The work after which a test is taken to be needed. A whole compaction gets four times that.
constexpr size_t idle_work_per_setting = 20'000;

/// Tuples of the same parameters need a test each.
size_t fewest_tests(const TupleList& tuples) {
  std::map<std::vector<int>, size_t> counts;
  std::vector<int> parameters;
  size_t most = 0;
  for (size_t i = 0; i < tuples.size(); ++i) {
    parameters.clear();
    for (const Setting setting : tuples[i]) parameters.push_back(setting.parameter);
    most = std::max(most, ++counts[parameters]);
  }
  return most;
}

class Compactor {
 public:
  Compactor(const InputSpace& space, const Region& region, const TupleList& tuples,
            std::vector<Test> tests, Random& random)
      : space_(&space),
        region_(&region),
        tuples_(&tuples),
        random_(&random),
        tests_(std::move(tests)),
        live_(tests_.size()),
        cells_(tests_.size() * space.sizes().size()),
        states_(tuples.size()),
        holders_(space.setting_count()) {
    std::iota(live_.begin(), live_.end(), 0);
    for (int i = 0; i < static_cast<int>(tuples.size()); ++i) {
      for (const Setting setting : tuples[i]) holders_[space.index(setting)].push_back(i);
      lost_.push_back(i);
      for (const int row : live_) {
        if (holds(row, i)) cover(i, row);
      }
    }
  }

  std::vector<Test> run() {
    const size_t floor = fewest_tests(*tuples_);
    const size_t idle_work = idle_work_per_setting * space_->setting_count();
    std::vector<Test> best;
    for (size_t deadline = 0; lost_.empty() || work_ < deadline;) {
      if (!lost_.empty()) {
        recover(random_->pick(lost_));
        continue;
      }
      best.clear();
      for (const int row : live_) best.push_back(tests_[row]);
      if (live_.size() <= floor) break;
      drop_least_useful();
      deadline = std::min<size_t>(work_ + idle_work, 4 * idle_work);
    }
    return best;
  }

 private:
  struct TestCell {
    int64_t loss = 0;  ///< The weight of the tuples that a change here would lose.
    int frozen_until = 0;
  };

  struct Snapshot {
    int count = 0;     ///< Of the tests that contain the tuple.
    int rows_xor = 0;  ///< Of their rows: the row itself when there is one.
    int weight = 1;    ///< It grows while the tuple is lost, so that no cycle of moves lasts.
  };

  TestCell& cell(int row, int parameter) {
    return cells_[row * space_->sizes().size() + parameter];
  }

  [[nodiscard]] bool holds(int row, int i) const {
    int differs = 0;
    for (const Setting s : (*tuples_)[i]) differs |= tests_[row][s.parameter] ^ s.value;
    return differs == 0;
  }

  void charge(int i, int sign) {
    for (const Setting setting : (*tuples_)[i])
      cell(states_[i].rows_xor, setting.parameter).loss += sign * states_[i].weight;
  }

  void cover(int i, int row) {
    Snapshot& state = states_[i];
    if (state.count == 0) std::erase(lost_, i);
    if (state.count == 1) charge(i, -1);
    state.rows_xor ^= row;
    if (++state.count == 1) charge(i, 1);
  }

  void uncover(int i, int row) {
    Snapshot& state = states_[i];
    if (state.count == 1) charge(i, -1);
    state.rows_xor ^= row;
    if (--state.count == 1) charge(i, 1);
    if (state.count == 0) lost_.push_back(i);
  }

  void change(int row, Setting setting) {
    int& value = tests_[row][setting.parameter];
    if (value == setting.value) return;
    const std::vector<int>& leaving = holders_[space_->index({setting.parameter, value})];
    const std::vector<int>& coming = holders_[space_->index(setting)];
    for (const int i : leaving) {
      if (holds(row, i)) uncover(i, row);
    }
    value = setting.value;
    for (const int i : coming) {
      if (holds(row, i)) cover(i, row);
    }
    cell(row, setting.parameter).frozen_until = steps_ + random_->between(3, 5);
    work_ += leaving.size() + coming.size();
  }

  void drop_least_useful() {
    std::vector<int> alone(tests_.size());
    for (const Snapshot& state : states_) {
      if (state.count == 1) ++alone[state.rows_xor];
    }
    const int row = std::ranges::min(live_, {}, [&](int r) { return alone[r]; });
    std::erase(live_, row);
    for (int i = 0; i < std::ssize(states_); ++i) {
      if (holds(row, i)) uncover(i, row);
    }
  }

  /// Writes a lost tuple into the test where that costs least.
  void recover(int i) {
    const TupleView tuple = (*tuples_)[i];
    ++steps_;
    ++states_[i].weight;
    int best_row = -1;
    int64_t least_cost = INT64_MAX;
    const size_t first = random_->below(live_.size());
    for (size_t step = 0; step < live_.size(); ++step) {
      const int row = live_[(first + step) % live_.size()];
      int64_t cost = 0;
      bool frozen = false;
      for (const Setting setting : tuple) {
        if (tests_[row][setting.parameter] == setting.value) continue;
        cost += cell(row, setting.parameter).loss;
        frozen |= cell(row, setting.parameter).frozen_until > steps_;
      }
      if (frozen || cost >= least_cost) continue;
      trial_ = tests_[row];
      for (const Setting setting : tuple) trial_[setting.parameter] = setting.value;
      if (!region_->still_holds(trial_, tuple)) continue;
      least_cost = cost;
      best_row = row;
    }
    work_ += 2 * live_.size() + 20;
    if (best_row < 0) return;
    for (const Setting setting : tuple) change(best_row, setting);
  }

  const InputSpace* space_;
  const Region* region_;
  const TupleList* tuples_;
  Random* random_;
  std::vector<Test> tests_;
  std::vector<int> live_;  ///< The rows of the tests that are not dropped.
  std::vector<TestCell> cells_;
  std::vector<Snapshot> states_;
  std::vector<std::vector<int>> holders_;  ///< By setting: the tuples that have it.
  std::vector<int> lost_;                  ///< The tuples in no test.
  Test trial_;
  int steps_ = 0;
  size_t work_ = 0;
};

}  // namespace

std::vector<Test> compact(const InputSpace& space, const Region& region, const TupleList& tuples,
                          std::vector<Test> tests, Random& random) {
  std::vector<std::pair<int, Test>> ranked;
  for (Test& test : Compactor(space, region, tuples, std::move(tests), random).run()) {
    int count = 0;
    for (size_t i = 0; i < tuples.size(); ++i) count += contains(test, tuples[i]) ? 1 : 0;
    ranked.emplace_back(count, std::move(test));
  }
  std::ranges::sort(ranked);
  tests.clear();
  for (auto& [rank, test] : ranked) tests.push_back(std::move(test));
  return tests;
}

}  // namespace caffeine::fca::sleuth
