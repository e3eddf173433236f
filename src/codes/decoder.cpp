#include "jnisym/codes/decoder.hpp"

#include <bit>
#include <limits>
#include <ranges>
#include <span>

#include "codes/code_parser.hpp"
#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/similarity.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

// A JVMTI version is 0x30000000 | major << 16 | minor << 8 | micro. JNI's is major << 16 | minor.
constexpr bool is_version(Encoding encoding) {
  return encoding == Encoding::jvmti_version || encoding == Encoding::jni_version;
}

struct Field {
  unsigned shift;
  std::uint64_t most;
};

struct VersionLayout {
  std::uint64_t interface;
  std::span<const Field> fields;
};

constexpr std::uint64_t number_bits = 0x0FFFFFFF;
constexpr auto jvmti_fields = std::to_array<Field>({{16, 0xFFF}, {8, 0xFF}, {0, 0xFF}});
constexpr auto jni_fields = std::to_array<Field>({{16, 0xFFF}, {0, 0xFFFF}});

VersionLayout layout_of(Encoding encoding) {
  return encoding == Encoding::jvmti_version ? VersionLayout{0x30000000, jvmti_fields}
                                             : VersionLayout{0, jni_fields};
}

/// Whether `value` has the form of a version in this encoding, named or not.
bool is_version_word(Encoding encoding, std::int64_t value) {
  const auto word = static_cast<std::uint64_t>(value);
  return is_version(encoding) && (word & ~number_bits) == layout_of(encoding).interface &&
         (word & number_bits) >> 16U != 0;
}

/// "17.0.0" or "1.8"
std::string dotted_version(Encoding encoding, std::int64_t word) {
  std::string text;
  for (const Field& field : layout_of(encoding).fields) {
    text += text.empty() ? "" : ".";
    append_decimal(text, static_cast<std::int64_t>(
                             (static_cast<std::uint64_t>(word) >> field.shift) & field.most));
  }
  return text;
}

/// The word for "1.2", "1_2" or "17.0.0". Empty for other text or another encoding.
std::optional<std::int64_t> parse_dotted_version(Encoding encoding, std::string_view text) {
  const char separator = text.contains('.') ? '.' : '_';
  if (!is_version(encoding) || !text.contains(separator) || text.ends_with(separator)) {
    return std::nullopt;
  }
  const VersionLayout layout = layout_of(encoding);
  std::uint64_t word = layout.interface;
  for (const Field& field : layout.fields) {
    const auto number = text.empty() ? 0 : parse_digits(take_until(text, separator), 10);
    if (!number || *number > field.most) {
      return std::nullopt;
    }
    word |= *number << field.shift;
  }
  return text.empty() ? std::optional{static_cast<std::int64_t>(word)} : std::nullopt;
}

/// Makes "VMInit", "vm-init" and "VM_INIT" one key, but keeps 1_1 apart from 11.
void make_key(std::string& key, std::string_view name) {
  key.clear();
  char previous = '\0';
  for (const char c : name) {
    if (c != '_' && c != '-' && c != ' ') {
      key += to_lower(c);
    } else if (is_digit(previous)) {
      key += '_';
    }
    previous = c;
  }
}

std::string_view without_first_word(std::string_view name) {
  return name.substr(name.find('_') + 1);
}

Code decode_bits(const Group& group, std::int64_t value) {
  // Java and C print a jint whose top bit is set as a negative number.
  const bool is_negative_jint = value < 0 && value >= std::numeric_limits<std::int32_t>::min();
  Code code{&group, is_negative_jint ? static_cast<std::uint32_t>(value) : value};
  auto left = static_cast<std::uint64_t>(code.value);
  code.constants.reserve(static_cast<std::size_t>(std::popcount(left)));
  for (const Constant& constant : group.constants()) {
    const auto bit = static_cast<std::uint64_t>(constant.value);
    if ((left & bit) != 0) {
      code.constants.push_back(&constant);
      left &= ~bit;
    }
  }
  code.unnamed_bits = static_cast<std::int64_t>(left);
  return code;
}

std::optional<Code> named(std::optional<Code> code) {
  if (code) {
    code->given_by_name = true;
  }
  return code;
}

}  // namespace

std::optional<Code> decode(const Group& group, std::int64_t value) {
  if (group.encoding == Encoding::bit_set) {
    return decode_bits(group, value);
  }
  for (const std::int64_t jint = as_jint(value); const Constant& constant : group.constants()) {
    if (constant.value == jint && !constant.is_alias) {
      return Code{&group, constant.value, {&constant}};
    }
  }
  return is_version_word(group.encoding, value) ? std::optional{Code{&group, value}} : std::nullopt;
}

std::optional<std::string> version_of(const Code& code) {
  const Encoding encoding = code.group->encoding;
  return is_version_word(encoding, code.value) ? std::optional{dotted_version(encoding, code.value)}
                                               : std::nullopt;
}

