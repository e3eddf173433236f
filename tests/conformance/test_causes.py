"""Each verdict and cause of `check`, with a JVM as the judge of every ELF library."""

import pathlib

from harness import Case, tool, write
from harness.java import call_natives, jar
from harness.native import cross, functions, library, mingw, without_section_headers


class OnJvm(Case):
    def expect(self, verdict, lib, native="get_x(J)I", owner="a/B", flags=()):
        """Both `check` and the JVM accept the library, or both refuse it."""
        path = jar("x.jar", {owner: [native]})
        self.assertEqual(
            list(self.verdicts(path, lib, *flags, status=int(verdict != "bound")).values()), [verdict]
        )
        result = call_natives(path, [owner], [lib])[f"{owner}.{native}"]
        self.assertEqual(result.isdigit(), verdict == "bound", result)

    def expect_twins(self, cause, source, *flags, native="get_x(J)I", owner="a/B", **options):
        """The faulty library throws, and the prototype that the report gives repairs it."""
        lib = library("libx.so", source, *flags, **options)
        self.expect(f"missing/{cause}", lib, native, owner)
        (prototype,) = [
            line
            for line in self.jnisym("check", "x.jar", lib, status=1).stdout.splitlines()
            if line.strip().startswith("JNIEXPORT j")
        ]
        repaired = '#include <jni.h>\nextern "C" ' + prototype.replace(";", " { return 1; }")
        self.expect("bound", library("libx.so", repaired, compiler="g++", language="c++"), native, owner)

    def test_not_exported(self):
        body = "int Java_a_B_get_1x(void) { return 1; }\n"
        self.expect_twins("not-exported", body, "-fvisibility=hidden")
        self.expect_twins("not-exported", "static " + body)
        self.expect_twins("not-exported", body, f"-Wl,--version-script={write('map', '{ local: *; };')}")
        self.expect_twins(
            "not-exported",
            'int old(void) { return 1; } __asm__(".symver old, Java_a_B_get_1x@V1");',
            "-s",
            f"-Wl,--version-script={write('map', 'V1 {};')}",
        )

    def test_cxx_linkage(self):
        self.expect_twins("cxx-linkage", functions("Java_a_B_get_1x"), compiler="g++", language="c++")

    def test_decoration(self):
        self.expect_twins("decoration", functions("_Java_a_B_get_1x"))

    def test_bad_escape(self):
        self.expect_twins("bad-escape", functions("Java_a_B_get_x"))
        self.expect_twins("bad-escape", functions("Java_a_B0024C_caf00e9"), owner="a/B$C", native="café()I")

    def test_name_suffix(self):
        self.expect_twins("name-suffix", functions("Java_a_B_f"), native="f$main()I")

    def test_wrong_signature(self):
        self.expect_twins("wrong-signature", functions("Java_a_B_get_1x__I"))

    def test_moved(self):
        self.expect_twins("moved", functions("Java_a_B_get_1x"), owner="shaded/a/B")

    def test_misspelled(self):
        self.expect_twins("misspelled", functions("Java_a_B_gte_1x"))

    def test_absent_even_with_a_load_hook(self):
        self.expect_twins("absent", "EXPORT int JNI_OnLoad(void) { return 0x10006; }")

    def test_what_the_loader_finds_is_bound(self):
        name = "Java_a_B_get_1x"
        for source, *flags in [
            (functions(name + "__J"),),
            (functions(name), "-Wl,--hash-style=sysv"),
            (functions(name), f"-Wl,--version-script={write('map', 'V1 { global: *; };')}"),
            (f"__attribute__((weak)) int {name}(void) {{ return 1; }}",),
            (f'__attribute__((visibility("protected"))) int {name}(void) {{ return 1; }}',),
            (
                f'static int one(void) {{ return 1; }} static void *pick(void) {{ return one; }} int {name}(void) __attribute__((ifunc("pick")));',
            ),
        ]:
            self.expect("bound", library("libx.so", source, *flags))
        self.expect("bound", without_section_headers("libx.so"))

    def test_an_imported_or_patched_name_is_not_an_export(self):
        self.expect(
            "missing/absent",
            library("libx.so", "int Java_a_B_get_1x(void); int use(void) { return Java_a_B_get_1x(); }"),
        )
        lib = library("libx.so", functions("Java_z_Z_get_1x"), "-s")
        self.expect("missing/not-exported", write(lib, lib.read_bytes().replace(b"Java_z_Z", b"Java_a_B")))

    def test_a_variable_is_no_function(self):
        path, lib = jar("x.jar", {"a/B": ["f()I"]}), library("libx.so", "EXPORT int Java_a_B_f = 1;")
        self.assertEqual(self.verdicts(path, lib, status=1), {"a/B.f": "missing/not-exported"})
        self.assertIn("is a variable", self.jnisym("check", path, lib, status=1).stdout)

    def test_a_name_that_hotspot_never_looks_up(self):
        self.expect("missing/absent", library("libx.so", functions("Java_a_B_1f")), native="1f()I")

    def test_needed_libraries_supply_symbols(self):
        library("deep/libdeep.so", functions("Java_a_B_get_1x"))
        library("mid/libmid.so", "", "-Wl,--no-as-needed", "-Ldeep", "-ldeep", "-Wl,-rpath,${ORIGIN}/../deep")
        self.expect(
            "bound", library("libx.so", "", "-Wl,--no-as-needed", "-Lmid", "-lmid", "-Wl,-rpath,$ORIGIN/mid")
        )
        self.expect(
            "missing/absent",
            library("libx.so", "", "-Wl,--as-needed", "-Lmid", "-lmid", "-Wl,-rpath,$ORIGIN/mid"),
        )
        lib = library(
            "libx.so",
            "",
            "-Wl,--no-as-needed",
            "-Ldeep",
            "-ldeep",
            f"-Wl,-rpath,{pathlib.Path('deep').resolve()}",
        )
        self.assertRegex(self.jnisym("check", "x.jar", lib, status=1).stdout, "not searched +libdeep.so")
        self.expect("bound", lib, flags=["-L", "deep"])

    def test_overloads_all_run_the_short_name(self):
        path, lib = jar("x.jar", {"a/B": ["f(I)I", "f(J)I"]}), library(
            "libx.so", functions("Java_a_B_f", "Java_a_B_f__I", "Java_a_B_f__J")
        )
        self.assertEqual(set(call_natives(path, ["a/B"], [lib]).values()), {"1"})
        self.assertEqual(set(self.verdicts(path, lib, status=1).values()), {"conflict"})


