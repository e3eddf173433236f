"""Classes and libraries, from Debian's packages and the JDK."""

import glob
import os
import shutil
import zipfile

from harness import BUILD, JNISYM, debian, execute, tool, write
from harness.java import JDK, classes_in, dex, javap_natives, smali
from harness.native import cross, functions

from .measure import compare, lines, megabytes, report, seconds, show, verify

JARS = {
    "JNA": "/usr/share/java/jna.jar",
    "SWT": "/usr/share/java/swt4.jar",
    "Kotlin compiler": "/usr/share/java/kotlin-compiler.jar",
}
# Told the format, nm does not load its plug-ins, which can take 25 times as long as its work.
NM = "nm -D --target=elf64-x86-64"
LLVM = glob.glob("/usr/lib/*/libLLVM.so.22.1")[0]


def classes():
    for name, jar in JARS.items():
        names = classes_in(jar)
        count = len(javap_natives(jar, names))
        is_large = len(names) > 5000
        peers = {"javap": f"{JDK}/bin/javap -p -cp {jar} {' '.join(names)}"} if not is_large else {}
        peers["jnativescan"] = f"jnativescan --class-path {jar}"
        commands = [
            verify(f"jnisym natives {jar}", lines(count)),
            verify(f"jnisym natives --json {jar}", lines(count)),
            verify(f"jnisym header {jar}", lambda output: output.count("JNIEXPORT") == count),
            verify(f"jnisym export-list --format names {jar}", lines(count)),
        ]
        times = seconds(commands + list(peers.values()))
        for label, ours in zip(["natives", "natives --json", "header", "export-list"], times):
            theirs, fastest = min(zip(times[4:], peers))
            report(f"`{label}`, {name}", ours, fastest, theirs, at_least=15 if is_large else 50)
    jar = JARS["JNA"]
    compare(
        "`header -d`, JNA",
        f"jnisym header {jar} -d ours",
        lambda _: os.listdir("ours") == ["com_sun_jna_Native.h"],
        f"javah -cp {jar} -d theirs com.sun.jna.Native",
        at_least=100,
    )
    loose = write("Native.class", zipfile.ZipFile(JARS["JNA"]).read("com/sun/jna/Native.class"))
    for command, expected in (
        ("natives", lines(69)),
        ("header --register", lambda output: output.count("JNIEXPORT") == 69),
    ):
        compare(
            f"`{command}`, one class file",
            f"jnisym {command} {loose}",
            expected,
            f"{JDK}/bin/javap -p {loose}",
            at_least=50,
        )
    plain = "".join(f".method public m{m}()V\n.registers 1\nreturn-void\n.end method\n" for m in range(10))
    for count in (10, 5000):
        path = dex(f"{count}.dex", [smali(f"com/ex/C{n}", ["f(J)I"], plain) for n in range(count)])
        compare(
            f"`natives`, a dex file of {count:,} classes",
            f"jnisym natives {path}",
            lines(count),
            f"dexdump {path}",
            at_least=2,
        )


def archives():
    tool("ninja", "-C", BUILD, "tests/inflate")
    for name, sources, jar in (
        ("Kotlin compiler, deflated", [JARS["Kotlin compiler"]], "kotlin.jar"),
        ("JDK classes", jmods(), "jdk.jar"),
    ):
        expected = tool(JNISYM, "natives", *sources)
        repack(sources, jar)
        ours, theirs = seconds([verify(f"jnisym natives {jar}", expected), f"unzip -p {jar}"])
        report(f"`natives`, {name}", ours, "unzip", theirs, at_least=3)
        report(
            f"`natives`, {name}",
            ours,
            "bare inflate",
            sorted(float(tool(BUILD / "tests/inflate", jar)) for _ in range(7))[3],
        )
    with zipfile.ZipFile("jdk.jar") as whole:
        names = whole.namelist()
        for start in range(0, len(names), 60):
            with zipfile.ZipFile(write(f"small/{start}.jar", ""), "w", zipfile.ZIP_DEFLATED) as part:
                for entry in names[start : start + 60]:
                    part.writestr(entry, whole.read(entry))
        whole.extractall("folder")
    ours, theirs = seconds(
        [verify(f"jnisym natives {' '.join(glob.glob('small/*'))}", expected), "jnisym natives jdk.jar"]
    )
    report(f"`natives`, those in {len(os.listdir('small'))} jars", ours, "one jar", theirs)
    ours, theirs = seconds([verify("jnisym natives folder", expected), "find folder -type f -exec cat {} +"])
    report("`natives`, those in a folder", ours, "find and cat", theirs)
    for command in ("natives", "header"):
        peak = megabytes(f"jnisym {command} {' '.join(jmods())}")
        show(f"`{command}`, all jmods", f"{peak:.0f} MB | | | at most 32 MB", peak <= 32)


