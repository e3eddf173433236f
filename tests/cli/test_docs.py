"""The documents and completions are true to the program, and the code to its layers."""

import collections
import graphlib
import os
import pty
import re
import select
import subprocess

from harness import ENVIRONMENT, ROOT, Case, execute, tool, write
from harness.docs import blocks, example_files, replay

COMMANDS = (ROOT / "src/cli/args/commands.hpp").read_text()
MANUAL = (ROOT / "man/jnisym.1").read_text().replace("\\-", "-").replace("\\(aq", "'")


class Documents(Case):
    def helps(self):
        commands = re.findall(r"^  ([a-z-]+)  ", self.answer("--help"), re.M)
        self.assertEqual(len(commands), len(re.findall(r"&\w+_command", COMMANDS)))
        return {command: self.answer(command, "--help") for command in commands}

    def test_every_example_runs(self):
        example_files()
        shown = [
            re.sub(r"(?m)^  ", "", text.split("Examples:\n")[1].split("\n\nExit status")[0]) + "\n"
            for text in [self.answer("--help"), *self.helps().values()]
        ]
        for session in (
            blocks("README.md", "console") + re.findall(r"^\.EX\n(.*?)^\.EE", MANUAL, re.M | re.S) + shown
        ):
            replay(self, session)

    def test_the_manual_has_exactly_the_options_of_each_command(self):
        def options_in(text):
            return {
                word
                for tag in re.findall(r"^\.TP\n(.*)", text, re.M)
                for word in re.findall(r'(?<=[ "])--?[A-Za-z][a-z-]*', tag)
            }

        sections = {
            name: text
            for title, text in re.findall(r"^\.SS ([^\n]*)\n(.*?)(?=^\.S[SH])", MANUAL, re.M | re.S)
            for name in title.split(", ")
        }
        shared = re.search(r"These options serve\n(.*?):\n(.*?)^\.SS", MANUAL, re.M | re.S)
        for command, text in self.helps().items():
            documented = options_in(sections[command]) | (
                options_in(shared[2]) if command in shared[1].split() else set()
            )
            offered = {
                word
                for pair in re.findall(r"^  (?:(-\w),|   ) (--[a-z-]+)", text, re.M)
                for word in pair
                if word
            }
            self.assertEqual(documented, offered - {"-h", "--help"}, command)

    def test_the_manual_typesets_cleanly_and_has_this_version(self):
        done = execute("groff", "-man", "-Tutf8", "-ww", "-z", ROOT / "man/jnisym.1")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn(f'"{self.answer("--version")}"', MANUAL)

    def test_a_layer_includes_only_those_before_it(self):
        layers = re.findall(r"^\| `([a-z]+)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
        self.assertEqual(
            sorted(layers), sorted(path.parent.name for path in (ROOT / "src").glob("*/meson.build"))
        )
        for index, layer in enumerate(layers):
            for path in [
                *(ROOT / "src" / layer).rglob("*pp"),
                *(ROOT / "include/jnisym" / layer).glob("*pp"),
            ]:
                text = path.read_text()
                self.assertLessEqual(
                    set(re.findall(r'#include "(?:jnisym/)?(\w+)/', text)), set(layers[: index + 1]), path
                )
                if layer != "cli":
                    self.assertNotRegex(text, r'#include (<CLI/|<nlohmann/|<iostream>|"\.\./)', path)
                if path.parent.name != "posix":
                    self.assertNotRegex(text, r"#include <(unistd\.h|fcntl\.h|sys/|filesystem)", path)

    def test_no_directory_is_part_of_an_include_cycle(self):
        dependencies = collections.defaultdict(set)
        for path in (ROOT / "src").rglob("*.[ch]pp"):
            directory = str(path.parent.relative_to(ROOT / "src"))
            included = re.findall(r'#include "(?!jnisym/)([\w/]+)/[\w.]+"', path.read_text())
            dependencies[directory] |= set(included) - {directory}
        self.assertGreater(len(list(graphlib.TopologicalSorter(dependencies).static_order())), 30)


COMPLETIONS = {
    "jnisym thre": "thread-state",
    "jnisym mangle --bo": "--both",
    "jnisym decode class-s": "class-status",
    "jnisym decode phase JVMTI_PHASE_ST": "JVMTI_PHASE_START",
    "jnisym decode-error --json wrong_p": "wrong_phase",
    "jnisym export-list --format ver": "version-script",
    "jnisym check --allow page": "page-size",
    "jnisym natives uniq": "unique.jar",
    "jnisym header -d fol": "folder/",
}


class Completions(Case):
    def setUp(self):
        super().setUp()
        write("unique.jar", "")
        os.mkdir("folder")

    def press_tab(self, shell, setup):
        """Types each line and a tab into the real shell, and has it print what the line became."""
        ours, theirs = pty.openpty()
        with subprocess.Popen(
            shell,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            env={**ENVIRONMENT, "TERM": "dumb", "HOME": os.getcwd()},
        ) as process:
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)

            def ask(keys):
                os.write(ours, keys.encode())
                seen = ""
                while not re.search(r"@2@ (.*)\r", seen):
                    self.assertTrue(select.select([ours], [], [], 60)[0], seen)
                    seen += os.read(ours, 4096).decode()
                return re.search(r"@2@ (.*)\r", seen)[1].split()

            try:
                ask(f"{setup}; echo @$((1+1))@ ready\n")
                for line, word in COMPLETIONS.items():
                    self.assertEqual(ask(f"{line}\t\x01echo @$((1+1))@ \n")[-1].rstrip("/"), word.rstrip("/"))
            finally:
                process.kill()

    def test_bash(self):
        self.press_tab(["bash", "--norc", "-i"], "source <(jnisym completion bash)")

    def test_zsh(self):
        write("functions/_jnisym", self.answer("completion", "zsh"))
        for setup in (
            "fpath=($PWD/functions $fpath); compinit -uD",
            "compinit -uD; source <(jnisym completion zsh)",
        ):
            self.press_tab(["zsh", "-fi"], f"bindkey -e; autoload compinit; {setup}")

    def test_fish(self):
        for line, word in COMPLETIONS.items():
            self.assertEqual(
                tool(
                    "fish",
                    "--no-config",
                    "-c",
                    f"jnisym completion fish | source; complete -C '{line}' | cut -f1",
                ),
                word + "\n",
            )
