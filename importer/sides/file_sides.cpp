#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "engine/support/hash.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/blend.hpp"
#include "importer/sides/reading.hpp"

namespace caffeine {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A habit of the editor that saved a file. It is taken out before the lines are compared.
struct Habit {
  std::string_view name;
  std::array<std::string_view, 2> words;  ///< Without it and with it.
  bool (*take_out)(std::string& text);
  void (*put_in)(std::string& text);
};

constexpr std::array habits{
    Habit{"(byte order mark)",
          {"none", "present"},
          [](std::string& text) {
            const bool has_it = text.starts_with(byte_order_mark);
            if (has_it) text.erase(0, byte_order_mark.size());
            return has_it;
          },
          [](std::string& text) { text.insert(0, byte_order_mark); }},
    Habit{"(line endings)",
          {"LF", "CRLF"},
          [](std::string& text) {
            const size_t lines = std::ranges::count(text, '\n');
            const bool has_it = lines > 0 && split(text, "\r\n").size() == lines + 1;
            if (has_it) text = replace_all(text, "\r\n", "\n");
            return has_it;
          },
          [](std::string& text) { text = replace_all(text, "\n", "\r\n"); }},
    Habit{"(lone carriage returns)",
          {"none", "present"},
          [](std::string& text) {
            const bool has_it =
                text.find('\n') == std::string::npos && text.find('\r') != std::string::npos;
            if (has_it) std::ranges::replace(text, '\r', '\n');
            return has_it;
          },
          [](std::string& text) { std::ranges::replace(text, '\n', '\r'); }},
    Habit{"(last line ending)",
          {"present", "none"},
          [](std::string& text) {
            const bool has_it = !text.empty() && !text.ends_with('\n');
            if (has_it) text += '\n';
            return has_it;
          },
          [](std::string& text) {
            if (text.ends_with('\n')) text.pop_back();
          }}};

struct SideFile {
  explicit SideFile(const fs::path& path) : bytes(read_bytes(path)), file{path, bytes} {
    if (bytes.find('\0') != std::string::npos)
      throw InputError(Diagnostic{{path},
                                  "the file is binary or UTF-16, and so cannot be mixed",
                                  "save it with the encoding UTF-8"});
    for (size_t i = 0; i < habits.size(); ++i) has_habit[i] = habits[i].take_out(file.text);
  }

  std::string bytes;
  TextFile file;
  std::array<bool, habits.size()> has_habit{};
};

/// Also from a name such as `config.json.old`. Lock files are known by their content.
std::string format_of(const SideFile& good, const SideFile& bad) {
  for (const SideFile* side : {&bad, &good}) {
    for (fs::path name = fold_case(side->file.name); name.has_extension(); name = name.stem()) {
      const std::string extension = name.extension();
      if (extension == ".json" || extension == ".jsonc") return "json";
      if (extension == ".yaml" || extension == ".yml") return "yaml";
      if (extension == ".toml") return "toml";
      if (extension == ".txt" || extension == ".j2" || extension == ".in") break;
    }
  }
  const auto is_json = [](const std::string& text) {
    return text.starts_with('{') && nlohmann::json::accept(text);
  };
  if (is_json(good.file.text) && is_json(bad.file.text)) return "json";
  return ('\n' + bad.file.text).find("\n[[package]]\n") != std::string::npos ? "toml" : "text";
}

std::pair<Entry, Entry> outlines_of(const TextFile& good, const TextFile& bad,
                                    const std::string& format) {
  if (format == "text") return outline_lines(good.text, bad.text);
  if (format != "json" && format != "yaml" && format != "toml")
    throw InputError(fmt::format("two files cannot have the format '{}'", printable(format)),
                     "choose json, yaml, toml or text");
  const auto outline = format == "json"   ? outline_json
                       : format == "yaml" ? outline_yaml
                                          : outline_toml;
  try {
    return {outline(good), outline(bad)};
  } catch (const InputError& error) {
    // The line and the parser's words may hold a secret.
    Secrets secrets;
    for (const TextFile* file : {&good, &bad}) secrets.find_in(file->text);
    Diagnostic mistake = error.diagnostic();
    mistake.message =
        secrets.without_any(mistake.message.substr(0, mistake.message.find("; last read")));
    if (secrets.without_any(mistake.place.line_text) != mistake.place.line_text)
      mistake.place.line_text.clear();
    mistake.hint = "--format text compares the files line by line";
    throw InputError(mistake);
  }
}

struct FileMixer {
  Piece piece;
  fs::perms mode = fs::perms::none;
  size_t size = 0;                                             ///< Of the larger side.
  std::array<std::array<bool, 2>, habits.size()> has_habit{};  ///< On each side.
  std::array<int, habits.size()> habit_differences{};          ///< Any, where the sides agree.

