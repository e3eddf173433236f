#include "../testing.hpp"
#include "jni/library_loader.hpp"
#include "jni/names.hpp"
#include "jni/tables.hpp"
#include "libraries.hpp"
#include "object/elf/constants.hpp"
#include "object/macho_constants.hpp"
#include "object/pe/constants.hpp"
#include "support/text/string_map.hpp"

using namespace jnisym;
using namespace jnisym::testing;

namespace {

using Names = std::vector<std::string>;
using Builder = std::string (*)(const LibrarySpec&);

struct Format {
  Builder build;
  std::string underscore;
};

Format format_named(std::string_view name) {
  if (name == "Mach-O") {
    return {macho_bytes, "_"};
  }
  return {name == "ELF" ? elf_bytes : pe_bytes, ""};
}

bool any_name(std::string_view /*name*/) {
  return true;
}

Names describe(const std::vector<Import>& imports) {
  Names lines;
  for (const Import& import : imports) {
    lines.push_back(formatted("{}@{} {}{}{}", import.name, import.version, import.library,
                              import.is_weak ? " weak" : "", import.is_lazy ? " lazy" : ""));
  }
  return lines;
}

Names entries_of(const std::string& bytes) {
  Names lines;
  for (const EntrySequence& run : find_tables(object_of(bytes))) {
    for (const TableEntry& entry : run) {
      lines.push_back(entry.name + (entry.has_fast_jni_prefix ? "!" : "") + entry.descriptor +
                      entry.imported_function);
    }
  }
  return lines;
}

/// Throws the error of the loader, if there is one.
NativeLibrary load_library(const std::string& bytes) {
  static LibraryFile file{.path = "library"};
  file.open = [bytes] { return ByteSource{"lib", Bytes::of(bytes)}; };
  LoadedFile loaded =
      load_library_file(file, nullptr, file.path, {.tables = true, .load_requirements = true});
  if (loaded.failure) {
    throw InputError{{}, "{}", loaded.failure->error.describe()};
  }
  return std::move(loaded.libraries.front());
}

LibrarySpec sample() {
  return {.functions = {"Java_a_B_f", "helper"},
          .variables = {"Java_a_B_v"},
          .needed = {"one", "two"},
          .imports = {{.name = "first", .library = "one"},
                      {.name = "second", .library = "two", .is_lazy = true},
                      {.name = "third", .library = "two", .is_lazy = true}},
          .table = {{"f", "()I"}, {"g", "(J)V"}},
          .soname = "self"};
}

void read_everything(const std::string& bytes) {
  const ObjectFile object = object_of(bytes);
  static_cast<void>(load_library(bytes));
  static_cast<void>(object.function_starts());
  static_cast<void>(find_tables(object));
}

}  // namespace

TEST_CASE("exports have their addresses, and tell functions from data", "[object]") {
  const Format format = format_named(GENERATE("ELF", "PE", "Mach-O"));
  Names found;
  for (const Symbol& symbol : object_of(format.build(sample())).exports(any_name)) {
    found.push_back(formatted("{:x} {} {}", symbol.address, symbol.is_function,
                              symbol.name.substr(format.underscore.size())));
  }
  std::ranges::sort(found);
  CHECK(found == Names{"1000 true Java_a_B_f", "1010 true helper", "2800 false Java_a_B_v"});
}

TEST_CASE("a variable with a native's name is no export for JNI", "[object]") {
  const Format format = format_named(GENERATE("ELF", "PE", "Mach-O"));
  const NativeLibrary library = load_library(format.build(sample()));
  CHECK(library.exports == Names{format.underscore + "Java_a_B_f"});
  CHECK(library.exported_variables == Names{format.underscore + "Java_a_B_v"});
  CHECK(library.hidden_symbols.empty());
}

