"""The commands for authors, and the scan of a JDK's module image."""

import shlex

from harness import JNISYM, tool, write
from harness.java import JDK, classes_in

from .measure import compare, lines, megabytes, report, seconds, show, verify


def authoring():
    jmod = JDK / "jmods/java.base.jmod"
    names = classes_in(jmod, "classes/")
    # Too long for one argument of hyperfine, so a script holds it.
    javap = write("javap", f"#!/bin/sh\nexec {JDK}/bin/javap -p -s {shlex.join(names)}\n")
    javap.chmod(0o755)
    count = tool(JNISYM, "members", jmod).count("\n")
    # javap reads the JDK's module image, which is not compressed. This is java.base in that form.
    tool(JDK / "bin/jlink", "--add-modules", "java.base", "--output", "base")
    commands = [
        verify("jnisym members base/lib/modules", lambda output: output.count("\n") >= count),
        verify(f"jnisym members {jmod}", lines(count)),
        verify(f"jnisym members --json {jmod}", lines(count)),
    ]
    image, packed, as_json, theirs = seconds([*commands, "./javap"])
    report("`members`, java.base", image, "javap", theirs, at_least=50)
    report("`members`, java.base.jmod, which it must inflate", packed, "javap", theirs)
    report("`members --json`, the same", as_json, "javap", theirs)
    jmods = " ".join(map(str, sorted((JDK / "jmods").glob("*.jmod"))))
    expected = tool(JNISYM, "natives", *jmods.split())
    compare(
        "`natives`, lib/modules beside the jmods",
        f"jnisym natives {JDK}/lib/modules",
        expected,
        f"jnisym natives {jmods}",
        at_most=1.0,
    )
    peak = megabytes(f"jnisym header --stubs {jmods}")
    show("`header --stubs`, all jmods", f"{peak:.0f} MB | | | at most 32 MB", peak <= 32)
