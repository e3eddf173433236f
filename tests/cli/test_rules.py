"""The rules that hold for every command."""

import contextlib
import os
import pty
import re
import select
import subprocess

from harness import ENVIRONMENT, JNISYM, Case, execute, tool, write
from harness.java import class_file

BATCHES = {
    "mangle": ("a.B f (I)V", "Java_a_B_f__I"),
    "demangle": ("Java_a_B_f", "a.B.f"),
    "descriptor": ("long[]", "[J"),
    "vm-symbol": ("a.B", "a_B"),
    "decode-error": ("112", "JVMTI_ERROR_WRONG_PHASE"),
    "decode-event": ("vm_init", "50"),
    "thread-state": ("0", "0\tNEW"),
    "decode-mark": ("3", "OSR_ENTRY"),
}


def on_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    subprocess.run(
        [JNISYM, *arguments],
        stdout=theirs,
        stderr=theirs,
        env={**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **variables},
    )
    os.close(theirs)
    text = b""
    # One read may return only the first write. The end of the output is EIO.
    with contextlib.suppress(OSError):
        while chunk := os.read(ours, 4096):
            text += chunk
    os.close(ours)
    return text


class Batches(Case):
    def test_saved_text_reads_like_clean_text(self):
        for command, (item, answer) in BATCHES.items():
            self.assertEqual(
                self.answer(command, "-", input=f"\ufeff{item}\r\n\r\n \t\n  {item} \t\r\n{item}"),
                "\n".join([answer] * 3),
            )

    def test_a_failed_item_leaves_an_empty_line(self):
        done = self.jnisym("decode-error", "-", input="112\n999\n1x\n0\n", status=2)
        self.assertEqual(done.stdout, "JVMTI_ERROR_WRONG_PHASE\n\n\nJVMTI_ERROR_NONE\n")
        self.assertEqual(
            done.stderr,
            "jnisym: error: line 2: unknown error '999'\n"
            "jnisym: error: line 3: expected a decimal number, or hex digits after 0x\n  1x\n   ^\n",
        )

    def test_a_long_batch_keeps_its_order_on_all_cores(self):
        count = 40_000
        is_bad = lambda n: n % 997 == 0 or 20_000 < n < 20_020
        write("items", "".join(f"a.B f{n}\n" if not is_bad(n) else "a.B 0f\r\n" for n in range(1, count)))
        answer = lambda n: "\n" if is_bad(n) else f"Java_a_B_f{n}\n"
        message = lambda n: f"jnisym: error: line {n}: HotSpot never\n" if is_bad(n) else ""
        shortened = lambda text: re.sub(" looks up.*", "", text)
        for command in ("jnisym mangle - < items", "cat items | jnisym mangle -"):
            done = execute("sh", "-c", command)
            self.assertEqual(done.returncode, 1)
            self.assertTrue(done.stdout == "".join(map(answer, range(1, count))), command)
            self.assertEqual(shortened(done.stderr), "".join(map(message, range(1, count))))
        merged = shortened(execute("sh", "-c", "jnisym mangle - < items 2>&1").stdout)
        self.assertTrue(merged == "".join(answer(n) + message(n) for n in range(1, count)))

    def test_each_command_answers_a_long_batch(self):
        for command, (item, answer) in BATCHES.items():
            write("items", f"{item}\n" * 3000)
            for option in ("", "--json"):
                lines = tool("sh", "-c", f"jnisym {command} {option} - < items").splitlines()
                expected = self.answer(command, option, "-", input=item) if option else answer
                self.assertEqual((len(lines), set(lines)), (3000, {expected}))

    def test_a_failed_argument_leaves_nothing(self):
        self.assertEqual(self.jnisym("decode-error", "999", "0", status=1).stdout, "JVMTI_ERROR_NONE\n")

    def test_a_failed_item_is_an_object_in_json(self):
        for command, (item, _) in BATCHES.items():
            done = execute(JNISYM, command, "--json", "-", input=f'{item}\n"\x1b\udcff[\n')
            good, bad = self.objects(command, "-", input=f'{item}\n"\x1b\udcff[\n', status=done.returncode)
            self.assertIn(done.returncode, (1, 2))
            self.assertNotIn("error", good)
            self.assertEqual((list(bad), bad["input"]), (["input", "error"], '"\\u001b\\xff['))
            self.assertNotIn("\x1b", done.stderr)

    def test_utf16_with_a_byte_order_mark_is_decoded(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            for command, (item, expected) in BATCHES.items():
                data = f"\ufeff# comment\r\n{item}\r\n{item}".encode(encoding)
                self.assertEqual(self.answer(command, "-", input=data), f"{expected}\n{expected}")
            data = "\ufeffa.B \u00e9\U0001d4b3\n".encode(encoding)
            self.assertEqual(self.answer("mangle", "-", input=data), "Java_a_B__000e9_0d835_0dcb3")

    def test_a_truncated_utf16_character_fails_its_line(self):
        done = self.jnisym("mangle", "-", input="a.B f\na.B fg".encode("utf-16")[:-1], status=2)
        self.assertEqual(done.stdout, "Java_a_B_f\n\n")
        self.assertIn("line 2: ", done.stderr)

    def test_a_utf16_path_list_is_decoded(self):
        write("B.class", class_file("a/B", ["f()V"]))
        self.assertIn("Java_a_B_f", self.answer("natives", "-", input="B.class\r\n".encode("utf-16")))

    def test_an_overlong_line_is_refused_and_the_next_is_answered(self):
        done = self.jnisym("decode-error", "-", input="1" * 5_000_000 + "\n0\n", status=2)
        self.assertEqual(
            (done.stdout, done.stderr),
            ("\nJVMTI_ERROR_NONE\n", "jnisym: error: line 1: over the limit of 2 MiB for a line\n"),
        )

    def test_a_coprocess_gets_every_answer_of_a_long_burst(self):
        with subprocess.Popen(
            [JNISYM, "decode-error", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as process:
            for count in (10_000, 1, 10_000):
                process.stdin.write(b"112\n" * count)
                expected, answers = b"JVMTI_ERROR_WRONG_PHASE\n" * count, b""
                while len(answers) < len(expected):
                    self.assertTrue(select.select([process.stdout], [], [], 30)[0])
                    answers += process.stdout.read(1 << 16)
                self.assertTrue(answers == expected)

    def test_a_coprocess_gets_each_answer_at_once(self):
        for arguments, item, answer in [(["demangle"], *BATCHES["demangle"])] + [
            ([name, "-"], *pair) for name, pair in BATCHES.items()
        ]:
            with subprocess.Popen(
                [JNISYM, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            ) as process:
                process.stdin.write(f"{item}\n".encode())
                self.assertTrue(select.select([process.stdout], [], [], 30)[0], arguments)
                self.assertEqual(process.stdout.readline().decode(), answer + "\n")


class Usage(Case):
    def test_a_missing_argument_never_reads_standard_input(self):
        for command in set(BATCHES) - {"demangle"} | {
            "decode",
            "natives",
            "header",
            "export-list",
            "exports",
            "check",
            "completion",
        }:
            self.refuses(command, input="112\n", saying=f"Usage: jnisym {command}")

    def test_an_empty_argument_is_an_error(self):
        for command in set(BATCHES) - {"demangle"} | {"natives", "check"}:
            self.refuses(command, "", saying="")

    def test_slips_get_a_suggestion(self):
        self.refuses("mangel", saying="did you mean mangle?")
        self.refuses("mangle", "--shrot", "a.B", "f", saying="did you mean --short?")
        self.refuses("decode", "phaze", "1", saying="did you mean phase?")
        self.refuses("decode-error", "wrong_phaze", status=1, saying="did you mean WRONG_PHASE?")

    def test_options_may_stand_anywhere_and_end_at_two_dashes(self):
        self.assertEqual(
            self.answer("mangle", "a.B", "--target=macos-arm64", "--", "-f"), "_Java_a_B__0002df"
        )
        self.assertEqual(self.objects("decode-error", "-2")[0]["names"], ["JNI_EDETACHED"])
        self.assertEqual(self.objects("descriptor", "[[I", "[La[b]", status=2)[0]["java"], "int[][]")

    def test_contradictions_are_refused(self):
        self.refuses("mangle", "--short", "--both", "a.B.f()", saying="exclude each other")
        self.refuses("decode-mark", "--jdk", "11", "--jdk", "17", "3", saying="takes one")
        self.refuses("decode-mark", "3", "--jdk", saying="--jdk")

    def test_the_caret_counts_columns(self):
        self.assertTrue(self.jnisym("mangle", "é中;", "f", status=2).stderr.endswith("\n  é中;\n     ^\n"))

    def test_version(self):
        self.assertRegex(self.answer("--version"), r"^jnisym \d+\.\d+\.\d+$")


class Streams(Case):
    def test_a_full_disk_is_exit_2(self):
        for command in ("decode-error 112", "demangle <<< x", "--help"):
            done = execute("bash", "-c", f"jnisym {command} > /dev/full")
            self.assertEqual(
                (done.returncode, done.stderr),
                (2, "jnisym: error: standard output: cannot write: No space left on device\n"),
            )

    def test_a_failed_write_ends_a_batch_whose_input_stays_open(self):
        for count in (1, 1000, 3000):
            reader, writer = os.pipe()
            with open(reader) as items, open(writer, "w") as feed, open("/dev/full", "w") as full:
                print("com.example.B f\n" * count, end="", file=feed, flush=True)
                done = subprocess.run(
                    [JNISYM, "mangle", "-"], stdin=items, stdout=full, stderr=subprocess.PIPE, timeout=30
                )
            self.assertEqual(
                (done.returncode, done.stderr),
                (2, b"jnisym: error: standard output: cannot write: No space left on device\n"),
            )

    def test_a_closed_pipe_is_quiet(self):
        write("many", "112\n" * 100_000)
        for trap in ("", "trap '' PIPE;"):
            done = execute("bash", "-c", f"{trap} jnisym decode-error - < many | head -n 1")
            self.assertEqual((done.stdout, done.stderr), ("JVMTI_ERROR_WRONG_PHASE\n", ""))

    def test_messages_stay_in_order_with_answers_in_one_file(self):
        lines = execute("bash", "-c", "jnisym decode-error 0 999 112 2>&1").stdout.splitlines()
        self.assertEqual(
            lines, ["JVMTI_ERROR_NONE", "jnisym: error: unknown error '999'", "JVMTI_ERROR_WRONG_PHASE"]
        )

    def test_colour_needs_a_terminal_and_no_no_color(self):
        self.assertIn(b"\x1b[1;31merror:", on_terminal("decode-error", "999"))
        self.assertNotIn(b"\x1b", on_terminal("decode-error", "999", NO_COLOR="1"))

    def test_progress_appears_on_a_terminal_after_a_second(self):
        write("A.class", class_file("A", ["f()V"]))
        os.mkfifo("slow")
        with subprocess.Popen(["sh", "-c", "exec > slow; sleep 1.2; cat A.class"]):
            self.assertIn(b"files read\r\x1b[KA\tf", on_terminal("natives", "slow"))

    def test_text_is_utf8_in_any_locale(self):
        self.assertEqual(
            self.answer("demangle", "Java_a_B_caf_000e9", env={**ENVIRONMENT, "LC_ALL": "C"}), "a.B.café"
        )
