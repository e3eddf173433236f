"""`check` on products with several sources, families and platforms."""

import os
import pathlib
import random

from harness import Case, write
from harness.java import class_entries, dex, jar, smali, zip_bytes
from harness.native import cross, functions, library, tables

TRIPLES = {
    "linux-x86_64": "x86_64-linux-gnu",
    "linux-aarch64": "aarch64-linux-gnu",
    "windows-x86_64": "x86_64-windows-msvc",
    "windows-x86": "i686-windows-msvc",
    "macos-aarch64": "arm64-apple-macos11",
}
BUILT = {}


def built(target, *symbols):
    """The bytes of a library with these functions."""
    if (target, symbols) not in BUILT:
        flags = ["-z", "max-page-size=16384"] if "linux" in target else []
        lib = cross("built.lib", functions("other", *symbols), TRIPLES[target], *flags)
        BUILT[target, symbols] = lib.read_bytes()
    return BUILT[target, symbols]


def file_name(target, stem):
    return {"l": f"lib{stem}.so", "w": f"{stem}.dll", "m": f"lib{stem}.dylib"}[target[0]]


X64, ARM64, WIN, MAC = "linux-x86_64", "linux-aarch64", "windows-x86_64", "macos-aarch64"
AB = {"a/B": ["f()I", "g()I"]}
F, G = "Java_a_B_f", "Java_a_B_g"


class ProductCase(Case):
    def findings(self, *arguments, status):
        (report,) = self.objects("check", *arguments, status=status)
        return report["findings"]

    def labels(self, *arguments, status):
        """For each finding that is not waived, its severity, kind, cause and targets."""
        return [
            " ".join([f["severity"], "/".join(filter(None, [f["kind"], f["cause"]])), *f["targets"]])
            for f in self.findings(*arguments, status=status)
            if not f["waived"]
        ]


