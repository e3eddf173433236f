#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "classes/class_declaration.hpp"
#include "support/bytes/byte_source.hpp"

namespace jnisym {

struct ListedMember {
  enum class Kind : std::uint8_t { field, method };

  std::string_view name;
  std::string_view descriptor;
  Kind kind;
  bool is_static;
};

/// The fields and then the methods of a class. It copies no text that it can point to, so it is
/// quicker to read than a ClassDeclaration.
struct MemberList {
  ClassName owner;
  std::vector<ListedMember> members{};

  // What the members' texts lie in, if the list was read from a class file.
  Bytes file{};
  std::vector<std::unique_ptr<const std::string>> decoded_texts{};
};

/// The list borrows `type`.
[[nodiscard]] inline MemberList list_members(const ClassDeclaration& type) {
  MemberList list{type.name};
  for (const ClassMember& field : type.fields) {
    list.members.push_back(
        {field.name, field.descriptor, ListedMember::Kind::field, field.is_static()});
  }
  for (const ClassMember& method : type.methods) {
    list.members.push_back(
        {method.name, method.descriptor, ListedMember::Kind::method, method.is_static()});
  }
  return list;
}

}  // namespace jnisym
