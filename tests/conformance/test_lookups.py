"""`lookups`, the check of lookups and `keep-rules`, judged by a real JVM and by ProGuard."""

import json
import pathlib
import shutil
import struct

from harness import ROOT, Case, execute, strings, tool, write
from harness.java import INCLUDES, JDK, QUICK, dex, java, javac, smali
from harness.lookups import grade, logged_lookups
from harness.native import cross, library, mingw, universal

SOURCE = (ROOT / "tests/harness/lookups_fixture.c").read_text()
MAIN = """package fix;
public class Main {
  long peer;
  static void log(String text) {}
  static native void init();
  static native void registered(double unused, Sink sink);
  static native void dispose(long peer);
  static native int either(int wide);
  static native int choose(int which);
  native int use(Sink sink);
  public static void main(String[] arguments) {
    System.load(arguments[0]);
    init();
    new Main().use(new Sink());
    registered(0, new Sink());
    for (int i = 0; i < 5; i++) { either(i); choose(i); }
    System.out.print("done");
  }
}
class Sink { void onEvent(int n) {} void close() {} void unused() {} }
class Shape { boolean visible; }
class Point extends Shape { int x; long y; double width; float height; static Point ORIGIN; }
class Cached { boolean fresh; static Cached make() { return null; } }
class First {} class Second {} class Unused {}
class Case0 {} class Case1 {} class Case2 {} class Case3 {} class Case4 {}
"""
JNA_JAR = "/usr/share/java/jna.jar"
(JNA_LIBRARY,) = pathlib.Path("/usr/lib").glob("*/jni/libjnidispatch.system.so")


def build_fixture():
    javac({"fix/Main.java": MAIN}, "--release", "8")
    return library("libfix.so", SOURCE, "-O2", "-s").resolve()


def shrink(classes, into, main, *rules):
    keep_main = f"-keep class {main} {{ public static void main(java.lang.String[]); }}"
    options = "-dontwarn -dontnote -dontoptimize -dontpreverify"
    write("all.pro", "\n".join([*(f"-injars {path}" for path in classes), options, keep_main, *rules]))
    tool("proguard", "@all.pro", "-outjars", into)
    return into


class Listing(Case):
    def test_every_build_lists_just_what_the_jvm_sees(self):
        path = build_fixture()
        logged = logged_lookups("-cp", "classes", "fix.Main", path)[str(path)]
        expected = sorted({(each.kind, each.ancestry[0], each.name, each.descriptor) for each in logged})
        self.assertEqual(len(expected), 24)

        write("include/stdio.h", "")  # jni.h wants one, and the cross targets have no C library.
        headers = [*INCLUDES, "-Iinclude", "-ffreestanding", "-fno-exceptions"]
        builds = []
        for language in ("c", "c++"):
            for level in ("-O0", "-O1", "-O2", "-O3", "-Os", "-O2 -flto"):
                name = f"gcc-{language}{level}.so".replace(" ", "")
                builds.append(library(name, SOURCE, "-w", "-s", *level.split(), language=language))
            for triple in ("x86_64-linux-gnu", "aarch64-linux-gnu"):
                for level in ("-O0", "-O2", "-Oz", "-O2 -flto"):
                    name = f"clang-{language}-{triple}{level}.so".replace(" ", "")
                    flags = [*headers, *level.split(), "-funwind-tables"]
                    link = ["-s", "--eh-frame-hdr"]
                    builds.append(cross(name, SOURCE, triple, *link, language=language, flags=flags))
        for level in ("-O0", "-O2"):
            builds.append(mingw(f"mingw{level}.dll", SOURCE, "-w", "-s", level))
            for cpu in ("x86_64", "aarch64"):
                flags = [*headers, level, "-funwind-tables"]
                builds.append(cross(f"{cpu}{level}.dll", SOURCE, f"{cpu}-windows-msvc", flags=flags))
            flags = [*headers, level]
            for cpu in ("x86_64", "arm64"):
                builds.append(cross(f"{cpu}{level}.dylib", SOURCE, f"{cpu}-apple-macos11", flags=flags))
        rows = self.rows("lookups", "classes", *builds)
        for build in builds:
            with self.subTest(build.name):
                self.assertEqual([tuple(row[:4]) for row in rows if row[4] == build.name], expected)

        both = universal("both.dylib", "x86_64-O2.dylib", "arm64-O2.dylib")
        listed = self.objects("lookups", both, "--target", "macos-aarch64")
        self.assertEqual({each["target"] for each in listed}, {"macos-aarch64"})
        self.assertIn(
            ("method", None, "onEvent", "Java_fix_Main_use"),
            [(each["kind"], each["class"], each["name"], each["function"]) for each in listed],
        )

    def test_another_processor_takes_the_lookups_whose_texts_it_holds(self):
        write("include/stdio.h", "")
        flags = [*INCLUDES, "-Iinclude", "-ffreestanding"]
        cross("arm/libfix.so", SOURCE.replace('"onEvent"', '"onOther"'), "armv7a-linux-gnueabi", flags=flags)
        alone = self.jnisym("lookups", "arm/libfix.so")
        self.assertEqual(alone.stdout, "")
        self.assertIn("cannot read its code", alone.stderr)

        library("x64/libfix.so", SOURCE, "-O2")
        names = lambda target: {row[2] for row in self.rows("lookups", "arm", "x64", "--target", target)}
        self.assertEqual(names("linux-x86_64") ^ names("linux-arm"), {"onEvent"})

    def test_the_jdk_and_jna(self):
        javac({"Workload.java": (ROOT / "tests/harness/Workload.java").read_text()})
        logged = logged_lookups("-Djava.awt.headless=true", "-cp", "classes", "Workload")
        write(
            "Jna.java",
            "class Jna { public static void main(String[] a) { com.sun.jna.Native.getLastError(); } }",
        )
        logged[str(JNA_LIBRARY)] = logged_lookups("-cp", JNA_JAR, "Jna.java")[str(JNA_LIBRARY)]
        counts = {"class": 0, "name": 0, "missed": 0}
        paths = [path for path in logged if path != "-" and "libjvm" not in path]
        rows = self.rows("lookups", *paths, JDK / "lib/modules", JNA_JAR)
        for path in paths:
            own = [row for row in rows if row[4] == pathlib.Path(path).name]
            for level, lookups in grade(logged[path], own).items():
                counts[level] += len(lookups)
        total = sum(counts.values())
        self.assertGreater(total, 400)
        self.assertGreater(counts["class"] / total, 0.97, counts)
        self.assertLess(counts["missed"] / total, 0.01, counts)


