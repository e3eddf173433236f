"""Builds the corpus from source into the current folder, one subfolder for each target."""

import pathlib
import shutil
import struct
import zipfile

from harness import ROOT, tool, write
from harness.java import class_entries, dex, javac, smali, zip_bytes
from harness.native import cross, functions, leopard_dylib, tables, universal

MESSAGES = (ROOT / "tests/data/messages.tsv").read_text().splitlines()
TEXTS = {
    "descriptor": ["(I[[Ljava/lang/String;JD)V", "[La/B$C;", "(La)b;I)"],
    "declaration": [
        '@A(x = "(") public static <T extends a.B<T> & C, U> T[] f(final int a[], U... b) throws E;',
        "java.lang.UnsatisfiedLinkError: 'int a.B.f(int, java.lang.String[], a.B$C)'",
        "No implementation found for void a.B.f() (tried Java_a_B_f and Java_a_B_f__)",
        "a.B\tcaf\\u00e9\t(int, String[])",
        "void a.B#f(java.util.List<? super a.C>[] /* c */ x)",
    ],
    "symbol": [
        "Java_a_B_00024C_f_1__I_3Ljava_lang_String_2",
        "x _Java_a_B__0d835_0dcb3@16+4 JavaCritical_a_B_f",
    ],
    "explain": [
        "\n".join(row.split("\t")[-1] for row in MESSAGES[start : start + 6])
        for start in range(0, len(MESSAGES), 6)
    ],
    "baseline": ["# top\r\nmissing\ta/B.*\tlinux-*\twhy\n# more\norphan Java_a_B_\\u002a * spaced out\n"],
}
JAVA = """package a;
public class B extends Exception {
  static final int I = -1; static final long J = 2; static final float F = .5f; static final double D = 1e23; static final char C = 'é';
  static native int f(In in, java.util.Map.Entry<?, ?>[] e); native void f(B b); class In {} Runnable r = () -> {};
}"""
SMALI_FIELDS = '.field static final I:I = -0x2\n.field static final D:D = 1.5\n.field static final S:Ljava/lang/String; = "s"\n.field x:Z'
C = (
    "int elsewhere(void); int (*pointer)(void) = elsewhere;\n"
    + functions("Java_a_B_f", "Java_a_B_get_x")
    + tables({"a/B": ["g()I", "gone()I"]})
)


def module_image(content):
    """A lib/modules with one class, m/a/B, behind the header of jlink's string sharing."""
    strings = b"\0m\0a\0B\0class\0compact-cp\0"
    resource = struct.pack("<IQQIIB", 0xCAFEFAFA, len(content), len(content), 13, 0, 1) + content
    values = [1, 3, 5, 7, 0, len(resource), len(content)]
    location = b"".join(struct.pack(">BH", kind << 3 | 1, value) for kind, value in enumerate(values, 1))
    header = struct.pack("<9I", 0xCAFEDADA, 1 << 16, 0, 1, 1, len(location) + 1, len(strings), 0, 0)
    return header + location + b"\0" + strings + resource


def build():
    """Returns {target: files}."""
    for target, texts in TEXTS.items():
        for index, text in enumerate(texts):
            # The declaration target picks its parser by the parity of the length.
            for padding in ["", " "] if target == "declaration" else [""]:
                write(f"{target}/{index}-{len(padding)}", text + padding)
    entries = class_entries({"a/B": ["f()V"], "a/C": ["g(I)J"]})
    write("zip/deflated", zip_bytes(entries))
    write(
        "zip/nested",
        b"#!/bin/sh\n"
        + zip_bytes(
            {"BOOT-INF/lib/x.jar": zip_bytes(entries), **class_entries({"z/Z": ["z()V"]})}, zipfile.ZIP_STORED
        ),
    )
    manifest = "Multi-Release: true\r\nBundle-ClassPath: .,\r\n x.jar\r\n"
    versions = class_entries({"a/B": ["new()V"]}, "META-INF/versions/11/")
    write("zip/manifest", zip_bytes({"META-INF/MANIFEST.MF": manifest, **versions}, zipfile.ZIP_STORED))
    write("zip/image", module_image(entries["a/B.class"]))
    write("class/javac", pathlib.Path(javac({"a/B.java": JAVA}), "a/B.class").read_bytes())
    write("dex/smali", dex("built.dex", [smali("a/B", ["f(I[La/B;)V", "g()J"], SMALI_FIELDS)]).read_bytes())
    for cpu in ("x86_64", "aarch64"):
        cross("code.so", tables({"a/b/C": ["f()I"]}), f"{cpu}-linux-gnu")
        pathlib.Path(cpu).mkdir(exist_ok=True)
        tool("llvm-objcopy-22", "-O", "binary", "--only-section=.text", "code.so", f"{cpu}/hook")
    pathlib.Path("code.so").unlink()
    cross("elf/rela", C, "x86_64-linux-gnu", "-soname=libx.so", "-rpath=$ORIGIN")
    versions = write("versions", "V1 { global: *; };")
    needed = cross("libdep.so", functions("elsewhere"), "x86_64-linux-gnu", f"--version-script={versions}")
    cross(
        "elf/user",
        C + "__thread int local; int get(void) { return local; }",
        "x86_64-linux-gnu",
        needed,
        "-s",
    )
    cross("elf/packed", C, "aarch64-linux-android", "--pack-dyn-relocs=android", "-s")
    cross("elf/relr", C, "powerpc-linux-gnu", "--pack-dyn-relocs=relr", "--hash-style=sysv", "-s")
    defined = C + "int elsewhere(void) { return 0; }"
    cross(
        "pe/x64",
        defined,
        "x86_64-windows-msvc",
        "/noimplib",
        "/export:Java_a_B_other=other.Java_a_B_other",
        "/debug:symtab",
    )
    cross("dep.dll", functions("elsewhere"), "x86_64-windows-msvc")
    cross("pe/user", C, "x86_64-windows-msvc", "/noimplib", "dep.lib")
    cross("pe/x86", defined, "i686-windows-msvc", "/noimplib")
    old = cross("macho/old", C, "x86_64-apple-macos11", "-no_fixup_chains")
    cross("macho/chained", C, "x86_64-apple-macos11", "-fixup_chains")
    universal("macho/universal", old)
    leopard_dylib("macho/leopard")
    for file in ("built.dex", "cross.o", "versions", "libdep.so", "dep.dll", "dep.lib"):
        pathlib.Path(file).unlink()
    for folder in ("src", "classes", "built.dex.src"):
        shutil.rmtree(folder)
    return {
        folder.name: sorted(folder.iterdir())
        for folder in sorted(pathlib.Path().iterdir())
        if folder.is_dir()
    }
