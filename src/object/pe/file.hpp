#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "object/image.hpp"
#include "object/linkage.hpp"
#include "object/pe/constants.hpp"

// Field names are those of Microsoft's "PE Format". Addresses are relative to ImageBase.

namespace jnisym::pe {

/// What the headers of a DLL say.
struct File {
  Image image;
  std::uint16_t machine = 0;
  std::uint64_t image_base = 0;
  std::array<AddressRange, IMAGE_NUMBEROF_DIRECTORY_ENTRIES> directories{};
  std::vector<std::uint64_t> section_addresses{};  ///< In the order by which symbols number them.
  FileRange symbols{};
  FileRange symbol_names{};

  [[nodiscard]] const AddressRange& directory(Directory entry) const {
    return directories.at(entry);
  }
  /// Empty if the file has no such directory.
  [[nodiscard]] Bytes read(Directory entry, std::string_view field) const;
  /// Throws InputError if no string ends there.
  [[nodiscard]] std::string_view string_at(ImageWindow& window, std::uint64_t address,
                                           std::string_view field) const;
};

[[nodiscard]] File read_file(const ByteSource& source);

/// An entry of the import directory, or of the one for delayed loading.
struct ImportedDll {
  struct Slot {
    std::string name;
    std::uint64_t address;  ///< In the import address table.
  };
  std::string name;
  bool is_delayed = false;
  std::vector<Slot> slots{};
};

[[nodiscard]] std::vector<ImportedDll> read_imports(const File& file);

}  // namespace jnisym::pe
