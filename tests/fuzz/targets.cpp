#include "targets.hpp"

#include <map>

#include <libdeflate.h>

#include "archive/extract.hpp"
#include "check/baseline/baseline.hpp"
#include "check/report/pipeline.hpp"
#include "classes/class_file.hpp"
#include "classes/dex/dex.hpp"
#include "explain.hpp"
#include "generate/header.hpp"
#include "java/method_line.hpp"
#include "jnisym/java/declaration.hpp"
#include "jnisym/java/java_spelling.hpp"
#include "machine_code.hpp"
#include "support/printable.hpp"
#include "symbol/decoration.hpp"
#include "symbol/filter.hpp"

namespace jnisym::fuzz {
namespace {

void require(bool holds, const char* invariant) {
  if (!holds) {
    throw std::logic_error{invariant};
  }
}

ByteSource source_of(std::string_view input) {
  return {"input", Bytes::of(std::string{input})};
}

void descriptor(std::string_view input) {
  std::string text;
  if (!input.starts_with('(')) {
    append_java_type(text, Type::parse(input));
    return;
  }
  const auto method = MethodDescriptor::parse(std::string{input});
  for (const Type type : method.parameters()) {
    text += type.text();
  }
  require(text == method.parameters().text(), "the types make up the parameters");
}

void declaration(std::string_view input) {
  if (input.size() % 2 == 0) {
    static_cast<void>(JniNames{value_or_throw(parse_method_line(input))});
    return;
  }
  std::string storage;
  const Declaration result = parse_declaration(from_printable(input, storage));
  require(result.is_method() ? MethodDescriptor::try_parse(result.descriptor).has_value()
                             : !Type::find_fault(result.descriptor),
          "a declaration gives a valid descriptor");
}

void symbol(std::string_view input) {
  std::string whole;
  std::string halves;
  SymbolFilter filter;
  filter.feed(input, whole);
  filter.finish(whole);
  filter.feed(input.substr(0, input.size() / 2), halves);
  filter.feed(input.substr(input.size() / 2), halves);
  filter.finish(halves);
  require(whole == halves, "the filter does not depend on its pieces");
  Demangler demangler;
  if (const auto method = demangler.demangle(input)) {
    const JniNames names{ClassName::parse(std::string{method->owner}),
                         MethodName::parse(method->name), method->parameters};
    const std::string_view bare = undecorated(input);
    require(names.text(NameForm::long_name).substr(jni_prefix.size()) ==
                bare.substr(bare.find('_') + 1),
            "mangling undoes demangling");
  }
}

void write_headers(std::string_view input) {
  const Inputs inputs =
      read_inputs(std::array{source_of(input)}, {.classes = true, .libraries = true});
  const ClassIndex index{inputs};
  Hierarchy hierarchy{index};
  for (const FoundClass* found : inputs.classes) {
    for (const TextFile& file : HeaderWriter{hierarchy, Registration::with_table}.separate_files(
             std::array{&found->type})) {
      require(!contains(file.path, '/') && !contains(file.path + file.text, '\0'),
              "a name stays text");
    }
  }
}

/// Module images too.
void zip(std::string_view input) {
  if (const auto archive = ZipArchive::read(source_of(input))) {
    for (const ZipEntry& entry : archive->entries()) {
      static_cast<void>(extract(archive->source(), entry, limits::class_file));
    }
  }
  write_headers(input);
}

void class_file(std::string_view input) {
  static_cast<void>(read_class_file(source_of(input)));
  write_headers(input);
}

/// The checksum is repaired, or nearly every mutation would stop at it.
void dex(std::string_view input) {
  std::string bytes{input};
  if (bytes.size() > 12) {
    const std::uint32_t checksum = libdeflate_adler32(1, &bytes[12], bytes.size() - 12);
    for (unsigned byte = 0; byte < 4; ++byte) {
      bytes[8 + byte] = static_cast<char>(checksum >> (8 * byte));
    }
  }
  static_cast<void>(read_dex(source_of(bytes)));
  write_headers(bytes);
}

void library(std::string_view input) {
  Inputs inputs;
  inputs.sources.emplace_back();
  FoundClass found{{ClassName::parse("a/B")}};
  inputs.classes.push_back(&found);
  for (const std::string_view name : {"f", "g", "get_x", "other"}) {
    found.type.natives.push_back(
        {MethodName::parse(name), MethodDescriptor::parse("()I"), Receiver::type});
  }
  found.reader = std::make_shared<const DeclarationReader>(
      [](std::uint64_t /*position*/) { return ClassDeclaration{ClassName::parse("a/B")}; });
  inputs.library_files.push_back({.path = "input",
                                  .open = [input] { return source_of(input); },
                                  .is_in_archive = true,
                                  .is_argument = true});
  const ClassIndex classes{inputs};
  const Project project = load_project(inputs, classes, {}, find_similar_symbols);
  if (!project.errors.empty()) {
    throw InputError{{}, "{}", project.errors.front().describe()};
  }
  const CheckOptions options;
  const CheckContext context{project, options};
  for (const DiagnosticGroup& group : make_report(collect_diagnostics(context), context).groups) {
    for (const Diagnostic& member : group.members) {
      require(!member.is_error(Strictness::normal) || !member.fix.empty(), "an error has a fix");
      require(member.fix == group.front().fix, "the members of a group have the same fix");
    }
  }
}

void baseline(std::string_view input) {
  const std::string once = format_baseline(parse_baseline(input, "input"));
  try {
    require(format_baseline(parse_baseline(once, "input")) == once,
            "a written baseline is read back unchanged");
  } catch (const InputError&) {
    require(false, "a written baseline can be read");
  }
}

}  // namespace

void run(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"descriptor", descriptor}, {"declaration", declaration},
      {"symbol", symbol},         {"zip", zip},
      {"class", class_file},      {"dex", dex},
      {"elf", library},           {"pe", library},
      {"macho", library},         {"baseline", baseline},
      {"explain", explain},       {"x86_64", x86_64},
      {"aarch64", aarch64}};
  try {
    targets.at(target)(input);
  } catch (const InputError& error) {
    const Location& where = error.where();
    require(*error.what() != '\0', "a refusal gives a reason");
    require(where.kind != Location::Kind::text || where.offset <= where.source.size(),
            "a caret points into its text");
    require(where.kind != Location::Kind::file || !where.source.empty(),
            "a refusal names its file");
  }
}

}  // namespace jnisym::fuzz
