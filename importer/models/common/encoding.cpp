#include "importer/models/common/encoding.hpp"

#include <iconv.h>

#include "engine/support/regex.hpp"

namespace caffeine::importer {
namespace {

/// As in appendix F of the XML specification. A declaration that can be read byte by byte is not in
/// UTF-16, whatever it says.
std::optional<std::string> encoding_of_xml(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE<\0"sv) || bytes.starts_with("\xFE\xFF\0<"sv)) return "UTF-16";
  if (bytes.starts_with("<\0?\0"sv)) return "UTF-16LE";
  if (bytes.starts_with("\0<\0?"sv)) return "UTF-16BE";
  static const Regex declared(R"(\A<\?xml\s[^>]*?encoding\s*=\s*["'](?!(?i:utf))([\w.-]+))");
  return std::optional<std::string>(declared.find(bytes.substr(0, bytes.find('>'))));
}

std::optional<std::string> as_utf8(std::string& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

TextFile decode_as_declared(std::string name, std::string bytes) {
  const std::optional<std::string> encoding = encoding_of_xml(bytes);
  std::optional<std::string> text = encoding ? as_utf8(bytes, *encoding) : std::nullopt;
  return decode_text(std::move(name), text ? std::move(*text) : std::move(bytes));
}

}  // namespace caffeine::importer
