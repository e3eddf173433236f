"""What `natives` reads, and how it fails."""

import io
import os
import shutil
import struct
import zipfile
import zlib

from harness import Case, execute, write
from harness.java import class_entries, class_file, dex, jar, smali, zip_bytes

CLASSES = {"a/B": ["f(I)V", "f(J)V", "g()Z"], "a/C": ["h()V"], "a/Plain": []}
LISTING = """a/B\tf\t(I)V\tstatic\tJava_a_B_f__I
a/B\tf\t(J)V\tstatic\tJava_a_B_f__J
a/B\tg\t()Z\tstatic\tJava_a_B_g
a/C\th\t()V\tstatic\tJava_a_C_h"""
ENTRIES = class_entries(CLASSES)


class Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def built_zip(buffer=None, first=(), **options):
    buffer = buffer or io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in [*first, *ENTRIES.items()]:
            with archive.open(name, "w", **options) as entry:
                entry.write(content)
    return buffer.getvalue()


class Containers(Case):
    def names(self, *arguments):
        return [f"{row[0]}.{row[1]}" for row in self.rows("natives", *arguments)]

    def test_every_oddity_reads_like_a_clean_jar(self):
        clean = zip_bytes(ENTRIES)
        many = built_zip(first=[(f"r{index}", b"") for index in range(66_000)])
        end64 = many.rindex(b"PK\6\6")
        (size, offset), count = struct.unpack_from("<QQ", many, end64 + 40), (66_000 + len(ENTRIES)) & 0xFFFF
        for name, content in {
            "stored": zip_bytes(ENTRIES, zipfile.ZIP_STORED),
            "data descriptors": built_zip(Unseekable()),
            "extra fields that differ": built_zip(force_zip64=True),
            "zip64": many,
            "zip64 behind a script": b"#!/bin/sh\n" + many,
            "a count that wraps": many[:end64]
            + struct.pack("<4sIHHIIH", b"PK\5\6", 0, count, count, size, offset, 0),
            "a script in front": b"#!/bin/sh\nexec java -jar $0\n" * 20 + clean,
            "a launcher in front": b"MZ" + bytes(500) + clean,
            "resource forks": zip_bytes({**ENTRIES, "__MACOSX/a/._B.class": b"\0\5", "a/._C.class": b"\0\5"}),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.answer("natives", write("input.bin", content)), LISTING)

    def test_a_version_41_container_holds_several_dex_files(self):
        def part(name, start, total):
            strings = [f"L{name};", "V", "f"]
            ids = start + 0x78
            data = ids + 12 + 8 + 12 + 8 + 32
            texts = [bytes([len(text)]) + text.encode() + b"\0" for text in strings]
            body = struct.pack("<3I", *[data + 8 + sum(map(len, texts[:index])) for index in range(3)])
            body += struct.pack(
                "<2I3IHHI8I", 0, 1, 1, 1, 0, 0, 0, 2, 0, 1, 0xFFFFFFFF, 0, 0xFFFFFFFF, 0, data, 0
            )
            body += bytes([0, 0, 1, 0, 0, 0x89, 2, 0]) + b"".join(texts) + bytes(1)
            rest = (
                bytes(20)
                + struct.pack(
                    "<22I",
                    0x78 + len(body),
                    0x78,
                    0x12345678,
                    0,
                    0,
                    0,
                    3,
                    ids,
                    2,
                    ids + 12,
                    1,
                    ids + 20,
                    0,
                    0,
                    1,
                    ids + 32,
                    1,
                    ids + 40,
                    0,
                    0,
                    total,
                    start,
                )
                + body
            )
            return b"dex\n041\0" + struct.pack("<I", zlib.adler32(rest)) + rest

        size = len(part("A", 0, 0))
        self.assertEqual(
            self.names(write("c.dex", part("A", 0, 2 * size) + part("B", size, 2 * size))), ["A.f", "B.f"]
        )

    def test_a_multi_release_jar_reads_the_same_unpacked(self):
        entries = {"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\r\nMULTI-RELEASE: True\r\n"}
        for prefix, name in (
            ("META-INF/versions/21/", "v21"),
            ("", "base"),
            ("META-INF/versions/11/", "v11"),
        ):
            entries.update(class_entries({"A": [f"{name}()V", "all()V"]}, prefix))
        for name, content in entries.items():
            write(f"folder/{name}", content)
        for path in (write("x.jar", zip_bytes(entries)), "folder"):
            self.assertEqual(self.names(path), ["A.all", "A.base", "A.v11", "A.v21"])
            for release, name in ((8, "base"), (11, "v11"), (17, "v11"), (25, "v21")):
                self.assertEqual(self.names(path, "--release", release), ["A.all", f"A.{name}"])

    def test_a_folder_with_a_loop_a_pipe_and_other_files(self):
        write("top/deep/Renamed.bin", ENTRIES["a/B.class"])
        jar("top/lib/c.jar", {"a/C": ["h()V"]})
        write("top/notes.txt", "text")
        os.symlink("..", "top/deep/loop")
        os.symlink("nowhere", "top/dangling")
        os.mkfifo("top/Pipe.class")
        self.assertEqual(self.answer("natives", "top"), LISTING)

    def test_a_stale_copy_in_a_folder_hides_nothing(self):
        write("top/a/B.class", ENTRIES["a/B.class"])
        for stale in ("top/A/B.class", "top/0/a/B.class"):
            write(stale, class_file("a/B", ["stale()V"]))
        self.assertEqual(self.names("top"), ["a/B.f", "a/B.f", "a/B.g"])
        self.assertEqual(self.names("top/A", "top/a"), ["a/B.f", "a/B.f", "a/B.g"])

    def test_a_dangling_link_that_could_not_be_an_input(self):
        jar("top/x.jar", CLASSES)
        os.symlink("nowhere", "top/src.zip")
        os.symlink("loop", "top/loop")
        self.assertEqual(self.answer("natives", "top"), LISTING)

    def test_classes_past_the_longest_path_are_an_error(self):
        top = os.getcwd()
        for _ in range(25):
            os.mkdir("d" * 200)
            os.chdir("d" * 200)
        write("B.class", ENTRIES["a/B.class"])
        os.chdir(top)
        self.refuses("natives", ".", saying="File name too long")

    def test_an_unpacked_apk_is_read_as_android_reads_it(self):
        write("app/AndroidManifest.xml", "")
        write("app/assets/C.class", ENTRIES["a/C.class"])
        shutil.copy(dex("1.dex", [smali("a/B", ["f()V"])]), "app/classes.dex")
        shutil.copy(dex("3.dex", [smali("a/D", ["f()V"])]), "app/classes3.dex")
        done = self.jnisym("natives", "app")
        self.assertEqual(done.stdout, "a/B\tf\t()V\tstatic\tJava_a_B_f\n")
        self.assertIn("app/classes3.dex is left out", done.stderr)

    def test_pipes_and_lists_of_paths(self):
        jar("x.jar", CLASSES)
        for command in (
            "jnisym natives <(cat x.jar)",
            "cat x.jar | jnisym natives /dev/stdin",
            "printf 'x.jar\\r\\n' | jnisym natives -",
            "printf '# Comment\\nx.jar\u00a0\\n' | jnisym natives -",
        ):
            self.assertEqual(execute("bash", "-c", command).stdout, LISTING + "\n")

    def test_only(self):
        self.assertEqual(self.names(jar("x.jar", CLASSES), "--only", "a.C"), ["a/C.h"])
        self.assertEqual(len(self.names("x.jar", "--only", "*/B", "--only", "a/?")), 4)

    def test_the_listing_feeds_mangle_whatever_the_names(self):
        write("x.class", class_file("a b/É$\x1b", [("\t\\\ud800\0𝒳", "(La b;)V"), ("x y", "()V")]))
        self.assertNotIn("\x1b", self.answer("natives", "x.class"))
        self.assertEqual(
            execute(
                "bash", "-c", "jnisym natives x.class | cut -f1-3 | jnisym mangle --short -"
            ).stdout.split(),
            [row[4] for row in self.rows("natives", "x.class")],
        )

    def test_json_and_a_name_that_cannot_link(self):
        self.assertEqual(
            self.objects("natives", jar("x.jar", {"a/B": ["1f()V"]})),
            [
                {
                    "class": "a/B",
                    "name": "1f",
                    "descriptor": "()V",
                    "static": True,
                    "symbol": None,
                    "short": None,
                    "long": None,
                }
            ],
        )

    def test_order_does_not_depend_on_threads(self):
        paths = [
            write(
                f"{index}.jar",
                zip_bytes(
                    {
                        f"C{n}.class": class_file(f"C{n}", [f"from{index}()V"], padding=bytes(9000))
                        for n in range(40 * index, 400)
                    },
                    zipfile.ZIP_STORED,
                ),
            )
            for index in reversed(range(10))
        ]
        self.assertEqual(sorted(self.names(*paths)), sorted(f"C{n}.from{n // 40}" for n in range(400)))