void append_name(std::string& out, const Group& group, const Constant& constant) {
  if (!constant.is_whole_name) {
    out += group.prefix;
  }
  out += constant.stem;
}

std::string full_name(const Group& group, const Constant& constant) {
  std::string name;
  append_name(name, group, constant);
  return name;
}

std::string names_of(const Code& code) {
  std::string names;
  append_names(names, code);
  return names;
}

void append_names(std::string& out, const Code& code) {
  const std::size_t start = out.size();
  for (const Constant* constant : code.constants) {
    if (out.size() > start) {
      out += '|';
    }
    append_name(out, *code.group, *constant);
  }
  if (code.unnamed_bits != 0) {
    out += out.size() > start ? "|" : "";
    append_hex(out, code.unnamed_bits);
  } else if (code.constants.empty()) {
    out += version_of(code).value_or("0");
  }
}

void append_value(std::string& out, const Group& group, std::int64_t value) {
  if (group.encoding == Encoding::enumeration || group.encoding == Encoding::function_table) {
    append_decimal(out, value);
  } else {
    append_hex(out, value);
  }
}

std::optional<Code> CodeReader::read(std::string_view text) {
  return value_or_throw(CodeParser::parse(*this, text));
}

CodeResult CodeParser::parse(CodeReader& reader, std::string_view text) {
  const Group& group = reader.group();
  if (text.empty()) {
    return make_error(in_text(text, 0), "expected a number or a name");
  }
  if (group.encoding == Encoding::bit_set) {
    return parse_flags(reader, text);
  }
  if (const auto word = parse_dotted_version(group.encoding, text)) {
    return named(decode(group, *word));
  }
  auto number = parse_number(text);
  if (!number) {
    return take_error(number);
  }
  // Where it is not a version word, "21" is JVMTI_VERSION_21 without its prefix.
  if (*number && (!is_version(group.encoding) || is_version_word(group.encoding, **number))) {
    return decode(group, **number);
  }
  const Constant* const constant = reader.find_name(text);
  return constant == nullptr ? std::nullopt : named(Code{&group, constant->value, {constant}});
}

CodeResult CodeParser::parse_flags(CodeReader& reader, std::string_view text) {
  std::int64_t bits = 0;
  bool has_name = false;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    const std::string_view term = trim(text.substr(start, end - start));
    if (term.empty()) {
      return make_error(in_text(text, end), "expected a flag on each side of '|'");
    }
    auto number = parse_number(term);
    if (!number) {
      return take_error(number);
    }
    if (*number) {
      bits |= **number;
    } else if (const Constant* constant = reader.find_name(term)) {
      bits |= constant->value;
      has_name = true;
    } else {
      return std::nullopt;
    }
    start = end + 1;
  }
  Code code = decode_bits(reader.group(), bits);
  code.given_by_name = has_name;
  return code;
}

const Constant* CodeReader::find_name(std::string_view name) {
  const auto add = [&](std::string_view spelling, const Constant& constant) {
    make_key(key_, spelling);
    by_name_.try_emplace(key_, &constant);
  };
  if (by_name_.empty()) {
    by_name_.reserve(group_->constants().size());
    for (const Constant& constant : group_->constants()) {
      add(constant.stem, constant);
      if (const std::size_t end = constant.stem.find("_PRIORITY"); end != npos) {
        add(constant.stem.substr(0, end), constant);  // "MIN"
      }
      if (constant.is_whole_name) {
        add(without_first_word(constant.stem), constant);
      }
    }
    for (const std::string_view prefix : {group_->prefix, without_first_word(group_->prefix), {}}) {
      make_key(prefix_keys_.emplace_back(), prefix);
    }
  }
  make_key(key_, name);
  for (const std::string& prefix : prefix_keys_) {
    const auto found =
        key_.starts_with(prefix) ? by_name_.find(key_.substr(prefix.size())) : by_name_.end();
    // A constant whose stem is its whole name takes no prefix before that.
    if (found != by_name_.end() && (prefix.empty() || !found->second->is_whole_name)) {
      return found->second;
    }
  }
  return nullptr;
}

std::optional<std::string> CodeReader::suggest(std::string_view text) {
  while (!text.empty()) {
    std::string_view term = trim(take_until(text, '|'));
    if (!term.empty() && !is_digit(term[0]) && find_name(term) == nullptr) {
      term.remove_prefix(starts_with_ignoring_case(term, group_->prefix) ? group_->prefix.size()
                                                                         : 0);
      const auto stems =
          std::ranges::to<std::vector>(std::views::transform(group_->constants(), &Constant::stem));
      if (const auto stem = nearest(term, stems)) {
        return std::string{*stem};
      }
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
