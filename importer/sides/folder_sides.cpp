#include <fmt/format.h>

#include <map>

#include "engine/support/hash.hpp"
#include "engine/support/stop.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "importer/sides/difference_list.hpp"
#include "importer/sides/folder_copy.hpp"
#include "importer/sides/reading.hpp"
#include "importer/sides/secrets.hpp"

namespace caffeine {
namespace fs = std::filesystem;
namespace {

bool is_same(const Original& good, const Original& bad) {
  if (good.status.type() != bad.status.type() ||
      good.status.permissions() != bad.status.permissions())
    return false;
  if (fs::is_symlink(bad.status)) return fs::read_symlink(good.path) == fs::read_symlink(bad.path);
  return bad.is_folder() || fs::equivalent(good.path, bad.path) ||
         (fs::file_size(good.path) == fs::file_size(bad.path) &&
          digest_file(good.path) == digest_file(bad.path));
}

std::string description_of(const Original& original, const std::optional<Original>& other) {
  if (fs::is_symlink(original.status))
    return "a link to " + fs::read_symlink(original.path).string();
  const std::string what =
      original.is_folder() ? "a folder" : counted(fs::file_size(original.path), "byte");
  const bool has_own_mode = other && other->status.type() == original.status.type() &&
                            other->status.permissions() != original.status.permissions();
  return has_own_mode
             ? fmt::format("{}, mode {:o}", what, static_cast<int>(original.status.permissions()))
             : what;
}

/// Devices, sockets and pipes are left out, and so is our own database.
std::vector<FolderNode> listing_of(const FolderNode& folder) {
  std::map<std::string, FolderNode> by_name;
  for (const int side : {good_side, bad_side}) {
    if (!folder.sides[side] || !folder.sides[side]->is_folder()) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.sides[side]->path)) {
      if (!fs::is_other(entry.symlink_status()) &&
          !entry.path().filename().string().starts_with(default_database))
        by_name[entry.path().filename()].sides[side] = {entry.path(), entry.symlink_status()};
    }
  }
  std::vector<FolderNode> children;
  for (auto& [name, node] : by_name) children.emplace_back(std::move(node)).name = name;
  return children;
}

struct FolderComparison {
  std::stop_token stop;
  DifferenceList differences;
  Secrets secrets;
  Hasher versions;

  /// All that differs below `whole` is one difference: a folder that became a file, or a `.git`.
  void compare_children(FolderNode& folder, const std::string& path,
                        const std::optional<std::string>& whole) {
    folder.children = listing_of(folder);
    for (FolderNode& node : folder.children) {
      throw_if_stopped(stop);
      const auto& [good, bad] = node.sides;
      const std::string own = path + node.name;
      const bool is_whole =
          node.name == ".git" || (good && bad && good->is_folder() != bad->is_folder());
      compare_children(node, own + '/', whole || !is_whole ? whole : own);
      if (bad && fs::is_regular_file(bad->status) && node.name.find(".env") != std::string::npos)
        find_secrets_in(bad->path);
      if (good && bad ? is_same(*good, *bad) : !node.children.empty()) continue;
      for (const int side : {good_side, bad_side}) {
        if (node.sides[side])
          node.difference =
              note(whole.value_or(own), side, *node.sides[side], node.sides[1 - side]);
      }
    }
  }

  void find_secrets_in(const fs::path& path) {
    constexpr uint64_t longest_settings = 1 << 20;
    if (fs::file_size(path) <= longest_settings) secrets.find_in(read_bytes(path));
  }

  int note(const std::string& name, int side, const Original& original,
           const std::optional<Original>& other) {
    const std::string description = description_of(original, other);
    versions.add(original.path.string()).add(description);
    if (fs::is_regular_file(original.status)) {
      versions.add(fs::last_write_time(original.path).time_since_epoch().count());
      find_secrets_in(original.path);
    }
    return differences.add(Key::of(name), side, description).parameter;
  }
};

}  // namespace

Sides compare_folders(const fs::path& good, const fs::path& bad, const std::stop_token& stop) {
  const auto root = std::make_shared<FolderNode>();
  root->sides = {Original{good, fs::status(good)}, Original{bad, fs::status(bad)}};
  FolderComparison comparison{stop};
  try {
    comparison.compare_children(*root, "", {});
  } catch (const fs::filesystem_error& error) {
    throw InputError(Diagnostic{{error.path1()}, "cannot read it: " + error.code().message()});
  }
  return {
      .differences =
          comparison.differences.named([](std::string_view name) { return std::string(name); }),
      .digest = comparison.versions.digest(),
      .writer_at = [root](const fs::path& path,
                          const fs::path& aside) { return FolderCopy(root, path, aside); },
      .save = [root](TestView test, const fs::path& path) { FolderCopy(root, path)(test); },
      .without_secrets = std::bind_front(&Secrets::without_them, std::move(comparison.secrets))};
}

}  // namespace caffeine
