#pragma once

#include <memory>
#include <vector>

#include "object/image.hpp"
#include "object/linkage.hpp"
#include "symbol/target.hpp"

namespace jnisym {

/// What each file format supplies. ObjectFile has the contracts.
class FormatReader {
public:
  FormatReader() = default;
  FormatReader(const FormatReader&) = delete;
  FormatReader(FormatReader&&) = delete;
  FormatReader& operator=(const FormatReader&) = delete;
  FormatReader& operator=(FormatReader&&) = delete;
  virtual ~FormatReader() = default;

  [[nodiscard]] virtual Target target() const = 0;
  [[nodiscard]] virtual const Image& layout() const = 0;
  /// Adds what the layout lacks. Pointers may be in any order; of two for one word, the first
  /// counts.
  virtual void add_pointers_and_sections(Image& image) const = 0;
  [[nodiscard]] virtual std::vector<Symbol> exports(const NameFilter& wanted) const = 0;
  [[nodiscard]] virtual bool exports_ordinal(std::uint64_t /*ordinal*/) const { return false; }
  virtual void for_each_defined_symbol(const SymbolVisitor& visit) const = 0;
  [[nodiscard]] virtual std::vector<Import> imports() const = 0;
  [[nodiscard]] virtual Linkage linkage() const = 0;
  [[nodiscard]] virtual LoadProperties load_properties() const = 0;
  /// In any order.
  [[nodiscard]] virtual std::vector<std::uint64_t> function_starts() const = 0;
};

// clang-format off
namespace elf { [[nodiscard]] std::unique_ptr<const FormatReader> open(const ByteSource& source); }
namespace pe { [[nodiscard]] std::unique_ptr<const FormatReader> open(const ByteSource& source); }
namespace macho { [[nodiscard]] std::unique_ptr<const FormatReader> open(const ByteSource& source); }
// clang-format on

/// The name of a processor that has none in jnisym.
[[nodiscard]] Cpu unknown_cpu(std::uint64_t number);

}  // namespace jnisym
