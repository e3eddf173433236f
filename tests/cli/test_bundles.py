"""`check` with several targets, alternatives and archives."""

from harness import Case, verdicts_of, write
from harness.java import class_entries, dex, jar, smali, zip_bytes
from harness.native import cross, functions, library, tables, universal

CLASSES = {"a/B": ["f()I", "g()I", "h()I"]}
FULL = functions("Java_a_B_f", "Java_a_B_g", "Java_a_B_h")
STALE = functions("Java_a_B_f", "Java_a_B_g")
ARM64, X64 = "aarch64-linux-gnu", "x86_64-linux-gnu"


def missing(targets):
    return {name: target["summary"]["missing"] for name, target in targets.items()}


def problems(targets):
    return [(name, problem["kind"]) for name, target in targets.items() for problem in target["problems"]]


class Targets(Case):
    def test_nothing_to_compare_is_never_a_pass(self):
        path, lib = jar("x.jar", CLASSES), library("libx.so", FULL)
        self.assertIn("error[missing/no-library]", self.jnisym("check", path, status=1).stdout)
        self.refuses("check", lib, saying="no classes")
        self.refuses("check", jar("plain.jar", {"A": []}), lib, saying="no native methods")
        self.refuses("check", path, lib, "absent.so", saying="absent.so")
        self.refuses("check", path, lib, "--only", "z.*", saying="nothing to check")
        self.refuses("check", path, lib, "--target", "macos-arm64", saying="only for linux-x86_64")
        self.refuses(
            "check",
            jar("bad.jar", CLASSES, {"a/libx.so": lib, "b/libx.so": lib.read_bytes()[:-1]}),
            saying="bad.jar!/b/libx.so",
        )

    def test_targets_are_never_pooled(self):
        paths = [
            jar("x.jar", CLASSES),
            cross("libx.so", STALE, X64),
            cross("liby.so", functions("Java_a_B_h"), ARM64),
        ]
        self.assertEqual(missing(self.check(*paths, status=1)), {"linux-aarch64": 2, "linux-x86_64": 1})

    def test_libraries_of_one_target_are_pooled(self):
        self.check(
            jar("x.jar", CLASSES),
            library("libx.so", STALE),
            library("liby.so", functions("Java_a_B_h")),
            status=0,
        )

    def test_alternatives_must_each_suffice(self):
        path = jar("x.jar", CLASSES)
        for full, stale in [
            (library("glibc/libx.so", FULL), library("musl/libx.so", functions("Java_a_B_f"))),
            (library("libx-glibc.so", FULL), library("libx-musl.so", STALE)),
            (
                library("libt-glibc.so", tables(CLASSES)),
                library("libt-musl.so", tables({"a/B": ["f()I", "g()I"]})),
            ),
        ]:
            for pair in ((full, stale), (stale, full)):
                self.assertEqual(self.verdicts(path, *pair, status=1)["a/B.h"], "missing/absent")
                self.assertRegex(self.jnisym("check", path, *pair, status=1).stdout, f"fails with +{stale}\n")

    def test_a_fat_jar_reports_a_shared_finding_once(self):
        mac = universal(
            "x.dylib", cross("1", FULL, "x86_64-apple-macos11"), cross("2", STALE, "arm64-apple-macos11")
        )
        path = jar(
            "x.jar",
            CLASSES,
            {
                "linux/libx.so": cross("3", FULL, X64),
                "win/x.dll": cross("4", STALE, "x86_64-windows-msvc"),
                "darwin/libx.jnilib": mac,
            },
        )
        self.assertEqual(
            missing(self.check(path, status=1)),
            {"linux-x86_64": 0, "macos-aarch64": 1, "macos-x86_64": 0, "windows-x86_64": 1},
        )
        text = self.jnisym("check", path, status=1).stdout
        self.assertEqual(text.count("error["), 1)
        self.assertRegex(text, "on +macos-aarch64, windows-x86_64\n")
        self.assertEqual(list(self.check(path, "--target", "linux-amd64", status=0)), ["linux-x86_64"])

    def test_a_nested_jar_answers_only_for_its_own_targets(self):
        inner = zip_bytes(
            {**class_entries({"n/N": ["n()I"]}), "libn.so": cross("1", functions("Java_n_N_n"), ARM64)}
        )
        path = jar("x.jar", CLASSES, {"libx.so": cross("2", FULL, X64), "BOOT-INF/lib/n.jar": inner})
        self.assertEqual(
            {name: list(verdicts_of(target)) for name, target in self.check(path, status=0).items()},
            {"linux-aarch64": ["n/N.n"], "linux-x86_64": ["a/B.f", "a/B.g", "a/B.h"]},
        )

    def test_a_nested_jar_of_only_libraries_serves_the_rest(self):
        path = jar(
            "x.jar", CLASSES, {"BOOT-INF/lib/natives.jar": zip_bytes({"libx.so": cross("1", STALE, X64)})}
        )
        self.assertEqual(missing(self.check(path, status=1)), {"linux-x86_64": 1})

    def test_a_library_in_another_processors_folder_of_a_jar(self):
        lib = cross("1", FULL, X64)
        targets = self.check(
            jar("x.jar", CLASSES, {"linux-x86-64/libx.so": lib, "linux-aarch64/libx.so": lib}), status=1
        )
        self.assertEqual(problems(targets), [("linux-aarch64", "wrong-machine")])

    def test_only_narrows_methods_and_orphans(self):
        path, lib = jar("x.jar", {**CLASSES, "w/Win": ["w()I"]}), library(
            "libx.so", FULL + functions("Java_w_Win_old")
        )
        self.assertEqual(
            self.check(path, lib, "--only", "a.*", "--strict", status=0)["linux-x86_64"]["summary"][
                "natives"
            ],
            3,
        )


