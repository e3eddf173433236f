#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

#include <capstone.h>

#include "jnisym/support/error.hpp"

namespace jnisym::machine {

/// Owns a Capstone handle with details enabled, and a buffer for one instruction.
class Disassembler {
public:
  Disassembler(cs_arch architecture, cs_mode mode) {
    // Capstone 4 sorts a global table when it first decodes x86, so that is done under a lock.
    static std::mutex first_use;
    const std::scoped_lock lock{first_use};
    csh handle = 0;
    if (const cs_err error = cs_open(architecture, mode, &handle); error != CS_ERR_OK) {
      throw SystemError{{}, "cannot start the Capstone disassembler: {}", cs_strerror(error)};
    }
    cs_option(handle, CS_OPT_DETAIL, CS_OPT_ON);
    instruction_ = {cs_malloc(handle), Deleter{handle}};
    if (!instruction_) {
      throw std::bad_alloc{};
    }
    decode("\x48\x89\xC3\x90", 0);
  }

  /// The first instruction of `code`, valid until the next call. Null if the bytes are invalid.
  const cs_insn* decode(std::string_view code, std::uint64_t address) {
    const auto* bytes = static_cast<const std::uint8_t*>(static_cast<const void*>(code.data()));
    std::size_t size = code.size();
    cs_insn* const instruction = instruction_.get();
    return cs_disasm_iter(instruction_.get_deleter().handle, &bytes, &size, &address, instruction)
               ? instruction
               : nullptr;
  }

private:
  struct Deleter {
    csh handle;
    void operator()(cs_insn* instruction) {
      cs_free(instruction, 1);
      cs_close(&handle);
    }
  };

  std::unique_ptr<cs_insn, Deleter> instruction_{nullptr, Deleter{0}};
};

}  // namespace jnisym::machine
