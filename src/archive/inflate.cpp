#include "archive/inflate.hpp"

#include <new>

#include <libdeflate.h>

namespace jnisym {
namespace {

/// Deflate cannot do better, so a larger claim is refused before memory is taken for it.
constexpr std::uint64_t greatest_ratio = 1032;

}  // namespace

Bytes inflate(std::string_view packed, Wrapper wrapper, std::uint64_t size,
              const std::string& name) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
      inflater{libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  if (!inflater) {
    throw std::bad_alloc{};
  }
  if (size / greatest_ratio > packed.size()) {
    throw InputError{in_file(name),
                     "{} bytes of deflate data cannot hold the {} that the directory claims",
                     packed.size(), size};
  }
  const auto count = static_cast<std::size_t>(size);
  const auto decompress =
      wrapper == Wrapper::zlib ? libdeflate_zlib_decompress : libdeflate_deflate_decompress;
  return Bytes::make(count, [&](char* out) {
    if (decompress(inflater.get(), packed.data(), packed.size(), out, count, nullptr) !=
        LIBDEFLATE_SUCCESS) {
      throw InputError{
          in_file(name),
          "the deflate data is damaged, or does not have the {} bytes that the directory claims",
          size};
    }
  });
}

}  // namespace jnisym