class CxxStrings(Case):
    """Names that pass through std::string, whose members are often calls into the C++ library."""

    def test_every_build_lists_what_the_jvm_sees_and_nothing_else(self):
        expected = strings.seen_by_jvm()
        self.assertEqual(len(expected), 16)
        for compiler, *flags in [
            ("g++", "-std=c++17"),
            ("g++", "-std=c++23"),
            ("clang++-22",),
            ("clang++-22", "-stdlib=libc++"),
            ("clang++-22", "-stdlib=libc++", "-std=c++20", "-static-libstdc++"),
        ]:
            for level in ("-O0", "-O2", "-Os"):
                with self.subTest(f"{compiler} {flags} {level}"):
                    build = library(
                        "libb.so", strings.SOURCE, level, *flags, compiler=compiler, language="c++"
                    )
                    listed = {tuple(row[1:4]) for row in self.rows("lookups", build)}
                    self.assertEqual(listed | strings.UNKNOWABLE, expected)

        flags = ["-O2", "-D_GLIBCXX_USE_CXX11_ABI=0"]
        old = library("old.so", strings.SOURCE, *flags, compiler="g++", language="c++")
        listed = {tuple(row[1:4]) for row in self.rows("lookups", old)}
        self.assertLessEqual(listed, expected)
        self.assertLessEqual({"com/ex/ALongerNameThanFitsInside", "com/ex/Brief"}, {row[0] for row in listed})