class Paths(ProductCase):
    def test_a_path_that_promises_another_platform_is_one_finding(self):
        for path, target, promised in [
            ("linux-x86_64/libbase64.so", ARM64, X64),
            ("amd64/Linux/libx.so", ARM64, X64),
            ("libx_x86_64.so", ARM64, X64),
            ("darwin/x86_64/libx.dylib", X64, "macos-x86_64"),
            ("linux-x86_64/libx.so", WIN, X64),
            ("x.dll", X64, WIN),
        ]:
            entries = {**class_entries(AB), path: built(target, F, G)}
            folder = pathlib.Path(f"unpacked{len(path)}{target}")
            for name, content in entries.items():
                write(folder / name, content)
            for product in (write("x.jar", zip_bytes(entries)), folder):
                self.assertEqual(self.labels(product, status=1), [f"error wrong-machine {promised}"], path)

    def test_ordinary_words_and_loose_spellings_pass(self):
        for path, target in [
            ("native/1.0-alpha/libx.so", X64),
            ("windows/x32/x.dll", "windows-x86"),
            ("x86/libx64.so", X64),
            ("win32/amd64/libx.so", WIN),
        ]:
            expected = ["warning unchecked-call windows-x86"] if target == "windows-x86" else []
            self.assertEqual(self.labels(jar("x.jar", AB, {path: built(target, F, G)}), status=0), expected)

    def test_a_folder_tells_the_system_of_an_unmarked_elf_file(self):
        path = jar(
            "x.jar", AB, {"Linux/x86_64/libx.so": built(X64, F, G), "SunOS/x86_64/libx.so": built(X64, F)}
        )
        self.assertEqual(self.labels(path, status=1), ["error missing/absent solaris-x86_64"])
        self.check(path, "--target", "linux-*", status=0)
        self.check(path, "--baseline", write("old", "missing\ta/B.g()I\tlinux-x86_64\n"), status=0)

    def test_what_is_no_library_in_a_platforms_folder(self):
        cross("1", "", TRIPLES[X64])
        for content in (b"!<arch>\n", pathlib.Path("cross.o").read_bytes(), b"", b"libx.so.1"):
            path = jar(
                "x.jar", AB, {"linux-x86_64/libx.so": content, "linux-aarch64/libx.so": built(ARM64, F, G)}
            )
            self.assertEqual(self.labels(path, status=1), ["error not-a-library linux-x86_64"])

    def test_an_unusable_library_fails_every_command_in_a_directory_as_in_a_jar(self):
        pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
        for content, description in [(pointer, "a Git LFS pointer"), (b"", "an empty file")]:
            entries = {**class_entries(AB), "libx.so": built(X64, F, G), "liby.so": content}
            for name, data in entries.items():
                write(f"unpacked/{name}", data)
            for path in (write("x.jar", zip_bytes(entries)), "unpacked"):
                (report,) = self.objects("check", path, status=1)
                self.assertEqual([finding["kind"] for finding in report["findings"]], ["not-a-library"])
                for command in ("exports", "lookups", "keep-rules"):
                    self.assertIn(
                        f"liby.so: this is {description}", self.jnisym(command, path, status=2).stderr
                    )

    def test_linker_scripts_and_android_payloads_are_no_unusable_libraries(self):
        write("lib/x86_64-linux-gnu/libc.so", "GROUP ( /lib/libc.so.6 )\n")
        write("lib/x86_64-linux-gnu/libx.so", built(X64, F, G))
        entries = {
            "classes.jar": zip_bytes(class_entries(AB)),
            "jni/x86_64/libx.so": built(X64, F, G),
            "jni/x86_64/libdata.so": bytes(range(256)),
        }
        for paths in (["lib", jar("x.jar", AB)], [write("x.aar", zip_bytes(entries))]):
            self.check(*paths, status=0)
            self.assertIn(F, self.jnisym("exports", paths[0]).stdout)
            self.assertIn("a.B", self.answer("keep-rules", *paths))

    def test_android_abis_are_targets_of_their_own(self):
        def arm(*symbols):
            return cross("1", functions(*symbols), "armv7a-linux-gnueabi").read_bytes()

        entries = {
            "classes.jar": zip_bytes(class_entries(AB)),
            "jni/armeabi/libx.so": arm(F),
            "jni/armeabi-v7a/libx.so": arm(F, G),
            "jni/mips/libx.so": cross("2", functions(F, G), "mipsel-linux-gnu", "--hash-style=sysv"),
        }
        path = write("x.aar", zip_bytes(entries))
        self.assertEqual(list(self.check(path, status=1)), ["android-arm", "android-armv5", "android-mipsel"])
        self.check(path, "--target", "armeabi-v7a", status=0)
        self.check(path, "--baseline", write("old", "missing\ta/B.g()I\tandroid-arm\n"), status=0)


