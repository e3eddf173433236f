#include "explain/method_in_message.hpp"

#include "jnisym/symbol/mangle.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

std::string long_name_in(const std::string& line) {
  const auto method = value_or_throw(MethodFinder{}.find(line));
  return method ? std::string{JniNames{*method}.text(NameForm::long_name)} : "";
}

TEST_CASE("the link error of every JVM names its method, behind any prefix") {
  const std::string prefix =
      GENERATE("java.lang.UnsatisfiedLinkError: ",
               "Exception in thread \"main\" java.lang.UnsatisfiedLinkError: ",
               "[ERROR] t(x.Y)\t0.1 s Caused by: java.lang.UnsatisfiedLinkError: ",
               "E/AndroidRuntime( 123): java.lang.UnsatisfiedLinkError: ");
  const std::string message = GENERATE(
      "com.ex.Lib._f([BLa/M$E;)I", "'int com.ex.Lib._f(byte[], a.M$E)'",
      "com/ex/Lib._f([BLa/M$E;)I",
      "No implementation found for int com.ex.Lib._f(byte[], a.M$E) (tried Java_x and Java_y)",
      "No implementation found for int com.ex.Lib._f(byte[], a.M$E) (tried Java_x and Java_y) - is "
      "the library loaded, e.g. System.loadLibrary?",
      "Native method not found: com.ex.Lib._f:([BLa/M$E;)I",
      "com.ex.Lib._f([BLa/M$E;)I [symbol: Java_x or Java_y]");
  CAPTURE(prefix, message);
  CHECK(long_name_in(prefix + message) == "Java_com_ex_Lib__1f___3BLa_M_00024E_2");
}

TEST_CASE("a method is read from the other lines that people paste") {
  const std::string line = GENERATE(
      "W/dalvikvm: No implementation found for native La/B;.f:(I)V",
      "E art: Failed to register native method a.B.f(I)V in /data/base.apk",
      "java.lang.NoSuchMethodError: Method 'void a.B.f(int)' name or signature does not match",
      "java.lang.NoSuchMethodError: no static or non-static method \"La/B;.f(I)V\"",
      "'void a.B.f(int)'", "a.B.f(I)V [symbol: Java_a_B_f or Java_a_B_f__I]");
  CAPTURE(line);
  CHECK(long_name_in(line) == "Java_a_B_f__I");
}

TEST_CASE("a frame gives the names that can be derived from it") {
  CHECK(long_name_in("at a.C.f(Native Method)") == "Java_a_C_f");
  CHECK(long_name_in("E AndroidRuntime: \tat app//a.C$D.f_g(Native Method)") ==
        "Java_a_C_00024D_f_1g");
  CHECK(long_name_in("at java.base@17/a.C.f(Native Method)") == "Java_a_C_f");
  CHECK(long_name_in("j  a.C.f(I)V+0 java.base@17") == "Java_a_C_f__I");
  CHECK(long_name_in("j  a.C.f(I)V+12") == "Java_a_C_f__I");
  CHECK(long_name_in("J 412  a.C.f(I)V (0 bytes) @ 0x00007f [0x00007f+0x4b]") == "Java_a_C_f__I");
  CHECK(long_name_in("[Dynamic-linking native method a.C.f ... JNI]") == "Java_a_C_f");
}

TEST_CASE("a row or a reference is no message") {
  const std::string line = GENERATE("a/B f (int)", "j f (I)V", "from f (I)V", "void a.B.f(int)");
  CHECK(long_name_in(line).empty());
}

TEST_CASE("a link error about a library says so") {
  const std::string message =
      GENERATE("no foo in java.library.path: /usr/lib", "/x/libfoo.so: undefined symbol: bar",
               "dlopen failed: library \"libfoo.so\" not found", "Can't load library: /x/libfoo.so",
               "C:\\Program Files (x86)\\foo.dll: Can't find dependent libraries",
               "/x/libfoo.dylib: dlopen(/x/libfoo.dylib, 1): image not found");
  CAPTURE(message);
  CHECK(
      contains(fault_of([&] { return long_name_in("java.lang.UnsatisfiedLinkError: " + message); }),
               "about loading a library"));
}

}  // namespace
}  // namespace jnisym::testing
