#include <libdeflate.h>

#include "archive/end_record.hpp"
#include "byte_writer.hpp"
#include "java_files.hpp"

namespace jnisym::testing {
namespace {

std::string compressed(std::string_view content, decltype(&libdeflate_zlib_compress) compress) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor{
      libdeflate_alloc_compressor(1), libdeflate_free_compressor};
  std::string out(libdeflate_zlib_compress_bound(compressor.get(), content.size()), '\0');
  out.resize(compress(compressor.get(), content.data(), content.size(), out.data(), out.size()));
  return out;
}

}  // namespace

std::string zip_bytes(const std::vector<NamedFile>& entries, Packing packing) {
  constexpr unsigned version = 20;
  const bool is_stored = packing == Packing::stored;
  ByteWriter file{std::endian::little};
  ByteWriter directory{std::endian::little};
  for (const auto& [name, content] : entries) {
    const std::string data = is_stored ? content : compressed(content, libdeflate_deflate_compress);
    ByteWriter common{std::endian::little};
    common.u16(version).u16(0).u16(is_stored ? 0 : 8).u32(0);
    common.u32(libdeflate_crc32(0, content.data(), content.size()));
    common.u32(data.size()).u32(content.size()).u16(name.size()).u16(0);
    directory.text(central_signature).u16(version).text(common.bytes());
    directory.u16(0).u64(0).u32(file.size()).text(name);
    file.text(local_signature).text(common.bytes()).text(name).text(data);
  }
  const std::size_t start = file.size();
  file.text(directory.bytes()).text("PK\5\6").u32(0).u16(entries.size()).u16(entries.size());
  return file.u32(directory.size()).u32(start).u16(0).bytes();
}

std::string module_image_bytes(const std::vector<ClassSpec>& classes, Packing packing,
                               std::endian order) {
  std::string strings(1, '\0');
  const auto add_string = [&](std::string_view text) {
    const std::size_t offset = strings.size();
    strings.append(text).push_back('\0');
    return offset;
  };
  ByteWriter offsets{order};
  ByteWriter locations{std::endian::big};
  ByteWriter resources{order};
  for (const ClassSpec& type : classes) {
    const std::string content = class_bytes(type);
    const std::size_t start = resources.size();
    if (packing == Packing::stored) {
      resources.text(content);
    } else {
      const std::string data = compressed(content, libdeflate_zlib_compress);
      resources.u32(0xCAFEFAFA).u64(data.size()).u64(content.size()).u32(add_string("zip"));
      resources.u32(0).u8(1).text(data);
    }
    const std::string_view package = folder_of(type.name);
    offsets.u32(locations.size());
    unsigned kind = 0;
    for (const std::size_t value :
         {add_string("java.base"), add_string(package.substr(0, package.size() - 1)),
          add_string(after_last(type.name, '/')), add_string("class"), start,
          packing == Packing::stored ? 0 : resources.size() - start, content.size()}) {
      locations.u8((++kind << 3U) | 3U).u32(value);
    }
    locations.u8(0);
  }
  ByteWriter file{order};
  file.u32(0xCAFEDADA).u32(0x10000).u32(0).u32(classes.size()).u32(classes.size());
  file.u32(locations.size()).u32(strings.size()).text(std::string(offsets.size(), '\0'));
  return file.text(offsets.bytes() + locations.bytes() + strings + resources.bytes()).bytes();
}

Inputs scan(const std::vector<NamedFile>& files, const ReadOptions& options) {
  std::vector<ByteSource> sources;
  sources.reserve(files.size());
  for (const auto& [name, content] : files) {
    sources.emplace_back(name, Bytes::of(content));
  }
  return read_inputs(sources, options);
}

}  // namespace jnisym::testing
