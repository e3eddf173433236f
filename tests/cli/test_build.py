"""The program as scripts/run builds it, and the requirements of the build."""

import os
import pathlib
import re

from harness import JNISYM, ROOT, Case, execute, tool, write
from harness.docs import example_files
from harness.java import jar

ARGUMENTS_BY_COMMAND = {
    "check": ["app.jar", "libex.so", "--allow", "missing"],
    "completion": ["bash"],
    "decode": ["jni-function", "6"],
    "decode-error": ["112"],
    "decode-event": ["62"],
    "decode-mark": ["OSR_ENTRY"],
    "demangle": ["Java_a_B_f"],
    "descriptor": ["(I)V"],
    "explain": ["java.lang.UnsatisfiedLinkError: no ex in java.library.path"],
    "export-list": ["app.jar", "--format", "names"],
    "exports": ["libex.so", "libsink.so"],
    "header": ["app.jar"],
    "keep-rules": ["sink.jar", "libsink.so"],
    "lookups": ["libex.so", "libsink.so"],
    "mangle": ["com.Foo", "bar", "(I)V"],
    "members": ["app.jar"],
    "natives": ["app.jar"],
    "thread-state": ["0x401"],
    "vm-symbol": ["a.B"],
}


class DefaultBuild(Case):
    """scripts/test adds only the tests and -Werror to the options of scripts/run."""

    def test_every_command_runs_in_the_static_program(self):
        self.assertNotIn("NEEDED", tool("readelf", "--dynamic", JNISYM))
        commands = re.findall(r"^  ([a-z-]+)  ", self.answer("--help"), re.MULTILINE)
        self.assertEqual(sorted(commands), sorted(ARGUMENTS_BY_COMMAND))
        example_files()
        for command, arguments in ARGUMENTS_BY_COMMAND.items():
            with self.subTest(command):
                self.assertNotEqual(self.jnisym(command, *arguments).stdout, "")

    def run_with_trace(self, *strace_options):
        jars = [jar(f"{n}.jar", {f"p{n}/C{index}": ["f()V"] for index in range(2000)}) for n in range(4)]
        trace = ["strace", "-f", "-o", "trace.txt", "-e", "trace=clone,clone3", *strace_options]
        return execute(*trace, JNISYM, "natives", *jars)

    def test_worker_threads_start_if_there_are_several_cores(self):
        self.assertEqual(self.run_with_trace().stdout.count("\n"), 8000)
        has_threads = "CLONE_THREAD" in pathlib.Path("trace.txt").read_text()
        self.assertEqual(has_threads, len(os.sched_getaffinity(0)) > 1)

    def test_a_failure_to_start_a_thread_is_reported_unless_it_is_a_resource_limit(self):
        for error, expects_warning in [("EAGAIN", False), ("EPERM", len(os.sched_getaffinity(0)) > 1)]:
            result = self.run_with_trace("-e", f"inject=clone,clone3:error={error}")
            self.assertEqual((result.returncode, result.stdout.count("\n")), (0, 8000))
            self.assertEqual("cannot start a worker thread" in result.stderr, expects_warning)

    def test_an_older_gcc_is_refused_with_the_required_version(self):
        compiler = write("old-g++", '#!/bin/sh\nexec g++ -w -U__GNUC__ -D__GNUC__=14 "$@"\n')
        compiler.chmod(0o755)
        setup = execute("env", f"CXX={compiler.resolve()}", "meson", "setup", "build", ROOT)
        self.assertNotEqual(setup.returncode, 0)
        self.assertIn("requires GCC 16", setup.stdout)