class Reports(Case):
    def test_the_json_document(self):
        path, lib = jar("x.jar", {"com/ex/Lib": ["get_x(J)I"]}), library(
            "out/libex.so", functions("Java_com_ex_Lib_get_x")
        )
        export = {"symbol": "Java_com_ex_Lib_get_x", "library": "libex.so"}
        self.assertEqual(
            self.objects("check", path, lib, status=1),
            [
                {
                    "result": "fail",
                    "findings": [
                        {
                            "kind": "missing",
                            "cause": "bad-escape",
                            "severity": "error",
                            "subjects": ["com/ex/Lib.get_x(J)I"],
                            "source": "x.jar",
                            "library": "libex.so",
                            "targets": ["linux-x86_64"],
                            "message": "int com.ex.Lib.get_x(long)",
                            "fix": "an underscore is written _1. Rename the function:\n"
                            "JNIEXPORT jint JNICALL Java_com_ex_Lib_get_1x(JNIEnv *, jclass, jlong);",
                            "waived": False,
                        }
                    ],
                    "targets": [
                        {
                            "target": "linux-x86_64",
                            "libraries": ["libex.so"],
                            "oldest": {},
                            "summary": {
                                "natives": 1,
                                "bound": 0,
                                "registered": 0,
                                "vm": 0,
                                "unverified": 0,
                                "conflict": 0,
                                "missing": 1,
                                "waived": 0,
                            },
                            "methods": [
                                {
                                    "class": "com/ex/Lib",
                                    "name": "get_x",
                                    "descriptor": "(J)I",
                                    "static": True,
                                    "verdict": "missing",
                                    "cause": "bad-escape",
                                    "symbol": "Java_com_ex_Lib_get_1x",
                                    "waived": False,
                                    "candidates": [export],
                                }
                            ],
                            "orphans": [export],
                            "problems": [],
                        }
                    ],
                }
            ],
        )

    def test_a_moved_or_absent_class_is_one_finding(self):
        natives = [f"method{n}()V" for n in range(50)]
        path = jar("x.jar", {"new/B": natives, "a/Gone": ["x()V", "y()V"]})
        text = self.jnisym(
            "check",
            path,
            library("libx.so", functions(*[f"Java_old_B_method{n}" for n in range(50)])),
            status=1,
        ).stdout
        self.assertEqual(
            [line for line in text.splitlines() if line.startswith(("error", "warning"))],
            ["error[missing/absent]: 2 natives of a.Gone", "error[missing/moved]: 50 natives of new.B"],
        )

    def test_names_from_files_put_no_control_character_on_the_terminal(self):
        lib = cross(
            "1", 'int f(void) __asm__("Java_\\x1b[2J"); EXPORT int f(void) { return 0; }', "x86_64-linux-gnu"
        )
        path = jar("x.jar", {"a/\x1b": [("\x9b", "(L\x07;)V")]}, {"\x1b/lib\x1b.so": lib})
        for command, status in (("check", 1), ("exports", 0), ("natives", 0), ("header", 0)):
            done = self.jnisym(command, path, status=status)
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x9b\x07]")


