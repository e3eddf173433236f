#include "../builders/java_files.hpp"
#include "../testing.hpp"
#include "classes/class_file.hpp"
#include "classes/dex/dex.hpp"
#include "classes/prototype.hpp"

namespace jnisym::testing {
namespace {

constexpr const char* critical = "Ldalvik/annotation/optimization/CriticalNative;";

enum class Format : std::uint8_t { class_file, dex };

ByteSource in_memory(std::string bytes) {
  return {"input", Bytes::of(std::move(bytes))};
}

std::string bytes_of(Format format, const ClassSpec& type) {
  return format == Format::dex ? dex_bytes({with_natives("First", {"first()V"}), type})
                               : class_bytes(type);
}

JavaClass scanned(Format format, const std::string& bytes) {
  return format == Format::dex ? read_dex(in_memory(bytes)).back().type
                               : read_class_file(in_memory(bytes));
}

JavaClass scanned(Format format, const ClassSpec& type) {
  return scanned(format, bytes_of(format, type));
}

ClassDeclaration declared(Format format, const ClassSpec& type) {
  const ByteSource file = in_memory(bytes_of(format, type));
  return format == Format::dex ? read_dex_declaration(file, read_dex(file).back().position)
                               : read_class_declaration(file);
}

std::string listed(const std::vector<ClassMember>& members) {
  std::string text;
  for (const ClassMember& member : members) {
    append_format(text, "{}{}:{} ", member.is_static() ? "static " : "", member.name,
                  member.descriptor);
  }
  return text;
}

std::string prototype_of(const JavaClass& type, std::size_t index,
                         PrototypeStyle style = PrototypeStyle::one_line) {
  return c_prototype(
      natives_of(type).at(index), [](std::string_view name) { return name == "a/Failure"; }, style);
}

TEST_CASE("only native methods are kept, in the file's order", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  const JavaClass type = scanned(format, {.name = "a/B",
                                          .methods = {native_method("z([La/C;J)I"), method("g()V"),
                                                      native_method("a()V", 0)}});
  CHECK(type.name.internal_form() == "a/B");
  CHECK(type.is_from_dex == (format == Format::dex));
  REQUIRE(type.natives.size() == 2);
  CHECK(type.natives[0].name.text() + type.natives[0].descriptor.text() == "z([La/C;J)I");
  CHECK(type.natives[0].receiver == Receiver::type);
  CHECK(type.natives[1].receiver == Receiver::instance);
}

TEST_CASE("a declaration has supertypes, members and the source file", "[classes]") {
  const ClassDeclaration type = declared(GENERATE(Format::class_file, Format::dex),
                                         {.name = "a/B",
                                          .superclass = "a/Base",
                                          .interfaces = {"a/I", "a/J"},
                                          .access_flags = acc_interface,
                                          .fields = {{"all", "[La/B;", acc_static}, {"peer", "J"}},
                                          .methods = {method("<init>(I)V"), native_method("f()V")},
                                          .source_file = "B.kt"});
  CHECK(type.superclass == "a/Base");
  CHECK(joined(type.interfaces, " ") == "a/I a/J");
  CHECK(type.is_interface());
  CHECK(listed(type.fields) == "static all:[La/B; peer:J ");
  CHECK(listed(type.methods) == "<init>:(I)V static f:()V ");
  CHECK(type.source_file == "B.kt");
}

TEST_CASE("Object has no superclass", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  CHECK(declared(format, {.name = "java/lang/Object", .superclass = ""}).superclass.empty());
}

TEST_CASE("only static final fields are constants", "[classes]") {
  constexpr auto minus_two = static_cast<std::uint64_t>(-2);
  const ClassDeclaration type =
      declared(GENERATE(Format::class_file, Format::dex),
               {.name = "K",
                .fields = {{"WIDE", "J", acc_static | acc_final, {}, 1ULL << 40U},
                           {"changes", "I", acc_static, {}, 1},
                           {"SMALL", "I", acc_static | acc_final, {}, minus_two},
                           {"own", "I", acc_final, {}, 3}}});
  REQUIRE(type.constants.size() == 2);
  CHECK(type.constants[0].bits == 1ULL << 40U);
  CHECK(type.constants[1].name == "SMALL");
  CHECK(type.constants[1].bits == minus_two);
}

TEST_CASE("in dex, a zero beside an initialiser is no constant", "[classes]") {
  ClassSpec type{.name = "K", .fields = {{"ZERO", "I", acc_static | acc_final}}};
  CHECK(declared(Format::dex, type).constants.size() == 1);
  type.methods.push_back(method("<clinit>()V", acc_static));
  CHECK(declared(Format::dex, type).constants.empty());
}

TEST_CASE("inner classes are read with their absent parts", "[classes]") {
  const auto rows =
      declared(Format::class_file,
               {.name = "a/B", .inner_classes = {{"a/B$C", "a/B", "C"}, {"a/B$1", "", ""}}})
          .inner_classes;
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].outer + " " + rows[0].simple_name == "a/B C");
  CHECK(rows[1].name + rows[1].outer + rows[1].simple_name == "a/B$1");
}

