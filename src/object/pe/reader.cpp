#include <algorithm>

#include "jnisym/support/text.hpp"
#include "object/format_reader.hpp"
#include "object/pe/file.hpp"
#include "support/bytes/work_budget.hpp"
#include "support/find_values.hpp"

namespace jnisym::pe {
namespace {

Cpu cpu_of(std::uint16_t machine) {
  const auto name = find_in_table<const char*>(machine, {{IMAGE_FILE_MACHINE_I386, "x86"},
                                                         {IMAGE_FILE_MACHINE_AMD64, "x86_64"},
                                                         {IMAGE_FILE_MACHINE_ARM64, "aarch64"},
                                                         {IMAGE_FILE_MACHINE_ARM, "arm"},
                                                         {IMAGE_FILE_MACHINE_ARMNT, "arm"}});
  return name ? Cpu::named(*name) : unknown_cpu(machine);
}

/// All zero for a DLL that has none.
struct ExportDirectory {
  std::uint64_t name = 0;
  std::uint64_t ordinal_base = 0;
  std::uint64_t address_count = 0;
  std::uint64_t name_count = 0;
  std::uint64_t addresses = 0;
  std::uint64_t names = 0;
  std::uint64_t ordinals = 0;
};

ExportDirectory read_export_directory(const File& file) {
  const std::uint64_t address = file.directory(IMAGE_DIRECTORY_ENTRY_EXPORT).start;
  if (address == 0) {
    return {};
  }
  const Bytes bytes = file.image.read(address, 40, "the export directory");
  ByteReader fields = bytes.reader(byte_order).at(12, "Name RVA");
  return {fields.u32("Name RVA"),
          fields.u32("Ordinal Base"),
          fields.u32("Address Table Entries"),
          fields.u32("Number of Name Pointers"),
          fields.u32("Export Address Table RVA"),
          fields.u32("Name Pointer RVA"),
          fields.u32("Ordinal Table RVA")};
}

void add_base_relocations(const File& file, Image& image) {
  const unsigned whole_word =
      image.word_size == 8 ? IMAGE_REL_BASED_DIR64 : IMAGE_REL_BASED_HIGHLOW;
  const Bytes bytes = file.read(IMAGE_DIRECTORY_ENTRY_BASERELOC, "the base relocation table");
  ImageWindow slots{image};
  for (ByteReader table = bytes.reader(byte_order); table.left() >= 8;) {
    const std::uint64_t page = table.u32("Page RVA");
    ByteReader block = table.part(std::max(table.u32("Block Size"), 8U) - 8, "a relocation block");
    while (block.left() >= 2) {
      const unsigned entry = block.u16("relocation");
      const std::uint64_t address = page + (entry & 0xFFFU);
      if (entry >> 12U == whole_word) {
        image.add_pointer({address, slots.word_at(address) - file.image_base});
      }
    }
  }
}

/// A name of up to eight bytes stands in the field. A longer one is in the string table.
std::string_view coff_symbol_name(ByteReader field, const Bytes& names) {
  const std::string_view short_name = field.rest();
  if (field.u32("Zeroes") != 0) {
    return short_name.substr(0, short_name.find('\0'));
  }
  return names.reader(byte_order).at(field.u32("Offset"), "Offset").c_string("a symbol's name");
}

class Reader final : public FormatReader {
public:
  explicit Reader(File file) : file_{std::move(file)} {}

  [[nodiscard]] Target target() const override { return {Os::windows, cpu_of(file_.machine)}; }
  [[nodiscard]] const Image& layout() const override { return file_.image; }
  [[nodiscard]] LoadProperties load_properties() const override { return {}; }

  void add_pointers_and_sections(Image& image) const override {
    for (const ImportedDll& dll : read_imports(file_)) {
      for (const ImportedDll::Slot& slot : dll.slots) {
        image.add_pointer({slot.address, image.add_import_name(slot.name), true});
      }
    }
    add_base_relocations(file_, image);
  }

  [[nodiscard]] std::vector<Symbol> exports(const NameFilter& wanted) const override {
    const Image& image = file_.image;
    const ExportDirectory tables = read_export_directory(file_);
    const Bytes addresses =
        image.read(tables.addresses, 4 * tables.address_count, "the export address table");
    const Bytes names = image.read(tables.names, 4 * tables.name_count, "the export name table");
    const Bytes ordinals =
        image.read(tables.ordinals, 2 * tables.name_count, "the export ordinal table");
    ImageWindow window{image};
    WorkBudget budget{image.source};
    std::vector<Symbol> exports;
    ByteReader ordinal = ordinals.reader(byte_order);
    for (ByteReader table = names.reader(byte_order); !table.at_end();) {
      const auto name = file_.string_at(window, table.u32("export name"), "an export's name");
      budget.spend(name.size(), "symbol names");
      const std::uint64_t index = ordinal.u16("ordinal");
      const std::uint64_t address =
          wanted(name) ? addresses.reader(byte_order).at(4 * index, "ordinal").u32("Export RVA")
                       : 0;
      if (file_.directory(IMAGE_DIRECTORY_ENTRY_EXPORT).contains(address)) {
        Symbol& forwarder = exports.emplace_back(Symbol{std::string{name}});
        forwarder.forwarded_to = file_.string_at(window, address, "a forwarder");
        budget.spend(forwarder.forwarded_to.size(), "forwarders");
      } else if (address != 0) {
        exports.push_back({std::string{name}, address, image.code.contains(address)});
      }
    }
    return exports;
  }

