// The loading rules on real file formats, which are built in memory.

#include "../builders/java_files.hpp"
#include "../object/libraries.hpp"
#include "../testing.hpp"
#include "check/loading/version_requirements.hpp"
#include "object/elf/constants.hpp"
#include "object/macho_constants.hpp"

using namespace jnisym;
using namespace jnisym::testing;

namespace {

using Lines = std::vector<std::string>;

struct Outcome {
  Lines diagnostics;  ///< "error library-missing libex.so:libdep.so"
  std::string text;   ///< Their messages, fixes and details.
  Lines minimum_versions;
  Lines exports;  ///< Of the first library.
};

/// A name that ends in ".apk" or ".aar" gets what makes it one.
Outcome check_archive(const std::string& archive, std::vector<NamedFile> files,
                      const Lines& oldest = {}) {
  if (!archive.ends_with(".jar")) {
    files.push_back({"AndroidManifest.xml", "<manifest/>"});
  }
  if (archive.ends_with(".apk")) {
    files.push_back({"classes.dex", dex_bytes({{"a/B"}})});
  } else if (archive.ends_with(".aar")) {
    files.push_back({"classes.jar", zip_bytes({class_entry({"a/B"})})});
  }
  const Inputs inputs = scan({{archive, zip_bytes(files)}});
  const ClassIndex classes{inputs};
  const CheckOptions options{.oldest_systems = parse_minimum_versions(oldest)};
  const Project project = load_project(inputs, classes, {}, find_similar_symbols);
  REQUIRE(project.errors.empty());
  REQUIRE_FALSE(project.get_libraries().empty());
  std::vector<Diagnostic> diagnostics;
  for (const RuleId rule : list_rules()) {
    if (get_rule(rule).phase <= FailurePhase::loading) {
      run_rule(rule, {project, options}, diagnostics);
    }
  }
  Outcome outcome{{}, {}, {}, project.get_libraries().front().exports};
  for (const Diagnostic& diagnostic : diagnostics) {
    outcome.diagnostics.push_back(formatted("{} {} {}", to_string(diagnostic.severity),
                                            get_rule(diagnostic.rule).id,
                                            to_string(diagnostic.subject)));
    outcome.text += diagnostic.get_message() + diagnostic.fix;
    for (const Detail& detail : diagnostic.details) {
      outcome.text += detail.text;
    }
  }
  for (const auto& entry : compute_minimum_versions(project)) {
    for (const auto& [system, version] : entry.second) {
      outcome.minimum_versions.push_back(
          formatted("{}={}", to_string(system), format_version(system, version)));
    }
  }
  return outcome;
}

LibrarySpec add_jni_export(LibrarySpec spec) {
  spec.functions.emplace_back("Java_a_B_f");
  return spec;
}

Outcome check_in_jar(const LibrarySpec& spec, std::vector<NamedFile> others = {},
                     const Lines& oldest = {}) {
  others.push_back({"libex.so", elf_bytes(add_jni_export(spec))});
  return check_archive("x.jar", std::move(others), oldest);
}

Outcome check_in_apk(const LibrarySpec& spec, const Lines& oldest = {}) {
  return check_archive("x.apk", {{"lib/x86_64/libex.so", elf_bytes(add_jni_export(spec))}}, oldest);
}

Outcome check_dll(const LibrarySpec& spec, std::vector<NamedFile> others = {}) {
  others.push_back({"ex.dll", pe_bytes(add_jni_export(spec))});
  return check_archive("x.jar", std::move(others));
}

Outcome check_dylib(const LibrarySpec& spec, std::vector<NamedFile> others = {},
                    const Lines& oldest = {}) {
  others.push_back({"libex.dylib", macho_bytes(add_jni_export(spec))});
  return check_archive("x.jar", std::move(others), oldest);
}

}  // namespace