PAGES = "-zmax-page-size=16384"


class Android(Case):
    def aar(self, libraries):
        return write(
            "x.aar",
            zip_bytes(
                {
                    "classes.jar": zip_bytes(class_entries(CLASSES)),
                    **{f"jni/{name}": lib for name, lib in libraries.items()},
                }
            ),
        )

    def test_one_stale_abi_fails(self):
        path = self.aar(
            {
                "arm64-v8a/libx.so": cross("1", FULL, ARM64),
                "armeabi-v7a/libx.so": cross("2", STALE, "armv7a-linux-gnueabi"),
            }
        )
        self.assertEqual(missing(self.check(path, status=1)), {"android-aarch64": 0, "android-arm": 1})

    def test_wrong_machine(self):
        lib = cross("1", FULL, X64, PAGES)
        self.assertEqual(
            problems(self.check(self.aar({"arm64-v8a/libx.so": lib, "x86_64/libx.so": lib}), status=1)),
            [("android-aarch64", "wrong-machine")],
        )

    def test_a_missing_jni_or_needed_library(self):
        helper = cross("libhelp.so", functions("help"), X64, PAGES, "-soname=libhelp.so")
        full = {
            "arm64-v8a/libx.so": cross("1", FULL, ARM64),
            "arm64-v8a/libhelp.so": cross("2", functions("help"), ARM64),
        }
        self.check(self.aar({**full, "x86_64/libx.so": cross("3", FULL, X64, PAGES)}), status=0)
        for others in (
            {"x86_64/libx.so": cross("4", FULL, X64, PAGES, helper)},
            {"x86_64/libhelp.so": helper},
        ):
            self.assertEqual(
                problems(self.check(self.aar({**full, **others}), status=1)),
                [("android-x86_64", "library-missing")],
            )

    def test_an_obfuscated_class_gets_the_keep_rule(self):
        code = dex("x.dex", [smali("a/a", ["a()I", "b()I"])])
        for prefix, folder in (("", ""), ("base/", "dex/")):
            path = write(
                "x.zip",
                zip_bytes(
                    {
                        f"{prefix}{folder}classes.dex": code,
                        f"{prefix}lib/arm64-v8a/libx.so": cross("1", FULL, ARM64),
                    }
                ),
            )
            text = self.jnisym("check", path, status=1).stdout
            self.assertIn(
                "-keepclasseswithmembernames,includedescriptorclasses class * { native <methods>; }\n", text
            )
            self.assertIn("android-aarch64: 2 natives: 2 missing", text)
