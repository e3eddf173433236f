#include "platform/os_hint.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

template <Os... systems>
bool is_any_of(Os os) {
  return ((os == systems) || ...);
}

bool is_bsd(Os os) {
  return is_apple_system(os) || is_any_of<Os::freebsd, Os::netbsd, Os::openbsd, Os::dragonfly>(os);
}

bool is_unix(Os os) {
  return os != Os::windows;
}

bool has_x11(Os os) {
  return is_unix(os) && !is_apple_system(os) && os != Os::android;
}

struct HintRow {
  std::string_view words;
  OsHint hint;
};

constexpr auto hint_rows = std::to_array<HintRow>({
    {"windows win win32 win64 winapi winnt windbg kernel32 user32 gdi32 advapi32 shell32 ole32 wgl",
     {"Windows", is_any_of<Os::windows>, false}},
    {"mac macos macosx osx darwin cocoa", {"macOS", is_apple_system, false}},
    {"kqueue bsd", {"macOS and BSD", is_bsd, false}},
    {"freebsd", {"FreeBSD", is_any_of<Os::freebsd>, false}},
    {"linux epoll uring inotify", {"Linux", is_any_of<Os::linux_, Os::android>, false}},
    {"android", {"Android", is_any_of<Os::android>, false}},
    {"solaris sunos", {"Solaris", is_any_of<Os::solaris>, false}},
    {"aix zos", {"AIX and z/OS", [](Os /*os*/) { return false; }, false}},
    {"x11 glx gtk gtk3 gtk4 wayland", {"Unix desktops", has_x11, false}},
    {"unix posix", {"Unix", is_unix, true}},
});

/// Next to one of these, "windows", "win" and "mac" denote the OS.
constexpr std::string_view system_context =
    "native natives nativ jni jna os platform platforms sys system impl internal lib library api "
    "io ms microsoft for ui awt";
/// Before "windows" or "kqueue", these make it a range of data or a top-k queue.
constexpr std::string_view data_context =
    "sliding tumbling hopping rolling moving overlapping windowing session time count frame "
    "fixed global join stream streams streaming dsp fft signal top";
/// Anywhere in a name, these make "mac" a message authentication code or a hardware address.
constexpr std::string_view mac_context =
    "hmac cmac gmac kmac poly1305 siphash sha1 sha256 sha512 digest cipher crypto address ethernet";

struct NameWord {
  std::string text;  ///< In lower case.
  std::size_t offset;
  bool starts_part;  ///< A part is the name of one package or class.
  bool ends_part = false;
};

/// "a/MacOSXImpl" gives "a", "mac", "osx" and "impl".
std::vector<NameWord> split_name(std::string_view name) {
  std::vector<NameWord> words;
  bool starts_part = true;
  for (std::size_t index = 0; index < name.size(); ++index) {
    const char character = name[index];
    starts_part = starts_part || character == '/' || character == '$';
    if (!is_alnum(character)) {
      continue;
    }
    const bool precedes_lower_case = index + 1 < name.size() && is_lower(name[index + 1]);
    if (index == 0 || !is_alnum(name[index - 1]) ||
        (is_upper(character) && (!is_upper(name[index - 1]) || precedes_lower_case))) {
      words.push_back({"", index, std::exchange(starts_part, false)});
    }
    words.back().text += to_lower(character);
    words.back().ends_part =
        index + 1 == name.size() || name[index + 1] == '/' || name[index + 1] == '$';
  }
  return words;
}

std::optional<OsHint> find_hint(std::string_view word) {
  const auto* const row = std::ranges::find_if(
      hint_rows, [&](const HintRow& candidate) { return is_one_of(word, candidate.words); });
  return row == hint_rows.end() ? std::nullopt : std::optional{row->hint};
}

enum class WordSense : std::uint8_t { ordinary, ambiguous, system };

bool is_word_in(std::span<const NameWord> words, std::size_t index, std::string_view list) {
  return index < words.size() && is_one_of(words[index].text, list);
}

/// For the word at `index`, which is in `hint_rows`. `class_offset` is where the packages end.
WordSense classify_word(std::span<const NameWord> words, std::size_t index,
                        std::size_t class_offset) {
  const NameWord& word = words[index];
  const bool has_system_context =
      is_word_in(words, index - 1, system_context) || is_word_in(words, index + 1, system_context);
  if (word.text == "windows") {
    if (is_word_in(words, index - 1, data_context)) {
      return WordSense::ordinary;
    }
    return word.starts_part || has_system_context ? WordSense::system : WordSense::ambiguous;
  }
  if (word.text != "win" && word.text != "mac") {
    return WordSense::system;
  }
  if (!word.starts_part || !word.ends_part) {
    return WordSense::ordinary;
  }
  if (word.offset >= class_offset) {
    return word.text == "win" ? WordSense::system : WordSense::ordinary;  // As in javax.crypto.Mac.
  }
  const auto has_mac_context = [](const NameWord& other) {
    return is_one_of(other.text, mac_context);
  };
  if (word.text == "mac" && std::ranges::any_of(words, has_mac_context)) {
    return WordSense::ordinary;
  }
  return has_system_context ? WordSense::system : WordSense::ambiguous;
}

/// The hint of the word at `index`, or of that word and the next: "KQueue" and "MacOS" are two.
std::optional<OsHint> read_hint(std::span<const NameWord> words, std::size_t index,
                                std::size_t class_offset) {
  const NameWord& word = words[index];
  const bool has_next = index + 1 < words.size() && !words[index + 1].starts_part;
  auto hint = has_next ? find_hint(word.text + words[index + 1].text) : std::nullopt;
  WordSense sense = WordSense::system;
  if (!hint) {
    hint = find_hint(word.text);
    sense = hint ? classify_word(words, index, class_offset) : WordSense::ordinary;
  } else if (word.text.size() == 1 && !word.starts_part &&
             !is_word_in(words, index - 1, system_context)) {
    sense = is_word_in(words, index - 1, data_context) ? WordSense::ordinary : WordSense::ambiguous;
  }
  if (hint && sense == WordSense::ambiguous) {
    hint->ambiguous_offset = word.offset;
  }
  return sense == WordSense::ordinary ? std::nullopt : hint;
}

}  // namespace

std::optional<OsHint> find_os_hint(std::string_view name) {
  const std::vector<NameWord> words = split_name(name);
  const std::size_t class_offset = folder_of(name).size();
  std::optional<OsHint> result;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto hint = read_hint(words, index, class_offset);
    // In linux/UnixSocket the more specific word wins, and in win32/AllWindows the unambiguous one.
    if (hint &&
        (!result || result->ambiguous_offset || (!hint->is_broad && !hint->ambiguous_offset))) {
      result = hint;
    }
  }
  return result;
}

bool is_for_other_os(std::string_view name, Os os) {
  const auto hint = find_os_hint(name);
  return hint && !hint->ambiguous_offset && !hint->includes(os);
}

}  // namespace jnisym
