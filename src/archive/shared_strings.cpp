#include "archive/shared_strings.hpp"

#include "archive/constant_tags.hpp"
#include "jnisym/java/names.hpp"
#include "support/bytes/byte_reader.hpp"
#include "support/bytes/limits.hpp"

namespace jnisym {
namespace {

constexpr std::uint8_t shared_string_tag = 23;
constexpr std::uint8_t shared_descriptor_tag = 25;

/// Four bytes, unless the first has its top bit set. Its next two bits then give the length.
std::uint64_t read_packed_number(ByteReader& from) {
  const unsigned head = from.u8("a packed number");
  const bool is_short = (head & 0x80U) != 0;
  std::uint64_t value = is_short ? head & 0x1FU : head;
  for (unsigned left = is_short ? (head >> 5U) & 3U : 4; left > 1; --left) {
    value = (value << 8U) | from.u8("a packed number");
  }
  return value;
}

std::string read_descriptor(ByteReader& from, const ImageStrings& strings) {
  const std::string_view outline = strings(read_packed_number(from));
  ByteReader offsets = from.part(read_packed_number(from), "a descriptor's strings");
  if (offsets.at_end()) {
    return std::string{outline};
  }
  std::string text;
  for (const char c : outline) {
    text += c;
    if (c == 'L' && text.size() <= longest_name) {
      const std::string_view package = strings(read_packed_number(offsets));
      text.append(package).append(package.empty() ? "" : "/");
      text.append(strings(read_packed_number(offsets)));
    }
  }
  return text;
}

void append_utf8_entry(std::string& out, std::string_view text, const ByteReader& place) {
  if (text.size() > longest_name) {
    throw InputError{place.here(), "a shared string is too long for a class file"};
  }
  out += static_cast<char>(utf8_tag);
  out += static_cast<char>(text.size() >> 8U);
  out += static_cast<char>(text.size());
  out += text;
}

}  // namespace

std::string expand_shared_strings(std::string_view packed, const ImageStrings& strings,
                                  const std::string& name) {
  ByteReader from{packed, std::endian::big, name};
  from.take(8, "magic and version");
  const unsigned count = from.u16("constant_pool_count");
  std::string out{packed.substr(0, from.position())};
  for (unsigned index = 1; index < count; ++index) {
    const std::uint8_t tag = from.u8("constant pool tag");
    if (tag == shared_string_tag) {
      append_utf8_entry(out, strings(read_packed_number(from)), from);
    } else if (tag == shared_descriptor_tag) {
      append_utf8_entry(out, read_descriptor(from, strings), from);
    } else if (tag == utf8_tag) {
      append_utf8_entry(out, from.take(from.u16("Utf8 length"), "Utf8 bytes"), from);
    } else {  // The class reader refuses an unknown tag.
      out += static_cast<char>(tag);
      out += from.take(constant_size(tag), "constant pool entry");
      index += takes_two_indexes(tag) ? 1U : 0U;
    }
    limits::class_file.enforce(out.size(), name);
  }
  return out.append(from.rest());
}

}  // namespace jnisym
