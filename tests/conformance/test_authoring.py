"""`members` judged by javap and dexdump, stubs by compilers and a JVM, and keep rules by ProGuard."""

import re

from harness import Case, tool, write
from harness.java import (
    JDK,
    call_natives,
    class_file,
    classes_in,
    dex,
    jar,
    java,
    javac,
    javap_members,
    smali,
)
from harness.native import library, tables

from .test_lookups import shrink

LIB = """package p;
public class Lib {
  static final int env = 1;
  static class Failure extends Exception {}
  static native int add(int a, long b);
  static native double add(double[] a);
  native Failure größe_(String s, Failure f);
  native void none();
  static class Inner { static native boolean[] flags(); }
}"""
CRITICAL = "package dalvik.annotation.optimization; public @interface CriticalNative {}"
FAST = """public class Fast {
  @interface Other { String[] names(); Deprecated inner(); }
  @Other(names = {"a", "b"}, inner = @Deprecated(since = "1"))
  @dalvik.annotation.optimization.CriticalNative static native int add(int a, long b);
  @dalvik.annotation.optimization.CriticalNative static native void tick();
  static native void plain();
}"""
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Wmissing-declarations", "-I."]


class Members(Case):
    def test_java_base(self):
        jmod = JDK / "jmods/java.base.jmod"
        expected = javap_members(
            [f"jar:file:{jmod}!/classes/{name}.class" for name in classes_in(jmod, "classes/")]
        )
        self.assertGreater(len(expected), 50_000)
        for ours, theirs in zip(self.rows("members", jmod), expected, strict=True):
            self.assertEqual(ours, theirs)

    def test_a_dex_file(self):
        rest = (
            ".field x:[J\n.field static é:La/B;\n"
            ".method public constructor <init>(I)V\n.registers 2\nreturn-void\n.end method\n"
        )
        path = dex("x.dex", [smali("a/B", ["f(I)V", "f(J)V"], rest), smali("a/A", ["g()La/B;"])])
        members = re.findall(
            r"\(in L(.*);\)\n +name +: '(.*)'\n +type +: '(.*)'\n +access +: (.*)", tool("dexdump", path)
        )
        self.assertEqual(len(members), 6)
        self.assertEqual(
            self.objects("members", path),
            [
                {
                    "class": owner,
                    "name": name,
                    "descriptor": type,
                    "static": "STATIC" in access,
                    "kind": "method" if "(" in type else "field",
                }
                for owner, name, type, access in sorted(members)
            ],
        )


class Stubs(Case):
    def test_each_native_links_and_throws(self):
        classes = javac({"p/Lib.java": LIB})
        for language, flags, options in [
            ("c", ["-std=c99"], []),
            ("c++", ["-std=c++11"], []),
            ("c", ["-Wl,--version-script=hook.map"], ["--register"]),
            ("c++", ["-Wl,--version-script=hook.map"], ["--register"]),
        ]:
            write("hook.map", "{ global: JNI_OnLoad; local: *; };")
            self.answer("header", classes, "-d", ".", *options)
            source = self.answer("header", classes, "--stubs", *options) + "\n"
            path = library("libx.so", source, *STRICT, *flags, language=language)
            results = call_natives(classes, ["p/Lib", "p/Lib$Inner"], [path])
            self.assertEqual(len(results), 5)
            self.assertEqual(
                {text.split(":")[0] for text in results.values()}, {"java.lang.UnsupportedOperationException"}
            )
            self.assertTrue(results["p/Lib.add(IJ)I"].endswith(": int p.Lib.add(int, long)"))
            self.assertIn("5 natives: 5 ", self.jnisym("check", classes, path).stdout)

    def test_critical_natives_from_javac_and_smali(self):
        annotation = ".annotation build Ldalvik/annotation/optimization/CriticalNative;\n.end annotation"
        for path in (
            javac({"Fast.java": FAST, "dalvik/annotation/optimization/CriticalNative.java": CRITICAL}),
            dex("x.dex", [smali("Fast", [f"add(IJ)I\n{annotation}", "plain()V", f"tick()V\n{annotation}"])]),
        ):
            header = self.answer("header", path, "--register")
            self.assertEqual(
                dict(re.findall(r"JNICALL Java_Fast_(\w+)\n  (.*);", header)),
                {"add": "(jint, jlong)", "tick": "(void)", "plain": "(JNIEnv *, jclass)"},
            )
            write("Fast.h", header + "\n")
            library("libx.so", self.answer("header", path, "--stubs") + "\n", *STRICT)


def build_library(*statements):
    """A library in which a.N.f runs `statements`; `object` is its first argument."""
    return library(
        "libn.so",
        f"""#include <jni.h>
        extern "C" JNIEXPORT void Java_a_N_f(JNIEnv *env, jclass own, jobject object) {{
          {"; ".join(statements)}; }}""",
        language="c++",
    ).resolve()