TEST_CASE("a library has its own name and those that it needs", "[object]") {
  const Linkage linkage =
      object_of(format_named(GENERATE("ELF", "PE", "Mach-O")).build(sample())).linkage();
  CHECK(linkage.soname == "self");
  REQUIRE(linkage.needed.size() == 2);
  CHECK(Names{linkage.needed[0].name, linkage.needed[1].name} == Names{"one", "two"});
}

TEST_CASE("each slot for an import tells its symbol, the lazy ones too", "[object]") {
  const Format format = format_named(GENERATE("ELF", "PE", "Mach-O"));
  const ObjectFile object = object_of(format.build(sample()));
  std::uint64_t address = slots_address;
  for (const char* name : {"first", "second", "third"}) {
    const Pointer* const slot = object.image().pointer_at(address);
    REQUIRE(slot != nullptr);
    CHECK(object.image().import_name(*slot) == format.underscore + name);
    address += 8;
  }
  CHECK(object.image().pointer_at(address) == nullptr);
  CHECK(object.layout().pointers.empty());
}

TEST_CASE("function starts are listed, and later parts of functions are not", "[object]") {
  const Format format = format_named(GENERATE("ELF", "PE", "Mach-O"));
  CHECK(object_of(format.build(sample())).function_starts() ==
        std::vector{code_address, code_address + 16});
}

TEST_CASE("variables are writable, and code is not", "[object]") {
  const ObjectFile object = object_of(format_named(GENERATE("ELF", "PE", "Mach-O")).build({}));
  CHECK(object.layout().writable.contains(variables_address));
  CHECK_FALSE(object.layout().writable.contains(code_address));
  CHECK(object.layout().code.contains(code_address));
  CHECK_FALSE(object.layout().code.contains(variables_address));
}

TEST_CASE("tables are found, with the mark of a fast call", "[object]") {
  const Format format = format_named(GENERATE("ELF", "PE", "Mach-O"));
  CHECK(entries_of(format.build({.table = {{"f", "()I"}, {"g", "!(J)V"}}})) ==
        Names{"f()I", "g!(J)V"});
}

TEST_CASE("a table entry tells which import it points at", "[object]") {
  const Format format = format_named(GENERATE("ELF", "Mach-O"));
  CHECK(entries_of(format.build({.imports = {{"body"}}, .table = {{"f", "()I", 0}}})) ==
        Names{"f()I" + format.underscore + "body"});
}

TEST_CASE("a truncated library is an error", "[object]") {
  const std::string bytes = format_named(GENERATE("ELF", "PE", "Mach-O")).build(sample());
  for (std::size_t size = 4; size < file_end; size += size / 4) {
    CHECK_THROWS_AS(read_everything(bytes.substr(0, size)), InputError);
  }
}

TEST_CASE("a damaged library is read or refused, and nothing else", "[object]") {
  const std::string bytes = format_named(GENERATE("ELF", "PE", "Mach-O")).build(sample());
  std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string damaged = bytes;
    damaged[random() % 0x400] = static_cast<char>(random());
    refused += fault_of([&] { read_everything(damaged); }) == "accepted" ? 0 : 1;
  }
  CHECK(refused > 0);
  CHECK(refused < 300);
}

TEST_CASE("ELF is read in both widths and byte orders", "[object]") {
  LibrarySpec spec = sample();
  spec.is_64 = GENERATE(false, true);
  spec.order = GENERATE(std::endian::little, std::endian::big);
  spec.machine = spec.is_64 ? elf::EM_PPC64 : elf::EM_PPC;
  const NativeLibrary library = load_library(elf_bytes(spec));
  CHECK(library.target.name() == formatted("linux-ppc{}{}", spec.is_64 ? "64" : "",
                                           spec.order == std::endian::little ? "le" : ""));
  CHECK(library.exports == Names{"Java_a_B_f"});
  CHECK(entries_of(elf_bytes(spec)) == Names{"f()I", "g(J)V"});
}

