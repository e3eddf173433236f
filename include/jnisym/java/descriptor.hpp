#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/names.hpp"

namespace jnisym {

inline constexpr std::size_t most_dimensions = 255;
inline constexpr unsigned most_slots = 255;
inline constexpr std::string_view too_many_parameters =
    "a method has at most 255 parameters, counting long and double twice";

/// A primitive type, or void.
struct Primitive {
  char tag;
  std::string_view java_name;
  unsigned slots;  ///< The words that it takes among a method's arguments.
};

inline constexpr auto primitives = std::to_array<Primitive>({
    {'I', "int", 1},
    {'J', "long", 2},
    {'V', "void", 0},
    {'B', "byte", 1},
    {'Z', "boolean", 1},
    {'D', "double", 2},
    {'F', "float", 1},
    {'C', "char", 1},
    {'S', "short", 1},
});

/// By tag, the index into `primitives`, or its size.
inline constexpr auto primitive_indexes = [] {
  std::array<std::uint8_t, 256> indexes{};
  indexes.fill(primitives.size());
  for (std::uint8_t index = 0; const Primitive& primitive : primitives) {
    indexes.at(static_cast<unsigned char>(primitive.tag)) = index++;
  }
  return indexes;
}();

/// Null if `tag` is no primitive's.
constexpr const Primitive* find_primitive(char tag) {
  const std::size_t index = primitive_indexes[static_cast<unsigned char>(tag)];
  return index < primitives.size() ? &primitives[index] : nullptr;
}

/// A view of a valid field descriptor (JVMS 4.3.2), or of "V".
class Type {
public:
  [[nodiscard]] static std::optional<Fault> find_fault(std::string_view text);
  [[nodiscard]] static Type parse(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t dimensions() const { return text_.find_first_not_of('['); }
  /// The element type if that is primitive, or null.
  [[nodiscard]] const Primitive* primitive() const { return find_primitive(text_.back()); }
  /// The internal name of an element type that is not primitive.
  [[nodiscard]] std::string_view class_name() const {
    return text_.substr(dimensions() + 1, text_.size() - dimensions() - 2);
  }

private:
  friend struct JavaParser;
  friend class Parameters;
  friend class MethodDescriptor;
  explicit Type(std::string_view text) : text_{text} {}
  std::string_view text_;
};

/// A view of valid field descriptors in a row: the text between a descriptor's parentheses.
class Parameters {
public:
  class Iterator {
  public:
    explicit Iterator(std::string_view rest) : rest_{rest} { measure(); }
    Type operator*() const { return Type{rest_.substr(0, length_)}; }
    Iterator& operator++() {
      rest_.remove_prefix(length_);
      measure();
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return rest_.empty(); }

  private:
    void measure() {
      const std::size_t tag = rest_.find_first_not_of('[');
      length_ = (tag != npos && rest_[tag] == 'L' ? rest_.find(';', tag) : tag) + 1;
    }
    std::string_view rest_;
    std::size_t length_ = 0;
  };

  [[nodiscard]] static std::optional<Parameters> try_parse(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Iterator begin() const { return Iterator{text_}; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  /// One for each parameter, and two for a long or double.
  [[nodiscard]] unsigned slots() const;

private:
  friend class MethodDescriptor;
  explicit Parameters(std::string_view text) : text_{text} {}
  std::string_view text_;
};

/// A method descriptor (JVMS 4.3.3). No JNI name holds the return type, so it may be absent.
class MethodDescriptor {
public:
  [[nodiscard]] static MethodDescriptor parse(std::string text);
  [[nodiscard]] static std::optional<MethodDescriptor> try_parse(std::string_view text);
  /// The length of the descriptor with a return type that `text` starts with, or 0.
  [[nodiscard]] static std::size_t complete_length(std::string_view text);

  [[nodiscard]] const std::string& text() const noexcept { return text_; }
  [[nodiscard]] Parameters parameters() const {
    return Parameters{std::string_view{text_}.substr(1, close_ - 1)};
  }
  [[nodiscard]] std::optional<Type> result() const;

  friend auto operator<=>(const MethodDescriptor&, const MethodDescriptor&) = default;

private:
  friend struct JavaParser;
  MethodDescriptor(std::string text, std::size_t close) : text_{std::move(text)}, close_{close} {}
  std::string text_;
  std::size_t close_;  ///< Class names may hold ')', so it cannot be searched for.
};

}  // namespace jnisym
