"""No command destroys a file that it was not meant to replace."""

import json
import os
import pathlib

from harness import JNISYM, Case, execute, tool, write
from harness.java import class_file, jar, javac
from harness.native import functions, library

WRITERS = [["header"], ["header", "--stubs"], ["export-list", "--format", "names"]]


def contents(folder="."):
    return {path: path.read_bytes() for path in pathlib.Path(folder).rglob("*") if path.is_file()}


class Outputs(Case):
    def setUp(self):
        super().setUp()
        jar("a.jar", {"A": ["f()V"]})
        jar("b.jar", {"B": ["g()V"]})

    def test_an_empty_value_is_a_usage_error(self):
        before = contents()
        for command in WRITERS:
            for words in (["--output="], ["-o="], ["--output", ""], ["-o", ""]):
                self.refuses(*command, *words, "a.jar", "b.jar", saying="--output needs a FILE")
        self.refuses("header", "--directory=", "a.jar", "b.jar", saying="--directory needs a DIR")
        self.refuses("check", "--write-baseline=", "a.jar", "b.jar", saying="--write-baseline needs")
        self.refuses("natives", "--only=", "a.jar", "b.jar", saying="--only needs a GLOB")
        self.refuses("natives", "--json=", "a.jar", saying="--json takes no value")
        self.assertEqual(contents(), before)

    def test_an_input_is_not_replaced_under_any_name(self):
        os.symlink("a.jar", "soft.h")
        os.link("a.jar", "hard.h")
        before = contents()
        for command in WRITERS:
            for output in ("a.jar", "./a.jar", os.path.abspath("a.jar"), "soft.h", "hard.h"):
                self.refuses(*command, "a.jar", "-o", output, saying="would replace the input a.jar")
        self.refuses("header", "-", "-o", "a.jar", input="a.jar\n", saying="would replace the input")
        self.assertEqual(contents(), before)

    def test_no_archive_class_or_library_is_replaced(self):
        library("libx.so", functions("f"))
        tool("ar", "rc", "libx.a", "a.jar")
        script = b"#!/bin/sh\n" + b"# padding\n" * 500 + pathlib.Path("b.jar").read_bytes()
        outputs = ["b.jar", "libx.so", "libx.a", write("C", class_file("C")), write("run", script)]
        write("out/A.h", class_file("C"))
        before = contents()
        for output in outputs:
            self.refuses("header", "a.jar", "-o", output, saying="an archive, class or library")
        self.refuses("header", "a.jar", "-d", "out", saying="an archive, class or library")
        self.assertEqual(contents(), before)

    def test_a_log_behind_a_descriptor_is_added_to(self):
        os.symlink("/dev/stderr", "link")
        for output, redirection in [
            ("/dev/stderr", "2>>log"),
            ("/dev/stdout", ">>log"),
            ("/dev/fd/1", ">>log"),
            ("/proc/self/fd/7", "7>>log"),
            ("/dev/../dev/fd/3", "3>>log"),
            ("link", "2>>log"),
        ]:
            write("log", "earlier\n")
            tool("sh", "-c", f"jnisym export-list --format names a.jar -o {output} {redirection}")
            self.assertEqual(pathlib.Path("log").read_text(), "earlier\nJava_A_f\n", output)

    def test_what_follows_on_a_descriptor_does_not_overwrite_the_output(self):
        tool("sh", "-c", "(echo 1; jnisym export-list --format names a.jar -o /dev/stdout; echo 2) > log")
        self.assertEqual(pathlib.Path("log").read_text(), "1\nJava_A_f\n2\n")

    def test_include_guards_may_not_collide(self):
        path = jar("x.jar", {"p/A$B": ["f()V"], "p/A__B": ["f()V"]})
        for words in (["-d", "out"], ["-o", "out"], ["--stubs"]):
            self.refuses("header", path, *words, saying="both want the include guard _Included_p_A__B")
        self.assertFalse(os.path.exists("out"))

    def test_a_failed_rename_undoes_the_others(self):
        path = jar("x.jar", {name: ["f()V"] for name in "ABCD"})
        for name in "ACD":
            write(f"out/{name}.h", "old")
        before = contents("out")
        # strace makes the system refuse to move C.h, as another's file in a sticky folder would.
        calls = "rename,renameat,renameat2"
        done = execute(
            *["strace", "-o", "/dev/null", "-P", "out/C.h", "-e", f"inject={calls}:error=EPERM"],
            *[JNISYM, "header", path, "-d", "out", "--force"],
            env={"ASAN_OPTIONS": "detect_leaks=0", "PATH": os.environ["PATH"]},
        )
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn("out/C.h: cannot write", done.stderr)
        self.assertEqual(contents("out"), before)

    def test_stubs_replace_no_file(self):
        self.answer("header", "a.jar", "--stubs", "-o", "a.c")
        before = contents()
        self.refuses("header", "b.jar", "--stubs", "-o", "a.c", saying="may hold your work")
        self.assertEqual(contents(), before)


