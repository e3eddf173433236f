"""Names and codes, judged by the installed JDK."""

import random
import re

from harness import Case, execute, tool, write
from harness.java import INCLUDES, JDK, call_natives, class_file, javac, jdk_release
from harness.native import functions, library

SOURCE = """package p_q.r;
public class Do$lar {
  static native int plain(); native int _under_score_(); static native int café(); static native int 𝒳中();
  static native int over(); static native int over(int[][] a, String b); native int over(In_ner a, java.util.Map.Entry<?, ?> b);
  public static class In_ner { native int f(long a, double b); class Deeper { native int g(); } }
}"""
CLASSES = ["p_q/r/Do$lar", "p_q/r/Do$lar$In_ner", "p_q/r/Do$lar$In_ner$Deeper"]


class Mangling(Case):
    def test_a_jvm_calls_the_functions_that_its_own_errors_asked_for(self):
        errors = call_natives(javac({"p_q/r/Do$lar.java": SOURCE}), CLASSES, [])
        self.assertEqual(len(errors), 9)
        names = self.rows(
            "mangle",
            "--both",
            "-",
            input="".join(f"12:00 ERROR Caused by: {error}\n" for error in errors.values()),
        )
        self.assertEqual(
            self.answer("mangle", "-", input="\n".join(errors)).split(), [long for _, long in names]
        )
        for chosen in (
            [long for _, long in names],
            [long if "over" in short else short for short, long in names],
        ):
            results = call_natives("classes", CLASSES, [library("libx.so", functions(*chosen))])
            self.assertEqual(results, {method: str(index) for index, method in enumerate(errors, 1)})

    def test_a_jvm_links_exactly_the_random_names_that_mangle_allows(self):
        rng = random.Random(1)
        methods = sorted({"".join(rng.choices("ab0134_$- é𝒳", k=rng.randint(1, 4))) for _ in range(300)})
        write("a/B.class", class_file("a/B", [(name, "()I") for name in methods]))
        lines = "".join("a/B\t%s\n" % name.replace(" ", "\\u0020") for name in methods)
        symbols = self.jnisym("mangle", "-", input=lines, status=1).stdout.split("\n")
        # A refused name gets the function that it would have had, to show that the JVM passes it over.
        refused = set(
            re.findall(r"looks up (\w+),", self.jnisym("mangle", "-", input=lines, status=1).stderr)
        )
        exported = sorted(refused | set(filter(None, symbols)))
        results = call_natives(".", ["a/B"], [library("libx.so", functions(*exported))])
        for name, symbol in zip(methods, symbols):
            self.assertRegex(
                results[f"a/B.{name}()I"],
                f"^{exported.index(symbol) + 1}$" if symbol else "UnsatisfiedLinkError",
            )

    def test_a_real_error_about_a_library_is_recognised(self):
        error = call_natives(".", [], [write("libbad.so", b"\x7fELF")], "-XX:-PrintWarnings")["load"]
        self.refuses("mangle", error, saying="about loading a library")


class Codes(Case):
    def listed(self):
        return {
            name: int(value, 0)
            for group, _ in self.rows("decode", "--list")
            for value, name in self.rows("decode", group, "--list")
        }

    def values_in_c(self, expressions):
        lines = "".join(f'printf("%lld\\n", (long long)({text}));\n' for text in expressions)
        tool(
            "gcc",
            *INCLUDES,
            "-o",
            "values",
            "-x",
            "c",
            "-",
            input=f"#include <stdio.h>\n#include <jvmti.h>\n#include <jdwpTransport.h>\nint main(void) {{\n{lines}}}",
        )
        return [int(line) for line in tool("./values").split()]

    def test_every_constant_of_the_headers_is_listed_with_its_value(self):
        text = "".join(
            (JDK / "include" / name).read_text() for name in ("jvmti.h", "jni.h", "jdwpTransport.h")
        )
        names = sorted(
            set(
                re.findall(r"^\s*((?:JVMTI|JDWPTRANSPORT_ERROR)_\w+)\s*=", text, re.M)
                + re.findall(r"#define (JNI_(?:OK|E\w+|VERSION\w+|COMMIT|ABORT))\s", text)
            )
        )
        self.assertGreater(len(names), 240)
        listed, values = self.listed(), dict(zip(names, self.values_in_c(names)))
        # These two differ between JDKs.
        self.assertLessEqual(values.pop("JVMTI_MAX_EVENT_TYPE_VAL"), listed["JVMTI_MAX_EVENT_TYPE_VAL"])
        self.assertIn("JVMTI_VERSION", listed)
        self.assertRegex(self.answer("decode", "version", values.pop("JVMTI_VERSION")), r"\d")
        self.assertEqual({name: listed.get(name) for name in values}, values)

    def test_every_capability_has_the_bit_that_the_compiler_gives_it(self):
        names = re.findall(r"unsigned int (can_\w+) : 1", (JDK / "include/jvmti.h").read_text())
        self.assertGreater(len(names), 40)
        bits = self.values_in_c(
            [f"(union {{ jvmtiCapabilities c; long long n; }}){{.c = {{.{name} = 1}}}}.n" for name in names]
        )
        self.assertEqual(self.answer("decode", "capability", *bits).split(), names)

    def test_mark_ids_are_those_of_the_running_jvm(self):
        flags = [
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+EnableJVMCI",
            "-XX:+EagerJVMCI",
            "-Djvmci.PrintConfig=true",
            "-version",
        ]
        config = dict(re.findall(r"CodeInstaller::(\w+) = (-?\d+)", execute(JDK / "bin/java", *flags).stdout))
        ours = {name: value for _, value, name in self.rows("decode-mark", "--jdk", jdk_release(), "--list")}
        self.assertEqual({name: config.get(name) for name in ours}, ours)
