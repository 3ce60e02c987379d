#include "importer/config/toml_value.hpp"
#include "importer/sides/flow.hpp"

namespace caffeine {
namespace {

/// A header and the keys under it.
struct TomlTable {
  std::vector<Key> path;
  bool is_element = false;  ///< Of an array: its header is `[[…]]`.
  Entry entry;
};

std::vector<TomlTable> tables_of(const TextFile& file) {
  const std::string_view text = file.text;
  std::vector<TomlTable> tables{{.entry = {.text = text.substr(0, 0), .shape = Entry::Shape::map}}};
  FlowReader reader(file, FlowReader::Syntax::toml);
  for (reader.skip_blanks_and_comments(); reader.offset() < text.size();
       reader.skip_blanks_and_comments()) {
    const size_t begin = start_of_line(text, reader.offset());
    const auto whole_lines = [&] {
      reader.skip_line();
      return text.substr(begin, reader.offset() - begin);
    };
    if (const bool is_element = reader.take("[["); is_element || reader.take("[")) {
      tables.push_back({reader.read_dotted_key(),
                        is_element,
                        {.text = whole_lines(), .shape = Entry::Shape::map}});
      continue;
    }
    Key key = joined(reader.read_dotted_key());
    reader.take("=");
    reader.skip_blanks_and_comments();
    Entry& table = tables.back().entry;
    Entry& statement = table.children.emplace_back(reader.read_value());
    statement.key = std::move(key);
    statement.text = whole_lines();
    table.spelling = table.text = spanning(table.text, statement.text);
  }
  return tables;
}

Entry group_of(std::vector<Entry> children, Entry::Shape shape) {
  const std::string_view text = spanning(children.front().text, children.back().text);
  return {.text = text, .spelling = text, .shape = shape, .children = std::move(children)};
}

/// Takes the first table and those below it. They go together, since a header such as `[a.b]`
/// belongs to the last `[[a]]` before it.
Entry take_tables(std::span<TomlTable>& tables) {
  const std::vector<Key>& path = tables.front().path;
  const auto is_below = [&](const TomlTable& table) {
    return table.path.size() > path.size() &&
           joined(std::span(table.path).first(path.size())).exact == joined(path).exact;
  };
  std::vector<Entry> children{std::move(tables.front().entry)};
  for (tables = tables.subspan(1); !tables.empty() && is_below(tables.front());) {
    const Key key = joined(std::span(tables.front().path).subspan(path.size()));
    std::vector<Entry> elements;
    for (const std::string array = joined(tables.front().path).exact;
         !tables.empty() && tables.front().is_element &&
         joined(tables.front().path).exact == array;)
      elements.push_back(take_tables(tables));
    if (elements.empty()) {
      children.push_back(std::move(tables.front().entry));
      tables = tables.subspan(1);
    } else {
      children.push_back(group_of(std::move(elements), Entry::Shape::list));
    }
    children.back().key = key;
  }
  return group_of(std::move(children), Entry::Shape::map);
}

}  // namespace

Entry outline_toml(const TextFile& file) {
  TomlValue::parse(file);
  std::vector<TomlTable> tables = tables_of(file);
  std::span<TomlTable> rest = tables;
  Entry root = take_tables(rest);
  root.text = file.text;
  return root;
}

}  // namespace caffeine