def jmods():
    return sorted(glob.glob(f"{JDK}/jmods/*.jmod"))


def repack(sources, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as jar:
        for source in map(zipfile.ZipFile, sources):
            for name in source.namelist():
                if name.endswith(".class") and "module-info" not in name:
                    jar.writestr(name.removeprefix("classes/"), source.read(name))


def count_exports(*paths):
    names = tool("nm", "-Dj", "--defined-only", *paths).split()
    return sum(name.startswith(("Java_", "JNI_On", "Agent_On")) for name in names)


def exports():
    for path in (
        f"{JDK}/lib/libzip.so",
        f"{JDK}/lib/libawt.so",
        *glob.glob("/usr/lib/jni/libswt-pi3-gtk*.so"),
        LLVM,
    ):
        compare(
            f"`exports`, {os.path.basename(path)}",
            f"jnisym exports {path}",
            lines(count_exports(path)),
            f"{NM} {path}",
            # For a small library, starting the process is most of the time of both.
            at_least=2 if path == LLVM else None,
        )
    os.mkdir("lib")
    paths = sorted(shutil.copy(path, "lib") for path in glob.glob(f"{JDK}/lib/*.so"))
    count = count_exports(*paths)
    for label, words in (
        ("`exports`, the JDK's libraries in a folder", "lib"),
        ("`exports --json`, those as arguments", f"--json {' '.join(paths)}"),
    ):
        compare(label, f"jnisym exports {words}", lines(count), f"{NM} {' '.join(paths)}")
    jmod, jvm = f"{JDK}/jmods/java.base.jmod", f"{JDK}/lib/server/libjvm.so"
    has = lambda text: lambda output: text in output
    compare(
        "`exports`, java.base.jmod",
        f"jnisym exports {jmod}",
        has("Java_java_io_"),
        f"unzip -p {jmod} *.so",
        at_least=2,
    )
    compare(
        "`exports --tables`, libjvm.so",
        f"jnisym exports --tables {jvm}",
        has("compareAndSetInt"),
        f"readelf -r {jvm}",
        at_least=2,
    )
    source = functions(*(f"Java_com_ex_Lib_f{n}" for n in range(1000)))
    for kind, triple, reader in (
        ("PE", "x86_64-windows-msvc", "objdump -p --target=pei-x86-64"),
        ("Mach-O", "arm64-apple-macos11", "llvm-nm-22 -g"),
    ):
        cross(kind, source, triple)
        compare(
            f"`exports`, {kind} with 1,000 symbols",
            f"jnisym exports {kind}",
            lines(1000),
            f"{reader} {kind}",
            at_least=2,
        )


def checks():
    for row, jar, paths in debian.packages():
        paths = {os.path.realpath(path) for path in paths}
        passing = f"{row['bound']} bound" if row["bound"] != "0" else f"{row['registered']} registered"
        compare(
            f"`check`, {row['jar']}",
            f"jnisym check {jar} {' '.join(paths)}",
            lambda output: passing in output,
            f"unzip -p {jar}",
        )
    swt = glob.glob("/usr/lib/jni/libswt*.so")
    compare(
        "`check --json`, SWT",
        f"jnisym check --json {JARS['SWT']} {' '.join(swt)}",
        lines(1),
        f"unzip -p {JARS['SWT']}",
    )
    jmod = f"{JDK}/jmods/java.base.jmod"
    compare(
        "`check`, java.base.jmod",
        f"jnisym check {jmod}",
        lambda output: "139 registered" in output,
        f"unzip -p {jmod}",
    )
    pointers = "".join(f".quad text{n}, body\n" for n in range(200_000))
    texts = "".join(f'text{n}: .asciz "text{n}"\n' for n in range(200_000))
    tool(
        "gcc",
        "-shared",
        "-o",
        "libmany.so",
        write(
            "many.s", f".globl JNI_OnLoad\nJNI_OnLoad: body: ret\n.data\n{pointers}.section .rodata\n{texts}"
        ),
    )
    for path in (LLVM, "libmany.so"):
        relocations = execute("readelf", "-r", path).stdout.count("R_X86")
        compare(
            f"`check`, {relocations:,} relocations",
            f"jnisym check {JARS['JNA']} {path}",
            lambda output: "69 missing" in output,
            f"readelf -r {path}",
        )
