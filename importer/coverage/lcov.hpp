#pragma once

#include <optional>
#include <vector>

#include "engine/support/files.hpp"
#include "importer/coverage/recorder.hpp"
#include "importer/coverage/v8_blocks.hpp"

namespace caffeine::coverage {

/// Reads tracefiles as geninfo(1) describes them.
class Tracefiles {
 public:
  explicit Tracefiles(Recorder& recorder) : recorder_(recorder) {}

  /// Returns whether the file has branch data. Throws an InputError for a broken record.
  bool read(const TextFile& file);

  /// Records what only all files together can tell, and returns the warnings.
  std::vector<Diagnostic> finish();

 private:
  class LcovReader;

  Recorder& recorder_;
  V8Blocks v8_blocks_;
  std::optional<Diagnostic> first_non_number_;
  size_t non_numbers_ = 0;
};

}  // namespace caffeine::coverage
