#include <algorithm>
#include <limits>
#include <map>

#include "jnisym/support/text.hpp"
#include "object/elf/relocations.hpp"
#include "object/elf/sections.hpp"
#include "object/elf/symbols.hpp"
#include "object/format_reader.hpp"
#include "support/find_values.hpp"

namespace jnisym::elf {
namespace {

std::string with_plain_origin(std::string_view path) {
  const std::string_view origin = consume(path, "${ORIGIN}") ? "$ORIGIN" : "";
  return std::string{origin}.append(path);
}

std::optional<RelocationType> initial_exec_relocation(std::uint16_t machine) {
  return find_in_table<RelocationType>(machine, {{EM_386, R_386_TLS_TPOFF},
                                                 {EM_ARM, R_ARM_TLS_TPOFF32},
                                                 {EM_X86_64, R_X86_64_TPOFF64},
                                                 {EM_AARCH64, R_AARCH64_TLS_TPREL},
                                                 {EM_PPC64, R_PPC64_TPREL64},
                                                 {EM_S390, R_390_TLS_TPOFF},
                                                 {EM_RISCV, R_RISCV_TLS_TPREL64},
                                                 {EM_LOONGARCH, R_LARCH_TLS_TPREL64}});
}

/// DF_STATIC_TLS does not tell: it is also set for a use of the C library's errno, and some
/// linkers never set it.
bool has_initial_exec_tls(const File& file) {
  const auto type = initial_exec_relocation(file.machine);
  DynamicSymbols symbols{file};
  bool found = false;
  for_each_relocation(file, Relative::skip, [&](const Relocation& relocation) {
    found = found || (relocation.type == type &&
                      (relocation.symbol == 0 || symbols.at(relocation.symbol).is_defined()));
  });
  return found;
}

ElfProperties read_properties(const File& file) {
  ElfProperties properties{
      .least_alignment = std::numeric_limits<std::uint64_t>::max(),
      .has_text_relocations = file.has(DT_TEXTREL) || file.has_flag(DF_TEXTREL),
      .has_sysv_hash = file.has(DT_HASH),
      .has_section_headers = file.section_headers.size != 0,
      .forbids_dlopen = file.has_flag(DF_1_NOOPEN),
      .has_relr = file.has(DT_RELR),
      .has_android_relr = file.has(DT_ANDROID_RELR),
      .has_android_packing = file.has(DT_ANDROID_REL) || file.has(DT_ANDROID_RELA)};
  for (const ProgramHeader& header : file.program_headers) {
    if (header.type == PT_LOAD) {
      properties.least_alignment = std::min(properties.least_alignment, header.alignment);
      properties.has_writable_code |= (header.flags & (PF_W | PF_X)) == (PF_W | PF_X);
    }
  }
  if (const ProgramHeader* stack = file.find(PT_GNU_STACK)) {
    properties.stack =
        (stack->flags & PF_X) != 0 ? StackRequest::executable : StackRequest::not_executable;
  }
  if (const ProgramHeader* tls = file.find(PT_TLS); tls != nullptr && tls->memory_size != 0) {
    properties.has_tls = true;
    if (has_initial_exec_tls(file)) {
      properties.initial_exec_tls_size = tls->memory_size;
    }
  }
  return properties;
}

enum class Bound : std::uint8_t { never, at_first_call, at_load };

/// For each symbol index. The loader seeks only the symbols that relocations name.
std::vector<Bound> find_bound_symbols(const File& file, DynamicSymbols& symbols) {
  constexpr std::uint64_t smallest_symbol = 16;
  const bool binds_now =
      file.has(DT_BIND_NOW) || file.has_flag(DF_BIND_NOW) || file.has_flag(DF_1_NOW);
  std::vector<Bound> bound;
  const auto mark = [&](std::uint64_t index, bool may_wait) {
    if (index >= bound.size()) {
      file.image.source.require(0, index * smallest_symbol, "the dynamic symbols");
      bound.resize(static_cast<std::size_t>(index) + 1);
    }
    bound[index] =
        std::max(bound[index], may_wait && !binds_now ? Bound::at_first_call : Bound::at_load);
  };
  for_each_relocation(file, Relative::skip, [&](const Relocation& relocation) {
    if (relocation.symbol != 0) {
      mark(relocation.symbol, relocation.is_plt);
    }
  });
  if (file.machine == EM_MIPS) {  // Its GOT has a slot for each of the last symbols instead.
    const std::uint64_t end = file.find(DT_MIPS_SYMTABNO).value_or(0) & 0xFFFFFFFFU;
    for (std::uint64_t index = file.find(DT_MIPS_GOTSYM).value_or(end); index < end; ++index) {
      mark(index, symbols.at(index).value != 0);  // The value is a stub that binds lazily.
    }
  }
  if (!bound.empty()) {
    static_cast<void>(symbols.at(bound.size() - 1));  // One read then serves for all.
  }
  return bound;
}

class Reader final : public FormatReader {
public:
  explicit Reader(File file) : file_{std::move(file)} {}

