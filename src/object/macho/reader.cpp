#include <ranges>
#include <unordered_map>

#include "object/format_reader.hpp"
#include "object/macho/fixups.hpp"
#include "object/macho/symbols.hpp"

namespace jnisym::macho {
namespace {

/// A library binds its own weak and interposable symbols by name, as it does those of others.
void resolve_own_symbols(const File& file, Image& image) {
  std::unordered_map<std::string_view, std::uint64_t> address_of;
  for (const std::string& name : image.import_names) {
    address_of.emplace(name, 0);
  }
  const auto is_bound = [&](std::string_view name) { return address_of.contains(name); };
  for (const Symbol& symbol : read_exports(file, is_bound)) {
    address_of.at(symbol.name) = symbol.address;
  }
  const auto own_address = std::ranges::to<std::vector>(std::views::transform(
      image.import_names, [&](const std::string& name) { return address_of.at(name); }));
  for (Pointer& pointer : image.pointers) {
    if (pointer.is_import && own_address.at(pointer.target) != 0) {
      pointer = {pointer.address, own_address[pointer.target]};
    }
  }
}

class Reader final : public FormatReader {
public:
  explicit Reader(File file) : file_{std::move(file)} {}

  [[nodiscard]] Target target() const override { return file_.target; }
  [[nodiscard]] const Image& layout() const override { return file_.image; }
  [[nodiscard]] std::vector<Import> imports() const override { return read_imports(file_); }
  [[nodiscard]] Linkage linkage() const override { return file_.linkage; }
  [[nodiscard]] LoadProperties load_properties() const override { return file_.properties; }

  [[nodiscard]] std::vector<Symbol> exports(const NameFilter& wanted) const override {
    return read_exports(file_, wanted);
  }

  void for_each_defined_symbol(const SymbolVisitor& visit) const override {
    visit_defined_symbols(file_, visit);
  }

  void add_pointers_and_sections(Image& image) const override {
    if (file_.chained_fixups) {
      add_chained_fixups(file_, *file_.chained_fixups, image);
    } else if (file_.rebases) {
      add_rebases_and_binds(file_, *file_.rebases, image);
    } else {
      add_relocations(file_, image);
    }
    resolve_own_symbols(file_, image);
  }

  /// The table holds the distance from each function to the next, and ends with 0.
  [[nodiscard]] std::vector<std::uint64_t> function_starts() const override {
    const Bytes bytes = file_.read(file_.function_starts);
    std::vector<std::uint64_t> starts;
    std::uint64_t address = file_.base();
    for (ByteReader table = bytes.reader(file_.image.order); !table.at_end();) {
      const std::uint64_t distance = table.uleb128("a function's start");
      if (distance == 0) {
        break;
      }
      starts.push_back(address += distance);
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

}  // namespace jnisym::macho
