#include "importer/models/pict/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/support/text.hpp"
#include "importer/models/common/pict_values.hpp"

namespace caffeine::importer {
namespace {

constexpr size_t absent = std::string_view::npos;

std::string mark_of(const std::string& given, std::string_view option) {
  if (given == "tab") return "\t";
  if (given == "space") return " ";
  if (character_count(given) == 1 && valid_utf8(given) == given) return given;
  throw InputError(fmt::format("--pict-{} cannot be {}", option, shown(given)),
                   "give one character, or the word tab or space");
}

bool has_colon(std::string_view line) { return line.find(':') != absent; }
size_t indent_of(std::string_view line) { return line.find_first_not_of(" \t"); }

/// Takes a weight, such as ` (10)`, off the end. Other parentheses are part of the name.
int take_weight(std::string_view& value) {
  const size_t open = value.rfind('(');
  if (!value.ends_with(')') || open == absent) return 1;
  const double weight =
      parse_decimal(trim(value.substr(open + 1, value.size() - open - 2))).value_or(0);
  if (weight < 1) return 1;
  value = trim(value.substr(0, open));
  return static_cast<int>(std::min(weight, 1e9));
}

}  // namespace

PictDeclarations::PictDeclarations(const Source& source, Draft& draft)
    : source_(source),
      draft_(draft),
      separator_(mark_of(source.options.pict.separator, "separator")),
      alias_mark_(mark_of(source.options.pict.alias, "alias")) {
  draft.model.hints.negative_mark = mark_of(source.options.pict.negative, "negative");
  if (separator_ == alias_mark_) {
    throw InputError(fmt::format("{} cannot separate both values and aliases", shown(separator_)),
                     "give --pict-separator and --pict-alias different characters");
  }
}

void PictDeclarations::add_line(std::string_view line) {
  if (!goes_on(line)) return begin_parameter(line);
  line = trim(line);
  if (!std::exchange(open_->is_wrapped, true)) {
    source_.warn(source_.offset_of(line),
                 fmt::format("this line is taken to go on with the values of {}, though PICT would "
                             "read another parameter",
                             shown(open_->name)),
                 fmt::format("a {} stands between the two lines; join them, or put a colon after "
                             "the name if this is a parameter",
                             separator_ == "," ? "comma" : shown(separator_)));
  }
  if (open_->values.back().empty()) open_->values.pop_back();
  add_values(line.substr(line.starts_with(separator_) ? separator_.size() : 0));
}

/// A separator may stand for a parameter's colon, and a value may be empty. So it takes several
/// signs to tell that a list was wrapped.
bool PictDeclarations::goes_on(std::string_view line) {
  if (!open_ || has_colon(line) || trim(separator_).empty()) return false;
  if (trim(line).starts_with(separator_)) return true;
  return open_->values.size() > 1 && open_->values.back().empty() &&
         (!lacks_a_colon_ || indent_of(line) > indent_of(open_->line)) &&
         !is_named_in_constraints(trim(line.substr(0, line.find(separator_))));
}

bool PictDeclarations::is_named_in_constraints(std::string_view name) {
  if (!bracketed_) {
    bracketed_.emplace();
    const std::string_view text = source_.text();
    for (size_t open = text.find('['); open != absent;) {
      const size_t end = text.find_first_of("[]", open + 1);
      bracketed_->insert(key_of(text.substr(open + 1, end - open - 1), draft_.dialect()));
      open = text.find('[', end);
    }
  }
  return bracketed_->contains(key_of(name, draft_.dialect()));
}

void PictDeclarations::begin_parameter(std::string_view line) {
  const std::string_view mark = has_colon(line) ? ":" : std::string_view(separator_);
  const size_t end = line.find(mark);
  const size_t offset = source_.offset_of(trim(line));
  if (end == absent) {
    source_.fail(offset, "this line is neither a parameter nor a constraint",
                 "write 'Name: a, b', or begin a comment with '#'");
  }
  const std::string_view name = trim(line.substr(0, end));
  if (open_ && indent_of(line) > indent_of(open_->line) &&
      (has_colon(line) ? open_->values.size() > 1 && open_->values.back().empty()
                       : has_colon(open_->line))) {
    source_.warn(offset, "this line declares the parameter " + shown(name),
                 "if it goes on with the line above, join the two");
  }
  end_parameter();
  open_ = {line, name};
  lacks_a_colon_ |= !has_colon(line);
  add_values(line.substr(end + mark.size()));
}

void PictDeclarations::add_values(std::string_view list) {
  for (size_t end = 0; end != absent;) {
    end = list.find(separator_);
    open_->values.push_back(trim(list.substr(0, end)));
    if (open_->values.size() > most_values) source_.refuse_values(source_.offset_of(list));
    if (end != absent) list.remove_prefix(end + separator_.size());
  }
}

void PictDeclarations::end_parameter() {
  if (!open_) return;
  std::string_view name = open_->name;
  const size_t offset = source_.offset_of(name);
  const std::vector<std::string_view> parts = split(name, '@');
  if (parts.size() == 2 && parse_decimal(trim(parts[1]))) {
    name = trim(parts[0]);
    source_.warn(offset, "the strength of " + shown(name) + " alone is left out",
                 "give a sub-model a strength, as in '{ A, B, C } @ 3'");
  }
  if (name.starts_with('$'))
    source_.warn(offset, "the result parameter " + shown(name) + " is covered like any other");
  std::vector<std::string> names;
  for (const std::string_view value : open_->values) add_value(value, names);
  open_.reset();
  if (const auto twin = draft_.find_parameter(name);
      twin && draft_.model.parameters[*twin].name != name) {
    source_.fail(offset,
                 "there is already a parameter " + shown(draft_.model.parameters[*twin].name),
                 "rename one of them, or give --pict-case-sensitive");
  }
  draft_.add_parameter(Parameter::list(std::string(name), std::move(names)), offset);
  warn_of_other_syntax(draft_.model.parameters.back(), offset);
}

void PictDeclarations::add_value(std::string_view text, std::vector<std::string>& names) {
  if (text.starts_with('<') && text.ends_with('>')) {
    if (const auto other = draft_.find_parameter(text.substr(1, text.size() - 2)))
      return copy_values(*other, names, source_.offset_of(text));
    source_.warn(source_.offset_of(text),
                 shown(text) + " names no earlier parameter, so it is one value");
  }
  GenerationHints& hints = draft_.model.hints;
  ValueTraits traits{.setting = next_setting(names), .weight = take_weight(text)};
  for (const std::string_view alias : split(text, alias_mark_))
    traits.aliases.emplace_back(trim(alias));
  const std::string_view first = traits.aliases.front();
  traits.negative = first.starts_with(hints.negative_mark);
  names.emplace_back(trim(first.substr(traits.negative ? hints.negative_mark.size() : 0)));
  traits.aliases.erase(traits.aliases.begin());
  if (traits != ValueTraits{traits.setting}) hints.values.push_back(std::move(traits));
}

void PictDeclarations::copy_values(int other, std::vector<std::string>& names, size_t offset) {
  const std::span<const ValueTraits> found = traits_of(draft_.model, other);
  const Setting start = next_setting(names);
  for (ValueTraits& traits : std::vector(found.begin(), found.end())) {
    for (const std::string& alias : traits.aliases)
      copied_bytes_ += sizeof(std::string) + alias.size();
    traits.setting = {start.parameter, start.value + traits.setting.value};
    draft_.model.hints.values.push_back(std::move(traits));
  }
  for (const std::string& name : draft_.model.parameters[other].names)
    copied_bytes_ += sizeof(std::string) + names.emplace_back(name).size();
  if (names.size() > most_values) source_.refuse_values(offset);
  if (copied_bytes_ > default_file_limit)
    source_.refuse(offset, "copied values take more bytes than", default_file_limit);
}

/// Nothing in a file says which of PICT's options it was written for.
void PictDeclarations::warn_of_other_syntax(const Parameter& parameter, size_t offset) const {
  if (parameter.size == 1 && parameter.names.front().find(';') != absent) {
    source_.warn(offset, shown(parameter.name) + " has only one value",
                 "if semicolons separate the values, give --pict-separator ';'");
  }
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& name : parameter.names) {
    const std::string_view first =
        spellings.try_emplace(key_of(name, draft_.dialect()), name).first->second;
    if (first == name) continue;
    return source_.warn(
        offset, fmt::format("constraints cannot tell {} from {}", shown(first), shown(name)),
        "if letter case matters, give --pict-case-sensitive");
  }
}

