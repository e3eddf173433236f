"""What the command-line and conformance tests share."""

import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ["JNISYM_BUILD"])
JNISYM = BUILD / "src" / "jnisym"
# A sanitizer's report must not look like one of jnisym's own exit statuses.
ENVIRONMENT = {
    **os.environ,
    "LC_ALL": "C.UTF-8",
    "PATH": f"{JNISYM.parent}:{os.environ['PATH']}",
    "ASAN_OPTIONS": "exitcode=99",
    "UBSAN_OPTIONS": "exitcode=99:halt_on_error=1",
    "TSAN_OPTIONS": "exitcode=99",
}


def execute(*command, input="", cwd=None, **options):
    """Runs a program. Bytes that are not UTF-8 pass through as surrogates, and CR stays CR."""
    data = input if isinstance(input, bytes) else input.encode(errors="surrogateescape")
    done = subprocess.run(
        [str(word) for word in command],
        input=data,
        cwd=cwd,
        capture_output=True,
        timeout=900,
        **{"env": ENVIRONMENT, **options},
    )
    done.stdout = done.stdout.decode(errors="surrogateescape")
    done.stderr = done.stderr.decode(errors="surrogateescape")
    return done


def tool(*command, **options):
    """The output of a program that must succeed. A missing tool is an error, never a skip."""
    done = execute(*command, **options)
    if done.returncode != 0:
        raise AssertionError(
            f"{' '.join(map(str, command))[:300]} exited {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
        )
    return done.stdout


def table(name):
    """The rows of a file in tests/data, as dictionaries."""
    head, *rows = (ROOT / "tests" / "data" / name).read_text().splitlines()
    return [dict(zip(head.split("\t"), row.split("\t"))) for row in rows]


def write(path, content):
    path = pathlib.Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    maxDiff = 4000

    def setUp(self):
        folder = tempfile.mkdtemp(prefix="jnisym-test-")
        self.addCleanup(shutil.rmtree, folder)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder)

    def jnisym(self, *arguments, status=0, **options):
        done = execute(JNISYM, *arguments, **options)
        self.assertEqual(
            done.returncode,
            status,
            f"jnisym {' '.join(map(str, arguments))[:300]}\n{done.stdout[:2000]}{done.stderr[:3000]}",
        )
        return done

    def answer(self, *arguments, **options):
        """The output, less its last newline, of a run that has nothing to complain of."""
        done = self.jnisym(*arguments, **options)
        self.assertEqual(done.stderr, "")
        return done.stdout.removesuffix("\n")

    def rows(self, *arguments, **options):
        return [line.split("\t") for line in self.answer(*arguments, **options).split("\n") if line]

    def objects(self, *arguments, **options):
        return [
            json.loads(line)
            for line in self.jnisym(*arguments, "--json", **options).stdout.split("\n")
            if line
        ]

    def refuses(self, *arguments, saying, status=2, **options):
        done = self.jnisym(*arguments, status=status, **options)
        self.assertEqual(done.stdout, "")
        self.assertTrue(done.stderr.startswith("jnisym: error: "), done.stderr)
        self.assertIn(saying, done.stderr)

    def check(self, *arguments, status):
        """The targets of a check's report, by name."""
        (report,) = self.objects("check", *arguments, status=status)
        self.assertEqual(report["result"], "fail" if status else "pass")
        return {target["target"]: target for target in report["targets"]}

    def verdicts(self, *arguments, status):
        """For a check of one target, {"a/B.f": "missing/absent"}."""
        (target,) = self.check(*arguments, status=status).values()
        return verdicts_of(target)


def verdicts_of(target):
    names = [f"{method['class']}.{method['name']}" for method in target["methods"]]
    return {
        name
        + (method["descriptor"] if names.count(name) > 1 else ""): "/".join(
            filter(None, [method["verdict"], method["cause"]])
        )
        for name, method in zip(names, target["methods"])
    }
