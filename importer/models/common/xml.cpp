#include "importer/models/common/xml.hpp"

#include <fmt/core.h>

#include "engine/support/text.hpp"

namespace caffeine::importer {

pugi::xml_document parse_xml(const Source& source) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      source.text().data(), source.text().size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) source.fail(parsed.offset, "this is not XML: " + fold_case(parsed.description()));
  return document;
}

size_t offset_of(pugi::xml_node node) {
  return node.offset_debug() < 0 ? Source::nowhere : node.offset_debug();
}

// A character reference can stand for bytes that are not UTF-8.
WrittenName word(const char* text, pugi::xml_node node) {
  return {std::string(trim(valid_utf8(text))), offset_of(node)};
}

WrittenName attribute(pugi::xml_node node, const char* name, const Source& source) {
  if (!node.attribute(name)) {
    source.fail(offset_of(node),
                fmt::format("this <{}> lacks the attribute '{}'", node.name(), name));
  }
  return word(node.attribute(name).value(), node);
}

}  // namespace caffeine::importer
