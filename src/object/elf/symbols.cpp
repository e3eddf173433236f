#include "object/elf/symbols.hpp"

#include <algorithm>
#include <array>

#include "jnisym/support/text.hpp"
#include "object/elf/hash_table.hpp"
#include "object/elf/sections.hpp"

namespace jnisym::elf {
namespace {

std::uint64_t symbol_size(const File& file) {
  return file.image.word_size == 8 ? 24 : 16;
}

SymbolEntry read_symbol(const File& file, ByteReader& table) {
  const bool is_64 = file.image.word_size == 8;
  SymbolEntry symbol{.name = table.u32("st_name")};
  if (!is_64) {
    symbol.value = table.u32("st_value");
    table.u32("st_size");
  }
  const std::uint8_t info = table.u8("st_info");
  symbol.binding = info >> 4U;
  symbol.type = info & 0xFU;
  symbol.visibility = table.u8("st_other") & 3U;
  symbol.section = table.u16("st_shndx");
  if (is_64) {
    symbol.value = file.plain_address(table.u64("st_value"));
    table.u64("st_size");
  }
  return symbol;
}

/// The loader's tests, apart from the name and the version.
bool is_visible(const SymbolEntry& symbol) {
  constexpr std::array bindings{STB_GLOBAL, STB_WEAK, STB_GNU_UNIQUE};
  constexpr std::array types{STT_NOTYPE, STT_OBJECT, STT_FUNC, STT_COMMON, STT_TLS, STT_GNU_IFUNC};
  return symbol.is_defined() && (symbol.value != 0 || symbol.type == STT_TLS) &&
         std::ranges::contains(bindings, symbol.binding) &&
         std::ranges::contains(types, symbol.type) &&
         (symbol.visibility == STV_DEFAULT || symbol.visibility == STV_PROTECTED);
}

bool is_function(const File& file, const SymbolEntry& entry) {
  // Assembly often gives its functions no type.
  return entry.type == STT_FUNC || entry.type == STT_GNU_IFUNC ||
         (entry.type == STT_NOTYPE && file.image.code.contains(entry.value));
}

/// Visits a list in which each record gives the distance to the next, or 0.
template <typename ReadRecord>
void follow_list(const Image& image, std::uint64_t address, WorkBudget& budget,
                 const ReadRecord& read_record) {
  ImageWindow window{image};
  for (std::uint32_t step = 1; step != 0; address += step) {
    budget.spend(4096, "symbol versions");
    ByteReader record = window.reader_at(address, 20);
    step = read_record(record, address);
  }
}

/// Visits what .symtab defines, if the library has not been stripped of it.
void visit_static_symbols(const File& file, const SymbolVisitor& visit) {
  const Image& image = file.image;
  const std::vector<SectionHeader> sections = read_section_headers(file);
  const auto symtab = std::ranges::find(sections, SHT_SYMTAB, &SectionHeader::type);
  if (symtab == sections.end()) {
    return;
  }
  if (symtab->link >= sections.size()) {
    throw InputError{in_file(image.source.name(), file.section_headers.offset),
                     "sh_link of the symbol table is {}, which is no section", symtab->link};
  }
  const FileRange& strtab = sections[symtab->link].content;
  const Bytes names = image.source.read(strtab.offset, strtab.size, "the string table");
  const Bytes symbols =
      image.source.read(symtab->content.offset, symtab->content.size, "the symbol table");
  WorkBudget budget{image.source};
  for (ByteReader table = symbols.reader(image.order); table.left() >= symbol_size(file);) {
    const SymbolEntry entry = read_symbol(file, table);
    if (entry.is_defined()) {
      std::string_view name =
          names.reader(image.order).at(entry.name, "st_name").c_string("st_name");
      budget.spend(name.size(), "symbol names");
      if (name = take_until(name, '@'); !name.empty()) {
        visit({name, entry.value, is_function(file, entry), false});
      }
    }
  }
}

}  // namespace

DynamicSymbols::DynamicSymbols(const File& file)
    : file_{&file},
      window_{file.image},
      symbols_{"DT_SYMTAB", file.find(DT_SYMTAB)},
      versions_{"DT_VERSYM", file.find(DT_VERSYM)},
      strings_{"DT_STRTAB", file.find(DT_STRTAB)},
      strings_size_{file.find(DT_STRSZ).value_or(0)},
      budget_{file.image.source} {}

ByteReader DynamicSymbols::read(GrowingTable& table, std::uint64_t offset, std::uint64_t size) {
  const Image& image = file_->image;
  if (offset + size > table.bytes.view().size()) {
    if (!table.address) {
      throw InputError{in_file(image.source.name()), "the dynamic section has no {}", table.field};
    }
    const Segment* const segment = image.segment_at(*table.address);
    const std::uint64_t room =
        segment == nullptr ? 0 : segment->size - (*table.address - segment->address);
    const std::uint64_t ample = std::min<std::uint64_t>(room, 2 * table.bytes.view().size() + 8192);
    table.bytes = image.read(*table.address, std::max(offset + size, ample), table.field);
  }
  return table.bytes.reader(image.order).at(offset, table.field);
}

void DynamicSymbols::preload(std::uint64_t count) {
  static_cast<void>(read(symbols_, 0, count * symbol_size(*file_)));
  static_cast<void>(read(strings_, 0, strings_size_));
}

SymbolEntry DynamicSymbols::at(std::uint64_t index) {
  ByteReader entry = read(symbols_, index * symbol_size(*file_), symbol_size(*file_));
  return read_symbol(*file_, entry);
}

bool DynamicSymbols::is_defined(std::uint64_t index) {
  const std::uint64_t st_shndx = file_->image.word_size == 8 ? 6 : 14;
  return read(symbols_, index * symbol_size(*file_) + st_shndx, 2).u16("st_shndx") != SHN_UNDEF;
}

std::string_view DynamicSymbols::string_at(std::uint64_t offset) {
  constexpr std::uint64_t cost_of_window = 256;
  if (offset >= strings_size_) {
    throw InputError{in_file(file_->image.source.name()),
                     "a name's offset is {}, but DT_STRSZ is {}", offset, strings_size_};
  }
  const std::uint64_t left = strings_size_ - offset;
  if (strings_.bytes.view().empty() && strings_.address) {
    if (const auto name = window_.string_at(*strings_.address + offset);
        name && name->size() < left) {
      budget_.spend(name->size() + cost_of_window, "symbol names");
      return *name;
    }
  }
  const std::string_view name = read(strings_, offset, left).c_string("a name");
  budget_.spend(name.size(), "symbol names");
  return name;
}

std::uint16_t DynamicSymbols::version_index(std::uint64_t index) {
  return versions_.address ? read(versions_, 2 * index, 2).u16("a symbol's version") : 0;
}

std::map<std::uint16_t, SymbolVersion> read_versions(const File& file, DynamicSymbols& symbols) {
  const Image& image = file.image;
  WorkBudget budget{image.source};
  std::map<std::uint16_t, SymbolVersion> versions;
  ImageWindow names{image};
  const auto read_verdef = [&](ByteReader& record, std::uint64_t address) {
    record.u16("vd_version");
    const bool names_the_file = (record.u16("vd_flags") & VER_FLG_BASE) != 0;
    const std::uint16_t index = record.u16("vd_ndx");
    record.take(6, "vd_cnt and vd_hash");
    const std::uint32_t name = names.reader_at(address + record.u32("vd_aux"), 4).u32("vda_name");
    if (!names_the_file) {
      versions[index & VERSYM_VERSION] = {std::string{symbols.string_at(name)}};
    }
    return record.u32("vd_next");
  };
  const auto read_verneed = [&](ByteReader& record, std::uint64_t address) {
    record.take(4, "vn_version and vn_cnt");
    const std::string library{symbols.string_at(record.u32("vn_file"))};
    follow_list(image, address + record.u32("vn_aux"), budget, [&](ByteReader& aux, std::uint64_t) {
      aux.u32("vna_hash");
      const bool is_weak = (aux.u16("vna_flags") & VER_FLG_WEAK) != 0;
      SymbolVersion& version = versions[aux.u16("vna_other") & VERSYM_VERSION];
      version.name = symbols.string_at(aux.u32("vna_name"));
      budget.spend(library.size(), "symbol versions");
      version.library = library;
      version.is_weak = is_weak;
      return aux.u32("vna_next");
    });
    return record.u32("vn_next");
  };
  if (const auto address = file.find(DT_VERDEF)) {
    follow_list(image, *address, budget, read_verdef);
  }
  if (const auto address = file.find(DT_VERNEED)) {
    follow_list(image, *address, budget, read_verneed);
  }
  versions.erase(0);  // These two mean "local" and "no version".
  versions.erase(1);
  return versions;
}

std::vector<Symbol> read_exports(const File& file, const NameFilter& wanted) {
  const HashTable hash{file};
  DynamicSymbols symbols{file};
  symbols.preload(hash.symbol_count());
  const auto versions = read_versions(file, symbols);
  WorkBudget budget{file.image.source};
  std::vector<Symbol> exports;
  for (std::uint64_t index = 0; index < hash.symbol_count(); ++index) {
    const SymbolEntry entry = symbols.at(index);
    const std::string_view name = is_visible(entry) ? symbols.string_at(entry.name) : "";
    if (!name.empty() && wanted(name) && hash.leads_to(name, index)) {
      Symbol& symbol =
          exports.emplace_back(Symbol{std::string{name}, entry.value, is_function(file, entry)});
      const std::uint16_t version = symbols.version_index(index);
      symbol.is_default_version = (version & VERSYM_HIDDEN) == 0;
      if (const auto found = versions.find(version & VERSYM_VERSION); found != versions.end()) {
        budget.spend(found->second.name.size(), "symbol versions");
        symbol.version = found->second.name;
      }
    }
  }
  return exports;
}

void visit_defined_symbols(const File& file, const SymbolVisitor& visit) {
  const std::uint64_t count = HashTable{file}.symbol_count();
  DynamicSymbols symbols{file};
  symbols.preload(count);
  for (std::uint64_t index = 0; index < count; ++index) {
    const SymbolEntry entry = symbols.at(index);
    const std::string_view name = entry.is_defined() ? symbols.string_at(entry.name) : "";
    if (!name.empty()) {
      visit({name, entry.value, is_function(file, entry), is_visible(entry)});
    }
  }
  visit_static_symbols(file, visit);
}

}  // namespace jnisym::elf
