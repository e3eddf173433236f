#include "../builders/byte_writer.hpp"
#include "jnisym/support/text.hpp"
#include "libraries.hpp"
#include "object/pe/constants.hpp"

namespace jnisym::testing {
namespace {

using namespace pe;

constexpr std::uint64_t image_base = 0x180000000;
constexpr std::uint64_t constants_address = 0x400;
constexpr AddressRange export_directory{constants_address, 0x200};

ByteWriter writer() {
  return ByteWriter{std::endian::little};
}

void add_exports(const LibrarySpec& spec, std::string& file, Region& constants) {
  Region inside{file, export_directory.start + 40};  // A forwarder is an address in here.
  ByteWriter addresses = writer();
  ByteWriter names = writer();
  ByteWriter ordinals = writer();
  const auto add = [&](const std::string& name, std::uint64_t address) {
    ordinals.u16(names.size() / 4);
    names.u32(inside.add(name));
    addresses.u32(address);
  };
  for (std::size_t at = 0; at < spec.functions.size(); ++at) {
    add(spec.functions[at], code_address + 16 * at);
  }
  for (std::size_t at = 0; at < spec.variables.size(); ++at) {
    add(spec.variables[at], variables_address + 16 * at);
  }
  for (const auto& [name, target] : spec.forwarders) {
    add(name, inside.add(target));
  }
  ByteWriter directory = writer();
  directory.u64(0).u32(0).u32(inside.add(spec.soname)).u32(1);
  directory.u32(names.size() / 4).u32(names.size() / 4).u32(constants.add(addresses.bytes()));
  directory.u32(constants.add(names.bytes())).u32(constants.add(ordinals.bytes()));
  Region{file, export_directory.start}.add(directory.bytes());
}

/// The imports of one library must follow each other.
AddressRange add_imports(const LibrarySpec& spec, Region& constants) {
  ByteWriter descriptors = writer();
  std::uint64_t slot = slots_address;
  for (const std::string& library : spec.needed) {
    ByteWriter lookups = writer();
    for (const Import& import : spec.imports) {
      if (import.library == library) {
        const auto ordinal = parse_digits(import.name.substr(1), 10);
        lookups.u64(ordinal ? *ordinal | std::uint64_t{1} << 63U
                            : constants.add(std::string(2, '\0') + import.name));
      }
    }
    descriptors.u32(constants.add(lookups.bytes())).u64(0).u32(constants.add(library)).u32(slot);
    slot += lookups.size();
  }
  descriptors.text(std::string(20, '\0'));
  return {constants.add(descriptors.bytes()), descriptors.size()};
}

AddressRange add_table(const LibrarySpec& spec, std::string& file, Region& constants) {
  ByteWriter words = writer();
  ByteWriter block = writer();
  block.u32(table_address).u32(8 + 6 * spec.table.size());
  for (const TableEntrySpec& entry : spec.table) {
    for (const std::uint64_t target :
         {constants.add(entry.name), constants.add(entry.descriptor), code_address}) {
      block.u16(unsigned{IMAGE_REL_BASED_DIR64} << 12U | words.size());
      words.u64(image_base + target);
    }
  }
  Region{file, table_address}.add(words.bytes());
  return {constants.add(block.bytes()), block.size()};
}

/// Each function is followed by an entry for a later part of it.
AddressRange add_function_table(const LibrarySpec& spec, Region& constants) {
  const std::uint64_t whole = constants.add("\x01");
  const std::uint64_t chained = constants.add(writer().u8(1 | UNW_FLAG_CHAININFO << 3U).bytes());
  ByteWriter table = writer();
  for (std::size_t at = 0; at < spec.functions.size(); ++at) {
    const std::uint64_t start = code_address + 16 * at;
    table.u32(start).u32(start + 8).u32(whole).u32(start + 8).u32(start + 16).u32(chained);
  }
  return {constants.add(table.bytes()), table.size()};
}

}  // namespace

std::string pe_bytes(const LibrarySpec& spec) {
  std::string file(file_end, '\0');
  Region constants{file, export_directory.start + export_directory.size};
  std::array<AddressRange, IMAGE_NUMBEROF_DIRECTORY_ENTRIES> directories{export_directory};
  add_exports(spec, file, constants);
  directories[IMAGE_DIRECTORY_ENTRY_IMPORT] = add_imports(spec, constants);
  directories[IMAGE_DIRECTORY_ENTRY_BASERELOC] = add_table(spec, file, constants);
  directories[IMAGE_DIRECTORY_ENTRY_EXCEPTION] = add_function_table(spec, constants);

  ByteWriter header = writer();
  header.text("MZ").text(std::string(0x3A, '\0')).u32(0x40).u32(IMAGE_NT_SIGNATURE);
  header.u16(spec.machine == 0 ? std::uint32_t{IMAGE_FILE_MACHINE_AMD64} : spec.machine);
  header.u16(spec.has_rdata ? 3 : 2).u32(0).u64(0).u16(240).u16(IMAGE_FILE_DLL);
  header.u16(IMAGE_NT_OPTIONAL_HDR64_MAGIC).text(std::string(22, '\0')).u64(image_base);
  header.text(std::string(76, '\0')).u32(directories.size());
  for (const AddressRange& directory : directories) {
    header.u32(directory.start).u32(directory.size);
  }
  const auto add_section = [&](std::string name, std::uint64_t start, std::uint64_t end,
                               std::uint32_t flags) {
    name.resize(8);
    header.text(name).u32(end - start).u32(start).u32(end - start).u32(start);
    header.u64(0).u32(0).u32(flags | IMAGE_SCN_MEM_READ);
  };
  if (spec.has_rdata) {
    add_section(".rdata", constants_address, code_address, 0);
  }
  add_section(".text", spec.has_rdata ? code_address : constants_address, table_address,
              IMAGE_SCN_MEM_EXECUTE);
  add_section(".data", table_address, file_end, IMAGE_SCN_MEM_WRITE);
  Region{file, 0}.add(header.bytes());
  return file;
}

}  // namespace jnisym::testing
