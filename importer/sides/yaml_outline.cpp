#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/flow.hpp"

namespace caffeine {
namespace {

/// What yaml-cpp tells of a node. That includes where it starts, but not where it ends.
struct YamlNode {
  size_t start = 0;
  Entry::Shape shape = Entry::Shape::scalar;
  bool is_flow = false;
  std::optional<std::string> content;  ///< Of a scalar that is neither null nor an alias.
  std::vector<YamlNode> children;      ///< In a map, keys and values by turns.
};

class YamlEvents : public YAML::EventHandler {
 public:
  std::vector<YamlNode> documents;  ///< Each has one child.

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, the library would begin empty documents for ever.
    if (!documents.empty() && documents.back().start == static_cast<size_t>(mark.pos))
      throw YAML::ParserException(mark, "unexpected text");
    open_ = {&documents.emplace_back(mark.pos)};
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { add(mark); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    add(mark).is_flow = true;
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    add(mark).content = value;
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value style) override {
    open(mark, Entry::Shape::list, style);
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value style) override {
    open(mark, Entry::Shape::map, style);
  }
  void OnMapEnd() override { open_.pop_back(); }

 private:
  YamlNode& add(const YAML::Mark& mark) { return open_.back()->children.emplace_back(mark.pos); }

  void open(const YAML::Mark& mark, Entry::Shape shape, YAML::EmitterStyle::value style) {
    YamlNode& node = add(mark);
    node.shape = shape;
    node.is_flow = style == YAML::EmitterStyle::Flow;
    open_.push_back(&node);
  }

  std::vector<YamlNode*> open_;
};

class YamlOutliner {
 public:
  explicit YamlOutliner(const TextFile& file) : file_(file), text_(file.text) {}

  [[nodiscard]] Entry document(const YamlNode& document) const {
    static const Regex marker(R"(\A---(?:[ \t]*\n|(?=\s)))");
    static const Regex next_marker(R"((?m)^(?:---|\.\.\.)(?=\s))");
    const size_t start = start_of_line(text_, document.start);
    const size_t begin = start + marker.find(text_.substr(start)).value_or("").size();
    const auto next = next_marker.find(text_.substr(begin));
    return entry_of(document.children.front(), begin,
                    next ? next->data() - text_.data() : text_.size());
  }

 private:
  /// An entry in block style lasts until the next one starts.
  [[nodiscard]] Entry entry_of(const YamlNode& node, size_t begin, size_t end) const {
    const std::string_view text = text_.substr(begin, end - begin);
    const size_t start = std::clamp(node.start, begin, end);
    FlowReader reader(file_, FlowReader::Syntax::yaml, start);
    if (node.is_flow && node.shape != Entry::Shape::scalar) {
      Entry entry = reader.read_value();
      entry.text = text;
      return entry;
    }
    Entry entry{.text = text, .spelling = trim(text_.substr(start, end - start))};
    if (node.shape == Entry::Shape::scalar) {
      entry.value = scalar_of(node, entry.spelling, reader);
      return entry;
    }
    // A map starts where its first key does, unless it has an anchor or a tag of its own.
    if (node.shape == Entry::Shape::list || node.children.front().start > start)
      entry.properties = reader.read_properties();
    const std::vector<size_t> starts = starts_of_children(node, reader.offset(), end);
    if (starts.empty()) {
      entry.value = entry.spelling;
      return entry;
    }
    entry.shape = node.shape;
    entry.joint = Entry::Joint::indentation;
    entry.column = static_cast<int>(starts[0] - start_of_line(text_, starts[0]));
    const bool is_map = node.shape == Entry::Shape::map;
    for (size_t i = 0; i < starts.size(); ++i) {
      const size_t next = i + 1 < starts.size() ? starts[i + 1] - entry.column : end;
      Entry& child = entry.children.emplace_back(
          entry_of(node.children[is_map ? 2 * i + 1 : i], starts[i], next));
      if (is_map) child.key = key_of(node.children[2 * i]);
    }
    return entry;
  }

  /// Quotes make text of a key that would be a number or a Boolean.
  [[nodiscard]] Key key_of(const YamlNode& node) const {
    static const Regex typed(R"((?i)\A(?:[-+]?[\d.]+|y|n|yes|no|on|off|true|false|null)\z)");
    Key key = Key::of(node.content.value_or("null"));
    if ((text_[node.start] == '"' || text_[node.start] == '\'') && typed.find(key.plain))
      key.exact = '\'' + key.plain + '\'';
    return key;
  }

  /// The same for scalars that mean the same, whatever their indentation and comments.
  static std::string scalar_of(const YamlNode& node, std::string_view spelling,
                               FlowReader& reader) {
    if (node.is_flow) return std::string(spelling.substr(0, spelling.find_first_of(" \t\n")));
    if (!node.content && !spelling.starts_with('&')) return "null";
    if (!node.content)
      return std::string(spelling.substr(0, spelling.find_first_of(" \t\n"))) + " null";
    const size_t start = reader.offset();
    const std::string properties = reader.read_properties();
    const std::string_view rest =
        spelling.substr(std::min(spelling.size(), reader.offset() - start));
    const bool is_block = rest.starts_with('|') || rest.starts_with('>');
    const std::string quote = is_block || rest.starts_with('"') ? "\""
                              : rest.starts_with('\'')          ? "'"
                                                                : "";
    return properties + quote + *node.content + quote;
  }

  /// The keys or the dashes. None, unless each starts a line in the same column.
  [[nodiscard]] std::vector<size_t> starts_of_children(const YamlNode& node, size_t first,
                                                       size_t end) const {
    const bool is_map = node.shape == Entry::Shape::map;
    const size_t column = first - start_of_line(text_, first);
    const auto is_in_column = [&](size_t start) {
      return start < end && start >= column && start_of_line(text_, start) == start - column &&
             text_.find_first_not_of(' ', start - column) == start;
    };
    std::vector<size_t> starts{first};
    for (size_t line = text_.find('\n', first) + 1; !is_map && line < end;
         line = text_.find('\n', line) + 1) {
      if (is_in_column(line + column) && text_[line + column] == '-')
        starts.push_back(line + column);
    }
    for (size_t i = 0; is_map && i < node.children.size(); i += 2) {
      const YamlNode& key = node.children[i];
      if (key.shape != Entry::Shape::scalar ||
          (i == 0 ? key.start != first : !is_in_column(key.start)))
        return {};
      if (i > 0) starts.push_back(key.start);
    }
    return starts.size() == node.children.size() / (is_map ? 2 : 1) && text_[first] != '?'
               ? starts
               : std::vector<size_t>();
  }

  const TextFile& file_;
  std::string_view text_;
};

}  // namespace

Entry outline_yaml(const TextFile& file) {
  YamlEvents events;
  try {
    std::istringstream stream(file.text);
    for (YAML::Parser parser(stream); parser.HandleNextDocument(events);) {
    }
  } catch (const YAML::Exception& error) {
    throw InputError(
        Diagnostic{place_at_offset(file, std::min<size_t>(error.mark.pos, file.text.size())),
                   "this is not YAML: " + printable(error.msg, 200)});
  }
  Entry root{.text = file.text,
             .spelling = file.text,
             .shape = Entry::Shape::list,
             .joint = Entry::Joint::document_marker};
  for (const YamlNode& document : events.documents)
    root.children.push_back(YamlOutliner(file).document(document));
  return root;
}

}  // namespace caffeine
