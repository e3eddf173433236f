"""`header` and `export-list`, judged by javac, compilers, linkers and a JVM."""

import pathlib
import random
import re
import struct

from harness import Case, tool, write
from harness.java import INCLUDES, JDK, call_natives, jar, javac, jdk_release
from harness.native import cross, functions, library, mingw

TYPES = [
    "int",
    "long",
    "boolean",
    "byte",
    "char",
    "short",
    "float",
    "double",
    "String",
    "Class<?>",
    "Object",
    "Throwable",
    "java.io.IOException",
    "java.sql.SQLWarning",
    "org.w3c.dom.DOMError",
    "java.util.Map.Entry<?, ?>",
    "base.Oops",
    "base.Oops.Not",
    "T",
]
BASES = {
    "base/Oops.java": "package base; public class Oops extends Error { public static class Not {} }",
    "base/Root.java": "package base; public class Root { private static final int HIDDEN = 1; static final long a = 2; final int NOT = 3; }",
    "base/Mid.java": 'package base; public class Mid extends Root implements Face { static final String S = "s"; static final char c_é = 65535; }',
    "base/Face.java": "package base; interface Face { int NO = 4; }",
}


class RandomSources:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.count = 0

    def name(self):
        self.count += 1
        return "".join(self.rng.choices("aB_$é中𝒳", k=self.rng.randint(1, 3))) + str(self.count)

    def type(self):
        return self.rng.choice(TYPES) + "[]" * self.rng.choice([0, 0, 0, 1, 2])

    def real(self, code):
        # Before JDK 19, javac prints some values with more digits than they need.
        if jdk_release() < 19:
            return f"{self.rng.randint(-99999, 99999)}e{self.rng.randint(-10, 1)}"
        (value,) = struct.unpack(code, self.rng.randbytes(struct.calcsize(code)))
        return value.hex() if value - value == 0 else "0.0"

    def constant(self):
        kind, value = self.rng.choice(
            [
                ("int", self.rng.randint(-(2**31), 2**31 - 1)),
                ("long", f"{self.rng.randint(-2**63, 2**63 - 1)}L"),
                ("boolean", "true"),
                ("byte", -128),
                ("short", -3),
                ("char", 40000),
                ("float", self.real("f") + "f"),
                ("double", self.real("d")),
                ("float", "-0f"),
                ("Integer", 1),
            ]
        )
        return f"static final {kind} {self.name()} = {value};"

    def type_declaration(self, name, depth=0):
        members = [self.constant() for _ in range(self.rng.randint(0, 8))]
        for _ in range(self.rng.randint(0, 3)):
            method = self.name()
            for count in self.rng.sample(range(4), self.rng.choice([1, 1, 2])):
                parameters = ", ".join(f"{self.type()} p{index}" for index in range(count))
                members.append(
                    f"{self.rng.choice(['static', ''])} native <T extends Exception> {self.rng.choice(['void', self.type()])} {method}({parameters});"
                )
            members.append(f"void {method}(int a, int b, int c, int d) {{}}")
        members += [
            "static " + self.type_declaration(self.name(), depth + 1)
            for _ in range(self.rng.randint(0, 2 - depth))
        ]
        self.rng.shuffle(members)
        return f"class {name} {self.rng.choice(['', 'extends base.Mid', 'extends base.Oops'])} {{ {' '.join(members)} }}"

    def sources(self):
        return {
            f"S{index}.java": self.rng.choice(["", "package p_q.é;", "package a$b;"])
            + self.type_declaration(self.name())
            for index in range(60)
        }


def texts(folder):
    return {path.name: path.read_text() for path in pathlib.Path(folder).iterdir()}


class AgainstJavac(Case):
    def test_random_classes(self):
        javac({**BASES, **RandomSources(1).sources()}, "-h", "theirs")
        tool(
            JDK / "bin/jimage",
            "extract",
            "--dir",
            "platform",
            "--include",
            "glob:/java.base/java/lang/*",
            JDK / "lib/modules",
        )
        self.answer("header", "classes", "-d", "ours", "--classpath", "platform")
        theirs, ours = texts("theirs"), texts("ours")
        self.assertGreater(len(theirs), 80)
        self.assertEqual(sorted(ours), sorted(theirs))
        for name, text in theirs.items():
            self.assertEqual(ours[name], text)

    def test_class_forces_the_header_that_a_native_annotation_would(self):
        constant = "@java.lang.annotation.Native static final int X = 1;"
        nested = f"static class I$n {{ static class Most {{ {constant} java.util.Map.Entry<?, ?> e; }} }}"
        javac({"a/K.java": f"package a; class K {{ {constant} {nested} }}"}, "-h", "theirs")
        for name, file in (("a.K", "a_K.h"), ("a.K$I$n$Most", "a_K_I_n_Most.h")):
            self.assertEqual(self.answer("header", "classes", "--class", name) + "\n", texts("theirs")[file])

    def test_nan_and_infinities_are_valid_c(self):
        javac(
            {
                "K.java": "class K { static final float A = 0f / 0, B = -1f / 0; static final double C = 0d / 0, D = 1d / 0; native void f(); }"
            }
        )
        self.answer("header", "classes", "-o", "K.h")
        program = (
            '#include <math.h>\n#include "K.h"\nstatic const double c = K_C;\n'
            "int main(void) { return !(isnan(K_A) && K_B == -INFINITY && isnan(c) && K_D == INFINITY && sizeof K_A == 4); }"
        )
        for compiler, language in (("gcc", "c"), ("g++", "c++"), ("clang-22", "c")):
            tool(compiler, "-Wall", "-Werror", "-I.", *INCLUDES, "-x", language, "-", input=program)
            tool("./a.out")


