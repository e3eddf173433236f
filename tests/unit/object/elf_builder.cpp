#include "../builders/byte_writer.hpp"
#include "libraries.hpp"
#include "object/elf/constants.hpp"

namespace jnisym::testing {
namespace {

using namespace elf;

class ElfBuilder {
public:
  explicit ElfBuilder(const LibrarySpec& spec) : spec_{&spec}, word_{spec.is_64 ? 8U : 4U} {}

  std::string build() {
    add_symbols();
    add_hash_table();
    add_versions();
    add_relocations();
    for (const std::string& name : spec_->needed) {
      dynamic_.emplace_back(DT_NEEDED, string(name));
    }
    if (!spec_->soname.empty()) {
      dynamic_.emplace_back(DT_SONAME, string(spec_->soname));
    }
    if (!spec_->search_path.empty()) {
      dynamic_.emplace_back(spec_->has_rpath ? DT_RPATH : DT_RUNPATH, string(spec_->search_path));
    }
    dynamic_.emplace_back(DT_STRTAB, constants_.add(strings_));
    dynamic_.emplace_back(DT_STRSZ, strings_.size());
    dynamic_.insert(dynamic_.end(), spec_->more_dynamic.begin(), spec_->more_dynamic.end());
    add_headers();
    return file_;
  }

private:
  [[nodiscard]] ByteWriter writer() const { return ByteWriter{spec_->order}; }
  [[nodiscard]] std::uint64_t first_export() const { return 1 + spec_->imports.size(); }

  std::uint64_t string(const std::string& text) {
    strings_.append(text).push_back('\0');
    return strings_.size() - text.size() - 1;
  }

  void add_symbols() {
    ByteWriter table = writer();
    const auto add = [&](const std::string& name, unsigned binding, unsigned type,
                         std::uint64_t value) {
      table.u32(string(name)).number(value, spec_->is_64 ? 0 : 8 - word_).number(0, 8 - word_);
      table.u8(binding << 4U | type).u8(STV_DEFAULT).u16(value == 0 ? 0 : 1);
      table.number(value, spec_->is_64 ? 8 : 0).number(0, spec_->is_64 ? 8 : 0);
    };
    add("", STB_LOCAL, STT_NOTYPE, 0);
    for (const Import& import : spec_->imports) {
      add(import.name, import.is_weak ? STB_WEAK : STB_GLOBAL, STT_NOTYPE, 0);
    }
    for (std::size_t at = 0; at < spec_->functions.size(); ++at) {
      add(exports_.emplace_back(spec_->functions[at]), STB_GLOBAL, STT_FUNC,
          code_address + 16 * at);
    }
    for (std::size_t at = 0; at < spec_->variables.size(); ++at) {
      add(exports_.emplace_back(spec_->variables[at]), STB_GLOBAL, STT_OBJECT,
          variables_address + 16 * at);
    }
    dynamic_.emplace_back(DT_SYMTAB, constants_.add(table.bytes()));
  }

  /// With one bucket. The chain of DT_MIPS_XHASH has the symbols in reverse.
  void add_hash_table() {
    const std::uint64_t count = first_export() + exports_.size();
    ByteWriter table = writer();
    if (spec_->hash == HashStyle::sysv) {
      table.u32(1).u32(count).u32(count - 1).u32(0);
      for (std::uint64_t index = 1; index < count; ++index) {
        table.u32(index - 1);
      }
      dynamic_.emplace_back(DT_HASH, constants_.add(table.bytes()));
      return;
    }
    const bool is_mips = spec_->hash == HashStyle::mips_xhash;
    table.u32(1).u32(first_export()).u32(1).u32(0).number(~std::uint64_t{0}, word_);
    table.u32(exports_.empty() ? 0 : first_export());
    ByteWriter translations = writer();
    for (std::size_t place = 0; place < exports_.size(); ++place) {
      const std::size_t at = is_mips ? exports_.size() - 1 - place : place;
      std::uint32_t hash = 5381;
      for (const char c : exports_[at]) {
        hash = hash * 33 + static_cast<unsigned char>(c);
      }
      table.u32((hash & ~1U) | (place + 1 == exports_.size() ? 1U : 0U));
      translations.u32(first_export() + at);
    }
    dynamic_.emplace_back(is_mips ? DT_MIPS_XHASH : DT_GNU_HASH,
                          constants_.add(table.bytes() + translations.bytes()));
    dynamic_.emplace_back(DT_MIPS_SYMTABNO, count);
  }

  /// Index 2 is its own version. Each import with a version has the next, and a record of its own.
  void add_versions() {
    ByteWriter indexes = writer();
    std::string needs;
    indexes.u16(0);
    std::uint64_t next = 3;
    for (const Import& import : spec_->imports) {
      indexes.u16(import.version.empty() ? 1 : next);
      if (!import.version.empty()) {
        ByteWriter record = writer();
        record.u16(1).u16(1).u32(string(import.library)).u32(16).u32(needs.empty() ? 0 : 32);
        record.u32(0).u16(0).u16(next++).u32(string(import.version)).u32(0);
        needs.insert(0, record.bytes());
      }
    }
    for (std::size_t at = 0; at < exports_.size(); ++at) {
      indexes.u16(spec_->version.empty() ? 1 : 2);
    }
    dynamic_.emplace_back(DT_VERSYM, constants_.add(indexes.bytes()));
    if (!needs.empty()) {
      dynamic_.emplace_back(DT_VERNEED, constants_.add(needs));
    }
    if (!spec_->version.empty()) {
      ByteWriter record = writer();
      record.u16(1).u16(0).u16(2).u16(1).u32(0).u32(20).u32(0).u32(string(spec_->version)).u32(0);
      dynamic_.emplace_back(DT_VERDEF, constants_.add(record.bytes()));
    }
  }