class Damage(Case):
    def test_a_damaged_entry_is_named_and_the_rest_is_reported(self):
        stored = zip_bytes(ENTRIES, zipfile.ZIP_STORED)
        for content, message in [
            (stored.replace(b"()Z", b"()I"), "x.jar!/a/B.class: the crc-32 is"),
            (
                zip_bytes({**ENTRIES, "a/B.class": ENTRIES["a/B.class"][:12]}),
                "x.jar!/a/B.class: offset 11: Utf8 length needs 2 bytes, found 1",
            ),
            (zip_bytes({**ENTRIES, "a/B.class": b"text"}), "x.jar!/a/B.class: offset 0: magic"),
            (
                zip_bytes({**ENTRIES, "a/B.class": class_file("a/B", ["f(Q)V"])}),
                "a native method's descriptor is '(Q)V'",
            ),
        ]:
            done = self.jnisym("natives", write("x.jar", content), status=2)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, LISTING.splitlines()[-1] + "\n")

    def test_json_has_an_object_for_what_failed(self):
        for command in ("natives", "exports"):
            self.assertEqual(
                self.objects(command, "absent", status=2),
                [{"input": "absent", "error": "absent: cannot open: No such file or directory"}],
            )

    def test_inputs_that_cannot_be_read(self):
        os.symlink("nowhere", "dangling.jar")
        write("folder/x", "")
        os.symlink("nowhere", "folder/Gone.class")
        for path, saying in [
            ("absent.jar", "No such file"),
            ("dangling.jar", "No such file"),
            ("folder", "Gone.class: it is a link to"),
            (write("empty.jar", ""), "empty"),
            (write("A.java", "class A {}"), "compile it first"),
            (write("cut.jar", zip_bytes(ENTRIES)[:-30]), "truncated"),
            (write("bz.jar", zip_bytes(ENTRIES, zipfile.ZIP_BZIP2)), "compression method 12"),
            ("\x1b[2J", "\\u001b[2J"),
        ]:
            self.refuses("natives", path, saying=saying)
