#include "object/image.hpp"

#include <algorithm>

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

constexpr std::uint64_t window_size = std::uint64_t{1} << 14U;
constexpr std::size_t longest_string = std::size_t{1} << 16U;

/// The parts of the file in which the code's strings may lie, each once.
std::vector<FileRange> string_ranges(const Image& image) {
  // Both sets are of offsets in the file. Segments may share bytes.
  std::vector<AddressRange> data;
  std::vector<AddressRange> skipped{{image.source.size(), 1}};
  for (const Segment& segment : image.segments) {
    data.push_back({segment.offset, segment.holds_data ? segment.size : 0});
  }
  for (const FileRange& range : image.without_strings) {
    skipped.push_back({range.offset, range.size});
  }
  const AddressSet data_set{std::move(data)};
  const AddressSet skipped_set{std::move(skipped)};
  std::vector<FileRange> parts;
  auto gap = skipped_set.ranges().begin();
  for (const AddressRange& range : data_set.ranges()) {
    for (std::uint64_t at = range.start; range.contains(at);) {
      while (gap->start + gap->size <= at) {
        ++gap;
      }
      const std::uint64_t end = std::min(gap->start, range.start + range.size);
      if (at < end) {
        parts.push_back({at, end - at});
      }
      at = gap->start + gap->size;
    }
  }
  return parts;
}

}  // namespace

AddressSet::AddressSet(std::vector<AddressRange> ranges) {
  std::ranges::sort(ranges, {}, &AddressRange::start);
  for (const AddressRange& range : ranges) {
    if (!ranges_.empty() && ranges_.back().contains(range.start)) {
      AddressRange& last = ranges_.back();
      last.size = std::max(last.size, range.start - last.start + range.size);
    } else if (range.size != 0) {
      ranges_.push_back(range);
    }
  }
}

bool AddressSet::contains(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(ranges_, address, {}, &AddressRange::start);
  return after != ranges_.begin() && (after - 1)->contains(address);
}

const Segment* Image::segment_at(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(segments, address, {}, &Segment::address);
  const bool inside =
      after != segments.begin() && address - (after - 1)->address < (after - 1)->size;
  return inside ? &*(after - 1) : nullptr;
}

const Pointer* Image::pointer_at(std::uint64_t address) const {
  const auto found = std::ranges::lower_bound(pointers, address, {}, &Pointer::address);
  return found != pointers.end() && found->address == address ? &*found : nullptr;
}

std::string_view Image::import_name(const Pointer& pointer) const {
  return pointer.is_import ? import_names.at(pointer.target) : std::string_view{};
}

Bytes Image::read(std::uint64_t address, std::uint64_t size, std::string_view field) const {
  if (size == 0) {
    return source.read(0, 0, field);
  }
  const Segment* const segment = segment_at(address);
  if (segment == nullptr || size > segment->size - (address - segment->address)) {
    throw InputError{in_file(source.name()),
                     "{} needs {} at address {:#x}, which the file does not load", field,
                     counted(size, "byte"), address};
  }
  return source.read(segment->offset + (address - segment->address), size, field);
}

std::vector<Bytes> Image::read_strings() const {
  std::vector<Bytes> parts;
  for (const FileRange& range : string_ranges(*this)) {
    parts.push_back(source.read(range.offset, range.size, "a segment"));
  }
  return parts;
}

bool Image::strings_hold_any(std::initializer_list<std::string_view> texts) const {
  constexpr std::uint64_t piece_size = std::uint64_t{1} << 18U;
  const std::uint64_t overlap = std::ranges::max(texts, {}, &std::string_view::size).size();
  for (const FileRange& range : string_ranges(*this)) {
    for (std::uint64_t at = 0; at < range.size; at += piece_size) {
      const Bytes piece = source.read(range.offset + at,
                                      std::min(piece_size + overlap, range.size - at), "a segment");
      if (std::ranges::any_of(texts,
                              [&](std::string_view text) { return piece.view().contains(text); })) {
        return true;
      }
    }
  }
  return false;
}

void Image::set_segments(std::vector<Segment> loaded, std::string_view field) {
  std::erase_if(loaded, [](const Segment& segment) { return segment.size == 0; });
  for (const Segment& segment : loaded) {
    source.require(segment.offset, segment.size, field);
  }
  std::ranges::stable_sort(loaded, {}, &Segment::address);
  segments = std::move(loaded);
}

void Image::add_pointer(Pointer pointer) {
  if (pointers.size() > source.size() / 2) {
    throw InputError{in_file(source.name()), "it has more relocations than the file has room for"};
  }
  pointers.push_back(pointer);
}

std::uint64_t Image::add_import_name(std::string_view name) {
  if (import_names.size() > source.size() / 2) {
    throw InputError{in_file(source.name()), "it has more imports than the file has room for"};
  }
  import_names.emplace_back(name);
  return import_names.size() - 1;
}

void Image::add_range_without_strings(AddressRange range) {
  if (const Segment* segment = segment_at(range.start); segment != nullptr && range.start != 0) {
    const std::uint64_t before = range.start - segment->address;
    without_strings.push_back(
        {segment->offset + before, std::min(range.size, segment->size - before)});
  }
}

std::string_view ImageWindow::at(std::uint64_t address, std::uint64_t count) {
  const std::uint64_t held = buffer_.view().size();
  if (address - start_ >= held || (held - (address - start_) < count && !ends_segment_)) {
    const Segment* const segment = image_->segment_at(address);
    if (segment == nullptr) {
      return {};
    }
    const std::uint64_t before = (address - segment->address) % window_size;
    const std::uint64_t left = segment->size - (address - segment->address) + before;
    buffer_ = image_->read(address - before, std::min(left, count + window_size), "segment");
    start_ = address - before;
    ends_segment_ = buffer_.view().size() == left;
  }
  return buffer_.view().substr(static_cast<std::size_t>(address - start_));
}

ByteReader ImageWindow::reader_at(std::uint64_t address, std::uint64_t count) {
  return {at(address, count), image_->order, image_->source.name()};
}

std::uint64_t ImageWindow::word_at(std::uint64_t address) {
  ByteReader word = reader_at(address, image_->word_size);
  return word.left() < image_->word_size ? 0 : word.word(image_->word_size, "pointer");
}

std::optional<std::string_view> ImageWindow::string_at(std::uint64_t address) {
  for (const std::size_t reach : {std::size_t{512}, longest_string}) {
    const std::string_view bytes = at(address, reach).substr(0, reach);
    if (const std::size_t end = bytes.find('\0'); end != npos) {
      return bytes.substr(0, end);
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