class Families(ProductCase):
    def test_a_build_with_no_exports_does_not_pass_behind_another(self):
        for good, bad in [
            ("linux-musl-x86_64/libx.so", "linux-x86_64/libx.so"),
            ("libx-musl.so", "libx.so"),
            ("a/libx.so", "b/libx.so"),
        ]:
            (finding,) = self.findings(jar("x.jar", AB, {good: built(X64, F, G), bad: built(X64)}), status=1)
            self.assertEqual((finding["kind"], finding["library"]), ("missing", f"x.jar!/{bad}"))

    def test_nor_behind_a_backup(self):
        write("libs/libx.so", built(X64))
        write("libs/libx.so.bak", built(X64, F, G))
        self.assertEqual(self.labels(jar("x.jar", AB), "libs", status=1), ["error missing/no-library"])

    def test_with_a_jar_for_each_platform_the_broken_one_fails(self):
        good = jar("x-linux.jar", AB, {"libx.so": built(X64, F, G)})
        bad = jar("x-win.jar", AB, {"x.dll": built(WIN)})
        for pair in ((good, bad), (bad, good)):
            self.assertEqual(self.labels(*pair, status=1), [f"error missing/absent {WIN}"])

    def test_unrelated_jars_may_each_have_a_library_of_one_name(self):
        for other, symbol in (("z/Z", "Java_z_Z_z"), ("a/Z", "Java_a_Z_z")):
            one = jar("one.jar", AB, {"libnative.so": built(X64, F, G)})
            two = jar("two.jar", {other: ["z()I"]}, {"libnative.so": built(X64, symbol)})
            self.assertEqual(self.labels(one, two, status=0), [])

    def test_another_jars_private_copy_is_no_evidence(self):
        for own, copy, expected in (((F, G), (F,), 0), ((F,), (F, G), 1)):
            one = jar("one.jar", AB, {"linux/libx-2.0.so": built(X64, *own)})
            two = jar("two.jar", {}, {"linux/libx-1.0.so": built(X64, *copy), "win/x-1.0.dll": built(WIN, F)})
            self.assertEqual(list(self.check(one, two, status=expected)[WIN]["methods"]), [])

    def test_an_unrelated_library_explains_nothing(self):
        one = jar("one.jar", {"a/B": ["f()I"]}, {"libx.so": built(X64, F, "Java_a_Gone_init")})
        two = jar("two.jar", {"org/ex/io/C": ["init()V"], "org/ex/io/net/D": ["end()V"]})
        error, _ = self.findings(one, two, status=1)
        self.assertEqual(
            [error[key] for key in ("cause", "source", "targets", "subjects")],
            ["no-library", "two.jar", [], ["org/ex/io/C.init()V", "org/ex/io/net/D.end()V"]],
        )
        self.check(one, two, "--allow", "no-library", status=0)
        self.check(one, two, "--allow", "missing/no-library", status=0)
        self.check(one, two, "--allow", "unverified/no-library", status=1)
        self.refuses("check", one, two, "--allow", "orphan/no-library", saying="orphan has no causes")
        self.check(one, two, "--exclude", "two.jar", status=0)
        self.check(one, two, "--exclude", "org.ex.*", status=0)
        self.refuses("check", one, two, "--allow", "mising/no-library", saying="missing")
        os.mkdir("links")
        os.symlink("nowhere", "links/gone.jar")
        self.refuses("check", one, "links", saying="gone.jar: it is a link to")
        self.check(one, "links", "--exclude", "gone.jar", status=0)

    def test_a_shaded_class_is_judged_against_the_library_that_has_its_old_name(self):
        one, two = jar("one.jar", {"shaded/a/B": AB["a/B"]}), jar(
            "two.jar", {}, {"libx.so": built(X64, F, G)}
        )
        self.assertEqual(self.labels(one, two, status=1), [f"error missing/moved {X64}"])

    def test_an_ordinary_word_in_a_class_name_excuses_no_native(self):
        linux = {"linux/libx.so": built(X64, F, G)}
        for name in ("a/SlidingWindows", "a/mac/Hmac", "a/win/Prize", "a/OpenWindows", "a/TopKQueue"):
            (report,) = self.objects("check", jar("x.jar", {**AB, name: ["k()I"]}, linux), status=1)
            self.assertNotIn("other-os", [finding["cause"] for finding in report["findings"]])

    def test_an_ambiguous_word_excuses_a_native_given_a_build_or_a_counterpart(self):
        files = {"linux/libx.so": built(X64, F, G), "win/x.dll": built(WIN, F, G, "Java_a_PortWindows_k")}
        path = jar("x.jar", {**AB, "a/PortWindows": ["k()I"]}, files)
        self.assertEqual(self.labels(path, status=0), [f"warning missing/other-os {X64}"])
        classes = {"a/linux/Port": ["k()I"], "a/mac/Port": ["k()I"]}
        self.check(jar("y.jar", classes, {"libx.so": built(X64, "Java_a_linux_Port_k")}), status=0)

    def test_a_class_for_another_system_is_a_warning_until_its_own_build_lacks_it(self):
        classes, win = {**AB, "a/Kernel32": ["k()I"]}, "Java_a_Kernel32_k"
        files = {"linux/libx.so": built(X64, F, G), "win/x.dll": built(WIN, F, G, win)}
        self.assertEqual(
            self.labels(jar("x.jar", classes, files), status=0), [f"warning missing/other-os {X64}"]
        )
        self.check("x.jar", "--strict", status=1)
        files["win/x.dll"] = built(WIN, F, G)
        self.assertIn(f"error missing/absent {WIN}", self.labels(jar("x.jar", classes, files), status=1))

    def test_a_platform_folder_that_lacks_a_family(self):
        files = {f"{X64}/libx.so": built(X64, F, G), "darwin-aarch64/": b""}
        self.assertEqual(self.labels(jar("x.jar", AB, files), status=1), [f"error target-missing {MAC}"])
        files = {f"{X64}/libx.so": built(X64, F, G), f"{WIN}/x.dll": built(WIN, F, G)}
        for owner, expected in (("z/Z", [f"error target-missing {WIN}"]), ("z/epoll/Z", [])):
            files[f"{X64}/libz.so"] = built(X64, f"Java_{owner.replace('/', '_')}_z")
            path = jar("x.jar", {**AB, owner: ["z()I"]}, files)
            self.assertEqual(self.labels(path, status=len(expected)), expected)

    def test_required_targets(self):
        path = jar("x.jar", AB)
        glibc = library(
            "libx.so", "int rand(void);" + functions(F) + f"EXPORT int {G}(void) {{ return rand(); }}"
        )
        self.check(path, glibc, "--require", "linux-amd64", status=0)
        for required, target in (
            ("linux-x86_64-musl", X64),
            ("darwin-arm64", MAC),
            ("arm64-v8a", "android-aarch64"),
        ):
            self.assertEqual(
                self.labels(path, glibc, "--require", required, status=1), [f"error target-missing {target}"]
            )
        self.refuses("check", path, glibc, "--require", "macos-x86_64-musl", saying="only a Linux target")

    def test_inputs_without_natives_still_have_their_libraries_judged(self):
        self.check(jar("x.jar", {"A": []}), "--allow-empty", status=0)
        path = jar("x.jar", {"A": []}, {f"{X64}/libx.so": built(ARM64)})
        self.assertEqual(self.labels(path, "--allow-empty", status=1), [f"error wrong-machine {X64}"])


