#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ir/program.hpp"

namespace jnisym::machine {

/// Start addresses of functions.
using FunctionSet = std::set<std::uint64_t>;

/// A cross-reference from a function to code or data.
struct Xref {
  enum class Kind : std::uint8_t {
    call,     ///< Or a tail call. The target of a call to a PLT entry is the entry's target.
    address,  ///< The address is taken, directly or from the GOT.
    load,
    store,
    offset,  ///< A pointer at the byte offset `target` of a function table is loaded or called.
  };

  std::uint64_t target;
  std::uint64_t function;
  Kind kind;

  friend auto operator<=>(const Xref&, const Xref&) = default;
};

/// Table offsets and calls of imports are too frequent to index, so only these are.
struct XrefFilter {
  std::span<const std::uint64_t> offsets;
  std::string_view import;
};

/// The references of all functions. They come from a scan for byte patterns, which is about 30
/// times as fast as decoding but has false positives and negatives, so they only select which
/// functions to decode.
class XrefIndex {
public:
  /// The target of a call of `XrefFilter::import`. It is not a valid address.
  static constexpr std::uint64_t import_target = ~std::uint64_t{1};

  XrefIndex(const Program& program, const XrefFilter& filter);

  /// Sorted by target, without duplicates.
  [[nodiscard]] std::span<const Xref> get_all() const { return xrefs_; }
  [[nodiscard]] std::span<const Xref> find(AddressRange targets) const;
  [[nodiscard]] std::span<const Xref> find(std::uint64_t target) const { return find({target, 1}); }

private:
  std::vector<Xref> xrefs_;
};

/// Receives the candidates from `Architecture::scan_xrefs`. Borrows its arguments.
class XrefCollector {
public:
  XrefCollector(const Program& program, const XrefFilter& filter, std::vector<Xref>& out)
      : program_{&program}, filter_{filter}, out_{&out} {}

  /// Appends the references of `function`, without duplicates.
  void scan(AddressRange function);

  [[nodiscard]] const Program& get_program() const { return *program_; }
  [[nodiscard]] std::span<const std::uint64_t> get_table_offsets() const { return filter_.offsets; }
  /// Ignores the target 0.
  void add(Xref::Kind kind, std::uint64_t target);
  void add_call(std::uint64_t target);
  void add_call_through(std::uint64_t slot);
  /// For any store but that of a 64-bit register. To initialized data it counts as `address`.
  void add_other_store(std::uint64_t address);
  void add_load(std::uint64_t address);
  void add_offset(std::uint64_t offset);

private:
  /// 0 for an import other than the filter's.
  [[nodiscard]] std::uint64_t get_callee(const Pointer& slot) const;

  const Program* program_;
  XrefFilter filter_;
  std::vector<Xref>* out_;
  AddressRange function_;
  std::unordered_map<std::uint64_t, std::uint64_t> callees_;  ///< By call target, past the PLT.
};

}  // namespace jnisym::machine
