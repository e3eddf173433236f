"""`lookups` beside a disassembler, which is the least that finding them by hand would take."""

import pathlib

from .measure import compare


def installed(pattern, package):
    found = sorted(pathlib.Path("/usr/lib").glob(pattern))
    if not found:
        raise AssertionError(f"this section needs Debian's {package}")
    return found[0]


def lookups():
    for label, path, known in [
        (
            "Berkeley DB, 2 MB",
            installed("*/libdb_java-5.3.so", "libdb5.3-java-jni"),
            "com/sleepycat/db/DatabaseEntry\tdata\t[B",
        ),
        (
            "OpenJFX's WebKit, 87 MB",
            installed("*/jni/libjfxwebkit.so", "libopenjfx-jni"),
            "class\tcom/sun/webkit/WebPage\t",
        ),
    ]:
        compare(
            f"lookups of {label}",
            f"jnisym lookups {path}",
            lambda output, known=known: known in output,
            f"objdump -d {path}",
            rounds=2,
            at_least=10,
        )
