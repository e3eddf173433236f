#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "jnisym/codes/decoder.hpp"

namespace jnisym {

/// Where the functions of a JNIEnv, JavaVM or jvmtiEnv lie in their table.
class FunctionOffsets {
public:
  FunctionOffsets(const Group& functions, std::int64_t pointer_size);

  [[nodiscard]] std::int64_t offset_of(std::int64_t number) const;
  /// Empty if no function starts at this many bytes.
  [[nodiscard]] std::optional<Code> function_at(std::int64_t offset) const;

private:
  const Group* functions_;
  std::int64_t pointer_size_;
  std::int64_t first_number_;
};

/// The 0x548 of an instruction as disassemblers and decompilers print it: "call *0x548(%rax)",
/// "call qword ptr [rax+548h]", "ldr x8, [x8, #1352]" or "(**(code **)(*env + 0x548))(env)".
[[nodiscard]] std::optional<std::int64_t> find_displacement(std::string_view instruction);

}  // namespace jnisym
