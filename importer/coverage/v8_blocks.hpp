#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "importer/coverage/recorder.hpp"

namespace caffeine::coverage {

/// A BRDA record.
struct ListedArm {
  int64_t line = 0;
  std::string block;  ///< Empty for block 0.
  std::string arm;
  bool taken = false;
  std::string function;
};

/// What one record of a tracefile says about a source file.
struct SourceRecord {
  size_t section = 0;
  size_t source = 0;
  std::vector<ListedArm> arms;
  std::vector<int64_t> lines;  ///< Those that ran.
};

/// V8 lists a block of code only if it ran more or less often than the code around it, and c8 and
/// Node number those that are listed anew in each run. So a number names no block, and a block that
/// is missing may well have run. That shows only when runs are compared.
class V8Blocks {
 public:
  /// Records the arms now, or holds them back if they may be V8's.
  void add(SourceRecord record, Recorder& recorder);

  /// Records all that was held back. Returns whether the blocks of some file change between runs.
  /// There each line that starts a block is a statement, whose outcome is whether it ran and how
  /// many of its blocks did not.
  bool finish(Recorder& recorder);

 private:
  std::map<size_t, std::vector<SourceRecord>> held_;  ///< By source.
  std::set<size_t> ordinary_sources_;
};

}  // namespace caffeine::coverage