JAVA = """package e_x;
public class Lib {
  static native int f(); native int f(int[] a, Lib b); native int é𝒳(String s, Exception e);
  static class In { native int g(double d); }
  Object anonymous = new Object() { native int h(); };
  void m() { class Local { native int i(); } }
}"""
KOTLIN = """package k
external fun top(x: Int): Int
object Single { external fun one(): Int; @JvmStatic external fun two(): Int }
class C {
  internal external fun inner(s: String?): Int
  companion object { external fun three(): Int; @JvmStatic external fun four(): Int }
}"""


class EndToEnd(Case):
    def build_and_call(self, class_path, expected_count, *flags):
        """Defines each function that the header declares, in C and in C++, and has a JVM call them."""
        self.answer("header", "classes", "-o", "all.h", *flags)
        self.answer("export-list", "classes", "--format", "version-script", "-o", "all.map")
        header = pathlib.Path("all.h").read_text()
        natives = self.rows("natives", "classes")
        self.assertEqual(len(natives), expected_count)
        numbers = {row[4]: index for index, row in enumerate(natives, 1)}
        source = '#include "all.h"\n'
        for head, symbol, types in re.findall(r"(JNIEXPORT \w+ JNICALL (\w+))\n  \((.*)\);", header):
            source += f"{head}({', '.join(f'{kind} p{n}' for n, kind in enumerate(types.split(', ')))}) {{ return {numbers[symbol]}; }}\n"
        script = "all.map"
        if flags:
            calls = " || ".join(f"{name}(env)" for name in re.findall(r"jint (jni_register_\w+)", header))
            source += f"""JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) {{ JNIEnv *env;
                (*(struct JNIInvokeInterface_ **)vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6); return {calls} ? -1 : JNI_VERSION_1_6; }}"""
            script = write("hook.map", "{ global: JNI_OnLoad; local: *; };")
        for compiler, language in (("gcc", "c"), ("g++", "c++")):
            lib = library(
                "libx.so",
                source,
                "-I.",
                "-Wall",
                "-Wpedantic",
                "-Werror",
                f"-Wl,--version-script={script}",
                compiler=compiler,
                language=language,
            )
            results = call_natives(class_path, sorted({row[0] for row in natives}), [lib])
            self.assertEqual(results, {f"{row[0]}.{row[1]}{row[2]}": str(numbers[row[4]]) for row in natives})
            self.assertEqual(
                set(self.verdicts("classes", lib, status=0).values()), {"registered" if flags else "bound"}
            )

    def test_java(self):
        self.build_and_call(javac({"e_x/Lib.java": JAVA}), 6)

    def test_register(self):
        self.build_and_call(javac({"e_x/Lib.java": JAVA}), 6, "--register")

    def test_kotlin(self):
        tool("kotlinc", "-nowarn", write("Top.kt", KOTLIN), "-d", "classes")
        self.build_and_call("classes:/usr/share/java/kotlin-stdlib.jar", 6)


class Linkers(Case):
    KEPT = [
        "Agent_OnLoad",
        "JNI_OnLoad",
        "JNI_OnLoad_x",
        "JavaCritical_a_B_f",
        "Java_a_B_f__I",
        "Java_a_B_g__",
        "extra",
    ]

    def make_list(self, kind, *flags):
        self.answer(
            "export-list",
            jar("x.jar", {"a/B": ["f(I)V", "g()V", "g(J)V"]}),
            "--format",
            kind,
            "--also",
            "extra",
            "-o",
            "list",
            *flags,
        )

    def test_a_version_script_keeps_all_that_a_jvm_could_use(self):
        self.make_list("version-script")
        source, flags = functions(*self.KEPT, "Java_a_B_f_1other", "helper"), [
            "--version-script=list",
            "--no-undefined-version",
            "--fatal-warnings",
        ]
        for lib in (
            library("gnu.so", source, "-Wl," + ",".join(flags)),
            cross("lld.so", source, "x86_64-linux-gnu", *flags),
        ):
            self.assertEqual(sorted(tool("nm", "-Dj", "--defined-only", lib).split()), self.KEPT)

    def test_so_does_a_macos_list(self):
        self.make_list("macos")
        lib = cross(
            "x.dylib",
            functions(*self.KEPT, "helper"),
            "arm64-apple-macos11",
            "-exported_symbols_list",
            "list",
            "-fatal_warnings",
        )
        self.assertEqual(sorted(tool("llvm-nm-22", "-gjU", lib).split()), ["_" + name for name in self.KEPT])

    def test_a_def_file_gives_names_that_the_jvm_tries(self):
        source = "".join(
            f"void __stdcall {head} {{}}\n"
            for head in [
                "Java_a_B_f(void *e, void *c, int a)",
                "Java_a_B_g__(void *e, void *c)",
                "Java_a_B_g__J(void *e, void *c, long long a)",
                "extra(void)",
            ]
        )
        for cpu, target in (("x86_64", "windows-x86_64"), ("i686", "windows-x86")):
            self.make_list("def", "--target", target)
            definitions = pathlib.Path("list").rename("x.def")
            for lib in (
                mingw("gnu.dll", source, definitions, cpu=cpu),
                cross("lld.dll", source, f"{cpu}-windows-msvc", "/def:x.def"),
            ):
                self.assertEqual(self.check("x.jar", lib, status=0)[target]["summary"]["bound"], 3)