class ClassesFromJava(Case):
    """A native that is handed its classes, more of them than fit in registers."""

    JAVA = """package a; public class B {
      static native void init(Class<?> c0, long n, Class<?> c1, long m, Class<?> c2, Class<?> c3);
      static native void either(Class<?> type);
      public static void main(String[] arguments) {
        System.load(arguments[0]);
        switch (arguments.length) { case 1: case 2: case 3: break; default: return; }
        init(C0.class, 1L, C1.class, 2L, C2.class, C3.class);
        either(C0.class);
        either(arguments.length == 1 ? C1.class : C0.class);
      }
    }
    class C0 { int f0, both; } class C1 { int f1, both; } class C2 { int f2; } class C3 { int f3; }"""
    C = """#include <jni.h>
      #define FIELD(n) (*env)->GetFieldID(env, c##n, "f" #n, "I")
      JNIEXPORT int Java_a_B_init(JNIEnv *env, jclass own, jclass c0, jlong n, jclass c1, jlong m, jclass c2, jclass c3) {
        return FIELD(0) && FIELD(1) && FIELD(2) && FIELD(3);
      }
      JNIEXPORT int Java_a_B_either(JNIEnv *env, jclass own, jclass type) {
        return !(*env)->GetFieldID(env, type, "both", "I");
      }"""

    def test_a_class_is_known_where_every_call_names_the_same(self):
        javac({"a/B.java": self.JAVA})
        path = library("libb.so", self.C, "-O2").resolve()
        logged = logged_lookups("-cp", "classes", "a.B", path)[str(path)]
        expected = {("-" if each.name == "both" else each.ancestry[0], each.name) for each in logged}
        self.assertEqual(len(expected), 5)
        for build in (path, mingw("b.dll", self.C, "-O2", *INCLUDES)):
            self.assertEqual({tuple(row[1:3]) for row in self.rows("lookups", "classes", build)}, expected)

        content = pathlib.Path("classes/a/B.class").read_bytes()
        write(
            "bad/a/B.class",
            content.replace(b"\x00\x00\x00\x01\x00\x00\x00\x03", b"\x00\x00\x00\x01\x7f\x00\x00\x03"),
        )
        self.assertNotEqual(
            pathlib.Path("bad/a/B.class").read_bytes(), content
        )  # Its switch is now too long.
        self.assertEqual(self.answer("header", "bad"), self.answer("header", "classes"))

        wrong = library(
            "libwrong.so", self.C.replace("FIELD(3)", 'FIELD(3) && (*env)->GetFieldID(env, c3, "f2", "I")')
        )
        self.assertIn(
            "NoSuchFieldError", execute(JDK / "bin/java", "-cp", "classes", "a.B", wrong.resolve()).stderr
        )
        self.assertIn("f2:I, which a.C3 lacks", self.jnisym("check", "classes", wrong, status=1).stdout)

    def test_the_same_in_a_dex_file(self):
        type = "Ljava/lang/Class;"
        init, either = f"init({type}J{type}J{type}{type})V", f"either({type})V"
        main = f""".method static main(I)V
          .registers 300
          const-wide v0, 0x1c1c1c1c1c1c1c1cL
          move/from16 v9, p0
          packed-switch v9, :cases
          :first
          const-class v9, La/C3;
          const-class v10, La/C0;
          const-wide/16 v11, 1
          const-class v0, La/C1;
          move-object v13, v0
          sget-wide v14, La/B;->m:J
          move-object/from16 v17, v9
          const-class v1, La/C2;
          move-object/16 v16, v1
          invoke-static/range {{v10 .. v17}}, La/B;->{init}
          const-class v2, La/C0;
          invoke-static {{v2}}, La/B;->{either}
          const-class v2, La/C1;
          %s
          const-class v2, La/C0;
          :joined
          invoke-static {{v2}}, La/B;->{either}
          return-void
          :cases
          .packed-switch 1
          :first
          .end packed-switch
          %s
        .end method"""
        path = library("libb.so", self.C, "-O2")
        fields = {(f"a/C{number}", f"f{number}") for number in range(4)}
        guarded = ":try\nmonitor-enter v2\n:end\n%s {:try .. :end} :joined"
        for owner, branch, table in [
            ("a/C0", "nop", ""),
            ("-", "if-eqz v9, :joined", ""),
            ("-", "goto :joined", ""),
            ("-", "packed-switch v9, :table", ":table\n.packed-switch 1\n:joined\n.end packed-switch"),
            ("-", "sparse-switch v9, :table", ":table\n.sparse-switch\n1000 -> :joined\n.end sparse-switch"),
            ("-", guarded % ".catchall", ""),
            ("-", guarded % ".catch Ljava/lang/Error;", ""),
        ]:
            classes = dex("classes.dex", [smali("a/B", [init, either], main % (branch, table))])
            listed = {tuple(row[1:3]) for row in self.rows("lookups", classes, path)}
            self.assertEqual(listed, fields | {(owner, "both")}, branch)


