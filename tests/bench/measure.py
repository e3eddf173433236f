"""Times commands side by side, and prints each ratio against its bar."""

import json
import re
import statistics

from harness import execute, tool

missed = []


def times_of(command, runs):
    # A redirection needs a shell, whose own start hyperfine measures and takes off.
    shell = "--shell=sh" if " < " in command else "--shell=none"
    line = f"exec {command}" if " < " in command else command
    tool("hyperfine", shell, "-i", "--output=pipe", "--runs", runs, "--export-json", "times.json", line)
    with open("times.json") as file:
        return json.load(file)["results"][0]["times"]


def seconds(commands, rounds=5):
    """The time of each. They take short turns, so that a slow spell hits all alike.

    The last is the reference, and its time is a median. Each other time is that, times the median
    over the rounds of its share of the reference's time in the same round.
    """
    turn = 0.1
    runs = [max(1, min(50, int(turn / max(times_of(command, 1)[0], 1e-4)))) for command in commands]
    table = [
        [statistics.median(times_of(command, count)) for command, count in zip(commands, runs)]
        for _ in range(rounds)
    ]
    peer = statistics.median(row[-1] for row in table)
    return [peer * statistics.median(row[at] / row[-1] for row in table) for at in range(len(commands))]


def verify(command, expected, worst_status=1):
    """`expected` is the exact output, or a test of it. Returns the command."""
    done = execute("sh", "-c", command)
    if done.returncode > worst_status or not (
        expected(done.stdout) if callable(expected) else done.stdout == expected
    ):
        raise AssertionError(f"wrong output from {command[:200]}:\n{done.stdout[:500]}{done.stderr[:500]}")
    return command


def show(label, figures, met):
    print(f"| {label} | {figures} | {'' if met is None else 'met' if met else 'MISSED'} |", flush=True)
    if met is False:
        missed.append(label)


def report(label, ours, peer_name, theirs, at_least=None, at_most=None):
    times = f"{ours * 1000:.2f} ms | {peer_name} {theirs * 1000:.2f} ms"
    if at_most:
        show(
            label, f"{times} | {ours / theirs:.2f} of its time | at most {at_most}", ours / theirs <= at_most
        )
    else:
        show(
            label,
            f"{times} | {theirs / ours:.1f} times as fast | {f'at least {at_least}' if at_least else ''}",
            at_least and theirs / ours >= at_least,
        )


def compare(label, command, expected, peer, rounds=5, **bar):
    ours, theirs = seconds([verify(command, expected), peer], rounds)
    report(label, ours, peer.split()[0].split("/")[-1], theirs, **bar)


def megabytes(command):
    return int(execute("sh", "-c", f"/usr/bin/time -f %M {command} > /dev/null").stderr.split()[-1]) / 1024


def instructions(command):
    counter = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null"
    log = execute("sh", "-c", f"{counter} {command} > /dev/null").stderr
    return int(re.search(r"I +refs: +([\d,]+)", log)[1].replace(",", ""))


def lines(count):
    return lambda output: output.count("\n") == count