  [[nodiscard]] bool exports_ordinal(std::uint64_t ordinal) const override {
    const ExportDirectory tables = read_export_directory(file_);
    const std::uint64_t index = ordinal - tables.ordinal_base;
    if (index >= tables.address_count) {
      return false;
    }
    const Bytes entry =
        file_.image.read(tables.addresses + 4 * index, 4, "the export address table");
    return entry.reader(byte_order).u32("Export RVA") != 0;
  }

  /// The exports, and the COFF symbol table, which MinGW leaves in an unstripped DLL.
  void for_each_defined_symbol(const SymbolVisitor& visit) const override {
    const ByteSource& source = file_.image.source;
    const Bytes symbols = source.read(file_.symbols.offset, file_.symbols.size, "the symbol table");
    const Bytes names =
        source.read(file_.symbol_names.offset, file_.symbol_names.size, "the string table");
    WorkBudget budget{source};
    for (const Symbol& symbol : exports([](std::string_view /*name*/) { return true; })) {
      visit({symbol.name, symbol.address, symbol.is_function, true});
    }
    for (ByteReader table = symbols.reader(byte_order); !table.at_end();) {
      const ByteReader name_field = table.part(8, "Name");
      const std::uint64_t value = table.u32("Value");
      const std::size_t section = table.u16("SectionNumber");  // From 1.
      table.take(3, "Type and StorageClass");
      table.take(std::uint64_t{IMAGE_SIZEOF_SYMBOL} * table.u8("NumberOfAuxSymbols"),
                 "auxiliary symbols");
      if (section == 0 || section > file_.section_addresses.size()) {
        continue;
      }
      std::string_view name = coff_symbol_name(name_field, names);
      budget.spend(name.size(), "symbol names");
      // As its export would be spelled.
      consume(name, file_.machine == IMAGE_FILE_MACHINE_I386 ? "_" : "");
      if (!name.starts_with('.')) {
        const std::uint64_t address = file_.section_addresses[section - 1] + value;
        visit({name, address, file_.image.code.contains(address), false});
      }
    }
  }

  [[nodiscard]] std::vector<Import> imports() const override {
    WorkBudget budget{file_.image.source};
    std::vector<Import> imports;
    for (ImportedDll& dll : read_imports(file_)) {
      for (ImportedDll::Slot& slot : dll.slots) {
        budget.spend(dll.name.size(), "imports");
        imports.push_back(
            {.name = std::move(slot.name), .library = dll.name, .is_lazy = dll.is_delayed});
      }
    }
    return imports;
  }

  [[nodiscard]] Linkage linkage() const override {
    Linkage linkage;
    if (const std::uint64_t name = read_export_directory(file_).name; name != 0) {
      linkage.soname = ImageWindow{file_.image}.string_at(name).value_or("");
    }
    for (ImportedDll& dll : read_imports(file_)) {
      linkage.needed.push_back({.name = std::move(dll.name), .is_optional = dll.is_delayed});
    }
    return linkage;
  }

  /// From .pdata, without the entries for later parts of a function.
  [[nodiscard]] std::vector<std::uint64_t> function_starts() const override {
    const bool is_x64 = file_.machine == IMAGE_FILE_MACHINE_AMD64;
    if (!is_x64 && file_.machine != IMAGE_FILE_MACHINE_ARM64) {
      return {};
    }
    const Bytes bytes = file_.read(IMAGE_DIRECTORY_ENTRY_EXCEPTION, "the exception table");
    std::vector<std::pair<std::uint32_t, std::uint32_t>> unwind_and_start;
    for (ByteReader table = bytes.reader(byte_order); table.left() >= (is_x64 ? 12U : 8U);) {
      const std::uint32_t start = table.u32("Begin Address");
      table.take(is_x64 ? 4 : 0, "End Address");
      unwind_and_start.emplace_back(table.u32("Unwind Information"), start);
    }
    std::ranges::sort(unwind_and_start);  // So that the window moves forward.
    ImageWindow window{file_.image};
    const auto is_fragment = [&](std::uint32_t unwind) {
      if (!is_x64) {
        return (unwind & 3U) == 2;  // Packed data with neither prologue nor epilogue.
      }
      return (unwind & 1U) != 0 ||  // It refers to another entry.
             ((window.reader_at(unwind, 1).u8("UNWIND_INFO") >> 3U) & UNW_FLAG_CHAININFO) != 0;
    };
    std::vector<std::uint64_t> starts;
    for (const auto& [unwind, start] : unwind_and_start) {
      if (start != 0 && !is_fragment(unwind)) {
        starts.push_back(start);
      }
    }
    return starts;
  }

private:
  File file_;
};

}  // namespace

std::unique_ptr<const FormatReader> open(const ByteSource& source) {
  return std::make_unique<Reader>(read_file(source));
}

}  // namespace jnisym::pe
