#include "engine/support/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include "engine/support/output.hpp"
#include "engine/support/text.hpp"
#include "engine/support/units.hpp"

namespace caffeine {
namespace fs = std::filesystem;
namespace {

void require_written(std::error_code error, const fs::path& path) {
  if (error) throw std::system_error(error, "cannot write " + path.string());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void write_and_close(OpenFile file, const fs::path& shown,
                     const std::function<void(std::ostream&)>& write) {
  write_to(file.get(), shown, write);
  // A network file system may report a full disk only when the file is closed.
  if (std::fclose(file.release()) != 0) require_written(last_error(), shown);
}

OpenFile open_to_write(const fs::path& path, const char* mode, const fs::path& shown) {
  OpenFile file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file) require_written(last_error(), shown);
  return file;
}

/// The path behind any links, which need not exist. Nothing for what cannot be replaced: a device,
/// a pipe, or an open file such as /dev/stdout.
std::optional<fs::path> replaceable_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path(), error);
    const fs::file_status status = fs::symlink_status(path, error);
    if (folder.string().starts_with("/proc/")) break;
    if (!fs::exists(status) || fs::is_regular_file(status))
      return folder.empty() ? fs::absolute(path) : folder / path.filename();
    if (!fs::is_symlink(status)) break;
    path = folder / fs::read_symlink(path);
  }
  return std::nullopt;
}

/// Writes a draft beside the target, with the owner and the mode of `model`, and renames that.
void replace_file(const fs::path& path, const fs::path& model,
                  const std::function<void(std::ostream&)>& write) {
  const std::optional<fs::path> target = replaceable_target(path);
  if (!target) return write_and_close(open_to_write(path, "we", path), path, write);
  require_written(why_unwritable(path), path);
  std::error_code error;
  fs::create_directories(target->parent_path(), error);
  require_written(error, path);
  const fs::path draft = target->parent_path() / fmt::format(".caffeine.{}.partial", gettid());
  try {
    OpenFile file = open_to_write(draft, "we", path);
    if (struct stat old{}; stat(model.c_str(), &old) == 0) {
      // Only root can give a file away, and others may still set its group.
      if (fchown(fileno(file.get()), old.st_uid, old.st_gid) != 0)
        std::ignore = fchown(fileno(file.get()), -1, old.st_gid);
      fchmod(fileno(file.get()), old.st_mode);
    }
    write_and_close(std::move(file), path, write);
    fs::rename(draft, *target, error);
    require_written(error, path);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

}  // namespace

std::string read_bytes(const fs::path& path, uint64_t most_bytes) {
  const auto complain = [&](std::string message) {
    return Diagnostic{{.file = path.string()}, std::move(message), {}};
  };
  const auto too_long = [&] {
    return LimitError(complain("the file is larger than the limit of " + format_bytes(most_bytes)));
  };
  std::error_code unknown;
  const uint64_t size = fs::file_size(path, unknown);
  if (!unknown && size > most_bytes) throw too_long();

  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  if (!unknown) bytes.reserve(size);
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > most_bytes) throw too_long();
  }
  if (!stream.eof()) {
    throw InputError(complain("cannot read the file: " + std::generic_category().message(errno)));
  }
  return bytes;
}

TextFile decode_text(std::string name, std::string bytes) {
  namespace utf = boost::locale::utf;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  // Some spreadsheets on macOS end their lines with a carriage return alone.
  if (const size_t feed = bytes.find('\n');
      feed == std::string::npos || (feed + 1 == bytes.size() && !bytes.ends_with("\r\n")))
    std::ranges::replace(bytes, '\r', '\n');
  TextFile file{std::move(name), std::move(bytes)};
  for (auto next = file.text.cbegin(); next != file.text.cend();) {
    const size_t offset = next - file.text.cbegin();
    const utf::code_point character = utf::utf_traits<char>::decode(next, file.text.cend());
    if (character == utf::illegal || character == utf::incomplete || character == 0) {
      throw InputError(Diagnostic{place_at_offset(file, offset), "the file is not UTF-8 text",
                                  "save it with the encoding UTF-8"});
    }
  }
  return file;
}

TextFile read_text_file(const fs::path& path, uint64_t most_bytes) {
  return decode_text(path.string(), read_bytes(path, most_bytes));
}

Place place_at_offset(const TextFile& file, size_t offset) {
  const std::string_view text = file.text;
  const std::string_view before = text.substr(0, offset);
  const size_t start = before.rfind('\n') + 1;
  const std::string_view rest = text.substr(start);
  return {file.name, static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(character_count(before.substr(start))) + 1,
          std::string(rest.substr(0, rest.find_first_of("\r\n")))};
}

Place place_at_line(const TextFile& file, int line, int column) {
  size_t start = 0;
  for (int passed = 1; passed < line; ++passed) {
    start = file.text.find('\n', start);
    if (start++ == std::string::npos) return {file.name, line, column, {}};
  }
  Place place = place_at_offset(file, start);
  place.column = column;
  return place;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  if (fs::exists(a, absent)) return fs::is_regular_file(a) && fs::equivalent(a, b, absent);
  return !a.empty() && !b.empty() && replaceable_target(a) == replaceable_target(b);
}

std::error_code why_unwritable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error && error != std::errc::no_such_file_or_directory) return error;
  if (fs::is_directory(status) || !path.has_filename())
    return std::make_error_code(std::errc::is_a_directory);
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) return last_error();
  const std::optional<fs::path> target = replaceable_target(path);
  if (!target) return fs::exists(status) ? std::error_code() : error;
  fs::path folder = target->parent_path();
  while (!fs::exists(folder, error)) folder = folder.parent_path();
  return access(folder.c_str(), W_OK | X_OK) == 0 ? std::error_code() : last_error();
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  replace_file(path, path, write);
}

void write_file(const fs::path& path, std::string_view content) {
  write_file(path, [&](std::ostream& stream) { stream << content; });
}

std::optional<fs::path> write_file_keeping_old(const fs::path& path, std::string_view content) {
  std::optional<fs::path> kept;
  const std::string old = fs::is_regular_file(path) ? read_bytes(path, UINT64_MAX) : "";
  for (int number = 1; !kept && !old.empty() && old != content; ++number) {
    const fs::path copy = fmt::format(
        "{}{}{}", path.string(), number == 1 ? "" : fmt::format(".{}", number), backup_extension);
    if (!fs::exists(fs::symlink_status(copy)))
      replace_file(copy, path, [&](std::ostream& out) { out << old; });
    if (fs::is_regular_file(copy) && read_bytes(copy, UINT64_MAX) == old) kept = copy;
  }
  write_file(path, content);
  return kept;
}

}  // namespace caffeine
