#include "engine/support/text.hpp"
#include "importer/models/acts/system.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/xml.hpp"

namespace caffeine::importer {
namespace {

std::vector<WrittenName> texts_below(pugi::xml_node parent) {
  std::vector<WrittenName> texts;
  for (const pugi::xml_node child : parent.children()) {
    if (child.type() == pugi::node_element) texts.push_back(word(child.text().get(), child));
  }
  return texts;
}

void add_parameter(pugi::xml_node node, ActsSystem& system, const Source& source) {
  using enum ActsSystem::ActsType;
  const WrittenName name = attribute(node, "name", source);
  const int code = node.attribute("type").as_int(1);
  const auto is_empty = [](const WrittenName& value) { return value.text.empty(); };
  std::vector<WrittenName> invalid = texts_below(node.child("invalidValues"));
  std::erase_if(invalid, is_empty);
  system.add_parameter(name,
                       code == 0   ? integer
                       : code == 2 ? boolean
                                   : enumeration,
                       texts_below(node.child("values")), invalid);
  if (!std::ranges::all_of(texts_below(node.child("basechoices")), is_empty)) {
    source.warn(name.offset, "the base choices of " + shown(name.text) + " are left out");
  }
}

void add_relation(pugi::xml_node node, ActsSystem& system, const Source& source) {
  std::vector<WrittenName> names;
  for (const pugi::xml_node member : node.children("Parameter")) {
    names.push_back(attribute(member, "name", source));
  }
  system.add_relation(names, attribute(node, "Strength", source));
}

}  // namespace

bool looks_like_acts_xml(std::string_view text) {
  return trim(text).starts_with('<') && text.find("<System") != std::string_view::npos &&
         text.find("<Parameters") != std::string_view::npos;
}

Model read_acts_xml(Source& source) {
  const pugi::xml_document document = parse_xml(source);
  const pugi::xml_node root = document.child("System");
  if (!root) source.fail(Source::nowhere, "this is not an ACTS model, whose root is <System>");

  ActsSystem system(source);
  system.draft.model.name = word(root.attribute("name").value(), root).text;
  for (const pugi::xml_node node : root.child("Parameters").children("Parameter")) {
    add_parameter(node, system, source);
  }
  for (const pugi::xml_node node : root.child("Relations").children("Relation")) {
    add_relation(node, system, source);
  }
  for (const pugi::xml_node node : root.child("Constraints").children("Constraint")) {
    const TextFile formula{source.name(), attribute(node, "text", source).text};
    const int line = source.line_at(offset_of(node));
    system.add_constraint(source.beside(formula, line), 0, formula.text.size(), line);
  }
  if (const pugi::xml_node outputs = root.child("OutputParameters"); outputs.child("Parameter")) {
    source.warn(offset_of(outputs), "the output parameters are left out");
  }
  if (const pugi::xml_node tests = root.child("Testset"); tests.child("Testcase")) {
    source.warn(offset_of(tests), "the stored test set is an earlier result, and is left out");
  }
  return system.draft.finish();
}

}  // namespace caffeine::importer