  void add_relocations() {
    constexpr std::uint64_t any_type = 1;
    ByteWriter at_load = writer();
    ByteWriter lazy = writer();
    const auto add = [&](ByteWriter& table, std::uint64_t address, std::uint64_t symbol,
                         std::uint64_t type, std::uint64_t addend) {
      table.number(address, word_).number(symbol << (spec_->is_64 ? 32U : 8U) | type, word_);
      table.number(addend, word_);
    };
    const std::uint64_t tag = spec_->pointer_tag << 56U;
    std::uint64_t address = table_address;
    for (const TableEntrySpec& entry : spec_->table) {
      add(at_load, address, 0, any_type, tag | constants_.add(entry.name));
      add(at_load, address += word_, 0, any_type, tag | constants_.add(entry.descriptor));
      add(at_load, address += word_, entry.import ? *entry.import + 1 : 0, any_type,
          entry.import ? 0 : code_address);
      address += word_;
    }
    for (std::size_t at = 0; at < spec_->imports.size(); ++at) {
      add(spec_->imports[at].is_lazy ? lazy : at_load, slots_address + at * word_, at + 1, any_type,
          0);
    }
    if (spec_->initial_exec_tls != 0) {
      add(at_load, slots_address - word_, 0, R_X86_64_TPOFF64, 0);
    }
    dynamic_.insert(dynamic_.end(), {{DT_RELA, constants_.add(at_load.bytes())},
                                     {DT_RELASZ, at_load.size()},
                                     {DT_JMPREL, constants_.add(lazy.bytes())},
                                     {DT_PLTRELSZ, lazy.size()},
                                     {DT_PLTREL, DT_RELA}});
  }

  void add_segment(std::uint32_t type, std::uint32_t flags, AddressRange range,
                   std::uint64_t zeros = 0) {
    segments_.u32(type).number(flags, word_ - 4);
    for (const std::uint64_t field :
         {range.start, range.start, range.start, range.size, range.size + zeros}) {
      segments_.number(field, word_);
    }
    segments_.number(flags, 8 - word_).number(spec_->alignment, word_);
    ++segment_count_;
  }

  void add_function_table() {
    ByteWriter table = writer();
    const std::uint64_t address = code_address - 0x100;
    table.u8(1).u8(0x1B).u8(0x03).u8(0x3B).u32(0).u32(spec_->functions.size());
    for (std::size_t at = 0; at < spec_->functions.size(); ++at) {
      table.u32(code_address + 16 * at - address).u32(0);
    }
    add_segment(PT_GNU_EH_FRAME, PF_R, {Region{file_, address}.add(table.bytes()), table.size()});
  }

  void add_headers() {
    ByteWriter dynamic = writer();
    for (const auto& [tag, value] : dynamic_) {
      dynamic.number(tag, word_).number(value, word_);
    }
    add_segment(PT_LOAD, PF_R, {0, code_address});
    add_segment(PT_LOAD, PF_R | PF_X, {code_address, 0x1000});
    add_segment(PT_LOAD, PF_R | PF_W, {table_address, 0x1000}, 0x100);
    add_segment(PT_GNU_RELRO, PF_R, {table_address, variables_address - table_address});
    add_segment(PT_DYNAMIC, PF_R, {Region{file_, 0x2400}.add(dynamic.bytes()), 0x400});
    add_function_table();
    if (spec_->stack_flags) {
      add_segment(PT_GNU_STACK, *spec_->stack_flags, {});
    }
    if (spec_->initial_exec_tls != 0) {
      add_segment(PT_TLS, PF_R, {variables_address, 0}, spec_->initial_exec_tls);
    }
    if (spec_->minimum_os != 0) {
      ByteWriter note = writer();
      note.u32(8).u32(4).u32(NT_ANDROID_TYPE_IDENT).text("Android").u8(0).u32(spec_->minimum_os);
      add_segment(PT_NOTE, PF_R, {constants_.add(note.bytes()), note.size()});
    }
    ByteWriter header = writer();
    header.text("\177ELF")
        .u8(word_ / 4)
        .u8(spec_->order == std::endian::little ? 1 : 2)
        .u16(0)
        .u64(0);
    header.u16(ET_DYN).u16(spec_->machine == 0 ? std::uint32_t{EM_X86_64} : spec_->machine).u32(1);
    header.number(0, word_).number(64, word_).number(file_end, word_).u32(0);
    header.u32(0).u16(segment_count_).u16(0).u16(1);
    Region{file_, 0}.add(header.bytes());
    Region{file_, 64}.add(segments_.bytes());
  }

  const LibrarySpec* spec_;
  unsigned word_;
  std::string file_ = std::string(file_end + 64, '\0');  ///< It ends with one section header.
  Region constants_{file_, 0x280};
  std::string strings_;
  std::vector<std::string> exports_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> dynamic_;
  ByteWriter segments_{spec_->order};
  std::uint64_t segment_count_ = 0;
};

}  // namespace

std::string elf_bytes(const LibrarySpec& spec) {
  return ElfBuilder{spec}.build();
}

}  // namespace jnisym::testing