class Idioms(Case):
    """Each body passes with the first of its EITHER, and fails in a JVM and in check with the second."""

    JAVA = """package com.ex;
      public class Lib {
        enum Color { RED, GREEN }
        static class Sink { int count; Sink() {} Sink(int n) {} void onEvent(int n) {} }
        static class Child extends Sink { int own; }
        static native void run(Sink sink, Sink[][] grid, int one);
        public static void main(String[] arguments) {
          System.load(arguments[0]);
          run(new Sink(), new Sink[][] {{new Sink()}}, 1);
        }
      }"""
    FRAME = """#include <jni.h>
      #define JNI(function, ...) (*env)->function(env, __VA_ARGS__)
      #define SINK JNI(FindClass, "com/ex/Lib$Sink")
      #define COLOR(name) JNI(GetStaticFieldID, type, name, "Lcom/ex/Lib$Color;")
      #define EITHER(right, wrong) %s
      JNIEXPORT void Java_com_ex_Lib_run(JNIEnv *env, jclass own, jobject sink, jobjectArray grid, jint one) { %s }
      %s"""

    def judge(self, body, saying, levels=("-O0", "-O2"), rest=""):
        javac({"com/ex/Lib.java": self.JAVA})
        for version, status in (("right", 0), ("wrong", 1)):
            source = self.FRAME % (version, body, rest)
            for compiler in ("gcc", "clang-22"):
                for level in levels:
                    with self.subTest(f"{version} {compiler} {level}"):
                        path = library("libex.so", source, "-w", level, compiler=compiler).resolve()
                        report = self.jnisym("check", "--strict", "classes", path, status=status).stdout
                        self.assertIn(f"error[{saying}" if status else "1 bound", report)
                        self.jnisym("check", "classes", path, status=status)
            jvm = execute(
                JDK / "bin/java", *QUICK, "-XX:-CreateCoredumpOnCrash", "-cp", "classes", "com.ex.Lib", path
            )
            self.assertEqual(jvm.returncode != 0, bool(status), jvm.stderr)
        return report

    def test_a_name_from_a_switch(self):
        cases = "".join(
            f"case {number}: name = {name}; break;"
            for number, name in enumerate(['"RED"', 'EITHER("GREEN", "BLUE")', '"GREEN"', '"RED"', '"GREEN"'])
        )
        self.judge(
            'jclass type = JNI(FindClass, "com/ex/Lib$Color"); const char *name;'
            f"switch (one) {{ {cases} default: return; }} COLOR(name);",
            "member-not-found",
        )

    def test_a_name_from_a_table(self):
        table = """static const char *names[] = {"RED", EITHER("GREEN", "BLUE"), "RED"};
          jclass type = JNI(FindClass, "com/ex/Lib$Color");"""
        self.judge(table + "if ((unsigned)one <= 2) COLOR(names[one]);", "member-not-found")
        self.judge(table + "if (one >= 0 && one < 3) COLOR(names[one]);", "member-not-found")
        self.judge(table + "if (one > 2 || one < 0) return; COLOR(names[one]);", "member-not-found")
        unbounded = library("libex.so", self.FRAME % ("right", table + "COLOR(names[one]);", ""), "-O2")
        self.assertIn("1 name that could not be followed", self.answer("check", "classes", unbounded))

    def test_an_argument_picks_the_constructor(self):
        self.judge(
            """jclass type = SINK;
            if (one == 0) JNI(NewObject, type, JNI(GetMethodID, type, "<init>", "()V"));
            else JNI(GetMethodID, type, "<init>", EITHER("(I)V", "(J)V"));""",
            "member-not-found",
        )

    def test_a_cleared_failure_whose_id_is_used_all_the_same(self):
        self.judge(
            """jmethodID id = JNI(GetMethodID, SINK, EITHER("onEvent", "onOther"), "(I)V");
            if ((*env)->ExceptionCheck(env)) (*env)->ExceptionClear(env);
            JNI(CallVoidMethod, sink, id, 1);""",
            "member-not-found",
        )

    def test_the_class_of_an_element(self):
        self.judge(
            """jobject element = JNI(GetObjectArrayElement, JNI(GetObjectArrayElement, grid, 0), 0);
            JNI(GetFieldID, JNI(GetObjectClass, element), EITHER("count", "total"), "I");""",
            "member-not-found",
        )

    def test_a_superclass(self):
        for child in ('JNI(FindClass, "com/ex/Lib$Child")', "JNI(GetObjectClass, child)"):
            self.judge(
                f"""jobject child = JNI(AllocObject, JNI(FindClass, "com/ex/Lib$Child"));
                JNI(GetFieldID, JNI(GetSuperclass, {child}), EITHER("count", "own"), "I");""",
                "member-not-found",
            )

    def test_misnamed_classes(self):
        for right, wrong in (
            ("com/ex/Lib$Sink", "com/ex/Lib/Sink"),
            ("java/io/IOException", "java/lang/IOException"),
            ("java/lang/IllegalStateException", "java/lang/IllegalStateExeption"),
        ):
            report = self.judge(f'JNI(FindClass, EITHER("{right}", "{wrong}"));', "class-not-found", ["-O2"])
            self.assertIn(f'look up "{right}"', report)

    def test_a_hook_that_returns_no_version(self):
        hook = """JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) {
          void *env;
          if ((*vm)->GetEnv(vm, &env, JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
          return EITHER(JNI_VERSION_1_6, JNI_OK);
        }"""
        self.judge("", "loader-refuses", rest=hook)

    def test_a_member_of_a_subclass_on_the_class_path(self):
        javac({"a/B.java": "package a; class B { static native void f(java.net.SocketAddress address); }"})
        source = """#include <jni.h>
          JNIEXPORT void Java_a_B_f(JNIEnv *env, jclass own, jobject address) {
            (*env)->GetMethodID(env, (*env)->GetObjectClass(env, address), "getPort", "()I");
          }"""
        self.jnisym("check", "--strict", "classes", library("libb.so", source, "-O2"), "--classpath", JDK)


