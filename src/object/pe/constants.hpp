#pragma once

#include <cstdint>

// Named as in Microsoft's "PE Format" and <winnt.h>.

namespace jnisym::pe {

inline constexpr auto byte_order = std::endian::little;

enum Signature : std::uint32_t { IMAGE_NT_SIGNATURE = 0x4550 };
enum OptionalMagic : std::uint16_t {
  IMAGE_NT_OPTIONAL_HDR32_MAGIC = 0x10B,
  IMAGE_NT_OPTIONAL_HDR64_MAGIC = 0x20B,
};

enum Machine : std::uint16_t {
  IMAGE_FILE_MACHINE_I386 = 0x14C,
  IMAGE_FILE_MACHINE_ARM = 0x1C0,
  IMAGE_FILE_MACHINE_ARMNT = 0x1C4,
  IMAGE_FILE_MACHINE_AMD64 = 0x8664,
  IMAGE_FILE_MACHINE_ARM64 = 0xAA64,
};

enum FileFlag : std::uint16_t { IMAGE_FILE_RELOCS_STRIPPED = 0x0001, IMAGE_FILE_DLL = 0x2000 };

enum Directory : std::uint8_t {
  IMAGE_DIRECTORY_ENTRY_EXPORT = 0,
  IMAGE_DIRECTORY_ENTRY_IMPORT = 1,
  IMAGE_DIRECTORY_ENTRY_EXCEPTION = 3,
  IMAGE_DIRECTORY_ENTRY_SECURITY = 4,
  IMAGE_DIRECTORY_ENTRY_BASERELOC = 5,
  IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT = 13,
  IMAGE_NUMBEROF_DIRECTORY_ENTRIES = 16,
};

enum SectionFlag : std::uint32_t {
  IMAGE_SCN_MEM_DISCARDABLE = 0x02000000,
  IMAGE_SCN_MEM_EXECUTE = 0x20000000,
  IMAGE_SCN_MEM_READ = 0x40000000,
  IMAGE_SCN_MEM_WRITE = 0x80000000,
};

enum RecordSize : std::uint8_t {
  IMAGE_SIZEOF_SYMBOL = 18,
  IMAGE_SIZEOF_FILE_HEADER = 20,
  IMAGE_SIZEOF_SECTION_HEADER = 40,
};

enum BaseRelocation : std::uint8_t { IMAGE_REL_BASED_HIGHLOW = 3, IMAGE_REL_BASED_DIR64 = 10 };
enum UnwindFlag : std::uint8_t { UNW_FLAG_CHAININFO = 4 };
/// From <delayimp.h>.
enum DelayAttribute : std::uint32_t { dlattrRva = 1 };

}  // namespace jnisym::pe
