"""`exports` and `check` on real libraries, judged by nm, llvm-readobj and what a JVM bound."""

import collections
import glob
import os
import re

from harness import Case, debian, execute, tool, verdicts_of, write
from harness.java import JDK, jar
from harness.native import cross, functions, library, mingw, universal

JNI_NAME = re.compile(r"_?(Java_|JavaCritical_|(JNI_OnLoad|JNI_OnUnload|Agent_On(Load|Attach|Unload))(_|$))")
NAMES = ["JNI_OnLoad", "Java_a_B_f", "Java_a_B_f_1g", "Java_a_B_g__I", "Java_x"]


def is_elf(path):
    with open(path, "rb") as file:
        return file.read(4) == b"\x7fELF"


class Exports(Case):
    def test_the_systems_libraries_agree_with_nm(self):
        folder = "/usr/lib/" + tool("gcc", "-dumpmachine").strip()
        found = (
            glob.glob(f"{folder}/**/*.so*", recursive=True)
            + glob.glob("/usr/lib/jni/*.so*")
            + glob.glob(f"{JDK}/lib/**/*.so", recursive=True)
        )
        paths = sorted({os.path.realpath(path) for path in found if os.path.isfile(path) and is_elf(path)})
        expected = collections.Counter()
        for path, symbol in re.findall(
            r"^(\S+):\w+ [A-Zi] ([^@\s]+)(?:@@\S+)?$",
            execute("nm", "-DA", "--defined-only", *paths).stdout,
            re.M,
        ):
            if JNI_NAME.match(symbol):
                expected[symbol, os.path.basename(path)] += 1
        self.assertGreater(len(expected), 2000)
        self.assertEqual(
            collections.Counter((row[0], os.path.basename(row[2])) for row in self.rows("exports", *paths)),
            expected,
        )

    def test_pe_agrees_with_llvm_readobj(self):
        source = functions(*NAMES, "other")
        for lib in [
            mingw("gnu.dll", source),
            *[cross(f"{cpu}.dll", source, f"{cpu}-windows-msvc") for cpu in ("i686", "x86_64", "aarch64")],
        ]:
            theirs = re.findall(r"Name: (J\S+)", tool("llvm-readobj-22", "--coff-exports", lib))
            self.assertEqual(([row[0] for row in self.rows("exports", lib)], theirs), (NAMES, NAMES))

    def test_macho_agrees_with_llvm_objdump(self):
        slices = [
            cross(f"{cpu}.dylib", functions(*NAMES, "other"), f"{cpu}-apple-macos11", fixups)
            for cpu, fixups in (("x86_64", "-no_fixup_chains"), ("arm64", "-fixup_chains"))
        ]
        for lib in slices:
            theirs = sorted(
                re.findall(r" (_J\S+)", tool("llvm-objdump-22", "--macho", "--exports-trie", lib))
            )
            self.assertEqual(
                [row[:2] for row in self.rows("exports", lib)],
                [
                    list(pair)
                    for pair in zip(theirs, ["-", "a.B.f", "a.B.f_g", "a.B.g(int)", "-"], strict=True)
                ],
            )
        self.assertEqual(
            collections.Counter(o["target"] for o in self.objects("exports", universal("both", *slices))),
            {"macos-x86_64": 5, "macos-aarch64": 5},
        )

    def test_notes_and_os_abi_decide_the_system(self):
        note = '__asm__(".section .note.android.ident,\\"a\\",@note; .balign 4; .long 8, 4, 1; .asciz \\"Android\\"; .long 21; .text");'
        for triple, extra, target in (
            ("x86_64-freebsd", "", "freebsd-x86_64"),
            ("aarch64-linux-android", note, "android-aarch64"),
        ):
            self.assertEqual(
                self.objects("exports", cross("libx.so", extra + functions("Java_a_B_f"), triple))[0][
                    "target"
                ],
                target,
            )

    def test_what_is_not_a_library_is_called_what_it_is(self):
        for triple, name in (
            ("x86_64-linux-gnu", "elf.o"),
            ("x86_64-windows-msvc", "coff.o"),
            ("arm64-apple-macos11", "macho.o"),
        ):
            tool(
                "clang-22",
                f"--target={triple}",
                "-c",
                "-o",
                name,
                write("x.c", "int main(void) { return 0; }"),
            )
        tool("ar", "rc", "libx.a", "elf.o")
        tool("gcc", "-o", "program", "x.c")
        tool("objcopy", "--only-keep-debug", library("libx.so", functions("Java_a_B_f")), "libx.debug")
        write("libscript.so", "/* GNU ld script */\nGROUP ( libx.so.1 )\n")
        for path, kind in {
            "elf.o": "an object file",
            "coff.o": "object file",
            "macho.o": "an object file",
            "libx.a": "a static archive",
            "program": "an executable",
            "libx.debug": "debug information",
            "libscript.so": "a linker script",
        }.items():
            self.refuses("exports", path, saying=kind)
            self.refuses("check", jar("x.jar", {"a/B": ["f()V"]}), "libx.so", path, saying=kind)
        os.remove("x.jar")
        done = self.jnisym("exports", ".")
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("Java_a_B_f\ta.B.f\tlibx.so\n", 1))


class Products(Case):
    def test_debians_packages_bind_as_on_a_jvm(self):
        failures = {}
        for row, path, libraries in debian.packages():
            with self.subTest(row["jar"]):
                # Z3 looks up a String field as a long, so Global.getParameter throws.
                bugs = ["com/microsoft/z3/Native$StringPtr.value:J"] if "z3" in row["jar"] else []
                status = int(row["missing"] + row["unverified"] != "00" or bool(bugs))
                (report,) = self.objects("check", path, *libraries, status=status)
                (target,) = report["targets"]
                others = [
                    subject
                    for finding in report["findings"]
                    for subject in finding["subjects"]
                    if finding["severity"] == "error" and finding["kind"] not in ("missing", "unverified")
                ]
                counts = {**target["summary"], "orphans": len(target["orphans"])}
                keys = ("bound", "registered", "unverified", "missing", "orphans")
                self.assertEqual(
                    ([counts[key] for key in keys], others), ([int(row[key]) for key in keys], bugs)
                )
                failures[row["jar"]] = [
                    name.split("/")[-1]
                    for name, verdict in verdicts_of(target).items()
                    if verdict.startswith("missing")
                ]
        self.assertEqual(failures["zstd-jni.jar"], ["Zstd.searchLengthMax", "Zstd.searchLengthMin"])
        self.assertEqual({name.split(".")[0] for name in failures["snappy-java.jar"]}, {"BitShuffleNative"})

    def test_java_base_of_jdk_17_by_itself(self):
        (target,) = self.check(JDK / "jmods/java.base.jmod", status=1).values()
        self.assertEqual((target["summary"]["registered"], target["problems"]), (139, []))
        self.assertEqual(
            [name for name, verdict in verdicts_of(target).items() if verdict.startswith("missing")],
            ["sun/nio/ch/Net.discardOOB"],
        )
