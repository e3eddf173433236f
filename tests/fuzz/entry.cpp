#include <cstdint>
#include <string>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  jnisym::fuzz::run(FUZZ_TARGET, std::string{data, data + size});
  return 0;
}