TEST_CASE("every kind of hash table leads to the exports", "[object]") {
  const Names names{"Java_a_B_f", "Java_a_B_g", "Java_a_B_h"};
  const HashStyle style = GENERATE(HashStyle::sysv, HashStyle::gnu, HashStyle::mips_xhash);
  CHECK(load_library(
            elf_bytes({.functions = names, .machine = elf::EM_MIPS, .is_64 = false, .hash = style}))
            .exports == names);
}

TEST_CASE("a name that was patched after linking is hidden from the loader", "[object]") {
  std::string bytes = elf_bytes({.functions = {"Java_a_B_f"}, .hash = HashStyle::gnu});
  bytes.replace(bytes.find("Java_a_B_f"), 10, "Java_x_B_f");
  CHECK(load_library(bytes).exports.empty());
  CHECK(load_library(bytes).hidden_symbols == Names{"Java_x_B_f"});
}

TEST_CASE("ELF imports have their versions, and say when they are bound", "[object]") {
  const ObjectFile object =
      object_of(elf_bytes({.needed = {"libc.so.6"},
                           .imports = {{"dlopen", "GLIBC_2.34", "libc.so.6", false, true},
                                       {.name = "maybe", .is_weak = true}}}));
  CHECK(describe(object.imports()) == Names{"dlopen@GLIBC_2.34 libc.so.6 lazy", "maybe@  weak"});
  CHECK(object.linkage().needed.at(0).versions == Names{"GLIBC_2.34"});
}

TEST_CASE("imports are found although the hash table counts none", "[object]") {
  CHECK(describe(object_of(elf_bytes({.imports = {{"f"}}, .hash = HashStyle::gnu})).imports()) ==
        Names{"f@ "});
}

TEST_CASE("BIND_NOW leaves no import lazy", "[object]") {
  const LibrarySpec spec{.imports = {{.name = "f", .is_lazy = true}},
                         .more_dynamic = {{elf::DT_FLAGS, elf::DF_BIND_NOW}}};
  CHECK_FALSE(object_of(elf_bytes(spec)).imports().at(0).is_lazy);
}

TEST_CASE("ELF exports have their versions", "[object]") {
  const ObjectFile object = object_of(elf_bytes({.functions = {"f"}, .version = "V2"}));
  CHECK(object.exports(any_name).at(0).version == "V2");
  CHECK(object.linkage().defined_versions == Names{"V2"});
}

TEST_CASE("a damaged table of versions is an error", "[object]") {
  const ObjectFile object = object_of(elf_bytes({.more_dynamic = {{elf::DT_VERNEED, 0x9000}}}));
  CHECK_THROWS_AS(object.linkage(), InputError);
}

TEST_CASE("DT_RPATH is passed on, and DT_RUNPATH is not", "[object]") {
  const bool has_rpath = GENERATE(false, true);
  const Linkage linkage =
      object_of(elf_bytes({.search_path = "${ORIGIN}/a:/b", .has_rpath = has_rpath})).linkage();
  CHECK(linkage.search_paths == Names{"$ORIGIN/a", "/b"});
  CHECK(linkage.passes_on_search_paths == has_rpath);
}

TEST_CASE("RELRO is not writable, and the zeros after the file are", "[object]") {
  const ObjectFile object = object_of(elf_bytes({}));
  CHECK_FALSE(object.layout().writable.contains(table_address));
  CHECK(object.layout().writable.contains(file_end + 8));
  CHECK(object.layout().segment_at(file_end + 8) == nullptr);
}

TEST_CASE("HWASan's tags are not part of an address", "[object]") {
  CHECK(entries_of(elf_bytes(
            {.table = {{"f", "()I"}}, .machine = elf::EM_AARCH64, .pointer_tag = 0x2A})) ==
        Names{"f()I"});
}

TEST_CASE("Android's note gives the system and the API level", "[object]") {
  const ObjectFile object = object_of(elf_bytes({.minimum_os = 24}));
  CHECK(object.target().name() == "android-x86_64");
  CHECK(object.load_properties().minimum_os == DottedVersion{{24}});
}

