#pragma once

#include "object/macho/file.hpp"

// The three ways in which Mach-O files have listed their pointers.

namespace jnisym::macho {

/// Since macOS 12.
void add_chained_fixups(const File& file, const FileRange& range, Image& image);
/// Since Mac OS X 10.6.
void add_rebases_and_binds(const File& file, const FileRange& rebases, Image& image);
/// Before that. Many jars still ship such files for x86.
void add_relocations(const File& file, Image& image);

}  // namespace jnisym::macho
