#include "machine_code.hpp"

#include <algorithm>

#include "arch/architectures.hpp"
#include "jni/queries/queries.hpp"
#include "jni/tracing/worklist.hpp"

namespace jnisym::fuzz {
namespace {

void lift_at_every_offset(std::string_view code, machine::Lifter& lifter) {
  std::vector<machine::Operation> operations;
  for (std::size_t at = 0; at < std::min<std::size_t>(code.size(), 256); ++at) {
    operations.clear();
    assert_that(lifter.lift(code.substr(at), at, operations) <= code.size() - at,
                "an instruction lies within its bytes");
    for (const machine::Operation& operation : operations) {
      assert_that(std::max({operation.destination, operation.a.source, operation.b.source}) <
                      machine::Register{machine::register_count},
                  "an operation uses only registers that exist");
    }
  }
}

void analyse(std::string_view input, std::string_view target) {
  constexpr std::uint64_t start = 0x1000;
  const auto architecture = machine::find_architecture(Target::parse(target));
  if (!architecture || input.empty()) {
    return;
  }
  lift_at_every_offset(input, *architecture->make_lifter());

  Image image{ByteSource{"input", Bytes::of(std::string{input})}, std::endian::little, 8};
  image.segments = {{start, 0, input.size(), true, true}};
  image.code = AddressSet{{{start, input.size()}}};
  image.writable = AddressSet{{{start + input.size(), 0x10000}}};
  const std::vector<EntryPoint> entry_points{{start, "Java_a_B_f"}, {start, "JNI_OnLoad"}};
  const JniAnalysis analysis =
      machine::analyze_jni_calls({image, *architecture, {}}, entry_points, {}, "input").analysis;
  for (const Lookup& lookup : collect_lookups(analysis, collect_registrations(analysis))) {
    assert_that(lookup.function < analysis.roots.size(), "a lookup has a function");
  }
}

}  // namespace

void x86_64(std::string_view input) {
  analyse(input, input.size() % 2 == 0 ? "linux-x86_64" : "windows-x86_64");
}

void aarch64(std::string_view input) {
  analyse(input, "linux-aarch64");
}

}  // namespace jnisym::fuzz
