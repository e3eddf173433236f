#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "analysis/domain/value.hpp"

namespace jnisym::machine {

/// The origin of a symbol.
struct Origin {
  enum class Kind : std::uint8_t {
    entry,       ///< What register number `detail` held when the function at `source` began.
    stack,       ///< The stack pointer at that time.
    allocation,  ///< The result of malloc.
    import,      ///< `Image::import_names[detail]`.
    result,      ///< The result of a call.
    loaded,      ///< The content of the address `source`.
    masked,      ///< `source & detail`.
    other,
  };

  Kind kind;
  Value source{};
  std::uint64_t detail = 0;

  friend bool operator==(const Origin&, const Origin&) = default;
};

/// The symbols of all runs in one library.
class SymbolTable {
public:
  /// A fresh symbol.
  [[nodiscard]] Value make(const Origin& origin);
  /// The same symbol for equal origins.
  [[nodiscard]] Value intern(const Origin& origin);
  /// What general register `number` held when the function at `start` began. Always the same one.
  [[nodiscard]] Value get_entry_value(std::uint64_t start, unsigned number);

  /// Of the base of `value`. It is `other` if that is no symbol.
  [[nodiscard]] Origin get_origin(Value value) const;
  [[nodiscard]] bool is(Value value, Origin::Kind kind) const {
    return get_origin(value).kind == kind;
  }

  /// Whether it points into the stack or the heap, whose content is only what the run has stored.
  [[nodiscard]] bool is_local(Value value) const {
    return is(value, Origin::Kind::stack) || is(value, Origin::Kind::allocation);
  }
  /// Whether it is known to be an address, and so is not null.
  [[nodiscard]] bool is_address(Value value) const {
    return value.base == Base::library || is_local(value);
  }

private:
  struct Hash {
    std::size_t operator()(const Origin& origin) const;
  };

  std::vector<Origin> origins_;
  std::unordered_map<Origin, Value, Hash> interned_;
  /// For each function, the index in `origins_` from which its registers follow in order.
  std::unordered_map<std::uint64_t, std::size_t> entries_;
};

}  // namespace jnisym::machine