TEST_CASE("each base system has its own libraries", "[loading]") {
  CHECK(
      check_in_jar({.needed = {"libc.so.6", "libstdc++.so.6", "ld-linux-x86-64.so.2", "libjvm.so"}})
          .diagnostics.empty());
  CHECK(check_in_jar({.needed = {"libc.so.6", "libssl.so.3"}}).diagnostics ==
        Lines{"error library-missing libex.so:libssl.so.3"});
  CHECK(check_in_jar({.needed = {"libc.so", "libstdc++.so.6"}}).diagnostics ==
        Lines{"warning library-missing libex.so:libstdc++.so.6"});
  CHECK(check_in_apk({.needed = {"liblog.so", "libcutils.so"}}).diagnostics ==
        Lines{"error library-missing libex.so:libcutils.so"});
  CHECK(check_dll(
            {.needed = {"KERNEL32.dll", "api-ms-win-crt-heap-l1-1-0.dll", "msvcrt.dll", "jvm.dll"}})
            .diagnostics.empty());
  CHECK(check_dylib(
            {.needed = {"/usr/lib/libSystem.B.dylib", "@rpath/libjvm.dylib", "/opt/libz.dylib"}})
            .diagnostics == Lines{"error library-missing libex.dylib:libz.dylib"});
}

TEST_CASE("nothing is guessed about a system without a list", "[loading]") {
  CHECK(
      check_in_jar({.needed = {"libc.so.7", "libodd.so.1"}, .imports = {{"odd"}}, .stack_flags = 7})
          .diagnostics.empty());
}

TEST_CASE("only Microsoft's release runtimes may be installed", "[loading]") {
  for (const std::string name : {"VCRUNTIME140.dll", "msvcp140_1.dll", "MSVCR100.dll"}) {
    CHECK(check_dll({.needed = {name}}).diagnostics ==
          Lines{"warning library-missing ex.dll:" + name});
  }
  for (const std::string name : {"VCRUNTIME140_1D.dll", "ucrtbased.dll", "libwinpthread-1.dll"}) {
    CHECK(check_dll({.needed = {name}}).diagnostics ==
          Lines{"error library-missing ex.dll:" + name});
  }
}

TEST_CASE("a library beside its dependent in a jar may be loaded first", "[loading]") {
  const NamedFile dep{"libdep.so", elf_bytes({.soname = "libdep.so"})};
  CHECK(check_in_jar({.needed = {"libdep.so"}}, {dep}).diagnostics ==
        Lines{"warning library-missing libex.so:libdep.so"});
  CHECK(
      check_in_jar({.needed = {"libdep.so"}, .search_path = "$ORIGIN"}, {dep}).diagnostics.empty());
  CHECK(check_in_jar({.needed = {"/build/libdep.so"}}, {dep}).diagnostics ==
        Lines{"error library-missing libex.so:libdep.so"});
}

TEST_CASE("DT_RPATH applies to transitive dependencies, and DT_RUNPATH does not", "[loading]") {
  const bool has_rpath = GENERATE(false, true);
  const Outcome outcome = check_in_jar(
      {.needed = {"liba.so"}, .search_path = "$ORIGIN/x/../deps", .has_rpath = has_rpath},
      {{"deps/liba.so", elf_bytes({.needed = {"libb.so"}})}, {"deps/libb.so", elf_bytes({})}});
  CHECK(outcome.diagnostics ==
        (has_rpath ? Lines{} : Lines{"warning library-missing liba.so:libb.so"}));
}

TEST_CASE("another aar may bring a library, unless this one has it for other ABIs", "[loading]") {
  std::vector<NamedFile> files{
      {"jni/x86_64/libex.so", elf_bytes(add_jni_export({.needed = {"libdep.so"}}))}};
  CHECK(check_archive("x.aar", files).diagnostics ==
        Lines{"warning library-missing libex.so:libdep.so"});
  files.push_back({"jni/arm64-v8a/libdep.so", elf_bytes({.machine = elf::EM_AARCH64})});
  CHECK(std::ranges::contains(check_archive("x.aar", files).diagnostics,
                              "error library-missing libex.so:libdep.so"));
}

TEST_CASE("a glibc library cannot use one for musl", "[loading]") {
  CHECK(check_in_jar({.needed = {"libc.so.6", "libdep.so"}, .search_path = "$ORIGIN"},
                     {{"libdep.so", elf_bytes({.needed = {"libc.so"}})}})
            .diagnostics == Lines{"error wrong-machine libex.so:libdep.so"});
}

TEST_CASE("imports that every JVM's process has need no library", "[loading]") {
  CHECK(check_in_jar({.needed = {"libc.so.6"},
                      .imports = {{"cos"},
                                  {"pthread_create"},
                                  {"JNI_GetCreatedJavaVMs"},
                                  {.name = "maybe", .is_weak = true}}})
            .diagnostics.empty());
}

