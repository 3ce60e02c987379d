#include "importer/sides/folder_copy.hpp"

#include <sys/sendfile.h>
#include <sys/stat.h>

#include "engine/support/temporary_folder.hpp"
#include "engine/trace/process/descriptor.hpp"

namespace caffeine {
namespace fs = std::filesystem;
namespace {

/// With its mode and its time. Holes stay holes, which `copy_file` would fill.
void copy_with_holes(const Original& original, const fs::path& path) {
  const std::string action = "cannot copy " + original.path.string();
  const Descriptor from(checked(open(original.path.c_str(), O_RDONLY | O_CLOEXEC), action.c_str()));
  const Descriptor to(
      checked(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR),
              action.c_str()));
  for (off_t at = 0; (at = lseek(from.get(), at, SEEK_DATA)) >= 0;) {
    const off_t hole = lseek(from.get(), at, SEEK_HOLE);
    lseek(to.get(), at, SEEK_SET);
    if (checked(sendfile(to.get(), from.get(), &at, hole - at), action.c_str()) == 0) break;
  }
  fs::resize_file(path, fs::file_size(original.path));
  fs::permissions(path, original.status.permissions());
  fs::last_write_time(path, fs::last_write_time(original.path));
}

}  // namespace

FolderCopy::Stamp FolderCopy::stamp_of(const fs::path& path) {
  struct stat now{};
  lstat(path.c_str(), &now);
  return {static_cast<int64_t>(now.st_ino),
          now.st_size,
          now.st_mode,
          now.st_mtim.tv_sec,
          now.st_mtim.tv_nsec,
          now.st_ctim.tv_nsec};
}

void FolderCopy::update(const FolderNode& node, const fs::path& path, const Original* wanted,
                        TestView test) {
  const bool wants_folder = wanted != nullptr && wanted->is_folder();
  const Stamp stamp = stamp_of(path);
  for (const std::optional<Original>& side : node.sides) {
    const auto found = side ? placed_.find(&*side) : placed_.end();
    if (found == placed_.end()) continue;
    if (found->second == stamp && found->first == wanted) return;
    if (found->second == stamp)
      fs::rename(path, moved_[found->first] = aside_ / std::to_string(++moves_));
    placed_.erase(found);
  }
  const bool has_folder = fs::is_directory(fs::symlink_status(path));
  if (!has_folder) fs::remove(path);
  if (!has_folder && wants_folder) fs::create_directories(path);
  if (has_folder || wants_folder) update_folder(node, path, wants_folder, test);
  if (wants_folder) {
    fs::permissions(path, wanted->status.permissions());
  } else if (wanted != nullptr) {
    place(*wanted, path);
  }
}

void FolderCopy::update_folder(const FolderNode& node, const fs::path& path, bool stays,
                               TestView test) {
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add);
  for (const fs::path& entry : fs::directory_iterator(path)) {
    if (!std::ranges::binary_search(node.children, entry.filename().string(), {},
                                    &FolderNode::name))
      remove_tree(entry);
  }
  for (const FolderNode& child : node.children)
    update(child, path / child.name, stays ? child.original_in(test) : nullptr, test);
  if (!stays) fs::remove(path);
}

void FolderCopy::place(const Original& original, const fs::path& path) {
  if (const auto moved = moved_.extract(&original)) {
    fs::rename(moved.mapped(), path);
  } else if (fs::is_symlink(original.status)) {
    fs::copy_symlink(original.path, path);
  } else {
    copy_with_holes(original, path);
  }
  placed_[&original] = stamp_of(path);
}

}  // namespace caffeine
