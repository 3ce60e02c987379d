#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

#include "engine/support/error.hpp"

namespace caffeine {

/// A user's file: valid UTF-8, with no byte-order mark.
struct TextFile {
  std::string name;
  std::string text;
};

inline constexpr uint64_t default_file_limit = uint64_t{64} << 20;

/// Throws an InputError if the file cannot be read or is longer than `most_bytes`.
std::string read_bytes(const std::filesystem::path& path, uint64_t most_bytes = default_file_limit);

/// Throws an InputError, naming the place, if the bytes are not UTF-8.
TextFile decode_text(std::string name, std::string bytes);

TextFile read_text_file(const std::filesystem::path& path,
                        uint64_t most_bytes = default_file_limit);

/// These scan the file, so keep offsets or line numbers until there is something to report.
Place place_at_offset(const TextFile& file, size_t offset);
Place place_at_line(const TextFile& file, int line, int column = 0);

/// Whether both paths lead to one regular file, or would once it is made.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// What keeps `write_file` from writing there, as far as that shows beforehand.
std::error_code why_unwritable(const std::filesystem::path& path);

/// Creates or replaces a file, and its folder. A symbolic link stays one, and the file keeps its
/// mode. On any failure the old file stays as it was.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& path, std::string_view content);

inline constexpr std::string_view backup_extension = ".bak";

/// The same for a file that its user may have edited. If the one that is there differs, a copy is
/// kept as `NAME.bak`, or `NAME.2.bak` and so on, and its path is returned.
std::optional<std::filesystem::path> write_file_keeping_old(const std::filesystem::path& path,
                                                            std::string_view content);

}  // namespace caffeine
