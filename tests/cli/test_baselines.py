import pathlib

from harness import Case, tool, write
from harness.java import jar
from harness.native import cross, functions, library, tables

BASELINE = pathlib.Path("baseline.tsv")


class Baselines(Case):
    def setUp(self):
        super().setUp()
        self.inputs = [
            jar("x.jar", {"a/B": ["f()I", "lost([I)I"], "w/Gone": ["one()V", "two()V"]}),
            library("libx.so", functions("Java_a_B_f", "Java_z_Z_z")),
        ]

    def gate(self, text, *flags, status):
        return self.check(*self.inputs, "--baseline", write(BASELINE, text), *flags, status=status)[
            "linux-x86_64"
        ]

    def rewrite(self, *flags):
        self.jnisym("check", *self.inputs, "--write-baseline", BASELINE, *flags)
        return BASELINE.read_text()

    def test_after_one_command_only_new_faults_fail(self):
        text = self.rewrite()
        self.assertEqual(
            text,
            "missing\ta/B.lost([I)I\tlinux-x86_64\nmissing\tw/Gone.*\tlinux-x86_64\n",
        )
        self.assertEqual(self.gate(text, status=0)["summary"]["waived"], 3)
        self.inputs.append(jar("new.jar", {"n/New": ["n()V"]}))
        self.assertEqual(
            [
                m["name"]
                for m in self.gate(text, status=1)["methods"]
                if m["verdict"] == "missing" and not m["waived"]
            ],
            ["n"],
        )

    def test_a_waiver_that_two_files_have_counts_once(self):
        given = write("given.tsv", self.rewrite())
        done = self.jnisym("check", *self.inputs, "--baseline", given, "--write-baseline", BASELINE)
        self.assertIn("baseline.tsv has 2 waivers", done.stderr)

    def test_a_file_of_the_first_release_is_read_whole(self):
        self.gate(
            "\ufeff# Reasons\r\nmissing\tw/Gone.*\tlinux-*\tWindows only\r\n\r\nmissing a.B.lost([I)I *\r\norphan\tJava_z_*\t*\r\n",
            "--strict",
            status=0,
        )

    def test_strict_fails_on_orphans_and_can_waive_them(self):
        self.gate("missing\t*\t*\n", "--strict", status=1)
        self.assertEqual(self.rewrite("--strict"), "missing\t*\t*\norphan\tJava_z_Z_z\tlinux-x86_64\n")
        self.gate(BASELINE.read_text(), status=0)

    def test_a_waiver_covers_only_its_kind_and_only_star_is_wild(self):
        for line in (
            "unverified\ta/B.lost*\t*",
            "missing\ta/B.los?([I)I\t*",
        ):
            target = self.gate(f"missing\tw/*\t*\n{line}\n", status=1)
            self.assertEqual(
                ([p["kind"] for p in target["problems"]], target["summary"]["waived"]), (["stale-waiver"], 2)
            )
            self.assertIn("line 2", target["problems"][0]["message"])

    def test_a_star_may_stand_anywhere_and_every_pattern_that_fits_is_used(self):
        patterns = ["*", "*lost*", "a.*", "a/B.lost([I)I*", "a/B.l*t([I)*", "a/*.lost([I)I", "w/Gone.*"]
        self.assertEqual(self.gate("".join(f"missing\t{p}\t*\n" for p in patterns), status=0)["problems"], [])

    def test_rewriting_keeps_comments_reasons_and_wildcards(self):
        write(
            BASELINE, "# Top\n\n# Why\nmissing\tw/Gone.*\t*\tWindows only\n# Old\nmissing\ta/B.gone()V\t*\n"
        )
        expected = "# Top\n# Old\n\nmissing\ta/B.lost([I)I\tlinux-x86_64\n# Why\nmissing\tw/Gone.*\t*\tWindows only\n"
        self.assertEqual(self.rewrite(), expected)
        self.assertEqual(self.rewrite("--baseline", BASELINE), expected)

    def test_a_utf16_baseline_is_read_and_rewritten_as_utf8(self):
        text = "# Caf\u00e9\nmissing\ta/B.lost*\t*\nmissing\tw/Gone.*\t*\n"
        write(BASELINE, text.replace("\n", "\r\n").encode("utf-16"))
        self.jnisym("check", *self.inputs, "--baseline", BASELINE)
        self.assertEqual(self.rewrite(), text)

    def test_waivers_outside_the_scope_are_ignored_and_kept(self):
        self.inputs.append(cross("x.dll", functions("Java_a_B_f"), "x86_64-windows-msvc"))
        text = "missing\ta/B.lost*\tlinux-*\nmissing\tgone/G.g()V\t*\nmissing\tx/*\tmacos-*\n"
        self.gate(text, "--target", "linux-x86_64", "--only", "a.*", status=0)
        self.assertEqual(self.rewrite("--target", "linux-x86_64", "--only", "a.*"), text)

    def test_a_stale_waiver_is_a_warning_and_is_dropped_with_a_word(self):
        text = "missing\t*\t*\nconflict\ta/B.*\t*\tuntil 2.0\n"
        self.assertEqual([p["kind"] for p in self.gate(text, status=0)["problems"]], ["stale-waiver"])
        done = self.jnisym("check", *self.inputs, "--write-baseline", BASELINE)
        self.assertIn("dropped 'conflict a/B.* * until 2.0'", done.stderr)

    def test_another_platforms_waiver_is_neither_stale_nor_dropped(self):
        text = "missing\t*\tlinux-*\n# Mac\nmissing\ta/B.f()I\tmacos-aarch64\tno port\n"
        self.assertEqual(self.gate(text, status=0)["problems"], [])
        self.assertEqual(self.rewrite(), text)

    def test_parallel_runs_for_two_targets_keep_both_their_waivers(self):
        self.inputs.append(cross("x.dll", functions("Java_a_B_f"), "x86_64-windows-msvc"))
        run = "jnisym check x.jar libx.so x.dll --write-baseline baseline.tsv --target"
        for _ in range(10):
            BASELINE.unlink(missing_ok=True)
            tool("sh", "-c", f"{run} linux-x86_64 & {run} windows-x86_64; wait")
            self.check(*self.inputs, "--baseline", BASELINE, status=0)

    def test_modules_that_share_a_baseline_keep_each_others_waivers(self):
        modules = []
        for index, name in enumerate(["a/A", "a/B", "b/C"]):
            exports = functions(f"Java_{name.replace('/', '_')}_f", f"Java_old_Class{index}_f")
            source = exports + f"int absent{index}(void); EXPORT int call(void) {{ return absent{index}(); }}"
            modules.append(
                [jar(f"{index}.jar", {name: ["f()I", "g()I"]}), library(f"lib{index}.so", source), "--strict"]
            )
        for module in modules * 2:
            self.assertNotIn("dropped", self.jnisym("check", *module, "--write-baseline", BASELINE).stderr)
        self.assertEqual(
            [line.split("\t")[0] for line in BASELINE.read_text().splitlines()],
            ["missing"] * 3 + ["orphan"] * 3 + ["undefined-symbol"] * 3,
        )
        for module in modules:
            self.check(*module, "--baseline", BASELINE, status=0)

    def test_staleness_depends_on_whether_the_inputs_have_the_subject(self):
        for waiver, expected in {
            "missing a/B.gone()V": "stale",
            "missing a.B.gone()V": "stale",
            "orphan Java_a_B_gone": "stale",
            "library-missing libx.so:libdep.so": "stale",
            "stale-entry libx.so": "stale",
            "stale-entry a/B.gone()V": "stale",
            "missing a/Other.*": "undecided",
            "missing a.Other.f()V": "undecided",
            "conflict *": "undecided",
            "orphan Java_a_B_f": "undecided",
            "class-not-found a/B": "undecided",
            "member-not-found a/B.peer:J": "undecided",
            "missing other/*": "foreign",
            "missing a/sub/C.f()V": "foreign",
            "orphan Java_other_C_f": "foreign",
            "class-not-found other/C": "foreign",
            "member-not-found -.peer:J": "foreign",
            "library-missing libother.so:libdep.so": "foreign",
            "wrong-machine arm/libother-*.so": "foreign",
        }.items():
            with self.subTest(waiver):
                text = f"missing * *\norphan Java_z_* *\n{waiver} *\n"
                problems = self.gate(text, "--strict", status=int(expected == "stale"))["problems"]
                self.assertEqual(len(problems), int(expected != "foreign"))
                self.assertEqual(len(self.rewrite().splitlines()), 2 if expected == "stale" else 3)

    def test_no_written_wildcard_reaches_outside_the_scope(self):
        classes = jar("more.jar", {"a/A": ["f()V"], "a/B": ["f()V"], "b/C": ["f()V"]})
        dll = cross("x.dll", functions("Java_p_P_f"), "x86_64-windows-msvc")
        arm = cross("libx.so", functions("Java_p_P_f"), "aarch64-linux-gnu")
        x64 = cross("x64.so", functions("Java_p_P_f"), "x86_64-linux-gnu")
        files = {"win/x.dll": dll, "linux-aarch64/libx.so": arm, "linux-x86_64/libx.so": x64}
        files["macos/libx.dylib"] = cross("libx.dylib", functions("Java_p_P_f"), "arm64-apple-macos11")
        product = jar("p.jar", {"p/P": ["f()I", "g()I"]}, files)
        for *arguments, expected in [
            (classes, "--only", "a.A", ["a/A.* *"]),
            (classes, "--only", "b.C", ["b/C.* *"]),
            (classes, "--only", "a.*", ["a/* *"]),
            (classes, "--exclude", "a.B", ["a/A.* *", "b/* *"]),
            (product, "--target", "linux-*", ["p/P.g()I linux-*"]),
            (
                product,
                *("--target", "linux-aarch64", "--target", "linux-x86_64"),
                ["p/P.g()I linux-aarch64", "p/P.g()I linux-x86_64"],
            ),
            (
                product,
                *("--exclude", "x.dll"),
                ["p/P.g()I linux-aarch64", "p/P.g()I linux-x86_64", "p/P.g()I macos-aarch64"],
            ),
        ]:
            with self.subTest(arguments):
                BASELINE.unlink(missing_ok=True)
                self.jnisym("check", *arguments, "--write-baseline", BASELINE)
                rows = [line.split("\t") for line in BASELINE.read_text().splitlines()]
                self.assertEqual([" ".join(row[1:]) for row in rows if row[0] == "missing"], expected)
                self.check(*arguments, "--baseline", BASELINE, status=0)

    def test_unicode_spaces_separate_columns_but_stay_in_subjects_and_reasons(self):
        self.inputs.append(jar("space.jar", {"s/S": ["a\u00a0b()V"]}))
        text = (
            "\u00a0# Comment\n\u00a0\nmissing\u00a0w/Gone.*\u00a0*\n"
            "missing\ta/B.\u200blost([I)I\u00a0\t*\nmissing\ts/S.a\u00a0b()V\t*\ta\u3000reason\n"
        )
        self.assertEqual(self.gate(text, status=0)["problems"], [])
        self.assertIn("missing\ts/S.a\\u00a0b()V\t*\ta\u3000reason\n", self.rewrite())

    def test_a_baseline_is_never_written_over_an_input(self):
        self.refuses("check", *self.inputs, "--write-baseline", "x.jar", saying="x.jar")

    def test_nothing_is_written_after_an_error(self):
        write(BASELINE, "# mine\n")
        self.refuses("check", *self.inputs, "absent.so", "--write-baseline", BASELINE, saying="absent.so")
        self.assertEqual(BASELINE.read_text(), "# mine\n")
        for flag in ("--baseline", "--write-baseline"):
            self.refuses(
                "check", *self.inputs, flag, write("notes", "# ok\nnonsense\n"), saying="notes: line 2"
            )
        self.refuses("check", *self.inputs, "--baseline", "absent", saying="absent")

    def test_every_kind_and_odd_name_survives_a_round_trip(self):
        lib = library("1", tables({"a/B": ["f()I", "gone()I", "g()I"]}) + functions("Java_a_B_o"))
        classes = {"a/B": ["f()I", "g()I", "o()I", "o(I)I", ("*\t# \\", "()V")]}
        self.inputs = [jar("v1.jar", classes, {"x86_64/libx.so": lib, "arm/libx.so": lib})]
        kinds = {line.split("\t")[0] for line in self.rewrite("--strict").splitlines()}
        self.assertEqual(kinds, {"conflict", "missing", "registered", "stale-entry", "wrong-machine"})
        self.inputs[0] = self.inputs[0].rename("v2.jar")
        self.gate(BASELINE.read_text(), "--strict", status=0)
