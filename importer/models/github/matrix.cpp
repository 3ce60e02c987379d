#include "importer/models/github/matrix.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "engine/model/model.hpp"
#include "engine/support/json.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

using ValueType = MatrixValue::Type;

/// By the core schema of YAML 1.2.
std::optional<double> yaml_number(const std::string& text) {
  static const Regex number(
      R"(\A(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0x[[:xdigit:]]{1,8}|0o[0-7]{1,10})\z)");
  if (!number.find(text)) return std::nullopt;
  if (text.starts_with("0x") || text.starts_with("0o"))
    return static_cast<double>(std::stoll(text.substr(2), nullptr, text[1] == 'x' ? 16 : 8));
  return parse_decimal(text.starts_with('+') ? text.substr(1) : text);
}

/// What `==` makes of a value when the types differ.
std::optional<double> loose_number(const MatrixValue& value) {
  if (value.type == ValueType::list || value.type == ValueType::object) return std::nullopt;
  if (value.type == ValueType::boolean) return value.text == "true" ? 1 : 0;
  return trim(value.text).empty() ? 0 : yaml_number(std::string(trim(value.text)));
}

YAML::Node yaml_member(const YAML::Node& node, const char* key) {
  return node.IsMap() && node[key] ? node[key] : YAML::Node();
}

class MatrixReader {
 public:
  explicit MatrixReader(const Source& source) : source_(source) {}

  MatrixValue read() {
    try {
      return value_of(chosen_matrix(yaml_member(YAML::Load(source_.file().text), "jobs")), 0);
    } catch (const YAML::Exception& error) {
      source_.fail(offset_at(error.mark), "this is not YAML: " + printable(error.msg, 200));
    }
  }

 private:
  [[nodiscard]] size_t offset_at(const YAML::Mark& mark) const {
    return std::min<size_t>(mark.pos, source_.text().size());
  }

  [[nodiscard]] YAML::Node chosen_matrix(const YAML::Node& jobs) const {
    if (!jobs.IsMap())
      source_.fail(Source::nowhere, "this is not a GitHub workflow, which has 'jobs'");
    const std::string& wanted = source_.options.job;
    std::vector<std::string> names;
    std::vector<YAML::Node> matrices;
    for (const auto& job : jobs) {
      const YAML::Node matrix = yaml_member(yaml_member(job.second, "strategy"), "matrix");
      if (matrix.IsNull()) continue;
      if (job.first.Scalar() == wanted) return matrix;
      names.push_back(job.first.Scalar());
      matrices.push_back(matrix);
    }
    if (names.empty()) source_.fail(Source::nowhere, "no job of this workflow has a matrix");
    if (!wanted.empty())
      source_.fail(Source::nowhere, "no job with a matrix is called " + shown(wanted),
                   suggest(wanted, names));
    if (names.size() > 1) {
      source_.fail(Source::nowhere, fmt::format("{} jobs have a matrix", names.size()),
                   "choose one with --job: " + printable(join(names, ", "), 1000));
    }
    return matrices.front();
  }

  MatrixValue value_of(const YAML::Node& node, int depth) {
    constexpr int most_nodes = 100'000;  // Aliases can make a short text stand for billions.
    MatrixValue value{.offset = offset_at(node.Mark())};
    if (depth > most_nesting) source_.refuse_nesting(value.offset);
    if (++nodes_ > most_nodes)
      source_.refuse(value.offset, "the matrix has more values than", most_nodes);
    if (node.IsScalar()) read_scalar(node, value);
    if (node.IsSequence()) {
      value.type = ValueType::list;
      for (const YAML::Node& item : node) value.members.push_back(value_of(item, depth + 1));
    }
    if (node.IsMap()) {
      value.type = ValueType::object;
      std::set<std::string> keys;
      for (const auto& entry : node) {
        const std::string key = text_of_scalar(entry.first);
        if (!keys.insert(fold_case(key)).second)
          source_.fail(offset_at(entry.first.Mark()), shown(key) + " stands twice", "remove one");
        value.members.push_back(value_of(entry.second, depth + 1));
        value.members.back().key = key;
        value.members.back().offset = offset_at(entry.first.Mark());
      }
    }
    return value;
  }

  [[nodiscard]] std::string text_of_scalar(const YAML::Node& node) const {
    if (node.Scalar().find("${{") != std::string::npos) {
      source_.fail(offset_at(node.Mark()),
                   "this matrix is computed at run time, so its jobs are not known here",
                   "write the values out, or name the model that they are computed from");
    }
    return valid_utf8(node.Scalar());
  }

  void read_scalar(const YAML::Node& node, MatrixValue& value) const {
    static const Regex boolean(R"(\A(?:true|True|TRUE|false|False|FALSE)\z)");
    value.type = ValueType::text;
    value.text = text_of_scalar(node);
    if (node.Tag() == "!" || node.Tag().ends_with(":str")) return;  // It is in quotes, or tagged.
    if (boolean.find(value.text)) {
      value.type = ValueType::boolean;
      value.text = fold_case(value.text);
    } else if (const std::optional<double> number = yaml_number(value.text)) {
      value.type = ValueType::number;
      const std::string written = std::exchange(value.text, fmt::format("{:.15g}", *number + 0.0));
      if (value.text.find('.') != std::string::npos && written != value.text &&
          written.starts_with(value.text)) {
        source_.warn(value.offset,
                     fmt::format("GitHub reads {} as the number {}", written, value.text),
                     "put a version in quotes");
      }
    }
  }

  const Source& source_;
  int nodes_ = 0;
};

}  // namespace

const MatrixValue* MatrixValue::find(std::string_view name) const {
  const auto found = std::ranges::find(
      members, fold_case(name), [](const MatrixValue& member) { return fold_case(member.key); });
  return type == Type::object && found != members.end() ? &*found : nullptr;
}

std::string MatrixValue::json() const {
  if (type == Type::null) return "null";
  if (type == Type::text) return to_text(Json(text));
  if (type == Type::boolean || type == Type::number) return text;
  std::vector<std::string> parts;
  parts.reserve(members.size());
  for (const MatrixValue& member : members)
    parts.push_back((type == Type::object ? to_text(Json(member.key)) + ": " : "") + member.json());
  return type == Type::object ? '{' + join(parts, ", ") + '}' : '[' + join(parts, ", ") + ']';
}

std::string MatrixValue::name() const {
  return type == Type::list || type == Type::object ? nlohmann::json::parse(json()).dump() : text;
}

bool MatrixValue::matches(const MatrixValue& filter) const {
  if (filter.type != Type::list && filter.type != Type::object) {
    if (type == filter.type) return fold_case(text) == fold_case(filter.text);
    return loose_number(*this) && loose_number(*this) == loose_number(filter);
  }
  const MatrixValue absent;
  for (size_t i = 0; i < filter.members.size(); ++i) {
    const MatrixValue* own = filter.type == Type::object ? find(filter.members[i].key)
                             : type == Type::list && i < members.size() ? &members[i]
                                                                        : nullptr;
    if (!(own ? *own : absent).matches(filter.members[i])) return false;
  }
  return true;
}

MatrixValue read_matrix(const Source& source) { return MatrixReader(source).read(); }

}  // namespace caffeine::importer