class KeepRules(Case):
    """R8's full mode ignores -keepclassmembers for a class that Java code never instantiates."""

    MAIN = """package a; public class N { %s static native void f(Object object);
      public static void main(String[] a) throws Exception {
        System.load(a[0]); f(new %s()); System.out.print("done"); } }"""

    def test_instance_members_of_a_native_class_get_keep(self):
        javac({"a/N.java": self.MAIN % ("long peer;", "Object")}, "--release", "8")
        path = build_library('env->GetFieldID(own, "peer", "J")')
        rules = self.answer("keep-rules", "classes", path)
        self.assertIn("\n-keep,includedescriptorclasses class a.N {\n  long peer;\n}", rules)
        self.assertEqual(
            java("-Xverify:none", "-cp", shrink(["classes"], "kept.jar", "a.N", rules), "a.N", path), "done"
        )

    def test_members_of_an_unknown_class_get_one_rule_each(self):
        javac({"a/N.java": self.MAIN % ("", "Peer") + "class Peer { long peer; }"}, "--release", "8")
        path = build_library(
            'env->GetFieldID(env->GetObjectClass(object), "peer", "J")',
            'if (!object) env->GetMethodID(env->GetObjectClass(object), "absent", "()V")',
        )
        rules = self.jnisym("keep-rules", "classes/a/N.class", path).stdout
        for member in ("long peer;", "void absent();"):
            self.assertIn(
                f"-keepclasseswithmembers,includedescriptorclasses class * {{\n  {member}\n}}", rules
            )
        self.assertEqual(
            java("-Xverify:none", "-cp", shrink(["classes"], "kept.jar", "a.N", rules), "a.N", path), "done"
        )

    def test_the_rules_that_check_and_explain_suggest_repair_a_shrunk_jar(self):
        other_classes = "class Peer { Token token; } class Token {}"
        javac({"a/N.java": self.MAIN % ("", "Peer") + other_classes}, "--release", "8")
        path = build_library('env->GetFieldID(env->GetObjectClass(object), "token", "La/Token;")')
        natives_rule = "-keepclasseswithmembernames class * { native <methods>; }"
        bare_jar = shrink(["classes"], "bare.jar", "a.N", natives_rule)
        for index, advice in enumerate(
            [
                self.jnisym("check", bare_jar, path, status=1).stdout,
                self.answer("explain", "java.lang.NoSuchFieldError: token"),
            ]
        ):
            rule = re.search(r"-keepclasseswithmembers,.*}", advice)[0]
            kept = shrink(["classes"], f"kept{index}.jar", "a.N", natives_rule, rule)
            self.assertEqual(java("-Xverify:none", "-cp", kept, "a.N", path), "done")


class DeepHierarchies(Case):
    DEPTH = 3000

    def write_hierarchy(self, base_source, leaf_natives=()):
        """a.C{n} extends a.C{n-1}, down to a.C0, which `base_source` declares. a.N is the last subclass."""
        javac({"a/C0.java": "package a; " + base_source})
        entries = {
            f"a/C{n}.class": class_file(f"a/C{n}", superclass=f"a/C{n - 1}") for n in range(1, self.DEPTH)
        }
        entries["a/N.class"] = class_file("a/N", leaf_natives, f"a/C{self.DEPTH - 1}")
        return ["classes", jar("x.jar", {}, entries)]

    def test_members_are_resolved_at_any_depth(self):
        inputs = self.write_hierarchy(
            "abstract class C0 implements I { int count; static int total; } interface I { void call(); }",
            ["f(Ljava/lang/Object;)V"],
        )
        path = build_library('env->GetFieldID(own, "count", "I")', 'env->GetMethodID(own, "call", "()V")')
        self.assertIn("2 of 2 checked", self.jnisym("check", *inputs, path, "--strict").stdout)
        rules = self.answer("keep-rules", *inputs, path)
        self.assertIn("class a.C0 {\n  int count;\n}", rules)
        self.assertIn("class a.I {\n  void call();\n}", rules)
        for name, descriptor, expected_fix in [
            ("total", "I", "it is static"),
            ("count", "J", 'the descriptor that the class has, "I"'),
            *((name, "I", 'look up "count"') for name in ("cuont", "counts", "Count", "mount")),
            ("other", "I", "class a.N { int other; }"),
        ]:
            path = build_library(f'env->GetFieldID(own, "{name}", "{descriptor}")')
            self.assertIn(expected_fix, self.jnisym("check", *inputs, path, status=1).stdout)

    def test_an_inherited_native_is_registered_at_any_depth(self):
        inputs = self.write_hierarchy("class C0 { static native int g(); }")
        path = library("libn.so", tables({"a/N": ["g()I"]}))
        self.assertIn("1 registered", self.jnisym("check", *inputs, path).stdout)

    def test_headers_have_constants_and_throwables_from_any_depth(self):
        inputs = self.write_hierarchy(
            "class C0 extends Error { static final int K = 7; }", ["f(La/N;La/C9;)V"]
        )
        header = self.jnisym("header", *inputs).stdout
        self.assertIn("#define a_N_K 7L", header)
        self.assertIn("(JNIEnv *, jclass, jthrowable, jthrowable);", header)

    def test_a_cycle_of_superclasses_terminates(self):
        entries = {
            "a/N.class": class_file("a/N", ["f(La/B;)V"], "a/B"),
            "a/B.class": class_file("a/B", superclass="a/A"),
            "a/A.class": class_file("a/A", superclass="a/B"),
        }
        inputs = [jar("x.jar", {}, entries), build_library('env->GetFieldID(own, "count", "I")')]
        self.refuses("header", "x.jar", saying="a.A is its own superclass")
        self.assertIn("member-not-found", self.jnisym("check", *inputs, status=1).stdout)
        self.assertIn("int count;", self.jnisym("keep-rules", *inputs).stdout)

    def test_the_limit_on_superinterfaces_is_stated(self):
        path = build_library('env->GetFieldID(own, "count", "I")')
        for count in (1024, 1025):
            names = [f"I{n}" for n in range(count)]
            source = f"""package a; class N implements {", ".join(names)} {{
              int count; static native void f(Object object); }}"""
            javac({"a/N.java": source + "".join(f"interface {name} {{}}" for name in names)})
            for command in ("check", "keep-rules"):
                if count == 1024:
                    self.jnisym(command, "classes", path)
                else:
                    self.refuses(command, "classes", path, saying="than the limit of 1,024")