class Checking(Case):
    def findings(self, *inputs, status):
        (report,) = self.objects("check", *inputs, status=status)
        return {
            subject: finding
            for finding in report["findings"]
            for subject in finding["subjects"]
            if finding["kind"].endswith("-not-found")
        }

    def test_each_slip_fails_in_a_jvm_and_gets_its_fix(self):
        self.assertEqual(self.findings("classes", build_fixture(), status=0), {})
        for right, wrong, subject, fix in [
            ('"peer", "J"', '"peer", "I"', "fix/Main.peer:I", 'has, "J"'),
            (
                "GetStaticMethodID, cached",
                "GetMethodID, cached",
                "fix/Cached.make()Lfix/Cached;",
                "GetStatic",
            ),
            ('"visible"', '"visibel"', "fix/Point.visibel:Z", '"visible"'),
            ('"fix/Case2"', '"old/Case2"', "old/Case2", '"fix/Case2"'),
            ('"fix/Case3"', '"fix.Case3"', "fix.Case3", "slashes"),
            ('"close", "()V"', '"hashCode", "()J"', "fix/Sink.hashCode()J", "keep-rules"),
            ("String;)V", "String)V", "fix/Main.log(Ljava/lang/String)V", "String;)V"),
        ]:
            with self.subTest(wrong):
                path = library("libslip.so", SOURCE.replace(right, wrong), "-O2").resolve()
                run = execute(JDK / "bin/java", *QUICK, "-cp", "classes", "fix.Main", path)
                self.assertRegex(run.stderr, "NoSuch|NoClassDefFound")
                findings = self.findings("classes", path, status=1)
                self.assertEqual(list(findings), [subject])
                self.assertIn(fix, findings[subject]["fix"])

    def test_a_probe_is_a_warning_and_a_missing_overload_an_error(self):
        javac({"a/B.java": "package a; class B { static native void f(); void g(int n) {} }"})
        native = """#include <jni.h>
          JNIEXPORT jmethodID Java_a_B_f(JNIEnv *env, jclass type) {
            jmethodID id = (*env)->GetMethodID(env, type, "g", "(J)V");
            if (%s) { (*env)->ExceptionClear(env); id = (*env)->GetMethodID(env, type, "g", "(I)V"); }
            return id;
          }"""
        for condition, severity, status in [("!id", "warning", 0), ("id", "error", 1)]:
            findings = self.findings("classes", library("liba.so", native % condition, "-O2"), status=status)
            self.assertEqual(
                {name: each["severity"] for name, each in findings.items()}, {"a/B.g(J)V": severity}
            )


