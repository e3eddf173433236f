#!/usr/bin/env python3
"""Prints "N passed, N failed" for all the cases in Meson's test log, and exits 1 if any failed.

usage: tests/count.py TESTLOG_JSON
"""

import json
import re
import sys


def cases_of(suite):
    """How many passed and failed. A suite that fails without saying where is one failure."""
    passed = failed = 0
    last_lines = "\n".join((suite.get("stdout") or "").strip().splitlines()[-2:])
    if counts := re.search(r"^(\d+) passed, (\d+) failed$", last_lines, re.M):
        passed, failed = map(int, counts.groups())
    elif counts := re.search(r"^All tests passed \(.* in (\d+) test cases?\)", last_lines, re.M):
        passed = int(counts[1])
    elif counts := re.search(r"^test cases: +(\d+)(?: \| +(\d+) passed)?", last_lines, re.M):
        passed = int(counts[2] or 0)
        failed = int(counts[1]) - passed
    return passed, failed if suite["result"] == "OK" and passed else max(failed, 1)


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with open(sys.argv[1]) as log:
        suites = [cases_of(json.loads(line)) for line in log]
    passed, failed = sum(good for good, _ in suites), sum(bad for _, bad in suites)
    print(f"{passed} passed, {failed} failed")
    sys.exit(1 if failed or not passed else 0)


if __name__ == "__main__":
    main()
