"""Hostile sizes and a hostile machine. These set resource limits, which sanitizers cannot run under."""

import os
import pathlib
import resource
import shutil
import signal
import struct

from harness import JNISYM, Case, execute, write
from harness.java import class_entries, class_file, jar, zip_bytes
from harness.native import cross, functions, library

GIB = 1 << 30


def limited(kind=resource.RLIMIT_AS, value=GIB):
    return lambda: resource.setrlimit(kind, (value, value))


def claiming(name, size, count=1, packed=b"\3\0", shared=False):
    """A zip whose entries claim to inflate to `size`."""
    local, central = b"", b""
    for index in range(count):
        path = name.format(index).encode()
        fields = struct.pack("<5H3I2H", 20, 0, 8, 0, 0, 0, len(packed), size, len(path), 0)
        central += (
            b"PK\1\2\0\0" + fields + struct.pack("<3H2I", 0, 0, 0, 0, 0 if shared else len(local)) + path
        )
        local += b"PK\3\4" + fields + path + packed
    return local + central + struct.pack("<4sIHHIIH", b"PK\5\6", 0, count, count, len(central), len(local), 0)


def as_nobody():
    if os.getuid() == 0:
        os.setuid(65534)


class Limits(Case):
    def refuses_quickly(self, command, content, saying):
        self.refuses(command, write("input", content), saying=saying, preexec_fn=limited())

    def test_each_stated_limit(self):
        nested = zip_bytes(class_entries({"A": ["f()V"]}))
        for _ in range(3):
            nested = zip_bytes({"BOOT-INF/lib/x.jar": nested})
        self.assertEqual(len(self.rows("natives", write("four", nested))), 1)
        self.refuses_quickly("natives", zip_bytes({"BOOT-INF/lib/x.jar": nested}), "4 levels")
        self.refuses_quickly("natives", claiming("A.class", 65 << 20), "64 MiB")
        self.refuses_quickly("natives", claiming("classes.dex", 3 * GIB), "2 GiB")
        self.refuses_quickly("exports", claiming("libx.so", 3 * GIB), "2 GiB")
        self.refuses_quickly("natives", claiming("A{}.class", 60 << 20, count=300), "16 GiB")
        end64 = struct.pack(
            "<4sQHHIIQQQQ", b"PK\6\6", 44, 45, 45, 0, 0, 6_000_000, 6_000_000, 0, 0
        ) + struct.pack("<4sIQI", b"PK\6\7", 0, 0, 1)
        self.refuses_quickly("natives", end64 + b"PK\5\6" + bytes(18), "5 million")

    def test_a_loose_class_past_its_limit_is_not_read(self):
        os.truncate(write("A.class", class_file("A")), 4 * GIB)
        self.refuses("natives", "A.class", saying="64 MiB", preexec_fn=limited())

    def test_a_huge_loose_library_is_not_read_whole(self):
        os.truncate(cross("libx.so", functions("Java_a_B_f"), "x86_64-linux-gnu"), 6 * GIB)
        self.assertEqual(len(self.rows("exports", "--tables", "libx.so", preexec_fn=limited())), 1)

    def test_claims_that_cannot_be_true(self):
        self.refuses_quickly("natives", claiming("A{}.class", 10, count=3, shared=True), "overlaps")
        self.refuses_quickly("natives", claiming("classes.dex", 2 * GIB - 1), "cannot hold")
        self.refuses_quickly(
            "natives", claiming("classes.dex", 2 * GIB - 1, packed=bytes(3 << 20)), "not enough memory"
        )
        self.refuses_quickly("natives", class_file("A")[:8] + b"\xff\xff", "constant pool tag needs")
        elf = bytearray(cross("libx.so", functions("Java_a_B_f"), "x86_64-linux-gnu").read_bytes())
        elf[0x38:0x3A] = b"\xff\xff"
        self.refuses_quickly("exports", bytes(elf), "the program header table needs")

    def test_a_cyclic_export_trie(self):
        data = cross("x.dylib", functions("Java_a_B_f"), "x86_64-apple-macos11").read_bytes()
        edge = data.index(b"\0\1_Java_a_B_f\0") + 14
        self.refuses_quickly("exports", data[:edge] + b"\0" + data[edge + 1 :], "cycle")

    def test_equal_tables_do_not_take_memory_by_the_square(self):
        classes = {f"a/C{n}": ["f()V"] for n in range(12_000)}
        rows = '{"f", "()V", (void *)JNI_OnLoad},' * len(classes)
        lib = library("libx.so", functions("JNI_OnLoad") + f"const void *rows[][3] = {{{rows}}};")
        done = self.jnisym("check", jar("x.jar", classes), lib, status=1, preexec_fn=limited())
        self.assertIn("12000 natives: 12000 unverified", done.stdout)

    def test_any_small_address_space_that_suffices_for_the_work_is_enough(self):
        path = jar("x.jar", {f"C{n}": ["f()V"] for n in range(3000)})
        for megabytes in (40, 100, 136, 140, 150, 200, 270):
            self.assertEqual(len(self.rows("natives", path, preexec_fn=limited(value=megabytes << 20))), 3000)

    def test_a_long_batch_takes_constant_memory(self):
        command = "yes 'a.B f (I)V' | head -n 5000000 | (ulimit -v 65536; jnisym mangle -) | uniq -c"
        self.assertEqual(execute("bash", "-c", command).stdout.split(), ["5000000", "Java_a_B_f__I"])

    def test_streams_take_constant_memory(self):
        for command, expected in (("demangle", "300000005\n"), ("mangle -", "0\n")):
            done = execute(
                "bash",
                "-c",
                f"(printf Java_; head -c 300000000 /dev/zero | tr '\\0' a) | (ulimit -v 65536; jnisym {command}) | wc -c",
            )
            self.assertEqual(done.stdout, expected)