class OddCode(Case):
    """Each body is that of the native a.B.f, which main calls."""

    JAVA = """package a; public class B { static native void f();
      public static void main(String[] a) { System.load(a[0]); f(); System.out.print("done"); } }
      class C { int field; }"""

    def build(self, body, more="", level="-O2"):
        source = f"""#include <jni.h>
          #include <stdio.h>
          {more}
          extern "C" JNIEXPORT void Java_a_B_f(JNIEnv *env, jclass own) {{ {body} }}"""
        return library("liba.so", source, level, language="c++").resolve()

    def expect(self, severities, body, more=""):
        """The JVM fails just where there is an error."""
        javac({"a/B.java": self.JAVA}, "--release", "8")
        fails = "error" in severities
        for level in ("-O0", "-O2"):
            path = self.build(body, more, level)
            (report,) = self.objects("check", "classes", path, status=int(fails))
            self.assertEqual([each["severity"] for each in report["findings"]], severities, (level, body))
        self.assertEqual(
            execute(JDK / "bin/java", *QUICK, "-cp", "classes", "a.B", path).stdout != "done", fails
        )

    def test_a_name_that_the_hook_replaces_is_not_looked_up(self):
        hook = '%s; extern "C" jint JNI_OnLoad(JavaVM *, void *) { %s; return JNI_VERSION_1_6; }'
        for variable, change in [
            ('static const char *name = "a/Old"', 'name = "a/C"'),
            ('const char *name = "a/Old"', 'name = "a/C"'),
            ('static char name[64] = "a/Old"', 'snprintf(name, 64, "%s/C", "a")'),
        ]:
            self.expect([], "env->FindClass(name);", hook % (variable, change))
        self.expect(["error"], "env->FindClass(name);", hook % ('char name[64] = "a/Old"', ""))

    def test_a_name_that_any_code_changes_is_not_looked_up(self):
        for variable, change, name in [
            ('static char text[16] = "gone"', 'if (!getenv("UNSET")) strcpy(text, "field")', "text"),
            ('static char text[] = "fielx"', "text[4] = 'd'", "text"),
            (
                'static char text[16] = "gone"',
                'snprintf(text, 16, "fiel%c", getenv("UNSET") ? 1 : 100)',
                "text",
            ),
            ('const char *text = "gone"', 'if (!getenv("UNSET")) text = "field"', "text"),
            (
                'struct { long n; const char *text; } row = {1, "gone"}',
                'row.text = getenv("UNSET") ? "" : "field"',
                "row.text",
            ),
        ]:
            more = f"""#include <stdlib.h>
              #include <string.h>
              {variable}; __attribute__((constructor)) static void change() {{ {change}; }}"""
            self.expect([], f'env->GetFieldID(env->FindClass("a/C"), {name}, "I");', more)

    def test_a_failure_that_is_cleared_is_a_warning_unless_another_is_thrown(self):
        lookup = 'env->GetMethodID(own, "newer", "()V")'
        self.expect(["warning"], f"if (!{lookup}) env->ExceptionClear();")
        self.expect(["warning"], f"{lookup}; if (env->ExceptionCheck()) env->ExceptionClear();")
        throw = 'env->ThrowNew(env->FindClass("java/lang/Error"), "old")'
        self.expect(["error"], f"if (!{lookup}) {{ env->ExceptionClear(); {throw}; }}")
        hook = """extern "C" jint JNI_OnLoad(JavaVM *vm, void *) {
          JNIEnv *env; vm->GetEnv((void **)&env, JNI_VERSION_1_6);
          if (!env->FindClass("a/Plugin")) { env->ExceptionClear(); %s; }
          return JNI_VERSION_1_6; }"""
        self.expect(["warning"], "", hook % "")
        self.expect(["error"], "", hook % "return JNI_ERR")

    def test_half_a_descriptor_is_no_class_name(self):
        self.expect(["error"], 'env->FindClass("Ljava/lang/String");')

    def test_sections_that_leave_out_the_code_hide_no_lookup(self):
        path = self.build('env->FindClass("a/C");')
        content = bytearray(path.read_bytes())
        (start,), (count,) = struct.unpack_from("<Q", content, 40), struct.unpack_from("<H", content, 60)
        for header in range(start, start + 64 * count, 64):
            if content[header + 8] & 4:  # SHF_EXECINSTR
                struct.pack_into("<Q", content, header + 32, 1)
        path.write_bytes(content)
        self.assertEqual([row[1] for row in self.rows("lookups", path)], ["a/C"])

    def test_a_class_that_a_loader_finds_keeps_its_name(self):
        javac({"a/B.java": self.JAVA}, "--release", "8")
        path = self.build(
            """jclass type = env->FindClass("java/lang/Class");
          jmethodID find = env->GetStaticMethodID(type, "forName", "(Ljava/lang/String;)Ljava/lang/Class;");
          jobject found = env->CallStaticObjectMethod(type, find, env->NewStringUTF("a.C"));
          if (found) env->GetFieldID((jclass)found, "field", "I");"""
        )
        kept = shrink(["classes"], "kept.jar", "a.B", self.answer("keep-rules", "classes", path))
        self.assertEqual(java("-Xverify:none", "-cp", kept, "a.B", path), "done")

    def test_keep_rules_warns_of_a_member_that_its_class_lacks(self):
        javac({"a/B.java": self.JAVA})
        path = self.build('env->GetFieldID(env->FindClass("a/C"), "gone", "I");')
        self.assertIn("lack a/C.gone I", self.jnisym("keep-rules", "classes", path).stderr)


