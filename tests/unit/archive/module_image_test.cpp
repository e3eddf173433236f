#include "archive/module_image.hpp"

#include "../builders/java_files.hpp"
#include "../testing.hpp"
#include "archive/shared_strings.hpp"

namespace jnisym::testing {
namespace {

using namespace std::string_literals;

std::vector<ClassSpec> two_classes() {
  return {with_natives("java/lang/Object", {"hashCode()I"}), with_natives("Top", {})};
}

std::vector<NamedFile> unpacked(const std::string& bytes) {
  const ByteSource file{"modules", Bytes::of(bytes)};
  const ModuleImage image = ModuleImage::read(file);
  std::vector<NamedFile> files;
  for (const ImageResource& resource : image.classes()) {
    const ByteSource content = image.extract(file, image.resource_at(resource.location));
    files.push_back({content.name(), std::string{content.read_up_to(0, content.size()).view()}});
  }
  return files;
}

TEST_CASE("an image of either byte order gives its classes, compressed or not", "[image]") {
  const auto files =
      unpacked(module_image_bytes(two_classes(), GENERATE(Packing::stored, Packing::deflated),
                                  GENERATE(std::endian::little, std::endian::big)));
  REQUIRE(files.size() == 2);
  CHECK(files[0].name == "modules!/java.base/java/lang/Object.class");
  CHECK(files[0].content == class_bytes(two_classes()[0]));
  CHECK(files[1].name == "modules!/java.base/Top.class");
}

TEST_CASE("an image that is cut anywhere is refused", "[image]") {
  const std::string whole = module_image_bytes(two_classes());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE_THROWS_AS(unpacked(whole.substr(0, size)), InputError);
  }
}

TEST_CASE("an unknown version or compressor is named", "[image]") {
  std::string bytes = module_image_bytes(two_classes(), Packing::deflated);
  bytes.replace(bytes.find("zip"), 3, "lz4");
  CHECK(contains(fault_of([&] { return unpacked(bytes); }), "compressed with 'lz4'"));
  bytes[6] = 2;
  CHECK(contains(fault_of([&] { return unpacked(bytes); }), "has version 2"));
}

TEST_CASE("resources may not share their bytes", "[image]") {
  constexpr std::size_t second_location_offset = 28 + 8 + 4;
  std::string bytes = module_image_bytes(two_classes());
  bytes[second_location_offset] = 0;
  CHECK(contains(fault_of([&] { return unpacked(bytes); }), "overlaps the next resource"));
}

TEST_CASE("shared strings and descriptors go back into the constant pool", "[image]") {
  const auto strings = [](std::uint64_t offset) -> std::string_view {
    return std::array{"", "(L;[L;)V", "a/b", "C", "Top"}.at(offset);
  };
  const std::string start = "\xCA\xFE\xBA\xBE\0\0\0\x34\0\5"s;
  const std::string long_entry = "\x05________";
  const std::string packed =
      start + "\x17\0\0\0\3"s + long_entry + "\x19\xA1\xA5\xA2\xC0\3\xA0\xA4" + "rest";
  CHECK(expand_shared_strings(packed, strings, "x") ==
        start + "\1\0\1C"s + long_entry + "\1\0\x10(La/b/C;[LTop;)V"s + "rest");
}

}  // namespace
}  // namespace jnisym::testing