class Advice(ProductCase):
    def fix(self, owner, lib, natives=("f()I",)):
        return self.findings(jar("x.jar", {owner: natives}), lib, status=1)[0]["fix"]

    def test_kotlins_slips_are_not_called_shading(self):
        for owner, symbol, word in [
            ("a/B$Companion", F, "@JvmStatic"),
            ("a/B", "Java_a_B_00024Companion_f", "@JvmStatic"),
            ("a/BKt", F, "@file:JvmName"),
        ]:
            fix = self.fix(owner, write("libx.so", built(X64, symbol)))
            self.assertIn(word, fix)
            self.assertNotIn("shading", fix)

    def test_rust_is_told_about_no_mangle(self):
        for symbol in ("_ZN2ex10Java_a_B_f17h0123456789abcdefE", "_RNvCs1a_2ex10Java_a_B_f"):
            self.assertIn("#[no_mangle]", self.fix("a/B", write("libx.so", built(X64, symbol))))

    def test_strings_without_a_nul_leave_a_table_unverified(self):
        source = 'EXPORT const char text[] = "errorcom/ex/Libstart()Istop()I at src/lib.rs";' + functions(
            "JNI_OnLoad"
        )
        path = jar("x.jar", {"com/ex/Lib": ["start()I", "never()I"]}, {"libx.so": library("1", source)})
        self.assertEqual(
            self.verdicts(path, status=1),
            {"com/ex/Lib.start": "unverified", "com/ex/Lib.never": "missing/absent"},
        )

    def test_a_dotted_name_is_to_be_corrected_and_not_waived(self):
        lib = cross("libx.so", tables({"com.ex.Lib": ["f()I"]}), "i686-linux-gnu")
        self.assertEqual(self.fix("com/ex/Lib", lib), 'FindClass takes slashes. Write "com/ex/Lib".')

    def test_fbjnis_spelling_names_a_class(self):
        lib = cross("libx.so", tables({"Lcom/ex/Lib;": ["f()I"]}), "i686-linux-gnu")
        self.check(jar("x.jar", {"com/ex/Lib": ["f()I"]}), lib, status=0)

    def test_obfuscation_is_one_finding_with_the_librarys_names(self):
        entries = [f"method{n}()I" for n in range(20)]
        for source, owner in [
            (functions(*(f"Java_com_ex_Lib_method{n}" for n in range(20))), "a/a/e"),
            (tables({"com/ex/Lib": entries}), "a/a/e"),
            (tables({"com/ex/Lib": entries}), "com/ex/Lib"),
        ]:
            shrunk = {owner: [f"{chr(97 + n)}()I" for n in range(20)]}
            path = jar("x.jar", shrunk, {"libx.so": library("1", source)})
            (finding,) = self.findings(path, status=1)
            self.assertIn(
                "-keep,includedescriptorclasses class com.ex.Lib { native <methods>; }", finding["fix"]
            )
            self.assertNotIn("Java_", finding["fix"])

    def test_an_app_with_no_library_is_not_told_to_write_functions(self):
        code = dex("x.dex", [smali("com/ex/Lib", ["f()I"])])
        (finding,) = self.findings(
            write("x.apk", zip_bytes({"classes.dex": code, "AndroidManifest.xml": b""})), status=1
        )
        self.assertEqual(finding["cause"], "no-library")
        self.assertIn("split", finding["fix"])


