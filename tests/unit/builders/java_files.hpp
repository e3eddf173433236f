#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "classes/class_declaration.hpp"
#include "inputs/inputs.hpp"

// Class files, dex files and archives, built in memory:
//
//   const Inputs inputs = scan({{"x.jar", zip_bytes({class_entry({.name = "a/B",
//       .fields = {{"peer", "J"}}, .methods = {native_method("f(I)V")}})})}});

namespace jnisym::testing {

struct MemberSpec {
  std::string name;
  std::string descriptor;
  std::uint32_t access_flags = acc_public;
  std::vector<std::string> annotations{};  ///< Descriptors, with class retention.
  std::optional<std::uint64_t> constant{};
};

struct ClassSpec {
  std::string name;
  std::string superclass = "java/lang/Object";
  std::vector<std::string> interfaces{};
  std::uint32_t access_flags = acc_public;
  std::vector<MemberSpec> fields{};
  std::vector<MemberSpec> methods{};
  std::vector<InnerClass> inner_classes{};  ///< Only in a class file.
  std::string source_file{};
  /// The class and name of each static method that it calls.
  std::vector<std::pair<std::string, std::string>> calls{};
};

/// From "f(I)V". Both are public.
[[nodiscard]] MemberSpec method(const std::string& text, std::uint32_t access_flags = 0);
[[nodiscard]] MemberSpec native_method(const std::string& text,
                                       std::uint32_t access_flags = acc_static);
/// A class with only these static natives.
[[nodiscard]] ClassSpec with_natives(std::string name, const std::vector<std::string>& natives);

[[nodiscard]] std::string class_bytes(const ClassSpec& type);
[[nodiscard]] std::string dex_bytes(const std::vector<ClassSpec>& classes);

struct NamedFile {
  std::string name;
  std::string content;
};

/// Named "PREFIXa/B.class".
[[nodiscard]] NamedFile class_entry(const ClassSpec& type, const std::string& prefix = "");

enum class Packing : std::uint8_t { stored, deflated };

[[nodiscard]] std::string zip_bytes(const std::vector<NamedFile>& entries,
                                    Packing packing = Packing::deflated);

/// A JDK's lib/modules with these classes in java.base.
[[nodiscard]] std::string module_image_bytes(const std::vector<ClassSpec>& classes,
                                             Packing packing = Packing::stored,
                                             std::endian order = std::endian::little);

/// Reads the files as if they were arguments.
[[nodiscard]] Inputs scan(const std::vector<NamedFile>& files,
                          const ReadOptions& options = {.classes = true, .libraries = true});

}  // namespace jnisym::testing
