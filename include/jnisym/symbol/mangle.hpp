#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/method.hpp"

namespace jnisym {

inline constexpr std::string_view jni_prefix = "Java_";
/// The prefix of the second entry point that JDK 17 and earlier may use for a static method.
inline constexpr std::string_view critical_prefix = "JavaCritical_";

enum class NameForm : unsigned char { short_name, long_name };

/// The two symbols that a JVM tries for a native method, the short one first.
class JniNames {
public:
  /// Without a descriptor the long name is the short one.
  explicit JniNames(const MethodRef& method);
  JniNames(const ClassName& owner, const MethodName& name, std::optional<Parameters> parameters);

  /// The symbol, whether or not a JVM would look it up.
  [[nodiscard]] std::string_view text(NameForm form) const {
    return std::string_view{long_name_}.substr(0,
                                               form == NameForm::short_name ? short_size_ : npos);
  }

  /// HotSpot never looks up a name in which a digit 0 to 3 follows a separator, because that
  /// reads as an escape. A digit in a parameter's class costs only the long name.
  [[nodiscard]] bool is_looked_up(NameForm form) const {
    return form == NameForm::short_name ? short_is_looked_up_ : long_is_looked_up_;
  }

private:
  std::string long_name_;
  std::size_t short_size_ = 0;
  bool short_is_looked_up_ = true;
  bool long_is_looked_up_ = true;
};

/// Adds "_0" and four hex digits for each UTF-16 unit of the first character, which it removes.
void append_unit_escapes(std::string& out, std::string_view& name);

}  // namespace jnisym
