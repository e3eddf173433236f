"""A real JVM as the judge of what native code looks up."""

import collections
import pathlib

from . import ROOT, tool
from .java import INCLUDES, java

Logged = collections.namedtuple("Logged", "kind ancestry name descriptor")


def logged_lookups(*arguments, run=java):
    """Runs Java under lookup_agent.c, and returns the set of Logged for each library's path."""
    agent, log = pathlib.Path("liblookup_agent.so").resolve(), pathlib.Path("lookups.log").resolve()
    if not agent.exists():
        tool("gcc", "-shared", "-fPIC", *INCLUDES, "-o", agent, ROOT / "tests/harness/lookup_agent.c")
    log.unlink(missing_ok=True)
    run(f"-agentpath:{agent}={log}", *arguments)
    by_library = collections.defaultdict(set)
    for line in log.read_text().splitlines():
        kind, types, name, descriptor, library = line.split("\t")
        ancestry = tuple(type[1:-1] if type[0] == "L" else type for type in types.split())
        by_library[library].add(Logged(kind, ancestry, name, descriptor))
    return by_library


def grade(logged, rows):
    """Sorts logged lookups by how well the rows of `jnisym lookups` have them: "class" if with their
    class or, for a member, a supertype of it; "name" if by name and descriptor; else "missed"."""
    listed = collections.defaultdict(set)
    for kind, owner, name, descriptor, _ in rows:
        listed[kind, name, descriptor].add(owner)
    grades = {"class": [], "name": [], "missed": []}
    for lookup in sorted(logged):
        owners = listed[lookup.kind, lookup.name, lookup.descriptor]
        if owners & set(lookup.ancestry[:1] if lookup.kind == "class" else lookup.ancestry):
            grades["class"].append(lookup)
        else:
            grades["name" if "-" in owners else "missed"].append(lookup)
    return grades
