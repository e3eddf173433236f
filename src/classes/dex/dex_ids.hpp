#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classes/java_class.hpp"
#include "support/bytes/byte_reader.hpp"
#include "support/bytes/work_budget.hpp"

namespace jnisym {

/// The two opcodes that call a static method.
inline constexpr std::uint8_t invoke_static = 0x71;
inline constexpr std::uint8_t invoke_static_range = 0x77;

struct CodeItem {
  ByteReader insns;
  std::optional<ByteReader> handlers{};  ///< From its encoded_catch_handler_list on.
};

/// The tables of strings, types, prototypes, fields and methods in a dex file.
/// Texts are modified UTF-8. An index that is out of range throws InputError.
class DexIds {
public:
  struct Member {
    std::uint16_t owner;
    std::uint16_t type;  ///< A field's type, or a method's prototype.
    std::uint32_t name;
  };

  /// Consumes the header from string_ids_size to class_defs_off.
  DexIds(ByteReader& header, WorkBudget& budget);

  [[nodiscard]] WorkBudget& budget() const { return *budget_; }
  [[nodiscard]] ByteReader class_defs() const { return class_defs_; }
  [[nodiscard]] ByteReader data_at(std::uint64_t offset, std::string_view field) const {
    return file_.at(offset, field);
  }

  [[nodiscard]] std::string_view string(std::uint64_t index) const;
  [[nodiscard]] std::string_view type(std::uint64_t index) const;
  /// The name inside "Lcom/Foo;".
  [[nodiscard]] std::string_view class_name(std::uint64_t type_index) const;
  [[nodiscard]] std::string descriptor(std::uint64_t proto_index) const;
  /// The type indexes in the type_list at `offset`, two bytes each. Offset 0 stands for none.
  [[nodiscard]] ByteReader type_list(std::uint32_t offset) const;
  [[nodiscard]] CodeItem code_item(std::uint64_t code_off) const;
  [[nodiscard]] Member field(std::uint64_t index) const { return member(fields_, index); }
  [[nodiscard]] Member method(std::uint64_t index) const { return member(methods_, index); }

  /// The methods by which frameworks bind natives, by their indexes.
  [[nodiscard]] std::map<std::uint64_t, Framework> register_methods() const;

private:
  [[nodiscard]] static Member member(const ByteReader& table, std::uint64_t index);

  ByteReader file_;
  WorkBudget* budget_;
  ByteReader strings_;
  ByteReader types_;
  ByteReader protos_;
  ByteReader fields_;
  ByteReader methods_;
  ByteReader class_defs_;
};

}  // namespace jnisym
