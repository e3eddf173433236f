#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// "jlink --compress=1" moves the texts of constant pools into the module image's own strings.
//
// A Utf8 entry becomes tag 23 and the offset of a string. A descriptor becomes tag 25, the offset
// of its outline, and those of a package and a simple name for each 'L' in the outline: "(L;I)V"
// with "java/lang" and "String" stands for "(Ljava/lang/String;I)V".

namespace jnisym {

/// Gives the image's string at an offset.
using ImageStrings = std::function<std::string_view(std::uint64_t)>;

/// The class file that `packed` stands for. Throws InputError for the file `name`.
[[nodiscard]] std::string expand_shared_strings(std::string_view packed,
                                                const ImageStrings& strings,
                                                const std::string& name);

}  // namespace jnisym