TEST_CASE("an import is undefined only if no needed library could have it", "[loading]") {
  const auto is_undefined = [](const std::string& library, const std::string& symbol) {
    return !check_in_jar({.needed = {"libc.so.6", library}, .imports = {{symbol}}})
                .diagnostics.empty();
  };
  CHECK(is_undefined("libz.so.1", "helpr"));
  CHECK(is_undefined("libstdc++.so.6", "_ZN3Foo3barEv"));
  CHECK(is_undefined("libm.so.6", "_Znwm"));
  CHECK(is_undefined("libm.so.6", "deflate"));
  CHECK(is_undefined("libX11.so.6", "Java_a_B_g"));
  CHECK_FALSE(is_undefined("libz.so.1", "deflate"));
  CHECK_FALSE(is_undefined("libstdc++.so.6", "_ZNSt6thread4joinEv"));
  CHECK_FALSE(is_undefined("libX11.so.6", "helpr"));
}

TEST_CASE("Python may define what its own module imports", "[loading]") {
  CHECK(check_in_jar({.imports = {{"PyErr_Clear"}}}).diagnostics ==
        Lines{"error undefined-symbol libex.so:PyErr_Clear"});
  CHECK(check_in_jar({.functions = {"PyInit_ex"}, .imports = {{"PyErr_Clear"}}}).diagnostics ==
        Lines{"warning undefined-symbol libex.so:PyErr_Clear"});
}

TEST_CASE("an export with no name is no module's entry", "[loading]") {
  std::string bytes =
      macho_bytes({.functions = {"Java_a_B_f", "NAME"}, .imports = {{"PyErr_Clear"}}});
  // The last edge of the export trie loses its label. Its NUL and its offset move up.
  const std::size_t label = bytes.find("_NAME");
  bytes.erase(label, 5).insert(label + 3, 5, '\0');
  REQUIRE(object_of(bytes).exports([](std::string_view name) { return name.empty(); }).size() == 1);
  CHECK(check_archive("x.jar", {{"libex.dylib", bytes}}).text.contains("PyErr_Clear"));
}

TEST_CASE("a C++ name is shown as it is written", "[loading]") {
  CHECK(check_in_jar({.imports = {{"_ZN3Foo3barEi"}}}).text.contains("Foo::bar(int)"));
}

TEST_CASE("musl and Android lack glibc's own names", "[loading]") {
  const Lines expected{"error undefined-symbol libex.so:__longjmp_chk"};
  CHECK(check_in_jar({.needed = {"libc.so"}, .imports = {{"__longjmp_chk"}, {"malloc"}}})
            .diagnostics == expected);
  CHECK(check_in_apk({.imports = {{"__longjmp_chk"}, {"malloc"}}}).diagnostics == expected);
}

TEST_CASE("a shipped library can be too old for its dependent", "[loading]") {
  const LibrarySpec dependent{
      .needed = {"libdep.so"}, .imports = {{"f", "V2", "libdep.so"}}, .search_path = "$ORIGIN"};
  CHECK(check_in_jar(dependent, {{"libdep.so", elf_bytes({.functions = {"f"}, .version = "V2"})}})
            .diagnostics.empty());
  const Outcome old =
      check_in_jar(dependent, {{"libdep.so", elf_bytes({.functions = {"f"}, .version = "V1"})}});
  CHECK(old.diagnostics == Lines{"error undefined-symbol libex.so:f"});
  CHECK(old.text.contains("too old"));
}

TEST_CASE("a DLL or dylib must have what is imported from it", "[loading]") {
  CHECK(check_dll({.needed = {"DEP.dll"},
                   .imports = {{"f", "", "DEP.dll"}, {"g", "", "DEP.dll"}, {"#1", "", "DEP.dll"}}},
                  {{"dep.dll", pe_bytes({.functions = {"f"}})}})
            .diagnostics ==
        Lines{"warning library-missing ex.dll:DEP.dll", "error undefined-symbol ex.dll:g"});
  const std::string dep = "@rpath/libdep.dylib";
  CHECK(check_dylib({.needed = {dep},
                     .imports = {{"f", "", dep}, {"g", "", dep}},
                     .search_path = "@loader_path"},
                    {{"libdep.dylib", macho_bytes({.functions = {"f"}})}})
            .diagnostics == Lines{"error undefined-symbol libex.dylib:g"});
}