class AnalysisLimits(Case):
    """Within a limit the absent field is an error. Past it, every format reports unchecked-call."""

    def build_library(self, declarations, body):
        javac({"a/N.java": "package a; class N { int present; static native void f(int index); }"})
        source = f"""#include <jni.h>
          jfieldID id;
          {declarations}
          JNIEXPORT void Java_a_N_f(JNIEnv *env, jclass type, unsigned index) {{ {body} }}"""
        return library("libn.so", source, "-O0" if "call0" in source else "-O2")

    def build_nested_calls(self, depth):
        parameters = "(JNIEnv *env, jclass type, const char *name)"
        helpers = f'static void call0{parameters} {{ id = (*env)->GetFieldID(env, type, name, "I"); }}'
        for level in range(1, depth):
            helpers += f"static void call{level}{parameters} {{ call{level - 1}(env, type, name); }}"
        return self.build_library(helpers, f'call{depth - 1}(env, type, "absent");')

    def build_nested_class_arguments(self, depth):
        parameters = "(JNIEnv *env, jclass type)"
        helpers = f'static void call0{parameters} {{ id = (*env)->GetFieldID(env, type, "absent", "I"); }}'
        for level in range(1, depth):
            helpers += f"static void call{level}{parameters} {{ call{level - 1}(env, type); }}"
        return self.build_library(helpers, f"call{depth - 1}(env, type);")

    def build_nested_returns(self, depth):
        helpers = 'static const char *call0(void) { return "absent"; }'
        for level in range(1, depth):
            helpers += f"static const char *call{level}(void) {{ return call{level - 1}(); }}"
        return self.build_library(helpers, f'id = (*env)->GetFieldID(env, type, call{depth - 1}(), "I");')

    def build_table(self, count):
        names = "".join(f'"absent{index}",' for index in range(count))
        lookup = f'if (index < {count}) id = (*env)->GetFieldID(env, type, names[index], "I");'
        return self.build_library(f"static const char *const names[] = {{{names}}};", lookup)

    def build_switch(self, count):
        cases = "".join(f'case {n}: name = "absent{n}"; sink = {n * n}; break;' for n in range(count))
        body = f"""const char *name; switch (index) {{ {cases} default: return; }}
          id = (*env)->GetFieldID(env, type, name, "I");"""
        return self.build_library("volatile int sink;", body)

    def get_subjects(self, kind, *arguments, status):
        (report,) = self.objects("check", *arguments, status=status)
        return [name for each in report["findings"] if each["kind"] == kind for name in each["subjects"]]

    def test_every_lookup_within_the_limits_is_checked(self):
        for build, size, expected_count in [
            (self.build_nested_calls, 40, 1),
            (self.build_nested_class_arguments, 40, 1),
            (self.build_nested_returns, 15, 1),
            (self.build_table, 33, 33),
            (self.build_table, 500, 500),
            (self.build_switch, 48, 48),
            (self.build_switch, 300, 300),
        ]:
            with self.subTest(f"{build.__name__} {size}"):
                subjects = self.get_subjects("member-not-found", "classes", build(size), status=1)
                self.assertEqual(len(subjects), expected_count)

    def test_a_limit_is_reported_in_every_format(self):
        for build, size in [
            (self.build_nested_calls, 70),
            (self.build_nested_returns, 30),
            (self.build_table, 600),
            (self.build_switch, 600),
        ]:
            with self.subTest(build.__name__):
                arguments = "classes", build(size), "--allow", "member-not-found"
                (subject,) = self.get_subjects("unchecked-call", *arguments, status=0)
                self.assertEqual(subject, "libn.so:Java_a_N_f")
                self.assertIn("the limit of", self.jnisym("lookups", "libn.so").stderr)
                for format in ("text", "sarif", "github", "junit"):
                    self.assertIn("unchecked-call", self.answer("check", *arguments, "--format", format))
                self.jnisym("check", *arguments, "--strict", status=1)

    def build_for_two_processors(self, directory, package, field, cpus=("x86_64", "i686")):
        write("include/stdio.h", "")
        source = f"""#include <jni.h>
          EXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) {{
            JNIEnv *env;
            (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6);
            jclass type = (*env)->FindClass(env, "com/{package}/Lib");
            return (*env)->GetFieldID(env, type, "{field}", "J") ? JNI_VERSION_1_6 : JNI_ERR;
          }}"""
        flags = [*INCLUDES, "-Iinclude", "-ffreestanding"]
        for cpu in cpus:
            cross(f"{directory}/linux-{cpu}/libnative.so", source, f"{cpu}-linux-gnu", flags=flags)
        return shutil.make_archive(directory, "zip", directory)

    def test_an_unrelated_library_of_the_same_name_is_no_fallback(self):
        javac({f"com/{name}/Lib.java": f"package com.{name}; class Lib {{ long peer; }}" for name in "abc"})
        unrelated = self.build_for_two_processors("a", "a", "peer")
        faulty = self.build_for_two_processors("b", "b", "handle")
        unreadable = self.build_for_two_processors("c", "c", "peer", ["i686"])
        options = "classes", "--allow-empty", "--target", "linux-x86"
        for inputs in ((faulty,), (unrelated, faulty), (faulty, unrelated)):
            subjects = self.get_subjects("member-not-found", *inputs, *options, status=1)
            self.assertEqual(subjects, ["com/b/Lib.handle:J"])
        for inputs in ((unreadable,), (unrelated, unreadable)):
            subjects = self.get_subjects("unchecked-call", *inputs, *options, "--strict", status=1)
            self.assertEqual(subjects, ["libnative.so"])


