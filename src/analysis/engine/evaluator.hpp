#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/domain/state.hpp"
#include "analysis/engine/data_access_log.hpp"
#include "ir/program.hpp"

namespace jnisym::machine {

/// The transfer function. It reads and writes one state, whose memory defaults to the library's
/// data. It borrows its arguments, and is cheap to construct.
class Evaluator {
public:
  Evaluator(const Program& program, SymbolTable& symbols, State& state,
            DataAccessLog* log = nullptr)
      : program_{&program}, symbols_{&symbols}, state_{&state}, log_{log} {}

  [[nodiscard]] const Program& get_program() const { return *program_; }
  [[nodiscard]] SymbolTable& get_symbols() const { return *symbols_; }
  [[nodiscard]] State& get_state() const { return *state_; }

  [[nodiscard]] Value evaluate(const Operand& operand) const;
  /// As `evaluate`, but a register that is unknown is first assigned a new symbol.
  [[nodiscard]] Value evaluate_with_identity(const Operand& operand) const;

  /// For an operation before `call` in `Opcode`.
  void execute(const Operation& operation) const;

  [[nodiscard]] Value load(Value address, unsigned size) const;
  void store(Value address, unsigned size, Value value) const;
  /// If the count is not known, the destination is invalidated.
  void copy(Value destination, Value source, Value count) const;

  /// The bytes before a NUL, if all are known.
  [[nodiscard]] std::optional<std::string> read_string(Value address) const;
  /// `count` bytes, if all are known and `count` is at most `Program::max_string_length`.
  [[nodiscard]] std::optional<std::string> read_bytes(Value address, Value count) const;
  void store_bytes(Value address, std::string_view bytes) const;

  /// Invalidates what code that is not modelled may write through `pointer`. The object's size is
  /// unknown, so this invalidates its first word, the numbers that follow without a gap, and the
  /// allocations that its first words point to, as those of a std::string do.
  void invalidate_object(Value pointer) const;

  /// Whether it points into the library's data that code may change.
  [[nodiscard]] bool is_static(Value address) const {
    return address.base == Base::library && !is_read_only(address);
  }

  /// The maximum size of a modelled memcpy or memset.
  static constexpr std::uint64_t max_copy_size = std::uint64_t{32} * 1024;

private:
  [[nodiscard]] Value load_from_file(std::uint64_t address, unsigned size) const;
  [[nodiscard]] bool is_read_only(Value address) const;
  /// Whether there is a log, and `address` is in initialized, writable data.
  [[nodiscard]] bool is_logged(Value address) const;

  const Program* program_;
  SymbolTable* symbols_;
  State* state_;
  DataAccessLog* log_;
};

}  // namespace jnisym::machine
