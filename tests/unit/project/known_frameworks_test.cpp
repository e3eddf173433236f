#include "jni/known_frameworks.hpp"

#include "testing.hpp"

namespace jnisym::testing {
namespace {

TEST_CASE("netty prepends the package in its file name to its class names") {
  const auto [class_name, file_name, expected] =
      GENERATE(table<std::string, std::string, std::string>({
          {"io/netty/A", "libnetty_transport_native_epoll_x86_64.so", "io/netty/A"},
          {"io/netty/A", "libio_grpc_netty_shaded_netty_tcnative.so",
           "io/grpc/netty/shaded/io/netty/A"},
          {"io/netty/A", "my_1app_netty_tcnative.dll", "my_app/io/netty/A"},
          {"io/netty/A", "libother.so", ""},
          {"com/ex/A", "my_1app_netty_tcnative.dll", ""},
      }));
  CHECK(relocate_class_name(class_name, file_name) == expected);
}

TEST_CASE("a JVM is identified by its export") {
  const auto [symbol, expected] = GENERATE(table<std::string, bool>(
      {{"JNI_CreateJavaVM", true}, {"_JNI_CreateJavaVM", true}, {"JNI_OnLoad", false}}));
  CHECK(identify_framework(std::array{symbol}).has_symbol_list == expected);
}

TEST_CASE("a JVM implements some natives without a library") {
  const auto [class_name, method, expected] = GENERATE(table<std::string, std::string, bool>({
      {"java/lang/Object", "hashCode()I", true},
      {"java/lang/Object", "getClass()Ljava/lang/Class;", false},
      {"java/lang/invoke/VarHandle", "set([Ljava/lang/Object;)V", true},
      {"java/lang/invoke/VarHandle", "set(I)V", false},
      {"a/A", "hashCode()I", false},
  }));
  CAPTURE(class_name, method);
  const JavaClass type = make_class(class_name, {method});
  CHECK(is_built_into_vm(natives_of(type).front()) == expected);
}

}  // namespace
}  // namespace jnisym::testing