class Breaks(ProductCase):
    """Seeded products, each broken in one place."""

    def jars(self, plan):
        """`plan` gives the target and functions of each module's build for each platform's folder."""
        jars = {}
        for (module, folder), (target, names) in plan.items():
            entries = jars.setdefault(f"{module}.jar", class_entries({f"{module}/C": ["f()I", "g()I"]}))
            symbols = [f"Java_{module}_C_{name}" for name in names]
            entries[f"native/{folder}/{file_name(folder, 'native')}"] = built(target, *symbols)
        return {name: zip_bytes(entries) for name, entries in jars.items()}

    def wrappings(self, jars, rng):
        paths = [write(f"jars/{name}", content) for name, content in jars.items()]
        boot = write(
            "boot.jar", zip_bytes({f"BOOT-INF/lib/{name}": content for name, content in jars.items()})
        )
        return [["jars"], rng.sample(paths, len(paths)), [boot]]

    def essence(self, *arguments, status):
        return [
            (f["kind"], f["subjects"], f["targets"], f["source"].split("/")[-1])
            for f in self.findings(*arguments, status=status)
            if not f["waived"] and f["severity"] == "error"
        ]

    def test_one_break_is_one_finding_however_the_jars_come_and_whatever_is_waived(self):
        for seed in range(12):
            rng = random.Random(seed)
            plan = {
                (module, target): (target, rng.choice(["fg", "fg", "f"]))
                for module in "pqr"
                for target in rng.sample([X64, ARM64, WIN, MAC], rng.randint(2, 3))
            }
            plan[module := rng.choice("pqr"), X64] = (X64, "fg")
            write("waivers", "")
            self.jnisym("check", *self.wrappings(self.jars(plan), rng)[0], "--write-baseline", "waivers")

            natives = [f"{module}/C.f()I", f"{module}/C.g()I"]
            plan[module, X64], kind, subjects = rng.choice(
                [
                    ((X64, "f"), "missing", natives[1:]),
                    ((X64, ""), "missing", natives),
                    ((ARM64, "fg"), "wrong-machine", [f"native/{X64}/libnative.so"]),
                ]
            )
            wrappings = self.wrappings(self.jars(plan), rng)
            with self.subTest(seed=seed):
                results = [self.essence(*arguments, status=1) for arguments in wrappings]
                self.assertEqual(results, results[:1] * 3)
                for arguments in wrappings:
                    self.assertEqual(
                        self.essence(*arguments, "--baseline", "waivers", status=1),
                        [(kind, subjects, [X64], f"{module}.jar")],
                    )
