#include "object/pe/file.hpp"
#include "support/bytes/work_budget.hpp"

namespace jnisym::pe {
namespace {

class ImportReader {
public:
  explicit ImportReader(const File& file)
      : file_{&file},
        descriptors_{file.image},
        lookups_{file.image},
        names_{file.image},
        budget_{file.image.source} {}

  /// Like the loader, this goes by the empty descriptor at the end, and not by the stated size.
  void add_imports(std::vector<ImportedDll>& dlls) {
    constexpr std::uint64_t descriptor_size = 20;
    for (std::uint64_t at = file_->directory(IMAGE_DIRECTORY_ENTRY_IMPORT).start; at != 0;
         at += descriptor_size) {
      ByteReader descriptor = descriptors_.reader_at(at, descriptor_size);
      const std::uint32_t lookups = descriptor.u32("Import Lookup Table RVA");
      descriptor.take(8, "Time/Date Stamp and Forwarder Chain");
      const std::uint32_t name = descriptor.u32("Name RVA");
      const std::uint32_t slots = descriptor.u32("Import Address Table RVA");
      if (name == 0 || slots == 0) {
        return;
      }
      dlls.push_back({name_at(name), false, read_slots(lookups == 0 ? slots : lookups, slots, 0)});
    }
  }

  void add_delayed_imports(std::vector<ImportedDll>& dlls) {
    constexpr std::uint64_t descriptor_size = 32;
    const AddressRange& table = file_->directory(IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT);
    for (std::uint64_t at = table.start; at != 0 && table.contains(at); at += descriptor_size) {
      ByteReader descriptor = descriptors_.reader_at(at, descriptor_size);
      // Visual C++ 6 wrote whole addresses.
      const std::uint64_t base =
          (descriptor.u32("Attributes") & dlattrRva) != 0 ? 0 : file_->image_base;
      const std::uint32_t name = descriptor.u32("Name");
      descriptor.u32("Module Handle");
      const std::uint32_t slots = descriptor.u32("Delay Import Address Table");
      const std::uint32_t lookups = descriptor.u32("Delay Import Name Table");
      if (name == 0) {
        return;
      }
      dlls.push_back({name_at(name - base), true, read_slots(lookups - base, slots - base, base)});
    }
  }

private:
  std::string name_at(std::uint64_t address) {
    const std::string_view name = file_->string_at(names_, address, "an import's name");
    budget_.spend(name.size() + sizeof(ImportedDll::Slot), "imports");
    return std::string{name};
  }

  std::vector<ImportedDll::Slot> read_slots(std::uint64_t lookups, std::uint64_t first_slot,
                                            std::uint64_t base) {
    constexpr std::uint64_t hint_size = 2;
    const std::uint64_t word = file_->image.word_size;
    std::vector<ImportedDll::Slot> slots;
    for (std::uint64_t offset = 0;; offset += word) {
      const std::uint64_t entry =
          lookups_.reader_at(lookups + offset, word).word(word, "the import lookup table");
      if (entry == 0) {
        return slots;
      }
      budget_.spend(sizeof(ImportedDll::Slot), "imports");
      const bool is_ordinal = (entry >> (8 * word - 1)) != 0;
      slots.push_back(
          {is_ordinal ? formatted("#{}", entry & 0xFFFFU) : name_at(entry - base + hint_size),
           first_slot + offset});
    }
  }

  const File* file_;
  ImageWindow descriptors_;
  ImageWindow lookups_;
  ImageWindow names_;
  WorkBudget budget_;
};

}  // namespace

std::vector<ImportedDll> read_imports(const File& file) {
  ImportReader reader{file};
  std::vector<ImportedDll> dlls;
  reader.add_imports(dlls);
  reader.add_delayed_imports(dlls);
  return dlls;
}

}  // namespace jnisym::pe
