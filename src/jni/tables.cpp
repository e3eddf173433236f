#include "jni/tables.hpp"

#include <ranges>

#include "jnisym/java/descriptor.hpp"
#include "jnisym/support/text.hpp"
#include "support/bytes/work_budget.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

/// The maximum distance in words between entries that are embedded in larger structs.
constexpr std::uint64_t max_stride = 16;

struct Triple {
  std::uint64_t address;
  std::uint64_t name;
  std::uint64_t descriptor;
  const Pointer* function;
};

std::vector<Triple> find_triples(const Image& image) {
  const auto is_data = [&](const Pointer& pointer) {
    const Segment* const segment = image.segment_at(pointer.target);
    return !pointer.is_import && segment != nullptr && segment->holds_data;
  };
  const auto is_function = [&](const Pointer& pointer) {
    const Segment* const segment = image.segment_at(pointer.target);
    return pointer.is_import ||
           (segment != nullptr && (segment->holds_code || image.has_function_descriptors));
  };
  std::vector<Triple> triples;
  const std::vector<Pointer>& pointers = image.pointers;
  for (std::size_t index = 0; index + 2 < pointers.size(); ++index) {
    const std::uint64_t address = pointers[index].address;
    if (pointers[index + 1].address == address + image.word_size &&
        pointers[index + 2].address == address + 2 * image.word_size &&
        is_data(pointers[index + 1]) && is_function(pointers[index + 2]) &&
        is_data(pointers[index])) {
      triples.push_back(
          {address, pointers[index].target, pointers[index + 1].target, &pointers[index + 2]});
    }
  }
  return triples;
}

/// Also true for a malformed descriptor, such as one without a ';', which a check must report.
bool resembles_descriptor(std::string_view text) {
  if (const auto descriptor = MethodDescriptor::try_parse(text)) {
    return descriptor->result().has_value();
  }
  return text.size() > 2 && text[0] == '(' && std::string_view{"BCDFIJLSVZ[)"}.contains(text[1]) &&
         text.contains(')') && !text.ends_with(')') && std::ranges::all_of(text, [](char c) {
           return is_identifier_char(c) || std::string_view{"()[;/."}.contains(c);
         });
}

/// The indexes of the triples by the address of one of their strings, so that reads are sequential.
std::vector<std::size_t> sort_indexes(std::uint64_t Triple::* text,
                                      const std::vector<Triple>& triples) {
  auto order = std::ranges::to<std::vector>(std::views::iota(std::size_t{0}, triples.size()));
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return triples[index].*text; });
  return order;
}

std::vector<TableEntry> read_entries(const Image& image, const std::vector<Triple>& triples) {
  ImageWindow window{image};
  WorkBudget budget{image.source};
  const auto read_string = [&](std::uint64_t address) {
    const auto bytes = window.string_at(address);
    budget.spend(bytes ? bytes->size() : longest_name / 16, "table entries");
    return from_modified_utf8(bytes.value_or("")).value_or("");
  };
  std::vector<TableEntry> entries(triples.size());
  for (const std::size_t index : sort_indexes(&Triple::descriptor, triples)) {
    const std::string_view head = window.at(triples[index].descriptor, 2);
    const std::uint64_t mark = head.starts_with('!') ? 1 : 0;
    if (head.substr(mark).starts_with('(')) {
      const Pointer& function = *triples[index].function;
      budget.spend(image.import_name(function).size(), "table entries");
      entries[index] = {.name = "",
                        .descriptor = read_string(triples[index].descriptor + mark),
                        .address = triples[index].address,
                        .function = function.is_import ? 0 : function.target,
                        .imported_function = std::string{image.import_name(function)},
                        .has_fast_jni_prefix = mark != 0};
    }
  }
  for (const std::size_t index : sort_indexes(&Triple::name, triples)) {
    if (resembles_descriptor(entries[index].descriptor)) {
      entries[index].name = read_string(triples[index].name);
    }
  }
  std::erase_if(entries, [](const TableEntry& entry) {
    return MethodName::find_fault(entry.name).has_value();
  });
  return entries;
}

}  // namespace

std::vector<EntrySequence> find_tables(const ObjectFile& object) {
  const Image& image = object.image();
  std::vector<TableEntry> entries = read_entries(image, find_triples(image));
  // Reads only the address, which a move leaves intact.
  const auto get_stride = [&](std::size_t index) {
    return index == 0 || index >= entries.size()
               ? max_stride + 1
               : (entries[index].address - entries[index - 1].address) / image.word_size;
  };
  std::vector<EntrySequence> sequences;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    // A gap next to a plain table is padding; a gap between single entries is the rest of a struct.
    const bool is_embedded =
        get_stride(index) <= max_stride && get_stride(index - 1) != 3 && get_stride(index + 1) != 3;
    if (get_stride(index) != 3 && !is_embedded) {
      sequences.emplace_back();
    }
    sequences.back().push_back(std::move(entries[index]));
  }
  return sequences;
}

}  // namespace jnisym
