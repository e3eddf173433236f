#include "object/object_file.hpp"

#include <algorithm>
#include <array>

#include "object/macho_constants.hpp"
#include "support/sorting.hpp"

namespace jnisym {
namespace {

struct Format {
  std::string_view magic;
  ObjectFormat format;
  std::unique_ptr<const FormatReader> (*open)(const ByteSource&);
};

constexpr auto formats = std::to_array<Format>({
    {"\177ELF", ObjectFormat::elf, elf::open},
    {"MZ", ObjectFormat::pe, pe::open},
    {"\xCF\xFA\xED\xFE", ObjectFormat::macho, macho::open},
    {"\xCE\xFA\xED\xFE", ObjectFormat::macho, macho::open},
    {"\xFE\xED\xFA\xCF", ObjectFormat::macho, macho::open},
    {"\xFE\xED\xFA\xCE", ObjectFormat::macho, macho::open},
});

const Format* find_format(std::string_view head) {
  const auto* const found = std::ranges::find_if(
      formats, [&](const Format& format) { return head.starts_with(format.magic); });
  return found == formats.end() ? nullptr : found;
}

/// A class file has the same magic. Where nfat_arch is, it has a version of 45 or more, and where
/// the third byte of cputype is 0, it has the tag of a constant.
bool is_universal(std::string_view head) {
  return head.starts_with("\xCA\xFE\xBA\xBF") ||
         (head.starts_with("\xCA\xFE\xBA\xBE") && head.size() > 10 &&
          head.substr(4, 3) == std::string_view{"\0\0\0", 3} && head[7] < 45 && head[10] == 0);
}

ObjectFile read_slice(const ByteSource& source, std::uint64_t offset, std::uint64_t size) {
  source.require(offset, size, "a slice of the universal file");
  const ByteSource slice = source.slice(offset, size, source.name());
  const Format* const format = find_format(slice.read_up_to(0, 4).view());
  if (format == nullptr) {
    refuse_library_lookalike(slice);
    throw InputError{in_file(source.name(), offset),
                     "magic is not that of an ELF, PE or Mach-O library"};
  }
  return {format->format, format->open(slice), offset};
}

}  // namespace

const Image& ObjectFile::image() const {
  const std::scoped_lock lock{cache_->mutex};
  if (!cache_->image) {
    Image image = layout();
    reader_->add_pointers_and_sections(image);
    std::ranges::stable_sort(image.pointers, {}, &Pointer::address);
    image.pointers.erase(std::ranges::unique(image.pointers, {}, &Pointer::address).begin(),
                         image.pointers.end());
    cache_->image = std::move(image);
  }
  return *cache_->image;
}

std::vector<std::uint64_t> ObjectFile::function_starts() const {
  std::vector<std::uint64_t> starts = reader_->function_starts();
  sort_and_drop_repeats(starts);
  return starts;
}

bool has_library_magic(std::string_view head) {
  return find_format(head) != nullptr || is_universal(head);
}

std::vector<ObjectFile> read_objects(const ByteSource& source) {
  const ByteSource cached = source.caching(0, 4096);
  const Bytes head = cached.read_up_to(0, 4096);
  if (!is_universal(head.view())) {
    return {read_slice(cached, 0, source.size())};
  }
  ByteReader header = head.reader(std::endian::big);
  const std::uint64_t word_size = header.u32("magic") == macho::FAT_MAGIC_64 ? 8 : 4;
  std::vector<ObjectFile> objects;
  for (std::uint32_t left = header.u32("nfat_arch"); left > 0; --left) {
    header.take(8, "cputype");
    const std::uint64_t offset = header.word(word_size, "offset");
    objects.push_back(read_slice(source, offset, header.word(word_size, "size")));
    header.take(word_size, "align");
  }
  if (objects.empty()) {
    throw InputError{in_file(source.name(), 4),
                     "nfat_arch is 0, so this universal file holds nothing"};
  }
  return objects;
}

Cpu unknown_cpu(std::uint64_t number) {
  return Cpu::named(formatted("machine{}", number));
}

}  // namespace jnisym
