#include "archive/extract.hpp"

#include <libdeflate.h>

#include "archive/inflate.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

std::string full_name(const ByteSource& archive, const ZipEntry& entry) {
  return concatenated({archive.name(), "!/", entry.name});
}

/// The local header's extra field may differ from the directory's, so it must be read.
std::uint64_t data_start(const ByteSource& archive, const ZipEntry& entry,
                         const std::string& name) {
  const Bytes header = archive.read(entry.start, local_header_size, "local header");
  if (!header.view().starts_with(local_signature)) {
    throw InputError{in_file(name), "no local header at offset {} of the archive", entry.start};
  }
  ByteReader lengths = header.reader(std::endian::little).at(26, "file name length");
  std::uint64_t start = entry.start + local_header_size + lengths.u16("file name length");
  start += lengths.u16("extra field length");
  if (start + entry.compressed_size > entry.end) {
    throw InputError{in_file(name), "its data overlaps the next entry or the directory"};
  }
  return start;
}

void check_crc(const ByteSource& content, std::uint32_t expected) {
  constexpr std::uint64_t block_size = std::uint64_t{1} << 18U;
  std::uint32_t crc = 0;
  for (std::uint64_t offset = 0; offset < content.size(); offset += block_size) {
    const Bytes block = content.read_up_to(offset, block_size);
    crc = libdeflate_crc32(crc, block.view().data(), block.view().size());
  }
  if (crc != expected) {
    throw InputError{in_file(content.name()), "the crc-32 is {:08x}, but the directory says {:08x}",
                     crc, expected};
  }
}

ByteSource unpack(const ByteSource& archive, const ZipEntry& entry, std::string name) {
  const std::uint64_t start = data_start(archive, entry, name);
  if (entry.is_stored()) {
    return archive.slice(start, entry.compressed_size, std::move(name));
  }
  Bytes content = inflate(archive.read(start, entry.compressed_size, "deflate data").view(),
                          Wrapper::none, entry.size, name);
  return {std::move(name), std::move(content)};
}

}  // namespace

ByteSource extract(const ByteSource& archive, const ZipEntry& entry, const Limit& limit) {
  std::string name = full_name(archive, entry);
  limit.enforce(std::max(entry.size, entry.is_stored() ? entry.compressed_size : 0), name);
  if (entry.is_encrypted) {
    throw InputError{in_file(name), "it is encrypted"};
  }
  if (!entry.can_be_read()) {
    throw InputError{in_file(name), "compression method {} is not one that a JVM reads",
                     entry.method};
  }
  ByteSource content = unpack(archive, entry, std::move(name));
  check_crc(content, entry.crc);
  return content;
}

ByteSource extract_listed(const ByteSource& archive, const DirectoryPlace& directory,
                          std::uint64_t listed_at, const Limit& limit) {
  const Bytes fixed_part = archive.read(listed_at, central_header_size, "directory header");
  ByteReader lengths = fixed_part.reader(std::endian::little).at(28, "file name length");
  std::uint64_t size = central_header_size;
  for (const char* field : {"file name length", "extra field length", "file comment length"}) {
    size += lengths.u16(field);
  }
  const Bytes header = archive.read(listed_at, size, "directory header");
  ByteReader reader = header.reader(std::endian::little);
  ZipEntry entry = read_directory_header(reader);
  entry.start += directory.prefix;
  entry.end = directory.start;
  return extract(archive, entry, limit);
}

ByteSource stored_content(const ByteSource& archive, const ZipEntry& entry) {
  return archive.slice(data_offset(archive, entry), entry.compressed_size,
                       full_name(archive, entry));
}

std::uint64_t data_offset(const ByteSource& archive, const ZipEntry& entry) {
  return data_start(archive, entry, full_name(archive, entry));
}

}  // namespace jnisym