Setting PictDeclarations::next_setting(std::span<const std::string> names) const {
  return {static_cast<int>(draft_.model.parameters.size()), static_cast<int>(names.size())};
}

void PictDeclarations::add_submodel(std::string_view line) {
  line = trim(line);
  const size_t close = std::min(line.find('}'), line.size());
  const std::string_view list = line.substr(1, close - 1);
  const std::string_view rest = trim(line.substr(close, line.find('#', close) - close));
  const std::string_view order = trim(rest.substr(rest.empty() ? 0 : 1));

  // Commas serve whatever the separator is, unless they give an unknown name.
  std::vector<std::string_view> members = split(list, ',');
  if (!std::ranges::all_of(members, [&](std::string_view name) {
        return draft_.find_parameter(trim(name)).has_value();
      }))
    members = split(list, separator_);
  Group group;
  for (const std::string_view member : members) {
    if (const std::string_view name = trim(member); !name.empty())
      group.parameters.push_back(draft_.parameter({std::string(name), source_.offset_of(name)}));
  }
  if (rest.empty() || group.parameters.empty() || (!order.empty() && !order.starts_with('@')))
    source_.fail(source_.offset_of(line), "this is not a sub-model", "write '{ A, B } @ 2'");
  make_set(group.parameters);
  if (!order.empty())
    group.strength =
        draft_.strength({std::string(trim(order.substr(1))), source_.offset_of(order)});
  draft_.model.hints.groups.push_back(std::move(group));
}

}  // namespace caffeine::importer
