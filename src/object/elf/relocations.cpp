#include "object/elf/relocations.hpp"

#include <algorithm>
#include <unordered_map>

#include "object/elf/symbols.hpp"

namespace jnisym::elf {
namespace {

using Receive = std::function<void(const Relocation&)>;

enum class Addend : bool { in_place, listed };

class RelocationReader {
public:
  RelocationReader(const File& file, const Receive& receive)
      : file_{&file}, image_{&file.image}, receive_{&receive} {}

  void read_plain(Tag address_tag, Tag size_tag, Addend addend, std::uint64_t skipped) const {
    const auto address = file_->find(address_tag);
    const std::uint64_t size = address ? file_->find(size_tag).value_or(0) : 0;
    const std::uint64_t entry_size = (addend == Addend::listed ? 3 : 2) * image_->word_size;
    const std::uint64_t part_size = 2048 * entry_size;  // Tables can be tens of megabytes.
    for (std::uint64_t at = std::min(skipped, size / entry_size) * entry_size; at < size;
         at += part_size) {
      read_entries(image_->read(address.value_or(0) + at, std::min(part_size, size - at),
                                "a table of relocations"),
                   addend, address_tag == DT_JMPREL);
    }
  }

  void read_entries(const Bytes& bytes, Addend addend, bool is_plt) const {
    const std::uint64_t word = image_->word_size;
    for (ByteReader table = bytes.reader(image_->order); !table.at_end();) {
      Relocation relocation{.address = table.word(word, "r_offset"), .is_plt = is_plt};
      const std::uint64_t info = table.word(word, "r_info");
      if (addend == Addend::listed) {
        relocation.addend = table.word(word, "r_addend");
      }
      emit(relocation, info);
    }
  }

  /// An even word is an address. An odd one is a bitmap of the words that follow. So with 8-byte
  /// words, 0x1000 and then 0b1011 relocate 0x1000, 0x1008 and 0x1018.
  void read_relr(const Bytes& bytes) const {
    const std::uint64_t word = image_->word_size;
    std::uint64_t next = 0;
    for (ByteReader table = bytes.reader(image_->order); !table.at_end();) {
      const std::uint64_t entry = table.word(word, "RELR entry");
      const bool is_bitmap = (entry & 1U) != 0;
      const std::uint64_t start = is_bitmap ? next : entry;
      next = start + (is_bitmap ? 8 * word - 1 : 1) * word;
      for (std::uint64_t bits = is_bitmap ? entry >> 1U : 1; bits != 0; bits &= bits - 1) {
        (*receive_)({.address = start + static_cast<unsigned>(std::countr_zero(bits)) * word});
      }
    }
  }

  /// Android's APS2: each field is the difference from the relocation before, and a field that is
  /// common to a group is given once. Returns false for any other packing.
  [[nodiscard]] bool read_packed(const Bytes& bytes, Addend addend) const {
    ByteReader stream = bytes.reader(image_->order);
    if (stream.at_end()) {
      return true;
    }
    if (stream.take(4, "packing") != "APS2") {
      return false;
    }
    std::uint64_t left = stream.sleb128("relocation count");
    if (left > image_->source.size() / 2) {
      throw InputError{stream.here(),
                       "the count of {} relocations is more than the file has room for", left};
    }
    Previous previous{.address = stream.sleb128("r_offset")};
    while (left > 0) {
      const std::uint64_t count = std::min(left, stream.sleb128("group size"));
      read_group(stream, count, previous, addend);
      left -= count;
    }
    return true;
  }

private:
  struct Previous {
    std::uint64_t address = 0;
    std::uint64_t info = 0;
    std::uint64_t addend = 0;
  };

  void read_group(ByteReader& stream, std::uint64_t count, Previous& state, Addend addend) const {
    const std::uint64_t flags = stream.sleb128("group flags");
    const bool same_info = (flags & RELOCATION_GROUPED_BY_INFO_FLAG) != 0;
    const bool same_step = (flags & RELOCATION_GROUPED_BY_OFFSET_DELTA_FLAG) != 0;
    const bool same_addend = (flags & RELOCATION_GROUPED_BY_ADDEND_FLAG) != 0;
    const bool any_addend = (flags & RELOCATION_GROUP_HAS_ADDEND_FLAG) != 0;
    const std::uint64_t step = same_step ? stream.sleb128("r_offset") : 0;
    state.info = same_info ? stream.sleb128("r_info") : state.info;
    state.addend = any_addend ? state.addend + (same_addend ? stream.sleb128("r_addend") : 0) : 0;
    for (; count > 0; --count) {
      state.address += same_step ? step : stream.sleb128("r_offset");
      state.info = same_info ? state.info : stream.sleb128("r_info");
      state.addend += any_addend && !same_addend ? stream.sleb128("r_addend") : 0;
      emit({.address = file_->plain_address(state.address),
            .addend = addend == Addend::listed ? std::optional{state.addend} : std::nullopt},
           state.info);
    }
  }