class Machine(Case):
    def setUp(self):
        super().setUp()
        os.chmod(".", 0o755)
        self.program = os.path.abspath(shutil.copy(JNISYM, "."))

    def test_without_threads(self):
        paths = [jar(f"{index}.jar", {f"C{index}": ["f()V"]}) for index in range(20)]
        done = execute(
            self.program,
            "natives",
            *paths,
            preexec_fn=lambda: (as_nobody(), limited(resource.RLIMIT_NPROC, 1)()),
        )
        self.assertEqual((done.returncode, done.stderr, len(done.stdout.splitlines())), (0, "", 20))

    def test_more_inputs_than_open_files(self):
        paths = [jar(f"{index}.jar", {f"C{index}": ["f()V"]}) for index in range(300)]
        self.assertEqual(
            len(
                self.rows(
                    "natives", *paths, preexec_fn=limited(resource.RLIMIT_NOFILE, 16 + 2 * os.cpu_count())
                )
            ),
            300,
        )

    def test_an_unreadable_file_and_folder(self):
        jar("secret.jar", {"A": ["f()V"]}).chmod(0)
        os.makedirs("top/secret", mode=0o111)
        self.addCleanup(os.chmod, os.path.abspath("top/secret"), 0o755)
        done = execute(
            self.program,
            "natives",
            "secret.jar",
            "top",
            jar("open.jar", {"B": ["f()V"]}),
            preexec_fn=as_nobody,
        )
        self.assertEqual(
            (done.returncode, done.stderr.count("Permission denied"), done.stdout[:2]), (2, 2, "B\t")
        )

    def test_a_folder_that_can_be_listed_but_not_searched(self):
        write("top/a/b/C.class", class_file("a/b/C", ["f()V"]))
        os.chmod("top/a", 0o444)
        self.addCleanup(os.chmod, os.path.abspath("top/a"), 0o755)
        done = execute(self.program, "natives", "top", preexec_fn=as_nobody)
        self.assertEqual(done.returncode, 2)
        self.assertIn("top/a/b: cannot open: Permission denied", done.stderr)

    def test_a_failed_write_leaves_the_old_files(self):
        jar("x.jar", {"A": ["f()V"], "B": [f"f{n}()V" for n in range(100)]})
        write("out/A.h", "old")
        for place in (["-d", "out"], ["-o", "out/A.h"]):
            self.refuses(
                "header",
                "x.jar",
                *place,
                "--force",
                saying="cannot write",
                preexec_fn=limited(resource.RLIMIT_FSIZE, 2000),
            )
            self.assertEqual(
                {path.name: path.read_text() for path in pathlib.Path("out").iterdir()}, {"A.h": "old"}
            )

    def test_an_interrupt_leaves_all_old_files_or_all_new_ones(self):
        jar("x.jar", {name: ["f()V"] for name in "ABC"})
        # The signal comes while the files are written, and then while they are renamed.
        for calls, is_old, names in (
            ("write", True, ["A.h"]),
            ("rename,renameat,renameat2", False, ["A.h", "B.h", "C.h"]),
        ):
            write("out/A.h", "old")
            done = execute(
                *["strace", "-o", "/dev/null", "-e", f"inject={calls}:signal=TERM"],
                *[JNISYM, "header", "x.jar", "-d", "out", "--force"],
            )
            self.assertEqual(done.returncode, -signal.SIGTERM)
            self.assertEqual(sorted(os.listdir("out")), names)
            self.assertEqual(pathlib.Path("out/A.h").read_text() == "old", is_old)
