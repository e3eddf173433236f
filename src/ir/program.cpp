#include "ir/program.hpp"

#include <algorithm>

#include "jnisym/support/text.hpp"
#include "support/sorting.hpp"

namespace jnisym::machine {
namespace {

std::vector<std::uint64_t> add_code_bounds(std::vector<std::uint64_t> starts, const Image& image) {
  std::erase_if(starts, [&](std::uint64_t start) { return !image.code.contains(start); });
  for (const AddressRange& range : image.code.ranges()) {
    starts.insert(starts.end(), {range.start, range.start + range.size});
  }
  sort_and_drop_repeats(starts);
  return starts;
}

/// The file, as far as any segment reaches.
Bytes read_segments(const Image& image) {
  std::uint64_t end = 0;
  for (const Segment& segment : image.segments) {
    end = std::max(end, segment.offset + segment.size);
  }
  return image.source.read(0, end, "segments");
}

}  // namespace

Program::Program(const Image& image, const Architecture& architecture,
                 std::vector<std::uint64_t> function_starts, RuntimeFunctions runtime_functions)
    : image_{&image},
      architecture_{architecture},
      file_{read_segments(image)},
      function_starts_{add_code_bounds(std::move(function_starts), image)},
      runtime_functions_{std::move(runtime_functions)} {}

std::string_view Program::read_bytes(std::uint64_t address) const {
  const Segment* const segment = image_->segment_at(address);
  if (segment == nullptr) {
    return {};
  }
  return file_.view().substr(segment->offset, segment->size).substr(address - segment->address);
}

std::optional<std::string_view> Program::read_string(std::uint64_t address) const {
  const std::string_view bytes = read_bytes(address).substr(0, max_string_length);
  const std::size_t end = bytes.find('\0');
  return end == npos ? std::nullopt : std::optional{bytes.substr(0, end)};
}

bool Program::is_identifier_string(std::uint64_t address) const {
  const auto text = read_string(address);
  return text && !text->empty() &&
         std::ranges::all_of(*text, [](char c) { return c > ' ' && is_ascii(c); });
}

bool Program::is_function_start(std::uint64_t address) const {
  return std::ranges::binary_search(function_starts_, address);
}

AddressRange Program::find_function(std::uint64_t address) const {
  const auto next = std::ranges::upper_bound(function_starts_, address);
  if (next == function_starts_.begin() || next == function_starts_.end() ||
      !image_->code.contains(address)) {
    return {};
  }
  return {*(next - 1), *next - *(next - 1)};
}

std::string_view Program::get_import_name(std::uint64_t index) const {
  std::string_view name = image_->import_names.at(index);
  consume(name, get_convention().prefixes_underscore ? "_" : "");
  return name;
}

std::string_view Program::find_runtime_function(std::uint64_t address) const {
  const auto entry = runtime_functions_.find(address);
  return entry == runtime_functions_.end() ? std::string_view{} : entry->second;
}

const Pointer* Program::find_plt_pointer(std::uint64_t address) const {
  const auto slot = architecture_.find_plt_slot(read_bytes(address), address);
  return slot ? image_->pointer_at(*slot) : nullptr;
}

}  // namespace jnisym::machine