TEST_CASE("the C library that a file needs tells its system", "[object]") {
  const auto platform = [](Names needed) {
    const NativeLibrary library = load_library(elf_bytes({.needed = std::move(needed)}));
    return std::pair{library.target.os, library.c_library};
  };
  CHECK(platform({"libc.so.6"}) == std::pair{Os::linux_, CLibrary::glibc});
  CHECK(platform({"libc.so"}) == std::pair{Os::linux_, CLibrary::musl});
  CHECK(platform({"libc.musl-x86_64.so.1"}) == std::pair{Os::linux_, CLibrary::musl});
  CHECK(platform({"libm.so", "libc.so"}) == std::pair{Os::android, CLibrary::bionic});
  CHECK(platform({"libc.so.1"}) == std::pair{Os::solaris, CLibrary::unknown});
  CHECK(platform({}) == std::pair{Os::linux_, CLibrary::unknown});
}

TEST_CASE("a position-independent executable is no library", "[object]") {
  CHECK(fault_of([] {
          return object_of(elf_bytes({.more_dynamic = {{elf::DT_FLAGS_1, elf::DF_1_PIE}}}));
        }) == "0: this is an executable, not a shared library");
}

TEST_CASE("relocations that cannot be read are named", "[object]") {
  const auto error = load_library(elf_bytes({.more_dynamic = {{elf::DT_CREL, 0x100}}})).table_error;
  CHECK(error.value().describe() ==
        "lib: cannot read its RegisterNatives tables, because its relocations are packed as CREL");
}

TEST_CASE("the names in data are those that code uses, and not those of symbols", "[object]") {
  StringSet names;
  const ObjectFile object =
      object_of(elf_bytes({.functions = {"exported"}, .table = {{"a/B$C", "()I"}}}));
  for (const Bytes& part : object.image().read_strings()) {
    for_each_name(part.view(), [&](std::string_view name) { names.emplace(name); });
  }
  CHECK(names.contains("a/B$C"));
  CHECK_FALSE(names.contains("exported"));
}

TEST_CASE("a DLL's imports name their library, by name or ordinal", "[object]") {
  const LibrarySpec spec{.needed = {"a.dll"},
                         .imports = {{"f", "", "a.dll"}, {"#12", "", "a.dll"}}};
  CHECK(describe(object_of(pe_bytes(spec)).imports()) == Names{"f@ a.dll", "#12@ a.dll"});
}

TEST_CASE("a DLL exports the ordinals of its table", "[object]") {
  const ObjectFile object = object_of(pe_bytes({.functions = {"f", "g"}}));
  CHECK_FALSE(object.exports_ordinal(0));
  CHECK(object.exports_ordinal(2));
  CHECK_FALSE(object.exports_ordinal(3));
}

TEST_CASE("a forwarder names a DLL and a function", "[object]") {
  const NativeLibrary library =
      load_library(pe_bytes({.forwarders = {{"Java_a_B_f", "my.impl.body"}}}));
  CHECK(library.exports == Names{"Java_a_B_f"});
  CHECK(library.forwarders.at(0).library == "my.impl.dll");
  CHECK(library.forwarders.at(0).target == "body");
}

TEST_CASE("tables are found with .rdata merged into .text", "[object]") {
  CHECK(entries_of(pe_bytes({.table = {{"f", "()I"}}, .has_rdata = false})) == Names{"f()I"});
}

TEST_CASE("a processor without a name has its number", "[object]") {
  CHECK(object_of(pe_bytes({.machine = pe::IMAGE_FILE_MACHINE_ARM64})).target().name() ==
        "windows-aarch64");
  CHECK(object_of(pe_bytes({.machine = 512})).target().name() == "windows-machine512");
}

