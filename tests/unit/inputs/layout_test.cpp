#include "../builders/java_files.hpp"
#include "../testing.hpp"

namespace jnisym::testing {
namespace {

NamedFile entry(const std::string& name, const std::string& native,
                const std::string& prefix = "") {
  return class_entry(with_natives(name, {native + "()V"}), prefix);
}

std::string jar_of(const std::string& name) {
  return zip_bytes({entry(name, "f")});
}

std::string dex_of(const std::string& name, const std::string& native = "f") {
  return dex_bytes({with_natives(name, {native + "()V"})});
}

std::string elf() {
  return "\177ELF" + std::string(1000, '\1');
}

/// "a/B.f a/C.g", in the order of the inputs.
std::string natives_in(const std::vector<const FoundClass*>& classes) {
  std::vector<std::string> names;
  for (const FoundClass* found : classes) {
    for (const NativeMethod& native : found->type.natives) {
      names.push_back(found->type.name.internal_form() + "." + native.name.text());
    }
  }
  return joined(names, " ");
}

std::string natives_in(const std::string& file, const std::vector<NamedFile>& entries) {
  const Inputs inputs = scan({{file, zip_bytes(entries)}});
  CHECK(inputs.errors.empty());
  return natives_in(inputs.classes);
}

/// The paths in their sources, each with ":ABI" if it has one.
std::string libraries_in(const Inputs& inputs) {
  std::vector<std::string> names;
  names.reserve(inputs.library_files.size());
  for (const LibraryFile& file : inputs.library_files) {
    names.push_back(file.path_in_source + (file.android_abi.empty() ? "" : ":" + file.android_abi));
  }
  return joined(names, " ");
}

Inputs scan_zip(const std::string& file, const std::vector<NamedFile>& entries) {
  return scan({{file, zip_bytes(entries)}});
}

TEST_CASE("a war or Spring Boot jar loads its own classes before its jars", "[layout]") {
  const std::string root = GENERATE("WEB-INF/", "BOOT-INF/");
  CHECK(natives_in("x", {{root + "lib/a.jar", zip_bytes({entry("A", "old"), entry("B", "f")})},
                         entry("A", "own", root + "classes/"),
                         {"docs/c.jar", jar_of("C")}}) == "A.own B.f");
}

TEST_CASE("an ear's modules are read wherever they are", "[layout]") {
  const std::vector<NamedFile> entries{{"META-INF/application.xml", ""},
                                       {"web.war", zip_bytes({{"WEB-INF/lib/a.jar", jar_of("A")}})},
                                       {"APP-INF/lib/b.jar", jar_of("B")},
                                       {"adapter.rar", zip_bytes({{"c.jar", jar_of("C")}})}};
  CHECK(natives_in(GENERATE("x.ear", "pipe"), entries) == "A.f B.f C.f");
}

TEST_CASE("a product's zip file is read as its folder would be", "[layout]") {
  CHECK(
      natives_in("x.zip", {{"x/jars/a.jar", jar_of("A")},
                           {"x/data.zip", "not a zip file"},
                           {"x/data.rar", "Rar!"},
                           {"x/jre/lib/modules", module_image_bytes({with_natives("B", {"f()V"})})},
                           {"x/etc/lib/modules", "text"}}) == "A.f B.f");
}

TEST_CASE("an OSGi bundle loads the jars on its Bundle-ClassPath", "[layout]") {
  const std::string manifest =
      "Bundle-ClassPath: .,deps/a.j\r\n ar;selection-filter=\"(x=1)\", \"/b.jar\"\r\n";
  CHECK(natives_in("x.jar", {{"META-INF/MANIFEST.MF", manifest},
                             entry("Own", "f"),
                             {"deps/a.jar", jar_of("A")},
                             {"b.jar", jar_of("B")},
                             {"deps/c.jar", jar_of("C")}}) == "Own.f A.f B.f");
}

TEST_CASE("a jmod has classes only under classes/", "[layout]") {
  const std::string zip = zip_bytes({entry("A", "f", "classes/"),
                                     entry("B", "f", "conf/"),
                                     {"lib/jrt-fs.jar", jar_of("C")},
                                     {"lib/libx.so", elf()}});
  const Inputs inputs = scan({{"x", std::string{"JM\1\0", 4} + zip}});
  CHECK(natives_in(inputs.classes) == "A.f");
  CHECK(libraries_in(inputs) == "lib/libx.so");
}

TEST_CASE("ART loads dex files in order up to the first gap", "[layout]") {
  const std::string folder = GENERATE("", "base/dex/");
  const Inputs inputs = scan_zip(folder.empty() ? "x.apk" : "x.aab",
                                 {{folder + "classes2.dex", dex_of("A", "second")},
                                  {folder + "classes4.dex", dex_of("C")},
                                  {folder + "classes3.dex", dex_of("B")},
                                  {folder + "classes.dex", dex_of("A", "first")},
                                  {folder + "classes6.dex", dex_of("AfterGap")},
                                  {folder + "classes1.dex", dex_of("One")},
                                  {"assets/classes.dex", dex_of("Asset")},
                                  entry("Resource", "f")});
  CHECK(natives_in(inputs.classes) == "A.first B.f C.f");
  REQUIRE(inputs.warnings.size() == 2);
  CHECK(contains(inputs.warnings[0], "classes6.dex is left out"));
}

TEST_CASE("Android installs only lib*.so from the folders of its ABIs", "[layout]") {
  const Inputs inputs = scan_zip("x.apk", {{"lib/arm64-v8a/libx.so", elf()},
                                           {"lib/armeabi/libx.so", elf()},
                                           {"lib/aarch64/libx.so", elf()},
                                           {"lib/x86/x.so", elf()},
                                           {"lib/x86/libx.so.1", elf()},
                                           {"lib/x86/sub/libx.so", elf()},
                                           {"jni/x86/libx.so", elf()},
                                           {"assets/lib/x86/libx.so", elf()},
                                           {"assets/tool", elf()}});
  CHECK(libraries_in(inputs) == "lib/arm64-v8a/libx.so:arm64-v8a lib/armeabi/libx.so:armeabi");
  CHECK(inputs.warnings.size() == 4);
}

TEST_CASE("a stored library in an apk tells where its data starts", "[layout]") {
  const std::vector<NamedFile> entries{{"lib/x86/libx.so", elf()}};
  const std::string stored = zip_bytes(entries, Packing::stored);
  CHECK(scan({{"x.apk", stored}}).library_files.at(0).stored_offset == stored.find(elf()));
  CHECK(!scan_zip("x.apk", entries).library_files.at(0).stored_offset);
  CHECK(!scan({{"x.jar", stored}}).library_files.at(0).stored_offset);
}

TEST_CASE("an aar and its classes.jar are one source", "[layout]") {
  const Inputs inputs = scan_zip(GENERATE("x.aar", "pipe"), {{"AndroidManifest.xml", ""},
                                                             {"libs/b.jar", jar_of("B")},
                                                             {"classes.jar", jar_of("A")},
                                                             {"lint.jar", jar_of("Lint")},
                                                             {"jni/x86/libx.so", elf()}});
  REQUIRE(natives_in(inputs.classes) == "A.f B.f");
  CHECK(inputs.classes[0]->source == inputs.library_files.at(0).source);
  CHECK(inputs.source(inputs.classes[1]->source).parent == inputs.classes[0]->source);
  CHECK(inputs.source(inputs.classes[1]->source).kind == Source::Kind::android_library);
}

TEST_CASE("a prefab library counts unless jni/ has it too", "[layout]") {
  CHECK(libraries_in(scan_zip("x.aar", {{"prefab/modules/x/libs/android.x86/libx.so", elf()},
                                        {"prefab/modules/y/libs/android.x86/liby.so", elf()},
                                        {"jni/x86/libx.so", elf()}})) ==
        "prefab/modules/y/libs/android.x86/liby.so:x86 jni/x86/libx.so:x86");
}

TEST_CASE("the splits of an app are one source", "[layout]") {
  const Inputs inputs = scan_zip(GENERATE("x.apks", "x.xapk", "pipe"),
                                 {{"base.apk", zip_bytes({{"classes.dex", dex_of("A")}})},
                                  {"config.x86.apk", zip_bytes({{"lib/x86/libx.so", elf()}})}});
  CHECK(natives_in(inputs.classes) == "A.f");
  CHECK(libraries_in(inputs) == "lib/x86/libx.so:x86");
  REQUIRE(inputs.sources.size() == 1);
  CHECK(inputs.sources[0].kind == Source::Kind::android_app);
}

TEST_CASE("a base.apk beside other archives hides none of them", "[layout]") {
  CHECK(natives_in("x.zip", {{"base.apk", zip_bytes({{"classes.dex", dex_of("A")}})},
                             {"b.jar", jar_of("B")}}) == "A.f B.f");
}

TEST_CASE("a stray file of Android's leaves a desktop jar as it is", "[layout]") {
  const std::string stray = GENERATE("AndroidManifest.xml", "classes.jar", "BundleConfig.pb");
  const std::vector<NamedFile> resources{{stray, zip_bytes({})}, {"linux/libx.so", elf()}};
  std::vector<NamedFile> with_class = resources;
  with_class.push_back(entry("A", "f"));
  for (const Inputs& inputs : {scan_zip("x.jar", resources), scan_zip("pipe", with_class)}) {
    CHECK(libraries_in(inputs) == "linux/libx.so");
    CHECK(inputs.sources.at(0).kind == Source::Kind::archive);
  }
}

TEST_CASE("a library is found under any name", "[layout]") {
  const Inputs inputs = scan_zip("x.jar", {{"libex.so_linux_amd64", elf()},
                                           {"native/ex", elf()},
                                           {"libex.so.sha1", std::string(600, '0')},
                                           {"MZ", "MZ" + std::string(600, ' ')},
                                           {"libtext.so", "text"}});
  REQUIRE(libraries_in(inputs) == "libex.so_linux_amd64 native/ex libtext.so");
  CHECK(!inputs.library_files[0].has_library_name);
  CHECK(inputs.library_files[2].has_library_name);
}

TEST_CASE("a library can be opened again through every archive around it", "[layout]") {
  const Packing packing = GENERATE(Packing::stored, Packing::deflated);
  const Inputs inputs =
      scan({{"app.jar",
             zip_bytes({{"BOOT-INF/lib/x.jar", zip_bytes({{"a/libx.so", elf()}})}}, packing)}});
  const LibraryFile& file = inputs.library_files.at(0);
  CHECK(file.path == "app.jar!/BOOT-INF/lib/x.jar!/a/libx.so");
  CHECK(file.inner_path == "BOOT-INF/lib/x.jar!/a/libx.so");
  CHECK(inputs.source(file.source).path == "app.jar!/BOOT-INF/lib/x.jar");
  const ByteSource content = file.open();
  CHECK(content.name() == file.path);
  CHECK(content.read_up_to(0, content.size()).view() == elf());
}

TEST_CASE("a source lists its folders that hold no class", "[layout]") {
  const Inputs inputs = scan_zip(
      "x.jar", {entry("a/b/C", "f"), {"a/b/x.txt", ""}, {"n/empty/", ""}, {"n/x86/x", ""}});
  CHECK(joined(inputs.sources.at(0).folders, " ") == "a/ n/ n/empty/ n/x86/");
}

TEST_CASE("a class at the path of its name beats a stale copy, in either order", "[layout]") {
  const std::string stale_path = GENERATE("o/B.class", "a/C.class", "old/a/B.class", "xa/B.class");
  const NamedFile stale{stale_path, entry("a/B", "stale").content};
  const NamedFile fresh = entry("a/B", "fresh");
  CHECK(natives_in("x.jar", {stale, fresh}) == "a/B.fresh");
  CHECK(natives_in("x.jar", {fresh, stale}) == "a/B.fresh");
  const Inputs apart = scan({{"1.jar", zip_bytes({stale})}, {"2.jar", zip_bytes({fresh})}});
  CHECK(natives_in(apart.classes) == "a/B.fresh");
  CHECK(apart.shadowed_classes.empty());
}

TEST_CASE("a class with natives that loses to an earlier one is listed as shadowed", "[layout]") {
  const Inputs inputs = scan({{"1.jar", zip_bytes({class_entry({"A"}), entry("B", "first")})},
                              {"2.jar", zip_bytes({entry("A", "second"), class_entry({"B"})})}});
  CHECK(natives_in(inputs.classes) == "B.first");
  REQUIRE(inputs.shadowed_classes.size() == 1);
  CHECK(natives_in({inputs.shadowed_classes.data()}) == "A.second");
  CHECK(inputs.source(inputs.shadowed_classes[0].source).path == "2.jar");
}

TEST_CASE("a multi-release jar is read for one release, or for all", "[layout]") {
  const std::vector<NamedFile> files{
      {"x.jar", zip_bytes({{"META-INF/MANIFEST.MF", "Multi-Release: true\n"},
                           entry("A", "v21", "META-INF/versions/21/"),
                           entry("A", "base"),
                           entry("A", "v11", "META-INF/versions/11/"),
                           entry("A", "never", "META-INF/versions/011/")})}};
  const auto natives_for = [&](std::optional<std::uint64_t> release) {
    return natives_in(scan(files, {.classes = true, .release = release}).classes);
  };
  CHECK(natives_for(std::nullopt) == "A.base A.v21 A.v11");
  CHECK(natives_for(8) == "A.base");
  CHECK(natives_for(17) == "A.v11");
  CHECK(natives_for(25) == "A.v21");
}

TEST_CASE("a damaged entry is named, and the rest is still read", "[layout]") {
  const Inputs inputs = scan_zip("x.jar", {{"A.class", "text"}, entry("B", "f")});
  REQUIRE(inputs.errors.size() == 1);
  CHECK(inputs.errors[0].describe().starts_with("x.jar!/A.class: offset 0: magic"));
  CHECK(natives_in(inputs.classes) == "B.f");
}

}  // namespace
}  // namespace jnisym::testing