  [[nodiscard]] std::string mixture(TestView test) const {
    std::string text;
    text.reserve(size);
    piece.append_to(text, test);
    for (size_t i = habits.size(); i-- > 0;) {
      if (has_habit[i][test.empty() ? 0 : test[habit_differences[i]]]) habits[i].put_in(text);
    }
    return text;
  }

  /// A new file is no more readable than the bad side.
  void save(TestView test, const fs::path& path) const {
    if (!fs::exists(fs::symlink_status(path))) {
      write_file(path, "");
      fs::permissions(path, mode | fs::perms::owner_write);
    }
    write_file(path, mixture(test));
  }
};

}  // namespace

Sides compare_files(const fs::path& good_path, const fs::path& bad_path,
                    const std::string& format) {
  const SideFile good(good_path);
  const SideFile bad(bad_path);
  const std::string chosen = format.empty() ? format_of(good, bad) : fold_case(format);
  const auto [good_outline, bad_outline] = outlines_of(good.file, bad.file, chosen);
  const auto secrets = std::make_shared<Secrets>();
  for (const Entry* outline : {&good_outline, &bad_outline}) {
    secrets->find_in(outline->text);
    secrets->find_in(*outline, {});
  }
  DifferenceList differences;
  const auto mixer = std::make_shared<FileMixer>(
      FileMixer{.piece = blend(good_outline, bad_outline, *secrets, differences),
                .mode = fs::status(bad_path).permissions(),
                .size = std::max(good.bytes.size(), bad.bytes.size())});
  for (size_t i = 0; i < habits.size(); ++i) {
    const bool differs = chosen == "text" && good.has_habit[i] != bad.has_habit[i];
    const Key key{std::string(habits[i].name), std::string(habits[i].name)};
    mixer->has_habit[i] = {differs ? good.has_habit[i] : bad.has_habit[i], bad.has_habit[i]};
    if (!differs) continue;
    differences.add(key, good_side, std::string(habits[i].words[good.has_habit[i] ? 1 : 0]));
    mixer->habit_differences[i] =
        differences.add(key, bad_side, std::string(habits[i].words[bad.has_habit[i] ? 1 : 0]))
            .parameter;
  }
  Sides sides{.digest = Hasher().add(good.bytes).add(bad.bytes).add(chosen).digest(),
              .save = std::bind_front(&FileMixer::save, mixer),
              .without_secrets = std::bind_front(&Secrets::without_them, secrets)};
  sides.differences = differences.named(sides.without_secrets);
  sides.has_bad_layout = mixer->mixture(Test(sides.differences.size(), good_side)) != good.bytes;
  sides.writer_at = [mixer](const fs::path& path, const fs::path& /*aside*/) {
    return [mixer, path](TestView test) {
      // A file that replaces another would be flushed to the disk.
      remove_tree(path);
      write_file(path, mixer->mixture(test));
      fs::permissions(path, mixer->mode | fs::perms::owner_write);
    };
  };
  return sides;
}

}  // namespace caffeine
