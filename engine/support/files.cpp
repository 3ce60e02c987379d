#include "engine/support/files.hpp"

#include <fmt/core.h>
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

void write_directly(const fs::path& target, const fs::path& shown,
                    const std::function<void(std::ostream&)>& write) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(target.c_str(), "we"),
                                                       std::fclose);
  if (file) write_to(file.get(), shown, write);
  // A network file system may report a full disk only when the file is closed.
  if (!file || std::fclose(file.release()) != 0)
    require_written({errno, std::generic_category()}, shown);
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

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // Such as /dev/stdout.
    write_directly(path, path, write);
    return;
  }
  if (path.has_parent_path()) {
    fs::create_directories(path.parent_path(), error);
    require_written(error, path);
  }
  const fs::path draft = fmt::format("{}.{}.partial", path.string(), getpid());
  try {
    write_directly(draft, path, write);
    fs::rename(draft, path, error);
    require_written(error, path);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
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
    if (!fs::exists(fs::symlink_status(copy))) write_file(copy, old);
    if (fs::is_regular_file(copy) && read_bytes(copy, UINT64_MAX) == old) kept = copy;
  }
  write_file(path, content);
  return kept;
}

}  // namespace caffeine
