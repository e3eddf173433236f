"""What `header` and `export-list` do with files and odd names."""

import os
import pathlib

from harness import Case, execute, tool, write
from harness.java import INCLUDES, class_file, dex, jar, smali


class Header(Case):
    def test_an_unchanged_file_keeps_its_timestamp_and_a_changed_one_its_mode(self):
        self.answer("header", jar("x.jar", {"A": ["f()V"], "B": ["f()V"]}), "-d", "new/out")
        for name in "AB":
            os.utime(f"new/out/{name}.h", (1, 1))
        os.chmod("new/out/B.h", 0o640)
        self.answer("header", jar("x.jar", {"A": ["f()V"], "B": ["g()V"]}), "-d", "new/out")
        self.assertEqual(os.stat("new/out/A.h").st_mtime, 1)
        self.assertEqual(os.stat("new/out/B.h").st_mode & 0o777, 0o640)
        self.assertIn("Java_B_g", pathlib.Path("new/out/B.h").read_text())

    def test_names_that_differ_only_in_case(self):
        path = jar("x.jar", {"a/B": ["f()V"], "a/b": ["f()V"]})
        self.answer("header", path, "-d", "out")
        self.assertEqual(sorted(os.listdir("out")), ["a_B.h", "a_b.h"])
        # The link answers jnisym's probe as a file system that ignores case would.
        mock = "mkdir mac; ln -s .jnisym-$$-a mac/.jnisym-$$-A; exec jnisym header x.jar -d mac"
        done = execute("sh", "-c", mock)
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write both a_B.h and a_b.h", done.stderr)
        self.assertEqual(list(pathlib.Path("mac").glob("*.h")), [])

    def test_nothing_is_written_if_anything_fails(self):
        good, old = jar("x.jar", {"A": ["f()V"]}), write("out/A.h", "old")
        for place in (["-d", "out"], ["-o", old]):
            self.refuses("header", good, "absent.jar", *place, saying="absent.jar")
            self.refuses("header", good, "--class", "a.Nope", *place, saying="a.Nope")
            self.refuses(
                "header",
                good,
                jar("y.jar", {"p/A_B": ["f()V"], "p_A/B": ["f()V"]}),
                *place,
                saying="p.A_B and p_A.B both want",
            )
        self.refuses("export-list", "--format", "names", "absent.jar", "-o", old, saying="absent.jar")
        self.assertEqual((os.listdir("out"), old.read_text()), (["A.h"], "old"))

    def test_a_link_in_the_folder_is_replaced_and_not_followed(self):
        outside = write("outside", "mine")
        os.mkdir("out")
        os.symlink("../outside", "out/A.h")
        self.answer("header", jar("x.jar", {"A": ["f()V"]}), "-d", "out")
        self.assertEqual(outside.read_text(), "mine")

    def test_hostile_names_stay_text(self):
        name = 'x*/#error "\n\\/??/9'
        write("x.class", class_file(name, [('*"\n??\0\\', f"(L{name};)V")]))
        self.jnisym("header", "x.class", "--register", "-d", "out")
        (file,) = pathlib.Path("out").iterdir()
        self.assertEqual(sorted(os.listdir()), ["out", "x.class"])
        for language, standard in (("c", "c89"), ("c++", "c++11")):
            tool(
                "gcc",
                f"-std={standard}",
                "-fsyntax-only",
                "-Wall",
                "-Wextra",
                "-Werror",
                *INCLUDES,
                "-x",
                language,
                "-",
                input=file.read_text(),
            )

    def test_a_missing_superclass_draws_one_warning(self):
        paths = [
            write(f"{name}.class", class_file(name, ["f(Lx/Base;)V"], superclass="x/Base")) for name in "AB"
        ]
        (warning,) = self.jnisym("header", *paths).stderr.splitlines()
        self.assertIn("warning: cannot find x.Base", warning)
        write("cp/Base.class", class_file("x/Base", superclass="java/lang/Object"))
        self.assertEqual(self.answer("header", *paths, "--classpath", "cp").count("Header for class"), 2)

    def test_a_class_that_is_its_own_superclass(self):
        self.refuses(
            "header", write("A.class", class_file("A", ["f()V"], superclass="A")), saying="its own superclass"
        )

    def test_a_call_in_javahs_manner_is_told_how_to_spell_it(self):
        self.refuses("header", "com.ex.Lib", saying="jnisym header JAR_OR_FOLDER --only 'com.ex.Lib'")
        self.refuses("header", "--classpath", "a.jar:b", "Lib", saying="jnisym header a.jar b --only 'Lib'")
        self.refuses("header", "-cp", "a.jar", "com.ex.Lib", saying="app.jar --only com.ex.Lib")
        self.refuses("header", "Lib.jar", saying="cannot open")

    def test_constants_of_a_dex_file(self):
        fields = "".join(
            f".field static final {text}\n"
            for text in ["A:I = -0x2", "B:D = 1.5", "C:F = 0.1f", "D:C = '\\uffff'", "E:Z = true", "F:J"]
        )
        lines = self.answer("header", dex("x.dex", [smali("K", ["f()V"], fields)])).splitlines()
        self.assertEqual(
            [line.split()[2] for line in lines if line.startswith("#define K_")],
            ["-2L", "1.5", "0.1f", "65535L", "1L", "0LL"],
        )


class ExportList(Case):
    def test_names(self):
        path = jar("x.jar", {"a/B": ["f(J)V", "g(I)V", "g()V"]})
        self.assertEqual(
            self.answer("export-list", path, "--format", "names", "--also", "JNI_OnLoad").split(),
            ["Java_a_B_f", "Java_a_B_g__", "Java_a_B_g__I", "JNI_OnLoad"],
        )
        self.assertEqual(
            self.answer("export-list", path, "--format", "names", "--target", "windows-x86").split()[0],
            "_Java_a_B_f@16",
        )

    def test_also_cannot_add_script_text(self):
        self.refuses(
            "export-list",
            jar("x.jar", {"A": ["f()V"]}),
            "--format",
            "version-script",
            "--also",
            "x; *",
            saying="name of a C function",
        )
