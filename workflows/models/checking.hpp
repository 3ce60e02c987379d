#pragma once

#include "engine/support/big_int.hpp"
#include "importer/models/model_files.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// One finding of `model check`, in words.
struct Remark {
  std::string kind;
  int line = 0;
  std::string message;
  std::string hint;
  bool is_error = false;  ///< The model has no valid test.
};

struct ModelCheck {
  ImportedModel imported;
  std::vector<Remark> remarks;  ///< Those of one kind stand together.
  BigInt total;
  std::optional<BigInt> valid;  ///< Nothing if counting them is past the budget.
};

/// Reads a model, counts its tests and looks for mistakes in it. Throws an InputError.
ModelCheck check_model(const std::filesystem::path& path, std::string_view format,
                       const ReadingOptions& reading, uint64_t budget, const Monitor& monitor);

}  // namespace caffeine
