#include "support/bytes/byte_source.hpp"

#include <algorithm>

#include "jnisym/support/text.hpp"
#include "support/bytes/limits.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

std::string read_to_end(const os::File& stream, const std::string& path) {
  std::string content;
  std::string block(std::size_t{1} << 16U, '\0');
  while (const std::size_t count = stream.read_some(block)) {
    limits::held_in_memory.enforce(content.size() + count, path);
    content.append(block, 0, count);
  }
  return content;
}

}  // namespace

ByteSource ByteSource::open(const std::string& path) {
  auto file = std::make_shared<const os::File>(os::File::open(path));
  const os::FileStatus status = file->status();
  if (status.type != os::FileType::regular) {
    return ByteSource{path, Bytes::of(read_to_end(*file, path))};
  }
  ByteSource source;
  source.name_ = path;
  source.size_ = status.size;
  source.file_ = std::move(file);
  return source;
}

ByteSource::ByteSource(std::string name, Bytes content)
    : name_{std::move(name)}, size_{content.view().size()}, cache_{std::move(content)} {}

void ByteSource::require(std::uint64_t offset, std::uint64_t count, std::string_view field) const {
  if (offset > size_ || count > size_ - offset) {
    throw InputError{in_file(name_, offset),
                     "{} needs {}, but the file ends at {}; is it truncated?", field,
                     counted(count, "byte"), size_};
  }
}

Bytes ByteSource::read(std::uint64_t offset, std::uint64_t count, std::string_view field) const {
  require(offset, count, field);
  const std::uint64_t start = start_ + offset;
  const auto size = static_cast<std::size_t>(count);
  Bytes bytes;
  if (start >= cache_start_ && start + count <= cache_start_ + cache_.view().size()) {
    bytes = cache_;
    bytes.view_ = bytes.view_.substr(static_cast<std::size_t>(start - cache_start_), size);
  } else {
    limits::held_in_memory.enforce(count, name_);
    bytes = Bytes::make(size, [&](char* out) { file_->read_at(start, {out, size}); });
  }
  bytes.source_ = name_;
  bytes.origin_ = offset;
  return bytes;
}

Bytes ByteSource::read_up_to(std::uint64_t offset, std::uint64_t count) const {
  offset = std::min(offset, size_);
  return read(offset, std::min(count, size_ - offset), "data");
}

ByteSource ByteSource::slice(std::uint64_t offset, std::uint64_t count, std::string name) const {
  require(offset, count, name);
  ByteSource part = *this;
  part.name_ = std::move(name);
  part.start_ += offset;
  part.size_ = count;
  return part;
}

ByteSource ByteSource::caching(std::uint64_t offset, std::uint64_t count) const {
  ByteSource cached = *this;
  if (file_) {
    cached.cache_ = read_up_to(offset, count);
    cached.cache_start_ = start_ + cached.cache_.origin_;
  }
  return cached;
}

}  // namespace jnisym
