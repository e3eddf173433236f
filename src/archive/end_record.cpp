#include "archive/end_record.hpp"

#include "jnisym/support/text.hpp"
#include "support/bytes/limits.hpp"

namespace jnisym {
namespace {

constexpr auto zip_byte_order = std::endian::little;
constexpr std::string_view end_signature = "PK\5\6";
constexpr std::uint64_t end_size = 22;
constexpr std::uint64_t locator_size = 20;
constexpr std::uint64_t end64_size = 56;
constexpr std::uint64_t longest_field = 0xFFFF;

bool has_signature(const ByteSource& source, std::uint64_t offset, std::string_view signature) {
  return source.read_up_to(offset, signature.size()).view() == signature;
}

struct EndRecord {
  std::uint64_t position;
  std::uint64_t count;
  std::uint64_t directory_size;
  std::uint64_t directory_offset;
};

std::optional<EndRecord> read_zip64_end(const ByteSource& source, std::uint64_t end) {
  if (end < locator_size + end64_size || !has_signature(source, end - locator_size, "PK\6\7")) {
    return std::nullopt;
  }
  // The locator's offset is wrong behind a launch script, so the usual place is tried first.
  const Bytes locator = source.read(end - locator_size + 8, 8, "the zip64 locator");
  for (const std::uint64_t position :
       {end - locator_size - end64_size, locator.reader(zip_byte_order).u64("offset")}) {
    if (has_signature(source, position, "PK\6\6")) {
      const Bytes bytes = source.read(position, end64_size, "the zip64 end record");
      ByteReader record = bytes.reader(zip_byte_order).at(32, "total entries");
      return EndRecord{position, record.u64("total entries"), record.u64("directory size"),
                       record.u64("directory offset")};
    }
  }
  return std::nullopt;
}

/// Empty if the signature at `position` is chance, as in a comment.
std::optional<DirectoryPlace> read_end(const ByteSource& source, std::uint64_t position) {
  const Bytes bytes = source.read(position, end_size, "the end record");
  ByteReader fields = bytes.reader(zip_byte_order).at(10, "total entries");
  EndRecord end{position, fields.u16("total entries"), fields.u32("directory size"),
                fields.u32("directory offset")};
  const bool is_last = position + end_size + fields.u16("comment length") == source.size();
  if (const auto zip64 = read_zip64_end(source, position)) {
    end = *zip64;
    limits::archive_entries.enforce(end.count, source.name());
  }
  if (end.directory_size > end.position ||
      end.directory_offset > end.position - end.directory_size) {
    return std::nullopt;
  }
  const std::uint64_t start = end.position - end.directory_size;
  if (end.directory_size == 0 ? !is_last : !has_signature(source, start, central_signature)) {
    return std::nullopt;
  }
  return DirectoryPlace{start, end.directory_size, end.count, start - end.directory_offset};
}

bool holds_local_header(std::string_view bytes) {
  for (std::size_t at = bytes.find(local_signature);
       at != npos && at + local_header_size <= bytes.size();
       at = bytes.find(local_signature, at + 1)) {
    const std::string_view header = bytes.substr(at);
    const bool has_known_method = (header[8] == 0 || header[8] == 8) && header[9] == 0;
    if (has_known_method && header[5] == 0 && header[26] != 0 && header[27] == 0) {
      return true;
    }
  }
  return false;
}

/// When an archive is cut short, the last directory in it may be that of a jar stored inside.
void refuse_inner_directory(const ByteSource& source, std::uint64_t prefix) {
  const std::uint64_t window = std::min(prefix, 2 * longest_field);
  if (holds_local_header(source.read_up_to(0, window).view()) ||
      holds_local_header(source.read_up_to(prefix - window, window).view())) {
    throw InputError{in_file(source.name(), prefix),
                     "the zip directory omits the entries before here; is the file truncated?"};
  }
}

}  // namespace

std::optional<DirectoryPlace> find_directory(const ByteSource& source) {
  // Most archives have no comment, so a short read comes first.
  for (const std::uint64_t reach : {std::uint64_t{256}, 2 * longest_field}) {
    const std::uint64_t start = source.size() - std::min(source.size(), reach);
    const ByteSource cached = source.caching(start, reach);
    const Bytes tail = cached.read_up_to(start, reach);
    for (std::size_t at = tail.view().rfind(end_signature); at != npos;
         at = tail.view().substr(0, at).rfind(end_signature)) {
      const auto place =
          at + end_size <= tail.view().size() ? read_end(cached, start + at) : std::nullopt;
      if (place) {
        if (place->prefix >= local_header_size) {
          refuse_inner_directory(source, place->prefix);
        }
        return place;
      }
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
