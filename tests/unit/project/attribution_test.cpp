#include "project/tables/attribution.hpp"

#include "jni/native_index.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

/// A class with one native for each of `letters`.
JavaClass make_letter_class(const std::string& name, std::string_view letters) {
  std::vector<std::string> methods;
  for (const char letter : letters) {
    methods.push_back(formatted("{}()V", letter));
  }
  return make_class(name, methods);
}

/// One sequence for each word of `letters`, with one entry for each letter.
std::vector<EntrySequence> make_sequences(std::string_view letters) {
  std::vector<EntrySequence> sequences;
  for (const std::string_view word : split(letters, ' ')) {
    sequences.emplace_back();
    for (const char letter : word) {
      sequences.back().push_back({std::string{letter}, "()V", 0});
    }
  }
  return sequences;
}

/// The natives that have `evidence`, such as "Ax", and then the unattributed entries with their
/// preceding class, such as "!zA".
std::string describe_attribution(const NativeIndex& natives, std::string_view entries,
                                 TableEvidence evidence) {
  const Attribution attribution =
      attribute_entries(make_sequences(entries), SignatureIndex{natives.get_classes()});
  std::vector<std::string> words;
  for (const Native& native : natives.get_all()) {
    if (attribution.evidence.contains(&native) && attribution.evidence.at(&native) == evidence) {
      words.push_back(get_class_name(native) + native.method->name.text());
    }
  }
  for (const UnattributedEntry& unattributed : attribution.unattributed) {
    const JavaClass* const type = unattributed.preceding_class;
    words.push_back(formatted("!{}{}", unattributed.entry.name,
                              type != nullptr ? type->name.internal_form() : ""));
  }
  return joined(words, " ");
}

TEST_CASE("an entry is attributed to a class only if both partitions agree") {
  const auto [a_natives, b_natives, entries, expected] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          // Adjacent tables that share a method.
          {"ax", "bcx", "axbcx", "Aa Ax Bb Bc Bx"},
          {"ax", "bcx", "axxbc", "Aa Ax Bb Bc Bx"},
          {"ax", "bcx", "xabcx", "Aa Ax Bb Bc Bx"},
          {"ax", "bcx", "xaxbc", "Aa Ax Bb Bc Bx"},
          {"ax", "bcx", "xa bxc", "Aa Ax Bb Bc Bx"},
          // A table or an entry that matches two classes.
          {"ab", "ab", "ab", ""},
          {"abx", "cx", "abxc", "Aa Ab Bc"},
          // Another class's entry does not replace a deleted one.
          {"ax", "bcx", "abxc", "Aa Bb Bc Bx"},
          // Entries without a native.
          {"ab", "", "azb", "Aa Ab !zA"},
          {"ab", "", "ab yz", "Aa Ab !y !z"},
          // A stale entry that matches another class by chance.
          {"ab", "cx", "axb c", "Aa Ab Bc"},
          {"ab", "cx", "axb cx", "Aa Ab Bc Bx !xA"},
      }));
  CAPTURE(a_natives, b_natives, entries);
  const JavaClass a = make_letter_class("A", a_natives);
  const JavaClass b = make_letter_class("B", b_natives);
  CHECK(describe_attribution(NativeIndex{{&a, &b}}, entries, TableEvidence::certain) == expected);
}

TEST_CASE("an entry is possible evidence only for the classes that match its segment") {
  const JavaClass a = make_letter_class("A", "abx");
  const JavaClass b = make_letter_class("B", "ab");
  const JavaClass c = make_letter_class("C", "a");
  CHECK(describe_attribution(NativeIndex{{&a, &b, &c}}, "ab", TableEvidence::possible) ==
        "Aa Ab Ba Bb");
}

}  // namespace
}  // namespace jnisym::testing