class Keeping(Case):
    NATIVES = "-keepclasseswithmembernames class * { native <methods>; }"

    def test_a_shrunk_jar_fails_without_the_rules_and_runs_with_them(self):
        path = build_fixture()
        self.jnisym("check", shrink(["classes"], "bare.jar", "fix.Main", self.NATIVES), path, status=1)
        rules = self.answer("keep-rules", "classes", path)
        self.assertRegex(rules, r"class fix.Shape {[^}]*boolean visible;")
        self.assertNotIn("nused", rules)
        kept = shrink(["classes"], "kept.jar", "fix.Main", rules)
        self.assertEqual(java("-Xverify:none", "-cp", kept, "fix.Main", path), "done")
        self.jnisym("check", kept, path)

    def test_jna_runs_when_shrunk_with_the_rules(self):
        main = """public class Use { public static void main(String[] a) {
          System.out.print(com.sun.jna.Function.getFunction("c", "abs").invokeInt(new Object[] {-7})); } }"""
        inputs = [javac({"Use.java": main}, "--release", "8", "-cp", JNA_JAR), shutil.copy(JNA_JAR, ".")]
        rules = self.jnisym("keep-rules", *inputs, JNA_LIBRARY).stdout
        kept = shrink(inputs, "kept.jar", "Use", rules)
        self.assertEqual(java("-Xverify:none", "-cp", kept, "Use"), "7")
        self.jnisym("check", kept, JNA_LIBRARY)
        blanket = shrink(inputs, "blanket.jar", "Use", "-keep class com.sun.jna.** { *; }")
        self.assertLess(pathlib.Path(kept).stat().st_size, 0.7 * pathlib.Path(blanket).stat().st_size)

    def test_graalvm_lists_members_under_the_class_that_declares_them(self):
        inputs = ["classes", build_fixture()]
        older = json.loads(self.answer("keep-rules", *inputs, "--format", "jni-config"))
        self.assertIn(
            ("fix.Shape", [{"name": "visible"}]), [(each["name"], each.get("fields")) for each in older]
        )
        methods = [{"name": "close", "parameterTypes": []}, {"name": "onEvent", "parameterTypes": ["int"]}]
        self.assertIn(
            methods, [entry.get("methods", [])[-2:] for entry in older if entry["name"] == "fix.Sink"]
        )

        self.jnisym("keep-rules", *inputs, "--format", "graalvm", "-o", "metadata.json")
        newer = [{"type": entry.pop("name"), "jniAccessible": True, **entry} for entry in older]
        self.assertEqual(json.loads(pathlib.Path("metadata.json").read_text()), {"reflection": newer})
        self.refuses("keep-rules", *inputs, "--format", "graal", saying="graalvm")
