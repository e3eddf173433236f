#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/io/json.hpp"
#include "java/c_types.hpp"
#include "java/parser.hpp"
#include "java/platform.hpp"
#include "jnisym/java/java_spelling.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::descriptor_command {
namespace {

constexpr Option c_option{.name = "--c", .help = "print the C types of jni.h"};
constexpr Option static_option{.name = "--static",
                               .help = "with --c, take the method to be static"};
constexpr std::array options{c_option, static_option, json_option};

/// A field's type, or a method's result and parameters.
struct Types {
  Type type;
  std::optional<Parameters> parameters;
  Receiver receiver;
};

/// The descriptor in "f(I)V" or "a/B.f:(I)V", or for "[Ljava.lang.String;", which is how
/// Class.getName spells an array. Any other text is returned as it is.
std::string as_bare_descriptor(std::string_view text) {
  if (text.starts_with('[')) {
    return text.contains('/') ? std::string{text} : replaced(text, '.', '/');
  }
  const std::size_t open = std::min(text.find('('), text.size());
  const std::string_view rest = text.substr(open);
  const bool follows_name = open > 0 && !text.substr(0, open).contains(' ') && !rest.empty() &&
                            MethodDescriptor::complete_length(rest) == rest.size();
  return std::string{follows_name ? rest : text};
}

class Converter {
public:
  explicit Converter(const Arguments& arguments)
      : wants_c_{arguments.has(c_option)},
        is_static_{arguments.has(static_option)},
        json_{arguments.has(json_option)} {}

  Expected<Refusal> answer(std::string_view item, std::string& out) {
    auto unescaped = try_from_printable(item, storage_);
    if (!unescaped) {
      return take_error(unescaped);
    }
    const std::string text = as_bare_descriptor(*unescaped);
    const bool from_descriptor = is_meant_as_descriptor(text);
    auto declaration =
        from_descriptor ? Expected<Declaration>{std::in_place, text} : try_parse_declaration(text);
    if (!declaration) {
      return take_error(declaration);
    }
    const Receiver receiver = is_static_ ? Receiver::type : declaration->receiver;
    if (!declaration->is_method()) {
      return JavaParser::parse_type(declaration->descriptor).transform([&](Type type) {
        write(out, type.text(), {type, {}, receiver}, from_descriptor);
        return Refusal{};
      });
    }
    auto method = JavaParser::parse_method_descriptor(std::move(declaration->descriptor));
    if (!method) {
      return take_error(method);
    }
    const auto result = method->result();
    if (!result) {
      return make_error(in_text(text, from_descriptor ? text.size() : 0),
                        "expected a return type, such as {}", from_descriptor ? "V" : "void");
    }
    write(out, method->text(), {*result, method->parameters(), receiver}, from_descriptor);
    return std::nullopt;
  }

private:
  void write(std::string& out, std::string_view descriptor, const Types& types,
             bool from_descriptor) {
    if (json_) {
      Json json{out};
      json.object().name("descriptor", descriptor).name("java", in_java(types));
      json.name("c", in_c(types)).end_object();
    } else if (wants_c_) {
      out += in_c(types);
    } else {
      append_printable(out, from_descriptor ? in_java(types) : descriptor);
    }
  }

  std::string_view in_java(const Types& types) {
    spelling_.clear();
    append_java_type(spelling_, types.type);
    if (types.parameters) {
      append_java_parameters(spelling_ += ' ', *types.parameters);
    }
    return spelling_;
  }

  std::string_view in_c(const Types& types) {
    spelling_.clear();
    append_c_type(spelling_, types.type, is_throwable_);
    if (types.parameters) {
      append_c_parameters(spelling_ += ' ', *types.parameters, types.receiver, is_throwable_);
    }
    return spelling_;
  }

  bool wants_c_;
  bool is_static_;
  bool json_;
  ThrowableTest is_throwable_ = is_platform_throwable;
  std::string storage_;
  std::string spelling_;
};

void run(const Arguments& arguments, Console& console) {
  Converter converter{arguments};
  answer_items(arguments.required_operands("a descriptor or a declaration"), arguments, console,
               [&](std::string_view item) { return converter.answer(item, console.out()); });
}

}  // namespace

constexpr Command definition{
    .name = "descriptor",
    .summary = "convert between descriptors, Java types and C types",
    .usage = "[OPTION]... DESCRIPTOR|DECLARATION...|-",
    .description = R"(
Turns a JVM descriptor into Java types, and Java types into a descriptor. A
declaration may be pasted from source or javap; its generics are erased. Every
class outside java.lang needs its package.)",
    .options = options,
    .examples = R"(
$ jnisym descriptor 'public static native <T> T[] f(final int a, T... b);'
(I[Ljava/lang/Object;)[Ljava/lang/Object;
$ jnisym descriptor '(I[Ljava/lang/String;)V'
void (int, java.lang.String[])
$ jnisym descriptor --c --static '([B)Z'
jboolean (JNIEnv *, jclass, jbyteArray))",
    .run = run,
};

}  // namespace jnisym::cli::descriptor_command
