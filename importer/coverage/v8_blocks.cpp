#include "importer/coverage/v8_blocks.hpp"

#include <algorithm>
#include <span>

namespace caffeine::coverage {
namespace {

/// Blocks count up from 0 through the whole file, and each has one arm.
bool is_numbered_like_v8(const SourceRecord& record) {
  for (size_t i = 0; i < record.arms.size(); ++i) {
    const ListedArm& arm = record.arms[i];
    if (arm.arm != "0" || arm.block != (i == 0 ? "" : std::to_string(i))) return false;
  }
  return true;
}

bool blocks_change(std::span<const SourceRecord> records) {
  const auto has_other_blocks = [&](const SourceRecord& record) {
    return !std::ranges::equal(record.arms, records.front().arms, {}, &ListedArm::line,
                               &ListedArm::line);
  };
  const auto has_lines = [](const SourceRecord& record) { return !record.lines.empty(); };
  return std::ranges::any_of(records, has_other_blocks) && std::ranges::any_of(records, has_lines);
}

size_t add_branch(size_t source, const ListedArm& arm, std::string_view block, Recorder& recorder) {
  const size_t branch = recorder.branch(source, arm.line, block);
  std::string& function = recorder.site(branch).function;
  if (function.empty()) function = arm.function;
  return branch;
}

void record_as_listed(const SourceRecord& record, Recorder& recorder) {
  recorder.resume_section(record.section);
  for (const ListedArm& arm : record.arms) {
    const size_t branch = add_branch(record.source, arm, arm.block, recorder);
    if (arm.taken) recorder.take_arm(branch, arm.arm);
  }
}

void record_by_lines(std::span<const SourceRecord> records, Recorder& recorder) {
  std::map<int64_t, size_t> branch_at;
  for (const SourceRecord& record : records) {
    for (const ListedArm& arm : record.arms) {
      branch_at[arm.line] = add_branch(record.source, arm, "", recorder);
    }
  }
  for (const SourceRecord& record : records) {
    recorder.resume_section(record.section);
    std::map<int64_t, size_t> skipped;
    for (const ListedArm& arm : record.arms) {
      recorder.take_arm(branch_at[arm.line],
                        arm.taken ? "ran" : "skipped " + std::to_string(++skipped[arm.line]));
    }
    for (const int64_t line : record.lines) {
      if (branch_at.contains(line)) recorder.take_arm(branch_at[line], "ran");
    }
  }
}

}  // namespace

void V8Blocks::add(SourceRecord record, Recorder& recorder) {
  if (record.arms.empty()) return;
  if (is_numbered_like_v8(record)) {
    held_[record.source].push_back(std::move(record));
    return;
  }
  ordinary_sources_.insert(record.source);
  record_as_listed(record, recorder);
}

bool V8Blocks::finish(Recorder& recorder) {
  bool any_change = false;
  for (const auto& [source, records] : held_) {
    if (!ordinary_sources_.contains(source) && blocks_change(records)) {
      any_change = true;
      record_by_lines(records, recorder);
    } else {
      for (const SourceRecord& record : records) record_as_listed(record, recorder);
    }
  }
  held_.clear();
  return any_change;
}

}  // namespace caffeine::coverage
