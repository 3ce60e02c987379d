#pragma once

#include <vector>

#include "engine/logic/validity.hpp"

namespace caffeine {

/// A model in which each group of *alternatives* is one parameter. Those are three or more Booleans
/// of which no valid test has two, however the constraints say so. A suite that covers the merged
/// model covers the original one at the same strength.
class MergedAlternatives {
 public:
  /// Some test must be valid.
  explicit MergedAlternatives(Validity& original);

  [[nodiscard]] const std::vector<int>& sizes() const { return sizes_; }

  /// Of the merged model.
  [[nodiscard]] Validity validity() const;

  /// The original test that a whole merged one stands for.
  [[nodiscard]] Test unmerged(TestView test) const;

 private:
  /// What became of an original parameter.
  struct Image {
    int parameter = unset;  ///< None if it is a Boolean that every valid test has at `value`.
    int value = unset;      ///< For an alternative, that at which it is chosen.
  };

  void add_group(std::span<const int> members);

  Validity* original_;
  std::vector<Image> images_;
  std::vector<int> sizes_;
};

}  // namespace caffeine
