#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/domain/string_layout.hpp"
#include "analysis/engine/evaluator.hpp"

namespace jnisym::machine {

/// A std::string in a state's memory, laid out as the code around a call expects.
class StringObject {
public:
  StringObject(const Evaluator& evaluator, Value address, StringLayout layout)
      : evaluator_{evaluator}, address_{address}, layout_{layout} {}

  [[nodiscard]] Value get_data() const;
  [[nodiscard]] Value get_size() const;
  /// Empty unless every byte is known.
  [[nodiscard]] std::optional<std::string> read_text() const {
    return evaluator_.read_bytes(get_data(), get_size());
  }

  /// Stores `text` in a new allocation with spare capacity, ignoring the previous content.
  void assign(std::string_view text) const;
  /// As a constructor does: a short string is stored inline, where code may expect it.
  void construct(std::string_view text) const;

private:
  /// For the `llvm` layout. Empty if the flag byte is unknown.
  [[nodiscard]] std::optional<bool> is_inline() const;
  [[nodiscard]] Value load_flag_byte() const {
    return evaluator_.load(address_.plus(format_.flag_offset), 1);
  }

  Evaluator evaluator_;
  Value address_;
  StringLayout layout_;
  LlvmStringFormat format_ = get_llvm_format(evaluator_.get_program().get_convention());
};

}  // namespace jnisym::machine
