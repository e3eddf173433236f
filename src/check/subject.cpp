#include "check/subject.hpp"

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

struct SubjectFormatter {
  static std::string operator()(const MemberSubject& member) {
    return concatenated({or_else(member.class_name, "-"), ".", member.name,
                         member.is_field ? ":" : "", member.descriptor});
  }
  static std::string operator()(const ClassSubject& type) { return type.class_name; }
  static std::string operator()(const ExportSubject& exported) { return exported.symbol; }
  static std::string operator()(const LibrarySubject& file) {
    return concatenated({file.library, file.part.empty() ? "" : ":", file.part});
  }
  static std::string operator()(const SuppressionSubject& suppression) { return suppression.text; }
};

}  // namespace

std::string to_string(const Subject& subject) {
  return std::visit(SubjectFormatter{}, subject);
}

std::string_view get_class_name(const Subject& subject) {
  return std::visit(
      [](const auto& alternative) -> std::string_view {
        if constexpr (requires { alternative.class_name; }) {
          return alternative.class_name;
        }
        return {};
      },
      subject);
}

}  // namespace jnisym
