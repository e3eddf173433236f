#include <chrono>
#include <memory>
#include <span>

#include <libdeflate.h>

#include "archive/zip.hpp"
#include "support/system/os.hpp"

// usage: inflate JAR
// Prints the seconds that one thread needs just to inflate the classes, from memory to memory.

int main(int argc, char** argv) try {
  using namespace jnisym;
  const auto source = ByteSource::open(std::span{argv, static_cast<std::size_t>(argc)}.back());
  const Bytes file = source.read(0, source.size(), "jar");
  const auto archive = ZipArchive::read(source);
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  std::string out(std::size_t{64} << 20U, '\0');
  const auto start = std::chrono::steady_clock::now();
  for (const ZipEntry& entry : archive ? archive->entries() : std::span<const ZipEntry>{}) {
    ByteReader header = file.reader(std::endian::little).at(entry.start + 26, "local header");
    const std::uint64_t name_size = header.u16("file name length");
    header.take(name_size + header.u16("extra field length"), "name and extra field");
    if (entry.name.ends_with(".class") && entry.method != 0 &&
        libdeflate_deflate_decompress(inflater.get(), header.rest().data(), entry.compressed_size,
                                      out.data(), std::min<std::size_t>(entry.size, out.size()),
                                      nullptr) != LIBDEFLATE_SUCCESS) {
      return 1;
    }
  }
  os::File::standard_output().write(formatted(
      "{}\n", std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()));
} catch (const std::exception&) {
  return 1;
}
