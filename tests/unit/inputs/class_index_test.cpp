#include "inputs/class_index.hpp"

#include "../builders/java_files.hpp"
#include "../testing.hpp"
#include "inputs/scan/inflated_files.hpp"

namespace jnisym::testing {
namespace {

Inputs jar_with(const std::vector<ClassSpec>& classes) {
  std::vector<NamedFile> entries;
  entries.reserve(classes.size());
  for (const ClassSpec& type : classes) {
    entries.push_back(class_entry(type));
  }
  return scan({{"x.jar", zip_bytes(entries)}});
}

TEST_CASE("a class is read again from wherever it was found", "[index]") {
  const ClassSpec other{"a/Other"};
  const ClassSpec type{.name = "a/B", .fields = {{"peer", "J"}}};
  const std::string jar = zip_bytes({class_entry(other), class_entry(type)});
  for (const std::string& content :
       {class_bytes(type), jar, "#!/bin/sh\n" + jar, zip_bytes({{"WEB-INF/lib/x.jar", jar}}),
        zip_bytes({{"BOOT-INF/lib/x.jar", jar}}, Packing::stored), dex_bytes({other, type}),
        zip_bytes({{"classes.dex", dex_bytes({other, type})}}),
        module_image_bytes({other, type}, Packing::deflated)}) {
    const Inputs inputs = scan({{"input", content}});
    const ClassIndex index{inputs};
    REQUIRE(index.find("a/B") != nullptr);
    CHECK(index.find("a/B")->fields.at(0).name == "peer");
    CHECK(index.find("a/Absent") == nullptr);
  }
}

TEST_CASE("a class is read only when it is asked for, and only once", "[index]") {
  Inputs inputs = jar_with({{"A"}});
  int reads = 0;
  FoundClass counted = *inputs.classes[0];
  counted.reader = std::make_shared<const DeclarationReader>(
      [&reads, reader = counted.reader](std::uint64_t position) {
        ++reads;
        return (*reader)(position);
      });
  inputs.classes[0] = &counted;
  const ClassIndex index{inputs};
  CHECK(index.contains("A"));
  CHECK(index.source_of("A")->path == "x.jar");
  CHECK(reads == 0);
  CHECK(index.find("A") == index.find("A"));
  CHECK(reads == 1);
}

TEST_CASE("the class path is read once, when the inputs lack a class", "[index]") {
  const Inputs inputs = jar_with({{"A", "Mine"}});
  int reads = 0;
  const ClassIndex index{inputs, [&] {
                           ++reads;
                           return jar_with({{"A", "Theirs"}, {"B"}});
                         }};
  CHECK(index.find("A")->superclass == "Mine");
  CHECK(!index.is_input("B"));
  CHECK(!index.is_throwable("java/lang/String"));
  CHECK(reads == 0);
  CHECK(index.contains("B"));
  CHECK(!index.contains("C"));
  CHECK(index.source_of("B") == nullptr);
  CHECK(reads == 1);
}

TEST_CASE("a Throwable is known through any chain of superclasses", "[index]") {
  const Inputs inputs = jar_with({{"A", "B"}, {"B", "java/io/IOException"}, {"C"}, {"D", "Gone"}});
  const ClassIndex index{inputs};
  std::string missing;
  const auto note = [&](std::string_view name) { missing += name; };
  CHECK(index.is_throwable("A", note));
  CHECK(!index.is_throwable("C", note));
  CHECK(!index.is_throwable("D", note));
  CHECK(missing == "Gone");
}

TEST_CASE("a loop of superclasses is no Throwable", "[index]") {
  const Inputs inputs = jar_with({{"A", "B"}, {"B", "A"}});
  CHECK(!ClassIndex{inputs}.is_throwable("A"));
}

TEST_CASE("an inner archive is inflated again only after many others", "[index]") {
  const auto cache = std::make_shared<InflatedFiles>();
  int opened = 0;
  const Opener open = [&] {
    ++opened;
    return ByteSource{"x", Bytes::of("content")};
  };
  const Opener first = cache->cached(open);
  CHECK(first().size() == first().size());
  CHECK(opened == 1);
  for (int count = 0; count < 1000; ++count) {
    cache->cached(open)();
  }
  first();
  CHECK(opened == 1002);
}

}  // namespace
}  // namespace jnisym::testing
