#include "archive/module_image.hpp"

#include <array>

#include "archive/inflate.hpp"
#include "archive/shared_strings.hpp"
#include "jnisym/support/text.hpp"
#include "support/bytes/limits.hpp"
#include "support/bytes/work_budget.hpp"

namespace jnisym {
namespace {

constexpr std::string_view big_endian_magic = "\xCA\xFE\xDA\xDA";
constexpr std::string_view little_endian_magic = "\xDA\xDA\xFE\xCA";
constexpr std::uint64_t header_size = 28;
constexpr std::uint32_t known_major_version = 1;
constexpr std::uint32_t compressed_header_magic = 0xCAFEFAFA;
/// jlink may apply one compressor after another, and it has two.
constexpr unsigned most_compressors = 4;

enum Attribute : std::uint8_t {
  attribute_end,
  attribute_module,
  attribute_parent,
  attribute_base,
  attribute_extension,
  attribute_offset,
  attribute_compressed,
  attribute_uncompressed,
};

using Attributes = std::array<std::uint64_t, 32>;

Attributes read_attributes(ByteReader location) {
  Attributes values{};
  for (std::size_t count = 0; count < values.size(); ++count) {
    const unsigned head = location.u8("a location's attribute");
    if (head >> 3U == attribute_end) {
      return values;
    }
    std::uint64_t value = 0;
    for (const char byte : location.take((head & 7U) + 1, "a location's attribute")) {
      value = (value << 8U) | static_cast<unsigned char>(byte);
    }
    values.at(head >> 3U) = value;
  }
  throw InputError{location.here(), "a location has no end"};
}

}  // namespace

std::string ImageResource::path() const {
  return concatenated({parent, parent.empty() ? "" : "/", base, ".", extension});
}

bool ModuleImage::has_magic(std::string_view head) {
  return head.starts_with(big_endian_magic) || head.starts_with(little_endian_magic);
}

ModuleImage ModuleImage::read(const ByteSource& source) {
  const Bytes bytes = source.read(0, header_size, "the module image's header");
  if (!has_magic(bytes.view())) {
    throw InputError{in_file(source.name(), 0), "magic is not that of a JDK's module image"};
  }
  const auto order =
      bytes.view().starts_with(big_endian_magic) ? std::endian::big : std::endian::little;
  ByteReader header = bytes.reader(order).at(4, "version");
  if (const std::uint32_t major = header.u32("version") >> 16U; major != known_major_version) {
    throw InputError{in_file(source.name(), 4),
                     "this module image has version {}, and only {} is known", major,
                     known_major_version};
  }
  header.take(8, "flags and resource count");
  const std::uint64_t table_size = 4 * std::uint64_t{header.u32("table length")};
  const std::uint64_t locations_start = header_size + 2 * table_size;
  const std::uint64_t strings_start = locations_start + header.u32("locations size");
  const std::uint64_t index_size = strings_start + header.u32("strings size");
  ModuleImage image{{source.name(), source.read(0, index_size, "the module image's index")}, order};
  image.index_bytes_ = image.index_.read(0, index_size, "index").view();
  image.image_size_ = source.size();
  image.offsets_start_ = header_size + table_size;
  image.locations_start_ = locations_start;
  image.strings_start_ = strings_start;
  return image;
}

ByteReader ModuleImage::section(std::uint64_t start, std::uint64_t end) const {
  return {index_bytes_.substr(start, end - start), order_, index_.name(), start};
}

std::string_view ModuleImage::string_at(std::uint64_t offset) const {
  return section(strings_start_, index_.size()).at(offset, "a string's offset").c_string("string");
}

ImageResource ModuleImage::resource_at(std::uint32_t location) const {
  const ByteReader place = section(locations_start_, strings_start_).at(location, "location");
  const Attributes values = read_attributes(place);
  const bool is_compressed = values[attribute_compressed] != 0;
  const std::uint64_t length =
      values[is_compressed ? attribute_compressed : attribute_uncompressed];
  const std::uint64_t room = image_size_ - index_.size();
  if (values[attribute_offset] > room || length > room - values[attribute_offset]) {
    throw InputError{place.here(), "a resource lies past the end of the file; is it truncated?"};
  }
  const std::uint64_t start = index_.size() + values[attribute_offset];
  return {.location = location,
          .start = start,
          .end = start + length,
          .size = values[attribute_uncompressed],
          .is_compressed = is_compressed,
          .module = string_at(values[attribute_module]),
          .parent = string_at(values[attribute_parent]),
          .base = string_at(values[attribute_base]),
          .extension = string_at(values[attribute_extension])};
}

std::vector<ImageResource> ModuleImage::classes() const {
  WorkBudget budget{index_};
  std::vector<ImageResource> found;
  found.reserve((locations_start_ - offsets_start_) / 4);
  for (ByteReader offsets = section(offsets_start_, locations_start_); !offsets.at_end();) {
    const ImageResource resource = resource_at(offsets.u32("location offset"));
    budget.spend(resource.module.size() + resource.parent.size() + resource.base.size() +
                     resource.extension.size(),
                 "names");
    // "modules" and "packages" are not modules, but the folders that the jrt file system shows.
    if (resource.extension == "class" && resource.module != "modules" &&
        resource.module != "packages") {
      found.push_back(resource);
    }
  }
  std::ranges::sort(found, {}, &ImageResource::start);
  const auto overlap = std::ranges::adjacent_find(
      found, [](const ImageResource& a, const ImageResource& b) { return a.end > b.start; });
  if (overlap != found.end()) {
    throw InputError{in_file(index_.name(), overlap->start), "{} overlaps the next resource",
                     overlap->path()};
  }
  return found;
}

ByteSource ModuleImage::extract(const ByteSource& image, const ImageResource& resource) const {
  const std::string name =
      concatenated({image.name(), "!/", resource.module, "/", resource.path()});
  limits::class_file.enforce(std::max(resource.size, resource.end - resource.start), name);
  ByteSource content = image.slice(resource.start, resource.end - resource.start, name);
  for (unsigned round = 0; resource.is_compressed && round < most_compressors; ++round) {
    const Bytes bytes = content.read_all();
    ByteReader header = bytes.reader(order_);
    if (header.left() < 4 || header.u32("magic") != compressed_header_magic) {
      break;
    }
    const std::uint64_t packed_size = header.u64("compressed size");
    const std::uint64_t size = header.u64("uncompressed size");
    const std::string_view compressor = string_at(header.u32("compressor's name"));
    header.take(5, "compressor's settings");
    const ByteReader packed = header.part(packed_size, "compressed data");
    limits::class_file.enforce(size, name);
    if (compressor == "zip") {
      content = {name, inflate(packed.rest(), Wrapper::zlib, size, name)};
    } else if (compressor == "compact-cp") {
      const auto strings = [&](std::uint64_t offset) { return string_at(offset); };
      content = {name, Bytes::of(expand_shared_strings(packed.rest(), strings, name))};
    } else {
      throw InputError{in_file(name), "it is compressed with '{}', which jnisym does not know",
                       compressor};
    }
  }
  return content;
}

}  // namespace jnisym
