#include "jni/library_strings.hpp"

#include <algorithm>
#include <functional>

#include "jni/known_frameworks.hpp"
#include "jni/names.hpp"
#include "jni/resolve/members.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "support/text/unicode.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// True for "com/ex/Lib" and "com/ex/a"; false for "dd/MM/yyyy", "text/plain" and "usr/local/lib".
bool is_plausible_class_name(std::string_view text) {
  const std::string_view package = folder_of(text);
  const std::string_view simple_name = text.substr(package.size());
  if (package.empty() || ClassName::find_fault(text) || text.contains('-') ||
      !std::ranges::all_of(split(package, '/'),
                           [](std::string_view part) { return is_lower(part[0]); })) {
    return false;
  }
  const bool is_subpackage = std::ranges::count(package, '/') > 1;
  if (is_upper(simple_name[0])) {
    return simple_name.size() == 1 || std::ranges::any_of(simple_name, is_lower) || is_subpackage;
  }
  return starts_with_any(text, "com/ org/ net/ io/") && is_subpackage;
}

/// Whether `suffix`, which follows a class name, is the rest of a longer name or of a descriptor.
bool continues_c_string(std::string_view suffix) {
  constexpr std::size_t max_rest_size = 40;
  const std::string_view rest = suffix.substr(0, std::min(suffix.find('\0'), max_rest_size));
  return rest.starts_with(';') ||
         (rest.size() < max_rest_size && std::ranges::all_of(rest, is_identifier_char));
}

/// If `prefix` and `suffix` enclose a class name as some framework does, returns what precedes
/// that string.
std::optional<std::string_view> match_class_name_affixes(std::string_view prefix,
                                                         std::string_view suffix) {
  for (const KnownFramework& row : get_known_frameworks()) {
    if (!row.class_name_prefix.empty() && prefix.ends_with(row.class_name_prefix) &&
        suffix.starts_with(std::string{row.class_name_suffix} + '\0')) {
      return prefix.substr(0, prefix.size() - row.class_name_prefix.size());
    }
  }
  return std::nullopt;
}

}  // namespace

StringMatcher::StringMatcher(const NativeIndex& natives, const ClassIndex& classes)
    : natives_{&natives}, classes_{&classes} {
  for (const std::span<const Native> class_natives : natives.get_classes()) {
    const ClassName& name = class_natives.front().owner->name;
    if (!name.in_default_package()) {
      for (std::string spelling : {name.internal_form(), name.binary_name()}) {
        const std::size_t size = spelling.find_first_of("/.") + 1;
        root_packages_.insert(spelling.substr(0, size));
        root_package_sizes_.insert(size);
        spellings_.push_back(std::move(spelling));
      }
    }
  }
  std::ranges::sort(spellings_);
}

void StringMatcher::match_c_string(std::string_view text, std::string_view file_name,
                                   LibraryStrings& strings) const {
  if (text.starts_with(jni_prefix)) {
    strings.method_names.emplace(text);
    Demangler demangler;
    if (const auto method = demangler.demangle(text); method && classes_->is_input(method->owner)) {
      strings.classes.emplace(method->owner);
    }
  } else if (natives_->has_method_name(text)) {
    strings.method_names.emplace(text);
  }
  const std::string relocated = relocate_class_name(text, file_name);
  const std::string_view name = relocated.empty() ? text : relocated;
  if (classes_->is_input(name)) {
    strings.classes.emplace(name);
  } else if (is_plausible_class_name(name) && !is_runtime_class(name)) {
    strings.unknown_classes.emplace(name);
  }
}

std::vector<std::string_view> StringMatcher::find_leading_spellings(std::string_view text) const {
  std::vector<std::string_view> matches;
  for (std::size_t size = 1; size <= text.size(); ++size) {
    const std::string_view prefix = text.substr(0, size);
    const auto next = std::ranges::lower_bound(spellings_, prefix);
    if (next == spellings_.end() || !next->starts_with(prefix)) {
      break;
    }
    if (*next == prefix) {
      matches.push_back(prefix);
    }
  }
  return matches;
}

/// Adds the dotted and the enclosed class names in `data` to `strings`, and returns the
/// unterminated ones.
ClassNameSet StringMatcher::match_substrings(std::string_view data, LibraryStrings& strings) const {
  ClassNameSet unterminated;
  const auto classify_match = [&](std::size_t start, std::string_view name) {
    const std::string_view suffix = data.substr(start + name.size());
    if (name.contains('.')) {
      if (suffix.starts_with('\0')) {
        strings.dotted_classes.insert(replaced(name, '.', '/'));
      }
    } else if (const auto preceding = match_class_name_affixes(data.substr(0, start), suffix)) {
      if (!preceding->ends_with(')') && !preceding->ends_with('[')) {  // Else it ends a descriptor.
        strings.classes.emplace(name);
      }
    } else if (!continues_c_string(suffix)) {
      unterminated.emplace(name);
    }
  };
  for (const char separator : {'/', '.'}) {
    for (std::size_t offset = data.find(separator); offset != npos;
         offset = data.find(separator, offset + 1)) {
      for (const std::size_t size : root_package_sizes_) {
        const std::size_t start = offset + 1 - size;
        if (size <= offset + 1 && root_packages_.contains(data.substr(start, size))) {
          std::ranges::for_each(find_leading_spellings(data.substr(start)),
                                std::bind_front(classify_match, start));
        }
      }
    }
  }
  return unterminated;
}

LibraryStrings StringMatcher::match_strings(const ObjectFile& object,
                                            std::string_view file_name) const {
  LibraryStrings strings;
  const std::vector<Bytes> sections = object.image().read_strings();
  for (const Bytes& section : sections) {
    for_each_name(section.view(), [&](std::string_view text) {
      if (std::ranges::all_of(text, is_ascii)) {
        match_c_string(text, file_name, strings);
      } else {
        match_c_string(from_modified_utf8(text).value_or("?"), file_name, strings);
      }
    });
  }
  // Once this many bytes have been searched, every method name is assumed to be present.
  std::uint64_t remaining_bytes = std::uint64_t{1} << 30U;
  for (const Bytes& section : sections) {
    const std::string_view data = section.view();
    for (const std::string& class_name : match_substrings(data, strings)) {
      if (strings.classes.contains(class_name)) {
        continue;
      }
      for (const Native& native : natives_->find_by_class(class_name)) {
        const std::string& name = native.method->name.text();
        const std::boyer_moore_horspool_searcher searcher{name.begin(), name.end()};
        remaining_bytes -= std::min<std::uint64_t>(remaining_bytes, data.size());
        if (remaining_bytes == 0 || std::search(data.begin(), data.end(), searcher) != data.end()) {
          strings.unterminated_natives.insert(&native);
        }
      }
    }
  }
  return strings;
}

}  // namespace jnisym
