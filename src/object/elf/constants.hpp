#pragma once

#include <cstdint>

// Named as in the System V gABI, its processor supplements, and the headers of glibc and bionic.

namespace jnisym::elf {

enum Ident : std::uint8_t { EI_CLASS = 4, EI_DATA = 5, EI_OSABI = 7, EI_NIDENT = 16 };
enum Class : std::uint8_t { ELFCLASS32 = 1, ELFCLASS64 = 2 };
enum Encoding : std::uint8_t { ELFDATA2LSB = 1, ELFDATA2MSB = 2 };
enum OsAbi : std::uint8_t {
  ELFOSABI_NETBSD = 2,
  ELFOSABI_SOLARIS = 6,
  ELFOSABI_FREEBSD = 9,
  ELFOSABI_OPENBSD = 12,
};
enum FileType : std::uint16_t { ET_REL = 1, ET_EXEC = 2, ET_DYN = 3, ET_CORE = 4 };

enum Machine : std::uint16_t {
  EM_SPARC = 2,
  EM_386 = 3,
  EM_68K = 4,
  EM_MIPS = 8,
  EM_PARISC = 15,
  EM_SPARC32PLUS = 18,
  EM_PPC = 20,
  EM_PPC64 = 21,
  EM_S390 = 22,
  EM_ARM = 40,
  EM_SH = 42,
  EM_SPARCV9 = 43,
  EM_IA_64 = 50,
  EM_X86_64 = 62,
  EM_AARCH64 = 183,
  EM_RISCV = 243,
  EM_LOONGARCH = 258,
  EM_ALPHA = 0x9026,
};
enum HeaderFlag : std::uint32_t { EF_PPC64_ABI = 3 };

enum SegmentType : std::uint32_t {
  PT_LOAD = 1,
  PT_DYNAMIC = 2,
  PT_NOTE = 4,
  PT_TLS = 7,
  PT_GNU_EH_FRAME = 0x6474E550,
  PT_GNU_STACK = 0x6474E551,
  PT_GNU_RELRO = 0x6474E552,
};
enum SegmentFlag : std::uint32_t { PF_X = 1, PF_W = 2, PF_R = 4 };
enum SectionType : std::uint32_t {
  SHT_PROGBITS = 1,
  SHT_SYMTAB = 2,
  SHT_DYNAMIC = 6,
  SHT_NOBITS = 8
};
enum SectionFlag : std::uint64_t { SHF_ALLOC = 2, SHF_EXECINSTR = 4 };
enum SectionIndex : std::uint16_t { SHN_UNDEF = 0 };
enum NoteType : std::uint32_t { NT_ANDROID_TYPE_IDENT = 1 };

enum Tag : std::uint64_t {
  DT_NULL = 0,
  DT_NEEDED = 1,
  DT_PLTRELSZ = 2,
  DT_HASH = 4,
  DT_STRTAB = 5,
  DT_SYMTAB = 6,
  DT_RELA = 7,
  DT_RELASZ = 8,
  DT_STRSZ = 10,
  DT_SONAME = 14,
  DT_RPATH = 15,
  DT_REL = 17,
  DT_RELSZ = 18,
  DT_PLTREL = 20,
  DT_TEXTREL = 22,
  DT_JMPREL = 23,
  DT_BIND_NOW = 24,
  DT_RUNPATH = 29,
  DT_FLAGS = 30,
  DT_RELRSZ = 35,
  DT_RELR = 36,
  DT_CREL = 0x40000026,
  DT_ANDROID_REL = 0x6000000F,
  DT_ANDROID_RELSZ = 0x60000010,
  DT_ANDROID_RELA = 0x60000011,
  DT_ANDROID_RELASZ = 0x60000012,
  DT_ANDROID_RELR = 0x6FFFE000,
  DT_ANDROID_RELRSZ = 0x6FFFE001,
  DT_GNU_HASH = 0x6FFFFEF5,
  DT_VERSYM = 0x6FFFFFF0,
  DT_RELACOUNT = 0x6FFFFFF9,
  DT_RELCOUNT = 0x6FFFFFFA,
  DT_FLAGS_1 = 0x6FFFFFFB,
  DT_VERDEF = 0x6FFFFFFC,
  DT_VERNEED = 0x6FFFFFFE,
  DT_MIPS_SYMTABNO = 0x70000011,
  DT_MIPS_GOTSYM = 0x70000013,
  DT_MIPS_XHASH = 0x70000036,
};
enum DynamicFlag : std::uint64_t { DF_TEXTREL = 0x4, DF_BIND_NOW = 0x8, DF_STATIC_TLS = 0x10 };
enum DynamicFlag1 : std::uint64_t { DF_1_NOW = 0x1, DF_1_NOOPEN = 0x40, DF_1_PIE = 0x08000000 };

enum Binding : std::uint8_t { STB_LOCAL = 0, STB_GLOBAL = 1, STB_WEAK = 2, STB_GNU_UNIQUE = 10 };
enum SymbolType : std::uint8_t {
  STT_NOTYPE = 0,
  STT_OBJECT = 1,
  STT_FUNC = 2,
  STT_COMMON = 5,
  STT_TLS = 6,
  STT_GNU_IFUNC = 10,
};
enum Visibility : std::uint8_t { STV_DEFAULT = 0, STV_HIDDEN = 2, STV_PROTECTED = 3 };

enum VersionIndex : std::uint16_t { VERSYM_VERSION = 0x7FFF, VERSYM_HIDDEN = 0x8000 };
enum VersionFlag : std::uint16_t { VER_FLG_BASE = 1, VER_FLG_WEAK = 2 };

/// Those that put a thread-local variable at a fixed offset from the thread pointer.
enum RelocationType : std::uint32_t {
  R_386_TLS_TPOFF = 14,
  R_ARM_TLS_TPOFF32 = 19,
  R_X86_64_TPOFF64 = 18,
  R_AARCH64_TLS_TPREL = 1030,
  R_PPC64_TPREL64 = 73,
  R_390_TLS_TPOFF = 56,
  R_RISCV_TLS_TPREL64 = 11,
  R_LARCH_TLS_TPREL64 = 11,
};

enum PackedGroupFlag : std::uint64_t {
  RELOCATION_GROUPED_BY_INFO_FLAG = 1,
  RELOCATION_GROUPED_BY_OFFSET_DELTA_FLAG = 2,
  RELOCATION_GROUPED_BY_ADDEND_FLAG = 4,
  RELOCATION_GROUP_HAS_ADDEND_FLAG = 8,
};

/// From the Linux Standard Base, for .eh_frame_hdr.
enum PointerEncoding : std::uint8_t {
  DW_EH_PE_udata4 = 0x03,
  DW_EH_PE_sdata4 = 0x0B,
  DW_EH_PE_pcrel = 0x10,
  DW_EH_PE_datarel = 0x30,
};

}  // namespace jnisym::elf
