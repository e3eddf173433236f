"""Prints the table of lookup recall in docs/jvm-rules.md. scripts/measure-accuracy runs it.

A JVMTI agent logs each lookup that a workload makes on x86-64. `jnisym lookups` on the x86-64 and
AArch64 builds of the same release is graded against that log.
"""

import collections
import contextlib
import pathlib
import tempfile

from harness import JNISYM, ROOT, tool, write
from harness.java import JDK
from harness.lookups import grade, logged_lookups

SPARK = ROOT / "build/products/spark"
DEBIAN_JARS = pathlib.Path("/usr/share/java")
(DEBIAN_LIBRARIES,) = pathlib.Path("/usr/lib").glob("*/jni")

# The part of the library's file name, the inputs, and the body of main.
WORKLOADS = {
    "JNA": (
        "jnidispatch",
        [DEBIAN_JARS / "jna.jar", *DEBIAN_LIBRARIES.glob("libjnidispatch*")],
        "com.sun.jna.Native.getLastError();",
    ),
    "SQLite": (
        "sqlitejdbc",
        [DEBIAN_JARS / "xerial-sqlite-jdbc.jar", *DEBIAN_LIBRARIES.glob("libsqlitejdbc*")],
        'org.sqlite.JDBC.createConnection("jdbc:sqlite::memory:", new java.util.Properties()).close();',
    ),
    "Berkeley DB": (
        "db_java",
        [DEBIAN_JARS / "db.jar", *pathlib.Path("/usr/lib").glob("*/libdb_java-5.3.so")],
        "com.sleepycat.db.Environment.getVersionString();",
    ),
    "netty's epoll": (
        "native_epoll",
        [
            path
            for name in ("common", "buffer", "resolver", "transport")
            for path in SPARK.glob(f"netty-{name}*")
        ],
        "io.netty.channel.epoll.Epoll.ensureAvailability();",
    ),
    "netty-tcnative": (
        "tcnative",
        list(SPARK.glob("netty-*")),
        "io.netty.handler.ssl.OpenSsl.ensureAvailability();",
    ),
    "RocksDB": (
        "rocksdbjni",
        list(SPARK.glob("rocksdbjni-*")),
        """org.rocksdb.RocksDB.loadLibrary();
        var database = org.rocksdb.RocksDB.open("db");
        database.put(new byte[1], new byte[1]);
        database.flush(new org.rocksdb.FlushOptions().setWaitForFlush(true));
        database.getLiveFilesMetaData();
        database.getPropertiesOfAllTables();
        database.getColumnFamilyMetaData();
        try { org.rocksdb.RocksDB.open("db"); } catch (org.rocksdb.RocksDBException locked) {}""",
    ),
}


def count_grades(logged, inputs, target, file_name_part):
    """Empty if the inputs have no such library for the target."""
    lines = tool(JNISYM, "lookups", *inputs, JDK / "lib/modules", "--target", target).splitlines()
    rows = [row for row in (line.split("\t") for line in lines) if file_name_part in row[4]]
    return collections.Counter({name: len(lookups) for name, lookups in grade(logged, rows).items()})


def print_row(title, counts):
    total = counts.total()
    by_name = counts["class"] + counts["name"]
    print(f"| {title} | {total} | {counts['class'] / total:.1%} | {by_name / total:.1%} |", flush=True)


def main():
    print("| library | logged | recovered with the class | by name and descriptor |\n|---|---|---|---|")
    counts = collections.Counter()
    for path, logged in logged_lookups(
        "-Djava.awt.headless=true", ROOT / "tests/harness/Workload.java"
    ).items():
        if path != "-" and "libjvm" not in path:
            counts += count_grades(logged, [path], "linux-x86_64", pathlib.Path(path).name)
    print_row("JDK 17's own libraries", counts)
    for title, (file_name_part, inputs, body) in WORKLOADS.items():
        source = write(
            "Main.java", f"class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
        class_path = ":".join(str(path) for path in inputs if path.suffix == ".jar")
        by_library = logged_lookups("-cp", class_path, source)
        (logged,) = (lookups for path, lookups in by_library.items() if file_name_part in path)
        print_row(title, count_grades(logged, inputs, "linux-x86_64", file_name_part))
        if inputs[0].parent == SPARK:
            print_row(f"{title} on AArch64", count_grades(logged, inputs, "linux-aarch64", file_name_part))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        main()