TEST_CASE("a critical native takes no JNIEnv and no class", "[classes]") {
  ClassSpec spec = with_natives("a/B", {"add(IJ)I", "tick()V", "fast(I)V"});
  spec.methods[0].annotations = {"La/Other;", critical};
  spec.methods[1].annotations = {critical};
  spec.methods[2].annotations = {"Ldalvik/annotation/optimization/FastNative;"};
  const JavaClass type = scanned(GENERATE(Format::class_file, Format::dex), spec);
  CHECK(prototype_of(type, 0) == "JNIEXPORT jint JNICALL Java_a_B_add(jint, jlong)");
  CHECK(prototype_of(type, 1) == "JNIEXPORT void JNICALL Java_a_B_tick(void)");
  CHECK(prototype_of(type, 2) == "JNIEXPORT void JNICALL Java_a_B_fast(JNIEnv *, jclass, jint)");
}

TEST_CASE("a prototype has three styles", "[classes]") {
  const JavaClass type = scanned(
      Format::class_file, {.name = "A", .methods = {native_method("f(La/Failure;[I)La/C;", 0)}});
  CHECK(prototype_of(type, 0, PrototypeStyle::javac) ==
        "JNIEXPORT jobject JNICALL Java_A_f\n  (JNIEnv *, jobject, jthrowable, jintArray)");
  CHECK(prototype_of(type, 0, PrototypeStyle::definition) ==
        "JNIEXPORT jobject JNICALL Java_A_f(JNIEnv *env, jobject self, jthrowable arg0, "
        "jintArray arg1)");
}

TEST_CASE("a call shows which framework binds the natives", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  const auto framework_for = [&](const std::string& owner, const std::string& name) {
    ClassSpec type = with_natives("a/B", {"f()V"});
    type.calls = {{"a/Log", "register"}, {owner, name}};
    return scanned(format, type).framework;
  };
  CHECK(framework_for("com/sun/jna/Native", "register") == Framework::jna);
  CHECK(framework_for("shaded/jna/Native", "register") == Framework::jna);
  CHECK(framework_for("com/sun/jna/Native", "load") == Framework::none);
  CHECK(framework_for("mono/android/Runtime", "register") == Framework::dotnet);
  CHECK(framework_for("net/dot/jni/ManagedPeer", "registerNativeMembers") == Framework::dotnet);
}

TEST_CASE("a .NET peer is known by its interface", "[classes]") {
  ClassSpec type = with_natives("crc64/App", {"n_onCreate()V"});
  type.interfaces = {"mono/android/IGCUserPeer"};
  CHECK(scanned(GENERATE(Format::class_file, Format::dex), type).framework == Framework::dotnet);
}

TEST_CASE("JNA's own natives are not bound by JNA", "[classes]") {
  ClassSpec type = with_natives("com/sun/jna/Native", {"f()V"});
  type.calls = {{type.name, "register"}};
  CHECK(scanned(GENERATE(Format::class_file, Format::dex), type).framework == Framework::none);
}

TEST_CASE("a native that is declared twice is refused", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  CHECK(fault_of([&] {
          return scanned(format, with_natives("A", {"f()V", "f()V"}));
        }).ends_with("the method f()V is declared twice"));
}

TEST_CASE("the flags of a class initialiser are ignored", "[classes]") {
  CHECK(scanned(Format::class_file, with_natives("A", {"<clinit>()V"})).natives.empty());
}

TEST_CASE("names are modified UTF-8", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  CHECK(scanned(format, with_natives("\xED\xA0\xB5\xED\xB2\xB3", {})).name.internal_form() == "𝒳");
  CHECK(contains(fault_of([&] { return scanned(format, with_natives("\xFF", {})); }),
                 "is not modified UTF-8"));
}

TEST_CASE("a file that is cut anywhere is refused", "[classes]") {
  const Format format = GENERATE(Format::class_file, Format::dex);
  const std::string whole = bytes_of(format, with_natives("a/B", {"f(I)V"}));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE_THROWS_AS(scanned(format, whole.substr(0, size)), InputError);
  }
}

TEST_CASE("a dex file's checksum is checked", "[classes]") {
  std::string bytes = dex_bytes({with_natives("A", {"f()V"})});
  bytes[bytes.find("LA;") + 1] = 'B';
  CHECK(fault_of([&] { return scanned(Format::dex, bytes); }) ==
        "0: checksum does not match the content");
}

TEST_CASE("a class of any version is read", "[classes]") {
  std::string bytes = class_bytes(with_natives("A", {"f()V"}));
  bytes[6] = bytes[7] = GENERATE('\0', '\3', '\xFF');
  CHECK(scanned(Format::class_file, bytes).natives.size() == 1);
}

}  // namespace
}  // namespace jnisym::testing
