#include "archive/zip.hpp"

#include <algorithm>
#include <ranges>

#include "archive/end_record.hpp"
#include "support/bytes/limits.hpp"

namespace jnisym {
namespace {

constexpr std::uint16_t zip64_extra_id = 1;
constexpr std::uint64_t see_zip64 = 0xFFFFFFFF;

void read_zip64_fields(ByteReader extra, ZipEntry& entry) {
  while (extra.left() >= 4) {
    const std::uint16_t id = extra.u16("extra field id");
    ByteReader data = extra.part(extra.u16("extra field size"), "extra field");
    if (id == zip64_extra_id) {
      for (std::uint64_t* field : {&entry.size, &entry.compressed_size, &entry.start}) {
        *field = *field == see_zip64 ? data.u64("zip64 field") : *field;
      }
      return;
    }
  }
}

void keep_last_of_each_name(std::vector<ZipEntry>& entries) {
  // Sorting hashes finds the rare archive with a repeated name, and allocates only once.
  auto hashes = std::ranges::to<std::vector>(std::views::transform(
      entries, [](const ZipEntry& entry) { return std::hash<std::string_view>{}(entry.name); }));
  std::ranges::sort(hashes);
  if (std::ranges::adjacent_find(hashes) != hashes.end()) {
    std::ranges::reverse(entries);
    std::ranges::stable_sort(entries, {}, &ZipEntry::name);
    entries.erase(std::ranges::unique(entries, {}, &ZipEntry::name).begin(), entries.end());
  }
}

/// Entries that overlap would let a small file inflate without bound.
void place_entries(std::vector<ZipEntry>& entries, const DirectoryPlace& directory,
                   const ByteSource& source) {
  if (!std::ranges::is_sorted(entries, {}, &ZipEntry::start)) {
    std::ranges::stable_sort(entries, {}, &ZipEntry::start);
  }
  std::uint64_t end = directory.start - directory.prefix;
  for (ZipEntry& entry : std::views::reverse(entries)) {
    const std::uint64_t room = end - std::min(end, entry.start);
    if (room < local_header_size || entry.compressed_size > room - local_header_size) {
      throw InputError{in_file(source.name(), entry.start),
                       "the entry {} overlaps the next one or the directory", entry.name};
    }
    entry.end = directory.prefix + std::exchange(end, entry.start);
    entry.start += directory.prefix;
    entry.listed_at += directory.start;
  }
}

}  // namespace

ZipEntry read_directory_header(ByteReader& directory) {
  if (!directory.rest().starts_with(central_signature)) {
    throw InputError{directory.here(), "expected the signature of a central directory header"};
  }
  ZipEntry entry{};
  entry.listed_at = directory.position();
  ByteReader header =
      directory.part(central_header_size, "central directory header").at(8, "flags");
  entry.is_encrypted = (header.u16("flags") & 1U) != 0;
  entry.method = header.u16("compression method");
  header.take(4, "modification time");
  entry.crc = header.u32("crc-32");
  entry.compressed_size = header.u32("compressed size");
  entry.size = header.u32("uncompressed size");
  entry.name = directory.take(header.u16("file name length"), "file name");
  const ByteReader extra = directory.part(header.u16("extra field length"), "extra field");
  directory.take(header.u16("file comment length"), "file comment");
  header.take(8, "attributes");
  entry.start = header.u32("local header offset");
  if (entry.size == see_zip64 || entry.compressed_size == see_zip64 || entry.start == see_zip64) {
    read_zip64_fields(extra, entry);
  }
  return entry;
}

std::optional<ZipArchive> ZipArchive::read(const ByteSource& source) {
  const auto place = find_directory(source);
  if (!place) {
    return std::nullopt;
  }
  Bytes directory = source.read(place->start, place->size, "the central directory");
  std::vector<ZipEntry> entries;
  entries.reserve(
      static_cast<std::size_t>(std::min(place->count, place->size / central_header_size)));
  for (ByteReader reader = directory.reader(std::endian::little); !reader.at_end();) {
    limits::archive_entries.enforce(entries.size() + 1, source.name());
    entries.push_back(read_directory_header(reader));
  }
  if (entries.size() < place->count) {
    throw InputError{in_file(source.name(), place->start),
                     "the directory has {} entries, but the end record counts {}", entries.size(),
                     place->count};
  }
  keep_last_of_each_name(entries);
  place_entries(entries, *place, source);
  return ZipArchive{source, *place, std::move(directory), std::move(entries)};
}

}  // namespace jnisym
