#pragma once

#include <map>
#include <memory>

#include "importer/sides/folder_tree.hpp"

namespace caffeine {

/// A folder that is turned into one mixture after another.
///
/// Links to the originals would let a test change them, so files are copied, but each only once:
/// one that a mixture lacks is moved aside. Only what a test has changed is copied again.
class FolderCopy {
 public:
  /// Without a folder `aside`, it serves for one mixture.
  FolderCopy(std::shared_ptr<const FolderNode> root, std::filesystem::path path,
             std::filesystem::path aside = {})
      : root_(std::move(root)), path_(std::move(path)), aside_(std::move(aside)) {}

  void operator()(TestView test) { update(*root_, path_, root_->original_in(test), test); }

 private:
  /// The inode, the size, the mode and the times of change.
  using Stamp = std::array<int64_t, 6>;

  static Stamp stamp_of(const std::filesystem::path& path);
  void update(const FolderNode& node, const std::filesystem::path& path, const Original* wanted,
              TestView test);
  void update_folder(const FolderNode& node, const std::filesystem::path& path, bool stays,
                     TestView test);
  void place(const Original& original, const std::filesystem::path& path);

  std::shared_ptr<const FolderNode> root_;
  std::filesystem::path path_;
  std::filesystem::path aside_;
  std::map<const Original*, Stamp> placed_;
  std::map<const Original*, std::filesystem::path> moved_;
  size_t moves_ = 0;
};

}  // namespace caffeine