TEST_CASE("Apple's systems are told apart", "[object]") {
  const auto os_for = [](std::uint32_t platform) {
    return object_of(macho_bytes({.platform = platform})).target().os;
  };
  CHECK(os_for(macho::PLATFORM_MACOS) == Os::macos);
  CHECK(os_for(macho::PLATFORM_IOSSIMULATOR) == Os::ios);
  CHECK(os_for(macho::PLATFORM_TVOS) == Os::tvos);
  CHECK(os_for(macho::PLATFORM_WATCHOS) == Os::watchos);
  CHECK(os_for(macho::PLATFORM_MACCATALYST) == Os::maccatalyst);
  CHECK(os_for(macho::PLATFORM_VISIONOS) == Os::visionos);
}

TEST_CASE("Mach-O has a deployment target, and may have a signature", "[object]") {
  const bool is_signed = GENERATE(false, true);
  const LoadProperties properties =
      object_of(macho_bytes({.minimum_os = 0x0A0F01, .is_signed = is_signed})).load_properties();
  CHECK(properties.minimum_os == DottedVersion{{10, 15, 1}});
  CHECK(properties.has_code_signature == is_signed);
}

TEST_CASE("a Mach-O import names its library, unless it is looked up in all", "[object]") {
  const LibrarySpec spec{.needed = {"@loader_path/a"},
                         .imports = {{"f", "", "@loader_path/a", true}, {"g"}}};
  CHECK(describe(object_of(macho_bytes(spec)).imports()) == Names{"_f@ $ORIGIN/a weak", "_g@ "});
}

TEST_CASE("a Mach-O slot that is bound to the library's own export points at it", "[object]") {
  const ObjectFile object = object_of(macho_bytes({.functions = {"f"}, .imports = {{"f"}}}));
  const Pointer* const slot = object.image().pointer_at(slots_address);
  REQUIRE(slot != nullptr);
  CHECK_FALSE(slot->is_import);
  CHECK(slot->target == code_address);
}

TEST_CASE("a universal file has an object for each slice", "[object]") {
  const auto objects = read_objects(
      {"lib", Bytes::of(universal_bytes(
                  {macho_bytes({}), macho_bytes({.machine = macho::CPU_TYPE_ARM64})}))});
  REQUIRE(objects.size() == 2);
  CHECK(objects[0].target().name() == "macos-x86_64");
  CHECK(objects[1].target().name() == "macos-aarch64");
  CHECK(objects[1].slice_offset() > objects[0].slice_offset());
}

TEST_CASE("what is often taken for a library is called what it is", "[object]") {
  CHECK(fault_of([] { return object_of("!<arch>\n"); }) ==
        "0: this is a static archive or import library, not a shared library");
  CHECK(fault_of([] { return object_of("GROUP ( libx.so.1 )"); }) ==
        "0: this is a linker script, not a shared library");
}

TEST_CASE("ranges that overlap are one set of addresses", "[object]") {
  const AddressSet set{{{30, 5}, {10, 10}, {12, 2}, {18, 4}, {50, 0}}};
  for (std::uint64_t address = 0; address < 60; ++address) {
    CHECK(set.contains(address) ==
          ((address >= 10 && address < 22) || (address >= 30 && address < 35)));
  }
}

TEST_CASE("versions compare by their numbers", "[object]") {
  CHECK(DottedVersion::parse("2.9") < DottedVersion::parse("2.10"));
  CHECK(DottedVersion::parse("11") == DottedVersion::parse("11.0.0"));
  CHECK(DottedVersion{{11}}.text() == "11.0");
  CHECK_FALSE(DottedVersion::parse(GENERATE("", "2.", ".2", "2..3", "1.2.3.4", "x", "4294967296")));
}

TEST_CASE("an Android ABI is a target", "[object]") {
  CHECK(Target::parse("arm64-v8a").name() == "android-aarch64");
  CHECK(Target::parse("armeabi").name() == "android-armv5");
  CHECK(Target::parse("armeabi-v7a").name() == "android-arm");
  CHECK(Target::parse("mips").name() == "android-mipsel");
  CHECK(Target::parse("linux-armv5").name() == "linux-arm");
}