TEST_CASE("a dependency sees the symbols of its dependent, and an unrelated library does not",
          "[loading]") {
  CHECK(check_in_jar({.functions = {"callback"}, .needed = {"libdep.so"}, .search_path = "$ORIGIN"},
                     {{"libdep.so", elf_bytes({.imports = {{"callback"}}})}})
            .diagnostics.empty());
  const Outcome unlinked =
      check_in_jar({.imports = {{"f"}}}, {{"libdep.so", elf_bytes({.functions = {"f"}})}});
  CHECK(unlinked.diagnostics == Lines{"error undefined-symbol libex.so:f"});
  CHECK(unlinked.text.contains("link with libdep.so"));
}

TEST_CASE("the imports of what may be a plug-in are only a warning", "[loading]") {
  CHECK(
      check_in_jar({}, {{"plugin.so", elf_bytes({.imports = {{"host_function"}}})}}).diagnostics ==
      Lines{"warning undefined-symbol plugin.so:host_function"});
}

TEST_CASE("a table entry for a function that nobody wrote fails", "[loading]") {
  const LibrarySpec spec{.imports = {{"body"}}, .table = {{"g", "()I", 0}}};
  CHECK(check_in_jar(spec).diagnostics == Lines{"error undefined-symbol libex.so:body"});
  CHECK(check_dylib(spec).diagnostics == Lines{"error undefined-symbol libex.dylib:body"});
}

TEST_CASE("a forwarder binds only if its chain ends at a function", "[loading]") {
  const NamedFile other{
      "other.dll", pe_bytes({.functions = {"body"},
                             .variables = {"data"},
                             .forwarders = {{"onward", "other.body"}, {"loop", "other.loop"}}})};
  const auto binds = [&](const std::string& target) {
    return std::ranges::contains(
        check_dll({.forwarders = {{"Java_a_B_g", target}}}, {other}).exports, "Java_a_B_g");
  };
  for (const char* target : {"other.body", "OTHER.onward", "other.#1", "kernel32.GetTickCount"}) {
    CHECK(binds(target));
  }
  for (const char* target : {"other.gone", "other.data", "other.loop", "other.#9", "absent.body"}) {
    CHECK_FALSE(binds(target));
  }
}

TEST_CASE("the minimum version is the highest requirement, and --oldest names what raises it",
          "[loading]") {
  const LibrarySpec spec{.needed = {"libc.so.6", "libstdc++.so.6", "libgcc_s.so.1"},
                         .imports = {{"memcpy", "GLIBC_2.14", "libc.so.6"},
                                     {"dlopen", "GLIBC_2.34", "libc.so.6"},
                                     {"_ZdlPvm", "CXXABI_1.3.9", "libstdc++.so.6"}}};
  CHECK(check_in_jar(spec).minimum_versions == Lines{"glibc=2.34", "glibcxx=3.4.21"});
  CHECK(check_in_jar(spec, {}, {"glibc=2.34", "glibcxx=3.4.21"}).diagnostics.empty());
  const Outcome outcome = check_in_jar(spec, {}, {"glibc=2.17"});
  CHECK(outcome.diagnostics == Lines{"error too-new libex.so:glibc"});
  CHECK(outcome.text.contains("dlopen (2.34)"));
  CHECK_FALSE(outcome.text.contains("memcpy"));
}

TEST_CASE("openpty without libutil needs glibc 2.34", "[loading]") {
  CHECK(check_in_jar({.needed = {"libc.so.6"}, .imports = {{"openpty"}}}).minimum_versions ==
        Lines{"glibc=2.34"});
  CHECK(check_in_jar({.needed = {"libc.so.6", "libutil.so.1"}, .imports = {{"openpty"}}})
            .minimum_versions.empty());
}

TEST_CASE("Android's level follows the note, the imports and the libraries", "[loading]") {
  CHECK(check_in_apk({.minimum_os = 24}).minimum_versions == Lines{"android=24"});
  CHECK(check_in_apk({.imports = {{"getrandom"}}, .minimum_os = 24}).minimum_versions ==
        Lines{"android=28"});
  CHECK(check_in_apk({.needed = {"libaaudio.so"}}, {"android=24"}).diagnostics ==
        Lines{"error too-new libex.so:android"});
}

