#pragma once

#include <pugixml.hpp>

#include "importer/models/common/source.hpp"

// What the readers of XML share. Only they include this.
namespace caffeine::importer {

/// Fails if the text is not XML.
pugi::xml_document parse_xml(const Source& source);

size_t offset_of(pugi::xml_node node);

/// Text that stands in the node, less the blanks at its ends.
WrittenName word(const char* text, pugi::xml_node node);

/// Fails if the node lacks it.
WrittenName attribute(pugi::xml_node node, const char* name, const Source& source);

}  // namespace caffeine::importer
