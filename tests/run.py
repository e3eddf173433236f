#!/usr/bin/env python3
"""Runs the tests against a build folder, on all cores, and ends with "N passed, N failed".

usage: tests/run.py BUILD_DIR [PATTERN]...

A pattern selects the test classes whose dotted name contains it; one that starts with ! drops them.
Those in tests/conda and tests/foreign run only if a pattern starts with "conda." or "foreign.".
"""

import concurrent.futures
import io
import os
import pathlib
import sys
import time
import unittest

TESTS = pathlib.Path(__file__).resolve().parent


def test_classes():
    for path in sorted(TESTS.glob("*/test_*.py")):
        module = __import__(f"{path.parent.name}.{path.stem}", fromlist=["*"])
        for name, value in vars(module).items():
            if (
                isinstance(value, type)
                and issubclass(value, unittest.TestCase)
                and value.__module__ == module.__name__
            ):
                yield f"{module.__name__}.{name}"


def run_class(name):
    start = time.monotonic()
    output = io.StringIO()
    suite = unittest.defaultTestLoader.loadTestsFromName(name)
    total = suite.countTestCases()
    result = unittest.TextTestRunner(stream=output).run(suite)
    # A skipped test proves nothing, so it counts as a failure.
    bad = {
        getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors + result.skipped
    }
    failed = max(len(bad), total - result.testsRun)
    return total - failed, failed, output.getvalue(), time.monotonic() - start


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    os.environ["JNISYM_BUILD"] = str(pathlib.Path(sys.argv[1]).resolve())
    wanted = [word for word in sys.argv[2:] if not word.startswith("!")] or [""]
    dropped = [word[1:] for word in sys.argv[2:] if word.startswith("!")]
    names = [
        name
        for name in test_classes()
        if any(word in name for word in wanted) and not any(word in name for word in dropped)
    ]
    for suite in ("conda.", "foreign."):
        if not any(word.startswith(suite) for word in wanted):
            names = [name for name in names if not name.startswith(suite)]
    names.sort(key=lambda name: "install" not in name)  # The slowest starts first.
    passed = failed = 0
    with concurrent.futures.ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for name, (good, bad, output, seconds) in zip(names, pool.map(run_class, names)):
            print(f"{'FAIL' if bad else 'ok':4} {name} ({good + bad} tests, {seconds:.1f} s)", flush=True)
            if bad:
                print(output)
            passed += good
            failed += bad
    print(f"{passed} passed, {failed} failed")
    sys.exit(1 if failed or not passed else 0)


if __name__ == "__main__":
    main()
