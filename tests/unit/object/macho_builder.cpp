#include <algorithm>

#include "../builders/byte_writer.hpp"
#include "libraries.hpp"
#include "object/macho_constants.hpp"

namespace jnisym::testing {
namespace {

using namespace macho;

ByteWriter writer() {
  return ByteWriter{std::endian::little};
}

class MachOBuilder {
public:
  explicit MachOBuilder(const LibrarySpec& spec) : spec_{&spec} {}

  std::string build() {
    add_segment("__TEXT", {0, table_address}, VM_PROT_EXECUTE, {code_address, 0x1000},
                S_ATTR_PURE_INSTRUCTIONS);
    add_segment("__DATA", {table_address, 0x1000}, VM_PROT_WRITE, {variables_address, 0x800}, 0);
    add_path(LC_ID_DYLIB, spec_->soname);
    for (const std::string& name : spec_->needed) {
      add_path(LC_LOAD_DYLIB, name);
    }
    if (!spec_->search_path.empty()) {
      add_path(LC_RPATH, spec_->search_path);
    }
    add(LC_BUILD_VERSION, writer().u32(spec_->platform).u32(spec_->minimum_os).u64(0).bytes());
    add(LC_DYLD_INFO_ONLY, range(rebases()) + range(binds(false)) + range("") + range(binds(true)) +
                               range(export_trie()));
    add_imported_symbols();
    ByteWriter starts = writer();
    for (std::size_t at = 0; at < spec_->functions.size(); ++at) {
      starts.uleb128(at == 0 ? code_address : 16);
    }
    add(LC_FUNCTION_STARTS, range(starts.u8(0).bytes()));
    if (spec_->is_signed) {
      add(LC_CODE_SIGNATURE, range("signature"));
    }
    ByteWriter header = writer();
    header.u32(MH_MAGIC_64).u32(spec_->machine == 0 ? CPU_TYPE_X86_64 : CpuType{spec_->machine});
    header.u32(0).u32(MH_DYLIB).u32(count_).u32(commands_.size()).u32(MH_TWOLEVEL).u32(0);
    Region{file_, 0}.add(header.bytes() + commands_.bytes());
    return file_;
  }

private:
  void add(LoadCommand kind, std::string body) {
    body.resize((body.size() + 8) / 8 * 8);
    commands_.u32(kind).u32(8 + body.size()).text(body);
    ++count_;
  }

  void add_path(LoadCommand kind, const std::string& path) {
    add(kind, writer().u32(24).u32(0).u64(0).text(path).bytes());
  }

  void add_segment(std::string name, AddressRange whole, std::uint32_t protection,
                   AddressRange section, std::uint32_t flags) {
    name.resize(16);
    ByteWriter body = writer();
    body.text(name).u64(whole.start).u64(whole.size).u64(whole.start).u64(whole.size);
    body.u32(protection).u32(protection).u32(1).u32(0);
    body.text(name).text(name).u64(section.start).u64(section.size).u64(0).u64(0).u32(flags);
    add(LC_SEGMENT_64, body.u64(0).u32(0).bytes());
  }

  /// Stores the bytes, and returns their offset and size as a command has them.
  std::string range(std::string_view bytes) {
    return writer().u32(linker_data_.add(bytes)).u32(bytes.size()).bytes();
  }

  /// All of the table and every slot, as a linker also does for the lazy ones.
  std::string rebases() {
    Region constants{file_, 0x800};
    ByteWriter words = writer();
    for (const TableEntrySpec& entry : spec_->table) {
      words.u64(constants.add(entry.name)).u64(constants.add(entry.descriptor)).u64(code_address);
    }
    Region{file_, table_address}.add(words.bytes());
    ByteWriter code = writer();
    code.u8(REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB | 1U).uleb128(0);
    code.u8(REBASE_OPCODE_DO_REBASE_ULEB_TIMES).uleb128(3 * spec_->table.size());
    code.u8(REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB | 1U).uleb128(slots_address - table_address);
    return code.u8(REBASE_OPCODE_DO_REBASE_ULEB_TIMES).uleb128(spec_->imports.size()).bytes();
  }

  [[nodiscard]] std::string binds(bool are_lazy) const {
    ByteWriter code = writer();
    const auto bind = [&](const Import& import, std::uint64_t address) {
      code.u8(BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM).text("_" + import.name).u8(0);
      code.u8(BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB | 1U).uleb128(address - table_address);
      code.u8(BIND_OPCODE_DO_BIND).number(BIND_OPCODE_DONE, are_lazy ? 1 : 0);
    };
    for (std::size_t at = 0; at < spec_->imports.size(); ++at) {
      if (spec_->imports[at].is_lazy == are_lazy) {
        bind(spec_->imports[at], slots_address + 8 * at);
      }
    }
    for (std::size_t at = 0; at < spec_->table.size() && !are_lazy; ++at) {
      if (const auto import = spec_->table[at].import) {
        bind(spec_->imports.at(*import), table_address + 24 * at + 16);
      }
    }
    return code.bytes();
  }

  /// The root has an edge for each whole name.
  [[nodiscard]] std::string export_trie() const {
    constexpr std::uint64_t leaves_offset = 0x100;
    ByteWriter root = writer();
    ByteWriter leaves = writer();
    root.u8(0).u8(spec_->functions.size() + spec_->variables.size());
    const auto add_leaves = [&](const std::vector<std::string>& names, std::uint64_t address) {
      for (std::size_t at = 0; at < names.size(); ++at) {
        root.text("_" + names[at]).u8(0).uleb128(leaves_offset + leaves.size());
        leaves.u8(3).u8(0).uleb128(address + 16 * at).u8(0);
      }
    };
    add_leaves(spec_->functions, code_address);
    add_leaves(spec_->variables, variables_address);
    return root.text(std::string(leaves_offset - root.size(), '\0')).text(leaves.bytes()).bytes();
  }

  void add_imported_symbols() {
    constexpr unsigned dynamic_lookup_ordinal = 0xFE;
    ByteWriter symbols = writer();
    ByteWriter names = writer();
    for (const Import& import : spec_->imports) {
      const auto library = std::ranges::find(spec_->needed, import.library);
      const unsigned ordinal = library == spec_->needed.end()
                                   ? dynamic_lookup_ordinal
                                   : static_cast<unsigned>(library - spec_->needed.begin()) + 1;
      symbols.u32(names.size()).u8(N_EXT).u8(0);
      symbols.u16(ordinal << 8U | (import.is_weak ? unsigned{N_WEAK_REF} : 0U)).u64(0);
      names.text("_" + import.name).u8(0);
    }
    ByteWriter body = writer();
    body.u32(linker_data_.add(symbols.bytes())).u32(spec_->imports.size());
    add(LC_SYMTAB, body.text(range(names.bytes())).bytes());
  }

  const LibrarySpec* spec_;
  std::string file_ = std::string(file_end + 0x800, '\0');
  Region linker_data_{file_, file_end};
  ByteWriter commands_ = writer();
  std::uint32_t count_ = 0;
};

}  // namespace

std::string macho_bytes(const LibrarySpec& spec) {
  return MachOBuilder{spec}.build();
}

std::string universal_bytes(const std::vector<std::string>& slices) {
  ByteWriter header{std::endian::big};
  header.u32(FAT_MAGIC).u32(slices.size());
  std::string content;
  for (const std::string& slice : slices) {
    header.u64(0).u32(8 + 20 * slices.size() + content.size()).u32(slice.size()).u32(0);
    content += slice;
  }
  return header.bytes() + content;
}

}  // namespace jnisym::testing
