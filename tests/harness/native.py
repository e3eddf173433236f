"""Shared libraries for any platform, built from a few lines of C."""

import pathlib
import struct

from . import tool, write
from .java import INCLUDES

PRELUDE = """
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
"""


def functions(*names):
    """Exported functions. Each returns its place in the list, from 1."""
    return "".join(f"EXPORT int {name}(void) {{ return {index}; }}\n" for index, name in enumerate(names, 1))


def tables(classes, hook="JNI_OnLoad"):
    """A hook that registers {"a/B": ["f()I"]} from adjacent static tables. It needs no header."""
    rows, calls = [], ""
    for name, natives in classes.items():
        calls += f'  if (!add(env, "{name}", rows + {len(rows)}, {len(natives)})) return -1;\n'
        rows += [
            '{"%s", "%s", (void *)body}' % (native[: native.index("(")], native[native.index("(") :])
            for native in natives
        ]
    return f"""
struct row {{ const char *name, *descriptor; void *function; }};
static int body(void) {{ return 7; }}
static const struct row rows[] = {{{", ".join(rows)}}};
static int add(void ***env, const char *name, const struct row *first, int count) {{
  void *type = ((void *(*)(void *, const char *))(*env)[6])(env, name); /* FindClass */
  return type && !((int (*)(void *, void *, const void *, int))(*env)[215])(env, type, first, count);
}}
EXPORT int {hook}(void ***vm) {{
  void ***env;
  ((int (*)(void *, void *, int))(*vm)[6])(vm, &env, 0x10006); /* GetEnv */
{calls}  return 0x10006;
}}
"""


def library(path, source, *flags, compiler="gcc", language="c"):
    """With gcc, g++ or a MinGW compiler."""
    pathlib.Path(path).parent.mkdir(parents=True, exist_ok=True)
    tool(
        compiler,
        "-shared",
        "-fPIC",
        # Debian's GCC has these as defaults, and other builds of GCC do not.
        *(["-Wl,--as-needed,--enable-new-dtags"] if compiler in ("gcc", "g++") else []),
        *INCLUDES,
        "-o",
        path,
        "-x",
        language,
        "-",
        "-x",
        "none",
        *flags,
        input=PRELUDE + source,
    )
    return pathlib.Path(path)


def mingw(path, source, *flags, cpu="x86_64", **options):
    return library(path, source, *flags, compiler=f"{cpu}-w64-mingw32-gcc", **options)


def cross(path, source, triple, *link_flags, language="c", flags=()):
    """With clang and lld."""
    path = write(path, b"")
    tool(
        "clang-22",
        f"--target={triple}",
        "-O1",
        "-w",
        "-fno-stack-protector",
        *([] if "windows" in triple else ["-fPIC"]),
        *flags,
        "-c",
        "-o",
        "cross.o",
        "-x",
        language,
        "-",
        input=PRELUDE + source,
    )
    return link(path, "cross.o", triple, *link_flags)


def link(path, object_file, triple, *link_flags):
    """With the lld for the triple's file format."""
    if "windows" in triple:
        tool("lld-link-22", "/dll", "/noentry", "/nodefaultlib", f"/out:{path}", object_file, *link_flags)
    elif "apple" in triple:
        tool(
            "ld64.lld-22",
            "-dylib",
            "-arch",
            triple.split("-")[0],
            "-platform_version",
            "macos",
            "11.0",
            "11.0",
            "-undefined",
            "dynamic_lookup",
            "-o",
            path,
            object_file,
            *link_flags,
        )
    else:
        tool("ld.lld-22", "-shared", "-o", path, object_file, *link_flags)
    return path


def universal(path, *slices):
    tool("llvm-lipo-22", "-create", *slices, "-output", path)
    return pathlib.Path(path)


def leopard_dylib(path):
    """An x86 library in the format of Mac OS X 10.5, which no linker here writes: no export trie,
    and plain relocations. It exports JNI_OnLoad, and has a table with f()I for a/B."""
    strings = b"\0f\0()I\0a/B\0_JNI_OnLoad\0".ljust(32, b"\0")
    commands = struct.pack("<2I16s8I", 1, 56, b"__TEXT", 0, 0x200, 0, 0x200, 7, 7, 0, 0) + struct.pack(
        "<6I", 2, 24, 0x12C, 1, 0x100, 32
    )
    commands += struct.pack("<2I64x2I", 0xB, 80, 0x138, 3)
    head = struct.pack("<7I", 0xFEEDFACE, 7, 3, 6, 3, len(commands), 0) + commands
    rest = (
        struct.pack("<3I", 0x101, 0x103, 0x180)
        + struct.pack("<IBBHI", 11, 0xF, 1, 0, 0x180)
        + struct.pack("<6I", 0x120, 0, 0xA0000124, 0, 0x128, 0)
    )
    return write(path, (head.ljust(0x100, b"\0") + strings + rest).ljust(0x200, b"\0"))


def without_section_headers(path):
    """Of a 64-bit ELF file."""
    data = bytearray(pathlib.Path(path).read_bytes())
    (end,) = struct.unpack_from("<Q", data, 0x28)
    data[0x28:0x30] = bytes(8)
    data[0x3C:0x40] = bytes(4)
    return write(path, bytes(data[:end]))