TEST_CASE("no CPU is checked against a system older than itself", "[loading]") {
  CHECK(check_in_apk({.minimum_os = 21}, {"android=16"}).diagnostics.empty());
  CHECK(check_dylib({.machine = macho::CPU_TYPE_ARM64, .minimum_os = 0x0B0000}, {}, {"macos=10.13"})
            .diagnostics.empty());
  CHECK(check_dylib({.minimum_os = 0x0B0000}, {}, {"macos=10.13"}).diagnostics ==
        Lines{"error too-new libex.dylib:macos"});
}

TEST_CASE("--oldest takes only versions that are valid", "[loading]") {
  CHECK(parse_minimum_versions(Lines{"GLIBC = 2.17"}) ==
        MinimumVersions{{System::glibc, {{2, 17}}}});
  const std::string value =
      GENERATE("glibc", "musl=1.2", "glibc=17", "glibcxx=11", "android=7.0", "macos=x");
  CHECK_THROWS_AS(parse_minimum_versions(Lines{value}), InputError);
  CHECK_THROWS_AS(parse_minimum_versions(Lines{"glibc=2.17", "glibc=2.28"}), InputError);
}

TEST_CASE("glibc refuses an executable stack, except on MIPS", "[loading]") {
  const Lines expected{"error loader-refuses libex.so:executable-stack"};
  CHECK(check_in_jar({.stack_flags = 7}).diagnostics == expected);
  CHECK(check_in_jar({.needed = {"libc.so.6"}, .stack_flags = std::nullopt}).diagnostics ==
        expected);
  CHECK(check_in_jar(
            {.needed = {"libc.so.6"}, .machine = elf::EM_AARCH64, .stack_flags = std::nullopt})
            .diagnostics.empty());
  CHECK(check_in_jar({.machine = elf::EM_MIPS, .is_64 = false, .stack_flags = 7})
            .diagnostics.empty());
  CHECK(check_in_jar({.needed = {"libc.so"}, .stack_flags = 7}).diagnostics.empty());
}

TEST_CASE("glibc has room for a little initial-exec TLS, and musl for none", "[loading]") {
  const Lines expected{"error loader-refuses libex.so:initial-exec-tls"};
  CHECK(check_in_jar({.initial_exec_tls = 1600}).diagnostics.empty());
  CHECK(check_in_jar({.initial_exec_tls = 1800}).diagnostics == expected);
  CHECK(check_in_jar({.needed = {"libc.so"}, .initial_exec_tls = 4}).diagnostics == expected);
}

TEST_CASE("only a 64-bit Android library needs 16 KB pages", "[loading]") {
  CHECK(check_in_apk({.alignment = 4096}).diagnostics == Lines{"error page-size libex.so"});
  CHECK(check_in_jar({.alignment = 4096}).diagnostics.empty());
  CHECK(
      check_archive("x.apk", {{"lib/x86/libex.so",
                               elf_bytes(add_jni_export(
                                   {.machine = elf::EM_386, .is_64 = false, .alignment = 4096}))}})
          .diagnostics.empty());
}

TEST_CASE("Android needs DT_HASH only below API 23", "[loading]") {
  const Lines expected{"error loader-refuses libex.so:hash-table"};
  CHECK(check_in_apk({.minimum_os = 21, .hash = HashStyle::gnu}).diagnostics == expected);
  CHECK(check_in_apk({.hash = HashStyle::gnu}, {"android=21"}).diagnostics == expected);
  CHECK(
      check_in_apk({.minimum_os = 21, .hash = HashStyle::gnu}, {"android=23"}).diagnostics.empty());
}

TEST_CASE("Android refuses text relocations, and glibc does not", "[loading]") {
  const LibrarySpec spec{.more_dynamic = {{elf::DT_TEXTREL, 0}}};
  CHECK(check_in_apk(spec).diagnostics == Lines{"error loader-refuses libex.so:text-relocations"});
  CHECK(check_in_jar(spec).diagnostics.empty());
}

TEST_CASE("only arm64 code must be signed", "[loading]") {
  CHECK(check_dylib({.is_signed = false}).diagnostics.empty());
  CHECK(check_dylib({.machine = macho::CPU_TYPE_ARM64, .is_signed = false}).diagnostics ==
        Lines{"error loader-refuses libex.dylib:unsigned"});
}
