#include "inputs/library_file.hpp"

namespace jnisym {

std::optional<LibraryFailure> for_each_object(const LibraryFile& file,
                                              const std::function<void(const ObjectFile&)>& read) {
  try {
    const ByteSource bytes = file.open();
    if (!has_library_magic(bytes.read_up_to(0, 16).view())) {
      throw NotALibrary{bytes, kind_by_content(bytes)};
    }
    for (const ObjectFile& object : read_objects(bytes)) {
      read(object);
    }
  } catch (const NotALibrary& error) {
    return LibraryFailure{static_cast<const Error&>(error),
                          file.is_argument ? std::nullopt : std::optional{error.kind()}};
  } catch (const Error& error) {
    return LibraryFailure{error};
  }
  return std::nullopt;
}

}  // namespace jnisym