class Sources(Case):
    def test_stubs_that_were_filled_in_are_not_replaced_by_a_header(self):
        self.jnisym("header", jar("x.jar", {"a/B": ["f()I"]}), "--stubs", "-o", "x.c")
        self.refuses("header", "x.jar", "-o", "x.c", saying="would replace source code")
        for _ in range(2):
            self.jnisym("header", "x.jar", "--register", "-o", "tables.c")


class HandWrittenText(Case):
    EXPORT_FORMATS = ["version-script", "def", "macos", "names"]
    RULE_FORMATS = ["proguard", "graalvm", "jni-config"]
    COMMANDS = [
        ["header"],
        ["header", "--register"],
        *(["export-list", "--format", name] for name in EXPORT_FORMATS),
        *(["keep-rules", "libx.so", "--format", name] for name in RULE_FORMATS),
    ]
    LIBRARY_SOURCE = """#include <jni.h>
      JNIEXPORT void Java_p_A_f(JNIEnv *env, jclass unused, jobject object) {
        jclass type = (*env)->FindClass(env, "p/Point");
        (*env)->GetFieldID(env, type, "x", "I");
        (*env)->GetMethodID(env, type, "<init>", "([IJ)V");
        (*env)->AllocObject(env, type);
        (*env)->NewObjectArray(env, 1, type, 0);
      }"""

    def setUp(self):
        super().setUp()
        jar("a.jar", {"p/A": ["f(Ljava/lang/Object;)V", "f(I)V"], "p/Größe$B": ["g()[I"]})
        jar("b.jar", {"q/B": ["h()V"]})
        library("libx.so", self.LIBRARY_SOURCE)

    def assert_protected(self, command, text):
        """`command` refuses a file with `text`, and replaces it with --force."""
        with self.subTest(command=command, text=text):
            path = write("output", text)
            self.refuses(*command, "b.jar", "-o", path, saying="--force")
            self.assertEqual(path.read_text(), text)
            self.jnisym(*command, "b.jar", "-o", path, "--force")
            self.assertEqual(path.read_text(), self.jnisym(*command, "b.jar").stdout)

    def assert_replaced(self, command, text):
        with self.subTest(command=command, text=text):
            path = write("output", text)
            self.jnisym(*command, "b.jar", "-o", path)
            self.assertEqual(path.read_text(), self.jnisym(*command, "b.jar").stdout)

    def test_hand_written_files_need_force(self):
        resources = {"reflection": [], "resources": [{"glob": "my.properties"}]}
        reflection = {"reflection": [{"type": "my.Model", "allDeclaredFields": True}]}
        for text in [
            "all:\n\tcc -shared x.c\n",
            "-keep class my.Model { *; }\n",
            "V1 { global: my_api; local: *; };\n",
            "{\n  global:\n    Java_p_A_f;\n  local:\n    *;\n};\n",
            "EXPORTS\n  my_api\n",
            "my_api\n",
            "_my_api\n",
            "/* DO NOT EDIT THIS FILE - it is machine generated */\nint my_api(void);\n",
            '[\n{\n  "name":"my.Model",\n  "fields":[{"name":"x"}]\n}\n]\n',  # The tracing agent's layout.
            json.dumps(resources, indent=2) + "\n",
            json.dumps(reflection, indent=2) + "\n",
            "[" * 100_000 + "]" * 100_000,
        ]:
            for command in [*self.COMMANDS, ["header", "--stubs"]]:
                self.assert_protected(command, text)

    def test_empty_files_are_replaced(self):
        for command in [*self.COMMANDS, ["header", "--stubs"]]:
            self.assert_replaced(command, "")

    def test_output_is_replaced_only_by_its_own_command(self):
        for writer in self.COMMANDS:
            text = self.jnisym(*writer, "a.jar").stdout
            self.assert_replaced(writer, text.replace("\n", "\r\n"))
            for command in self.COMMANDS:
                (self.assert_replaced if command[0] == writer[0] else self.assert_protected)(command, text)

    def test_an_edited_prototype_needs_force(self):
        text = self.jnisym("header", "a.jar").stdout
        for original, edited in [
            ("JNIEXPORT ", "JNIEXPORT __attribute__((hot)) "),
            ("JNIEnv *", "JNIEnv *env"),
            ("jclass", "jclass type"),
            ("\n * Signature", " is slow\n * Signature"),
            ("\n */\nJNIEXPORT", " is slow\n */\nJNIEXPORT"),
        ]:
            self.assertIn(original, text)
            self.assert_protected(["header"], text.replace(original, edited))

    def test_a_line_added_anywhere_needs_force(self):
        for command, added_line in zip(
            self.COMMANDS,
            [
                "#define MY_FLAG 1\n",
                "/* my note */\n",
                "    my_api;\n",
                "  my_api\n",
                "_my_api\n",
                "my_api\n",
                "-keep class my.Model { *; }\n",
                '"comment": "mine",\n',
                '"allDeclaredFields": true,\n',
            ],
            strict=True,
        ):
            lines = self.jnisym(*command, "a.jar").stdout.splitlines(keepends=True)
            for index in range(len(lines) + 1):
                path = write("output", "".join([*lines[:index], added_line, *lines[index:]]))
                self.refuses(*command, "b.jar", "-o", path, saying="--force")

    def test_entries_added_in_the_generated_style_need_force(self):
        command = ["keep-rules", "libx.so"]
        rules = self.jnisym(*command, "a.jar").stdout
        self.assert_protected(command, rules + "-keep,includedescriptorclasses class my.Model\n")
        self.assert_protected(command, rules.replace("  int x;\n", "  int x;\n  <fields>;\n"))
        entries = json.loads(self.jnisym(*command, "a.jar", "--format", "jni-config").stdout)
        self.assert_protected(command, json.dumps([*entries, {"name": "my.Model"}], indent=2) + "\n")

    def test_functions_from_also(self):
        also = ["--also", "JNI_OnLoad", "--also", "my_api"]
        for name in self.EXPORT_FORMATS:
            command = ["export-list", "--format", name, "--target", "macos-aarch64"]
            text = self.answer(*command, "a.jar", *also) + "\n"
            self.assert_replaced([*command, *also[2:]], text)
            # In def and names, a function that is no longer given looks like one added by hand.
            (self.assert_protected if name in ("def", "names") else self.assert_replaced)(command, text)

    def test_rules_of_release_2_3_0_are_replaced(self):
        self.assert_replaced(
            ["keep-rules", "libx.so"],
            "# What native code needs of these classes. Written by jnisym keep-rules.\n"
            "-keepclassmembers,includedescriptorclasses class * {\n  int size();\n  long peer;\n}\n"
            "-keepclassmembers,includedescriptorclasses class p.A {\n  int[] x;\n}\n"
            "-keepclasseswithmembernames,includedescriptorclasses class p.A {\n  native <methods>;\n}\n",
        )

    def test_headers_of_javac_are_replaced(self):
        source = """package p; public class A { static final double HUGE = 1 / 0.0; static final long N = -1;
          native void größe(int[] a); static class B { static native String g(B b); } }"""
        javac({"p/A.java": source}, "-h", "include")
        for path in pathlib.Path("include").iterdir():
            self.assert_replaced(["header"], path.read_text())

    def test_links_to_hand_written_text_need_force(self):
        source = write("mine.c", "int my_api;\n")
        os.symlink(source, "symbolic.h")
        os.link(source, "hard.h")
        for path in ("symbolic.h", "hard.h"):
            self.refuses("header", "a.jar", "-o", path, saying="--force")
        self.assertEqual(source.read_text(), "int my_api;\n")

    def test_one_refused_header_leaves_the_directory_unchanged(self):
        path = jar("x.jar", {name: ["f()V"] for name in "ABC"})
        write("include/B.h", "int my_api;\n")
        before = contents("include")
        self.refuses("header", path, "-d", "include", saying="include/B.h: the output would replace text")
        self.assertEqual(contents("include"), before)
        self.answer("header", path, "-d", "include", "--force")
        self.assertIn("Java_B_f", pathlib.Path("include/B.h").read_text())

    def test_force_replaces_a_binary_file_but_no_input(self):
        write("classes/p/C.class", class_file("p/C"))
        jar("include/p_A.h", {"p/A": ["f()V"]})
        before = contents()
        for arguments in (
            ["a.jar", "-o", "a.jar"],
            ["classes", "-o", "classes/p/C.class"],
            ["a.jar", "--classpath", "b.jar", "-o", "b.jar"],
            ["include/p_A.h", "-d", "include"],
        ):
            self.refuses("header", *arguments, "--force", saying="would replace the input")
        self.assertEqual(contents(), before)
        self.answer("header", "a.jar", "-o", "b.jar", "--force")
        self.assertIn("Java_p_A_f", pathlib.Path("b.jar").read_text())