class OtherPlatforms(Case):
    STDCALL = "EXPORT int __stdcall Java_a_B_f(void *env, void *type, %s) { return 1; }"

    def verdict(self, lib, status, natives=("f(J)I",)):
        return ",".join(self.verdicts(jar("x.jar", {"a/B": natives}), lib, status=status).values())

    def test_32_bit_windows(self):
        right = self.STDCALL % "long long x"
        self.assertEqual(self.verdict(cross("x.dll", right, "i686-windows-msvc"), 0), "bound")
        self.assertEqual(
            self.verdict(cross("x.dll", self.STDCALL % "int x", "i686-windows-msvc"), 1), "missing/decoration"
        )
        self.assertEqual(self.verdict(mingw("x.dll", right, cpu="i686"), 1), "missing/decoration")
        self.assertIn("--kill-at", self.jnisym("check", "x.jar", "x.dll", status=1).stdout)
        for flag in ("--kill-at", "--add-stdcall-alias"):
            dll = mingw("x.dll", right, f"-Wl,{flag}", cpu="i686")
            (report,) = self.objects("check", "x.jar", dll, "--strict", status=1)
            self.assertEqual([finding["kind"] for finding in report["findings"]], ["unchecked-call"])

    def test_cxx_and_hidden_functions(self):
        for triple in ("x86_64-windows-msvc", "i686-windows-msvc", "arm64-apple-macos11"):
            self.assertEqual(
                self.verdict(cross("x.lib0", functions("Java_a_B_f"), triple, language="c++"), 1),
                "missing/cxx-linkage",
            )
        hidden = (
            functions("other") + '__attribute__((visibility("hidden"))) int Java_a_B_f(void) { return 1; }'
        )
        self.assertEqual(self.verdict(mingw("x.dll", hidden), 1), "missing/not-exported")
        self.assertEqual(
            self.verdict(cross("x.dylib", hidden, "arm64-apple-macos11"), 1), "missing/not-exported"
        )

    def test_needed_libraries_count_on_macos_and_not_on_windows(self):
        user = "int Java_a_B_f(void); EXPORT int use(void) { return Java_a_B_f(); }"
        cross(
            "deps/libdep.dylib",
            functions("Java_a_B_f"),
            "arm64-apple-macos11",
            "-install_name",
            "@rpath/libdep.dylib",
        )
        self.assertEqual(
            self.verdict(
                cross(
                    "x.dylib", user, "arm64-apple-macos11", "deps/libdep.dylib", "-rpath", "@loader_path/deps"
                ),
                0,
            ),
            "bound",
        )
        self.assertEqual(
            self.verdict(mingw("x.dll", user, mingw("dep.dll", functions("Java_a_B_f")), "-s"), 1),
            "missing/absent",
        )

    def test_a_forwarder_is_followed(self):
        lib = cross("x.dll", "", "x86_64-windows-msvc", "/export:Java_a_B_f=other.Java_o_O_f")
        self.assertIn("ForwardedTo: other.Java_o_O_f", tool("llvm-readobj-22", "--coff-exports", lib))
        cross("other.dll", functions("Java_o_O_f"), "x86_64-windows-msvc")
        self.assertEqual(self.verdict(lib, 0), "bound")
        cross("other.dll", functions("Java_o_O_g"), "x86_64-windows-msvc")
        self.assertEqual(self.verdict(lib, 1), "missing/absent")
