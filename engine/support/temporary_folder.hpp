#pragma once

#include <filesystem>

namespace caffeine {

/// A new folder that only its owner can enter. It goes with this object, whatever it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Removes whatever is at the path, as far as it can. Links are not followed.
void remove_tree(const std::filesystem::path& path);

}  // namespace caffeine