  [[nodiscard]] Target target() const override { return {file_.os, file_.cpu()}; }
  [[nodiscard]] const Image& layout() const override { return file_.image; }
  void add_pointers_and_sections(Image& image) const override {
    add_pointers(file_, image);
    std::vector<std::uint64_t> functions = function_starts();
    if (functions.empty()) {
      for_each_defined_symbol([&](const DefinedSymbol& symbol) {
        if (symbol.is_function && symbol.is_global) {
          functions.push_back(symbol.address);
        }
      });
    }
    refine_by_sections(file_, functions, image);
  }

  [[nodiscard]] std::vector<Symbol> exports(const NameFilter& wanted) const override {
    return read_exports(file_, wanted);
  }

  void for_each_defined_symbol(const SymbolVisitor& visit) const override {
    visit_defined_symbols(file_, visit);
  }

  [[nodiscard]] std::vector<Import> imports() const override {
    DynamicSymbols symbols{file_};
    const std::vector<Bound> bound = find_bound_symbols(file_, symbols);
    const auto versions = read_versions(file_, symbols);
    WorkBudget budget{file_.image.source};
    std::vector<Import> imports;
    std::vector<std::pair<std::uint32_t, std::size_t>> names;  // An offset, and whose it is.
    for (std::size_t index = 1; index < bound.size(); ++index) {
      if (bound[index] == Bound::never || symbols.is_defined(index)) {
        continue;
      }
      const SymbolEntry entry = symbols.at(index);
      if (entry.binding == STB_LOCAL) {
        continue;
      }
      names.emplace_back(entry.name, imports.size());
      Import import{.name = "",
                    .is_weak = entry.binding == STB_WEAK,
                    .is_lazy = bound[index] == Bound::at_first_call};
      const auto version = versions.find(symbols.version_index(index) & VERSYM_VERSION);
      if (version != versions.end()) {
        import.version = version->second.name;
        import.library = with_plain_origin(version->second.library);
        budget.spend(import.version.size() + import.library.size(), "symbol versions");
      }
      imports.push_back(std::move(import));
    }
    std::ranges::sort(names);
    for (const auto& [offset, import] : names) {
      imports[import].name = symbols.string_at(offset);
    }
    return imports;
  }

  [[nodiscard]] Linkage linkage() const override {
    DynamicSymbols symbols{file_};
    Linkage linkage;
    std::map<std::string, std::vector<std::string>> versions_by_library;
    for (const auto& [index, version] : read_versions(file_, symbols)) {
      if (version.library.empty()) {
        linkage.defined_versions.push_back(version.name);
      } else if (!version.is_weak) {
        versions_by_library[version.library].push_back(version.name);
      }
    }
    for (const std::uint64_t offset : file_.needed) {
      const std::string name{symbols.string_at(offset)};
      linkage.needed.push_back({.name = with_plain_origin(name),
                                .versions = std::exchange(versions_by_library[name], {})});
    }
    if (const auto soname = file_.find(DT_SONAME)) {
      linkage.soname = symbols.string_at(*soname);
    }
    // DT_RPATH counts only where there is no DT_RUNPATH.
    linkage.passes_on_search_paths = !file_.has(DT_RUNPATH);
    if (const auto paths = file_.find(file_.has(DT_RUNPATH) ? DT_RUNPATH : DT_RPATH)) {
      for (const std::string_view path : split(symbols.string_at(*paths), ':')) {
        linkage.search_paths.push_back(with_plain_origin(path));
      }
    }
    return linkage;
  }

  [[nodiscard]] LoadProperties load_properties() const override {
    LoadProperties properties{.elf = read_properties(file_)};
    if (file_.android_api) {
      properties.minimum_os = DottedVersion{{*file_.android_api}};
    }
    return properties;
  }

  /// From the search table of .eh_frame_hdr, in the one encoding that linkers write.
  [[nodiscard]] std::vector<std::uint64_t> function_starts() const override {
    const ProgramHeader* const header = file_.find(PT_GNU_EH_FRAME);
    if (header == nullptr || header->file_size < 12) {
      return {};
    }
    const Bytes bytes = file_.image.read(header->address, header->file_size, ".eh_frame_hdr");
    ByteReader table = bytes.reader(file_.image.order);
    if (table.u8("version") != 1 ||
        table.u8("eh_frame_ptr_enc") != (DW_EH_PE_pcrel | DW_EH_PE_sdata4) ||
        table.u8("fde_count_enc") != DW_EH_PE_udata4 ||
        table.u8("table_enc") != (DW_EH_PE_datarel | DW_EH_PE_sdata4)) {
      return {};
    }
    table.u32("eh_frame_ptr");
    std::vector<std::uint64_t> starts;
    for (std::uint32_t left = table.u32("fde_count"); left > 0; --left) {
      const std::int64_t distance = sign_extend(table.u32("initial location"), 32);
      starts.push_back(file_.plain_address(header->address + static_cast<std::uint64_t>(distance)));
      table.u32("FDE address");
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

}  // namespace jnisym::elf
