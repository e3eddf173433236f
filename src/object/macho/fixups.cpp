#include "object/macho/fixups.hpp"

#include "object/macho/symbols.hpp"

namespace jnisym::macho {
namespace {

enum class Program : std::uint8_t { rebases, binds, lazy_binds };

/// Runs one of the small programs that list pointers. Most opcodes set the current address or
/// symbol, and the others say that one or more words from there on are pointers. For example:
/// SET_SEGMENT_AND_OFFSET 1 0x10, DO_REBASE_IMM_TIMES 3 names the words at 0x10, 0x18 and 0x20.
class OpcodeRunner {
public:
  OpcodeRunner(const File& file, Image& image, const FileRange& range, Program program)
      : file_{&file},
        image_{&image},
        bytes_{file.read(range)},
        code_{bytes_.reader(image.order)},
        slots_{image},
        program_{program} {}

  void run() {
    while (!code_.at_end() && !image_->pointers_unread) {
      const std::uint8_t byte = code_.u8("opcode");
      const unsigned opcode = byte & OPCODE_MASK;
      const unsigned immediate = byte & IMMEDIATE_MASK;
      // Each lazy binding is a program of its own.
      if (opcode == BIND_OPCODE_DONE && program_ != Program::lazy_binds) {
        return;
      }
      if (!(program_ == Program::rebases ? rebase(opcode, immediate) : bind(opcode, immediate))) {
        image_->pointers_unread = formatted("its fixups use the opcode {:#x}", byte);
      }
    }
  }

private:
  /// Returns false for an unknown opcode, as `bind` does.
  bool rebase(unsigned opcode, unsigned immediate) {
    switch (opcode) {
      case REBASE_OPCODE_SET_TYPE_IMM:
        break;
      case REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
        seek(immediate);
        break;
      case REBASE_OPCODE_ADD_ADDR_ULEB:
        skip(operand());
        break;
      case REBASE_OPCODE_ADD_ADDR_IMM_SCALED:
        skip(immediate * image_->word_size);
        break;
      case REBASE_OPCODE_DO_REBASE_IMM_TIMES:
        emit(immediate, 0);
        break;
      case REBASE_OPCODE_DO_REBASE_ULEB_TIMES:
        emit(operand(), 0);
        break;
      case REBASE_OPCODE_DO_REBASE_ADD_ADDR_ULEB:
        emit(1, operand());
        break;
      case REBASE_OPCODE_DO_REBASE_ULEB_TIMES_SKIPPING_ULEB:
        emit_spaced();
        break;
      default:
        return false;
    }
    return true;
  }

  bool bind(unsigned opcode, unsigned immediate) {
    switch (opcode) {
      case BIND_OPCODE_DONE:
      case BIND_OPCODE_SET_DYLIB_ORDINAL_IMM:
      case BIND_OPCODE_SET_DYLIB_SPECIAL_IMM:
      case BIND_OPCODE_SET_TYPE_IMM:
        break;
      case BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
      case BIND_OPCODE_SET_ADDEND_SLEB:
        operand();
        break;
      case BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
        symbol_ = image_->add_import_name(code_.c_string("symbol"));
        break;
      case BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
        seek(immediate);
        break;
      case BIND_OPCODE_ADD_ADDR_ULEB:
        skip(operand());
        break;
      case BIND_OPCODE_DO_BIND:
        emit(1, 0);
        break;
      case BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB:
        emit(1, operand());
        break;
      case BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED:
        emit(1, immediate * image_->word_size);
        break;
      case BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB:
        emit_spaced();
        break;
      default:
        return false;
    }
    return true;
  }

  std::uint64_t operand() { return code_.uleb128("operand"); }

  void seek(unsigned segment) {
    if (segment >= file_->segment_addresses.size()) {
      throw InputError{code_.here(), "a fixup is in segment {}, which does not exist", segment};
    }
    address_ = file_->segment_addresses[segment];
    skip(operand());
  }

  void skip(std::uint64_t distance) {
    address_ += distance;
    address_ &= image_->word_size == 8 ? ~std::uint64_t{0} : 0xFFFFFFFFU;
  }

  void emit_spaced() {
    const std::uint64_t count = operand();
    emit(count, operand());
  }

  void emit(std::uint64_t count, std::uint64_t gap) {
    if (program_ != Program::rebases && !symbol_) {
      throw InputError{code_.here(), "a binding comes before any symbol is named"};
    }
    for (; count > 0; --count) {
      image_->add_pointer(symbol_ ? Pointer{address_, *symbol_, true}
                                  : Pointer{address_, slots_.word_at(address_)});
      skip(image_->word_size + gap);
    }
  }

  const File* file_;
  Image* image_;
  Bytes bytes_;
  ByteReader code_;
  ImageWindow slots_;
  Program program_;
  std::uint64_t address_ = 0;
  std::optional<std::uint64_t> symbol_;
};

Pointer pointer_to_symbol(Image& image, SymbolTable& symbols, std::uint64_t address,
                          std::uint64_t index) {
  const SymbolEntry symbol = symbols.at(index);
  return symbol.is(N_SECT) ? Pointer{address, symbol.value}
                           : Pointer{address, image.add_import_name(symbols.name_of(symbol)), true};
}

void add_indirect_symbols(const File& file, Image& image, SymbolTable& symbols) {
  const Bytes bytes = file.read(file.indirect_symbols);
  WorkBudget budget{image.source};
  for (const PointerSection& section : file.pointer_sections) {
    ByteReader indexes =
        bytes.reader(image.order).at(4 * std::uint64_t{section.first}, "reserved1");
    for (std::uint64_t offset = 0; offset < section.range.size; offset += image.word_size) {
      budget.spend(image.word_size, "indirect symbols");
      const std::uint32_t index = indexes.u32("an indirect symbol");
      if ((index & (INDIRECT_SYMBOL_LOCAL | INDIRECT_SYMBOL_ABS)) == 0) {
        image.add_pointer(pointer_to_symbol(image, symbols, section.range.start + offset, index));
      }
    }
  }
}

}  // namespace

void add_rebases_and_binds(const File& file, const FileRange& rebases, Image& image) {
  // A lazy pointer is also rebased, to the stub that binds it, so the bindings must come first.
  OpcodeRunner{file, image, file.binds, Program::binds}.run();
  OpcodeRunner{file, image, file.lazy_binds, Program::lazy_binds}.run();
  OpcodeRunner{file, image, rebases, Program::rebases}.run();
}

void add_relocations(const File& file, Image& image) {
  const std::uint64_t first = file.segment_addresses.empty() ? 0 : file.segment_addresses.front();
  const std::uint64_t base =
      file.target.cpu.name() == "x86_64" ? file.first_writable_address.value_or(first) : first;
  SymbolTable symbols{file};
  add_indirect_symbols(file, image, symbols);
  ImageWindow slots{image};
  for (const bool is_external : {true, false}) {
    const Bytes bytes = file.read(is_external ? file.external_relocations : file.local_relocations);
    for (ByteReader table = bytes.reader(image.order); !table.at_end();) {
      const std::uint32_t place = table.u32("r_address");
      const std::uint32_t info = table.u32("r_symbolnum");
      const bool is_scattered = (place & R_SCATTERED) != 0;
      const std::uint64_t address = base + (is_scattered ? place & 0xFFFFFFU : place);
      const std::uint32_t index = image.order == std::endian::big ? info >> 8U : info & 0xFFFFFFU;
      image.add_pointer(is_external && !is_scattered
                            ? pointer_to_symbol(image, symbols, address, index)
                            : Pointer{address, slots.word_at(address)});
    }
  }
}

}  // namespace jnisym::macho