  void emit(Relocation relocation, std::uint64_t info) const {
    const auto low = static_cast<std::uint32_t>(info);
    const auto high = static_cast<std::uint32_t>(info >> 32U);
    if (image_->word_size == 4) {
      relocation.symbol = low >> 8U;
      relocation.type = low & 0xFFU;
    } else {
      // 64-bit MIPS has the index first in either byte order.
      const bool is_swapped = file_->machine == EM_MIPS && image_->order == std::endian::little;
      relocation.symbol = is_swapped ? low : high;
      relocation.type = is_swapped ? high : low;
    }
    if (relocation.type != 0) {  // Every processor's R_*_NONE.
      (*receive_)(relocation);
    }
  }

  const File* file_;
  const Image* image_;
  const Receive* receive_;
};

}  // namespace

std::optional<std::string_view> for_each_relocation(const File& file, Relative relative,
                                                    const Receive& receive) {
  const RelocationReader reader{file, receive};
  const auto skipped = [&](Tag count) {
    return relative == Relative::skip ? file.find(count).value_or(0) : 0;
  };
  // The PLT's come first, since some linkers count them among the others too.
  reader.read_plain(DT_JMPREL, DT_PLTRELSZ,
                    file.find(DT_PLTREL) == DT_RELA ? Addend::listed : Addend::in_place, 0);
  reader.read_plain(DT_RELA, DT_RELASZ, Addend::listed, skipped(DT_RELACOUNT));
  reader.read_plain(DT_REL, DT_RELSZ, Addend::in_place, skipped(DT_RELCOUNT));
  if (file.os == Os::solaris) {
    return std::nullopt;  // It has no RELR, and uses Android's tags for other things.
  }
  if (relative == Relative::include) {
    reader.read_relr(file.table(DT_RELR, DT_RELRSZ, "DT_RELR"));
    reader.read_relr(file.table(DT_ANDROID_RELR, DT_ANDROID_RELRSZ, "DT_ANDROID_RELR"));
  }
  if (!reader.read_packed(file.table(DT_ANDROID_RELA, DT_ANDROID_RELASZ, "DT_ANDROID_RELA"),
                          Addend::listed) ||
      !reader.read_packed(file.table(DT_ANDROID_REL, DT_ANDROID_RELSZ, "DT_ANDROID_REL"),
                          Addend::in_place)) {
    return "its relocations have an unknown packing";
  }
  if (file.has(DT_CREL)) {
    return "its relocations are packed as CREL";
  }
  return std::nullopt;
}

// On every processor, a relocation of a data word yields the symbol's address plus the addend, or
// just the addend where there is no symbol. So no table of relocation types is needed: the other
// types, such as those for thread-local data, yield small numbers that point into the headers.
void add_pointers(const File& file, Image& image) {
  ImageWindow slots{image};
  DynamicSymbols symbols{file};
  symbols.preload(0);
  std::unordered_map<std::uint32_t, std::uint64_t> name_of_symbol;
  const auto addend_of = [&](const Relocation& relocation) {
    // SuperH lists an addend of 0 and uses the word. A PLT slot holds a stub's address instead.
    const bool is_in_place =
        !relocation.addend || (relocation.addend == 0U && file.machine == EM_SH);
    return is_in_place && !relocation.is_plt ? slots.word_at(relocation.address)
                                             : relocation.addend.value_or(0);
  };
  const auto add = [&](const Relocation& relocation) {
    if (relocation.symbol == 0) {
      if (!relocation.is_plt) {  // There it names a resolver, and not the function.
        image.add_pointer({relocation.address, file.plain_address(addend_of(relocation))});
      }
      return;
    }
    const SymbolEntry symbol = symbols.at(relocation.symbol);
    if (!symbol.is_defined()) {
      const auto [name, is_new] = name_of_symbol.try_emplace(relocation.symbol);
      name->second = is_new ? image.add_import_name(symbols.string_at(symbol.name)) : name->second;
      image.add_pointer({relocation.address, name->second, true});
    } else if (symbol.type != STT_TLS) {
      image.add_pointer(
          {relocation.address, file.plain_address(symbol.value + addend_of(relocation))});
    }
  };
  if (const auto reason = for_each_relocation(file, Relative::include, add)) {
    image.pointers_unread = *reason;
  }
}

}  // namespace jnisym::elf
