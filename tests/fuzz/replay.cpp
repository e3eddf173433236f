#include <random>
#include <span>

#include "support/bytes/byte_source.hpp"
#include "support/system/os.hpp"
#include "targets.hpp"

// usage: replay TARGET FILE...
// Runs a fuzz target without libFuzzer, on each file and on seeded mutations of it.

int main(int argc, char** argv) try {
  constexpr unsigned mutations = 1500;
  const std::span<char*> words{argv, static_cast<std::size_t>(argc)};
  for (const char* path : words.subspan(2)) {
    const auto source = jnisym::ByteSource::open(path);
    const std::string seed{source.read(0, source.size(), "seed").view()};
    for (unsigned round = 0; round <= mutations; ++round) {
      std::mt19937 random{round};
      std::string input = seed;
      for (unsigned left = round == 0 ? 0 : 1 + round % 4; left > 0; --left) {
        input[random() % input.size()] =
            round % 3 == 0 ? seed[random() % seed.size()] : static_cast<char>(random());
      }
      jnisym::fuzz::run(words[1], input);
    }
    jnisym::os::File::standard_output().write("replayed\n");
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
