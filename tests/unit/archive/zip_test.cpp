#include "archive/zip.hpp"

#include "../builders/java_files.hpp"
#include "../testing.hpp"
#include "archive/extract.hpp"

namespace jnisym::testing {
namespace {

std::string text_of(const ByteSource& file) {
  return std::string{file.read_up_to(0, file.size()).view()};
}

/// "name=content " for each entry, or "no zip".
std::string unpacked(const std::string& bytes) {
  const auto zip = ZipArchive::read({"x.zip", Bytes::of(bytes)});
  if (!zip) {
    return "no zip";
  }
  std::string text;
  for (const ZipEntry& entry : zip->entries()) {
    const std::string content = text_of(extract(zip->source(), entry, limits::class_file));
    CHECK(content == text_of(extract_listed(zip->source(), zip->directory_place(), entry.listed_at,
                                            limits::class_file)));
    append_format(text, "{}={} ", entry.name, content);
  }
  return text;
}

std::string refusal(const std::string& bytes) {
  return fault_of([&] { return unpacked(bytes); });
}

std::string two_entries(Packing packing = Packing::stored) {
  return zip_bytes({{"b", "one"}, {"a/c", "two"}}, packing);
}

/// With one byte of the first directory header changed.
std::string with_header_byte(std::string bytes, std::size_t offset, char value) {
  bytes.at(bytes.find(central_signature) + offset) = value;
  return bytes;
}

TEST_CASE("entries come in the order of the file, stored or deflated", "[zip]") {
  CHECK(unpacked(two_entries(GENERATE(Packing::stored, Packing::deflated))) == "b=one a/c=two ");
}

TEST_CASE("an archive may be empty", "[zip]") {
  CHECK(unpacked(zip_bytes({})).empty());
}

TEST_CASE("anything may come before or after an archive", "[zip]") {
  CHECK(unpacked("#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n" + two_entries()) == "b=one a/c=two ");
  CHECK(unpacked(two_entries() + std::string(3000, '\0')) == "b=one a/c=two ");
}

TEST_CASE("an end record's signature in the comment is passed over", "[zip]") {
  std::string bytes = two_entries();
  bytes[bytes.size() - 2] = 40;
  CHECK(unpacked(bytes + "PK\5\6" + std::string(36, '\1')) == "b=one a/c=two ");
}

TEST_CASE("of two entries with one name the last counts", "[zip]") {
  CHECK(unpacked(zip_bytes({{"z", "old"}, {"y", "1"}, {"z", "new"}, {"a", "2"}})) ==
        "y=1 z=new a=2 ");
}

TEST_CASE("a file without a directory is no archive", "[zip]") {
  const std::string whole = two_entries();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE(unpacked(whole.substr(0, size)) == "no zip");
  }
}

TEST_CASE("a cut archive is not taken for the jar that is stored in it", "[zip]") {
  const std::string outer = zip_bytes({{"inner.jar", two_entries()}}, Packing::stored);
  CHECK(
      contains(refusal(outer.substr(0, outer.rfind(central_signature))), "is the file truncated?"));
}

TEST_CASE("changed content fails its CRC", "[zip]") {
  std::string bytes = two_entries();
  bytes[bytes.find("one")] = 'O';
  CHECK(contains(refusal(bytes), "the crc-32 is"));
}

TEST_CASE("what a JVM cannot unpack is named", "[zip]") {
  CHECK(contains(refusal(with_header_byte(two_entries(), 8, 1)), "it is encrypted"));
  CHECK(contains(refusal(with_header_byte(two_entries(), 10, 12)), "compression method 12"));
}

TEST_CASE("sizes that cannot be true are refused", "[zip]") {
  const std::string bytes = two_entries(Packing::deflated);
  CHECK(contains(refusal(with_header_byte(bytes, 20, 100)), "overlaps the next one"));
  CHECK(contains(refusal(with_header_byte(bytes, 24, 4)), "does not have the 4 bytes"));
  CHECK(contains(refusal(with_header_byte(bytes, 26, 100)), "cannot hold"));
  CHECK(contains(refusal(with_header_byte(bytes, 27, 100)), "64 MiB"));
}

}  // namespace
}  // namespace jnisym::testing
