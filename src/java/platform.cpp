#include "java/platform.hpp"

#include "jnisym/support/text.hpp"
#include "support/text/similarity.hpp"
#include "support/text/sorted_lines.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr std::string_view java_lang_classes =
#include "java/java_lang_classes.inc"
    ;
constexpr std::string_view platform_throwables =
#include "java/platform_throwables.inc"
    ;

constexpr std::string_view platform_classes =
#include "java/platform_classes.inc"
    ;

}  // namespace

bool is_java_lang_class(std::string_view simple_name) {
  return simple_name == "String" || simple_name == "Object" ||
         find_line(java_lang_classes, simple_name).has_value();
}

std::vector<std::string> platform_classes_named(std::string_view simple_name) {
  const std::string word =
      concatenated({simple_name, " "});  // A search is quicker from a rare first byte.
  std::vector<std::string> names;
  for (std::size_t offset = platform_classes.find(word); offset != npos;
       offset = platform_classes.find(word, offset + 1)) {
    if (platform_classes.substr(0, offset).ends_with(' ')) {
      std::string_view line = platform_classes.substr(platform_classes.rfind('\n', offset) + 1);
      names.push_back(concatenated({take_until(line, ' '), ".", simple_name}));
    }
  }
  return names;
}

bool is_platform_throwable(std::string_view internal_name) {
  return find_line(platform_throwables, internal_name).has_value();
}

std::string_view platform_throwable_meant_by(std::string_view internal_name) {
  if (!internal_name.starts_with("java/") || is_platform_throwable(internal_name)) {
    return "";
  }
  for (std::string_view lines = platform_throwables; !lines.empty();) {
    const std::string_view known = take_until(lines, '\n');
    if (known.starts_with("java/") && (after_last(known, '/') == after_last(internal_name, '/') ||
                                       edit_distance(known, internal_name, 1) <= 1)) {
      return known;
    }
  }
  return "";
}

bool is_platform_class(std::string_view internal_name) {
  // Libraries use javax too (javax/servlet), so the platform's parts of it are spelled out.
  constexpr std::string_view javax_packages =
      "accessibility/ annotation/processing/ crypto/ imageio/ lang/model/ management/ naming/ net/ "
      "print/ script/ security/auth/ security/cert/ security/sasl/ smartcardio/ sound/ sql/ swing/ "
      "tools/ transaction/xa/ xml/parsers/ xml/stream/ xml/transform/";
  return consume(internal_name, "javax/")
             ? starts_with_any(internal_name, javax_packages)
             : starts_with_any(internal_name, "java/ org/ietf/jgss/ org/w3c/dom/ org/xml/sax/");
}

}  // namespace jnisym
