"""The JDK as a judge, and class files and archives built from nothing."""

import functools
import io
import os
import pathlib
import struct
import zipfile

from . import BUILD, ROOT, tool, write

JDK = pathlib.Path(
    os.environ.get("JNISYM_TEST_JDK") or min(pathlib.Path("/usr/lib/jvm").glob("java-17-openjdk-*"))
)
INCLUDES = [f"-I{JDK}/include", f"-I{JDK}/include/linux"]
QUICK = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"]


@functools.cache
def jdk_release():
    return int(tool(JDK / "bin/javac", "--version").split()[1].split(".")[0])


def javac(sources, *options, into="classes"):
    """Compiles {path: text}."""
    paths = [write(f"src/{path}", text) for path, text in sources.items()]
    os.makedirs(into, exist_ok=True)
    tool(
        JDK / "bin/javac",
        *[f"-J{flag}" for flag in QUICK],
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-d",
        into,
        *options,
        *paths,
    )
    return into


def java(*arguments):
    return tool(JDK / "bin/java", *QUICK, "-Dfile.encoding=UTF-8", *arguments)


@functools.cache
def probe_folder():
    folder = BUILD / "tests" / f"probe-{os.getpid()}"
    folder.mkdir(parents=True, exist_ok=True)
    tool(JDK / "bin/javac", "-d", folder, ROOT / "tests/harness/Probe.java")
    return folder


def call_natives(class_path, classes, libraries, *options):
    """Has a JVM call every native of the classes: {"a/B.f(I)V": result, or the error's text}."""
    output = java(
        *options,
        "-cp",
        f"{probe_folder()}:{class_path}",
        "Probe",
        ":".join(os.path.abspath(path) for path in libraries),
        *classes,
    )
    return dict(line.split("\t", 1) for line in output.splitlines() if "\t" in line)


def modified_utf8(text):
    units = text.encode("utf-16-be", "surrogatepass")
    characters = (chr(unit) for (unit,) in struct.iter_unpack(">H", units))
    return b"".join(b"\xc0\x80" if c == "\0" else c.encode("utf-8", "surrogatepass") for c in characters)


def class_file(name, natives=(), superclass="java/lang/Object", version=52, padding=b""):
    """A class with these natives, each "f(I)V" or (name, descriptor); all static."""
    pool = []

    def add(entry):
        pool.append(entry)
        return len(pool)

    @functools.cache
    def text(value):
        data = modified_utf8(value)
        return add(struct.pack(">BH", 1, len(data)) + data)

    body = struct.pack(
        ">6H",
        0x21,
        add(struct.pack(">BH", 7, text(name))),
        add(struct.pack(">BH", 7, text(superclass))),
        0,
        0,
        len(natives),
    )
    for native in natives:
        method, descriptor = (
            native
            if isinstance(native, tuple)
            else (native[: native.index("(")], native[native.index("(") :])
        )
        body += struct.pack(">4H", 0x109, text(method), text(descriptor), 0)
    body += struct.pack(">HHI", 1, text("Padding"), len(padding)) + padding
    return struct.pack(">IHHH", 0xCAFEBABE, 0, version, len(pool) + 1) + b"".join(pool) + body


def class_entries(classes, prefix=""):
    """From {"a/B": ["f()V"]}."""
    return {f"{prefix}{name}.class": class_file(name, natives) for name, natives in classes.items()}


def zip_bytes(entries, method=zipfile.ZIP_DEFLATED):
    """From {name: bytes, text or a path to copy}."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content.read_bytes() if isinstance(content, pathlib.Path) else content)
    return buffer.getvalue()


def jar(path, classes, others=None):
    return write(path, zip_bytes({**class_entries(classes), **(others or {})}))


def dex(path, sources, api=21):
    """Assembles smali texts."""
    tool(
        "smali",
        "assemble",
        "--api",
        api,
        "-o",
        path,
        *[write(f"{path}.src/{index}.smali", text) for index, text in enumerate(sources)],
    )
    return pathlib.Path(path)


def smali(name, natives, rest=""):
    methods = "".join(f".method public static native {native}\n.end method\n" for native in natives)
    return f".class public L{name};\n.super Ljava/lang/Object;\n{rest}\n{methods}"


def classes_in(archive, prefix=""):
    names = [
        name[len(prefix) : -6]
        for name in zipfile.ZipFile(archive).namelist()
        if name.startswith(prefix) and name.endswith(".class")
    ]
    return [name for name in names if not name.endswith("module-info") and not name.startswith("META-INF")]


def javap_declarations(classes, *options):
    """For each member: its class, name and descriptor, and the words in front of its name."""
    for start in range(0, len(classes), 5000):
        lines = tool(JDK / "bin/javap", "-p", "-s", *options, *classes[start : start + 5000]).splitlines()
        for line, following in zip(lines, lines[1:]):
            words = line.split("(")[0].rstrip(";").split()
            if line.endswith("{") and not line.startswith(" "):
                keyword = [word in ("class", "interface", "module") for word in words].index(True)
                owner = words[keyword + 1].split("<")[0]
            elif following.startswith("    descriptor: "):
                is_constructor = words[-1] == owner and "(" in line
                name = "<init>" if is_constructor else "<clinit>" if words[-1] == "{}" else words[-1]
                yield owner.replace(".", "/"), name, following.split()[1], words[:-1]


def javap_members(classes):
    """The rows that `jnisym members` should have."""
    return sorted(
        [
            owner,
            name,
            type,
            "static" if "static" in words else "instance",
            "method" if "(" in type else "field",
        ]
        for owner, name, type, words in javap_declarations(classes)
    )


def javap_natives(class_path, classes, *options):
    """The rows that `jnisym natives` should have, without their symbols."""
    rows = {
        (owner, name, type, "static" if "static" in words else "instance")
        for owner, name, type, words in javap_declarations(
            classes, *options, *(["-cp", class_path] if class_path else [])
        )
        if "native" in words
    }
    return sorted(map(list, rows))
