"""Ten times the input should take no more than n log n allows: about 13 times the work."""

import contextlib
import os
import random
import shutil
import zipfile

from harness import tool, write
from harness.java import class_file, jar
from harness.native import library, tables

from .measure import instructions, lines, megabytes, seconds, show, verify

MOST_GROWTH = 13


def grow(label, make, size):
    """`make(size)` writes an input and gives the command and its expected output."""
    commands = []
    for folder, amount in (("small", size // 10), ("large", size)):
        shutil.rmtree(folder, ignore_errors=True)
        os.mkdir(folder)
        with contextlib.chdir(folder):
            words = verify(*make(amount)).split()
            commands.append(" ".join(f"{folder}/{word}" if os.path.exists(word) else word for word in words))
    (small_time, time), (small_peak, peak) = seconds(commands, rounds=3), map(megabytes, commands)
    growth, measure = time / small_time, "the time"
    if growth > MOST_GROWTH:
        # The smaller input fits in the processor's caches, so time overstates the growth of the work.
        few, many = map(instructions, commands)
        growth, measure = many / few, f"the instructions ({growth:.1f} times the time)"
    show(
        label,
        f"{time * 1000:.0f} ms, {peak:.0f} MB | a tenth: {small_time * 1000:.0f} ms, {small_peak:.0f} MB | "
        f"{growth:.1f} times {measure} | at most {MOST_GROWTH}",
        growth <= MOST_GROWTH and peak / small_peak <= 10,
    )


def big_jar(megabytes):
    padding = random.Random(1).randbytes(100_000)
    with zipfile.ZipFile("x.jar", "w") as archive:
        for n in range(10 * megabytes):
            archive.writestr(f"C{n}.class", class_file(f"C{n}", ["f()V"], padding=padding))
    return "jnisym natives x.jar", lines(10 * megabytes)


def many_entries(count):
    jar("x.jar", {f"p{n % 100}/C{n}": [] if n % 1000 else ["f()V"] for n in range(count)})
    return "jnisym natives x.jar", lines(count // 1000)


def classes_with(count):
    return {f"com/ex/C{n}": [f"method{n}x{m}(I)V" for m in range(100)] for n in range(count // 100)}


def many_natives(command, mark):
    def make(count):
        jar("x.jar", classes_with(count))
        return f"jnisym {command} x.jar", lambda output: output.count(mark) == count

    return make


def exporting(path, names):
    source = write("x.s", "".join(f".globl {name}\n{name}: ret\n" for name in names))
    tool("gcc", "-shared", "-nostdlib", "-o", path, source)


def by_name(command, spelling, saying):
    """A library with a function for each native, whose name is spelled from its class and method."""

    def make(count):
        jar("x.jar", classes_with(count))
        exporting("libx.so", [spelling.format(n=n, m=m) for n in range(count // 100) for m in range(100)])
        write("waivers", "".join(f"missing\tcom/ex/C{n}.*\t*\n" for n in range(count // 100)))
        return f"jnisym {command}", saying(count)

    return make


def says(text):
    return lambda count: lambda output: text.format(count) in output


def with_tables(classes, saying, entries=None):
    def make(count):
        jar("x.jar", classes(count))
        library("libx.so", tables((entries or classes)(count)))
        return "jnisym check x.jar libx.so", says(saying)(count)

    return make


def sharing(*natives):
    """Classes of ten natives, of which these are the same in all."""
    own = range(10 - len(natives))
    return lambda count: {f"a/C{n}": [*natives, *(f"f{n}x{m}()V" for m in own)] for n in range(count // 10)}


def one_class(spell):
    return lambda count: {"a/B": [spell(m) for m in range(count)]}


def many_libraries(count):
    jar("x.jar", {f"a/C{n:05}": ["f()V"] for n in range(count)})
    # The hash table hides a name that was patched in, so each is linked.
    os.mkdir("libs")
    write("x.s", "function: ret\n.globl function\n")
    tool("as", "-o", "x.o", "x.s")
    for n in range(count):
        tool("ld", "-shared", "-o", f"libs/lib{n}.so", "x.o", f"--defsym=Java_a_C{n:05}_f=function")
    return "jnisym check x.jar libs", says("{} bound")(count)


def write_lookup_library(lookups):
    """libx.so, which looks up each static method (class name, method name, descriptor)."""
    source = (
        "#include <jni.h>\nJNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) { return JNI_VERSION_1_6; }\n"
    )
    for index, (owner, name, descriptor) in enumerate(lookups):
        source += f"""void find{index}(JNIEnv *env) {{
          (*env)->GetStaticMethodID(env, (*env)->FindClass(env, "{owner}"), "{name}", "{descriptor}"); }}\n"""
    library("libx.so", source)


def make_failing_lookups(count):
    jar("x.jar", {"a/B": [f"method{n}()V" for n in range(count)]})
    write_lookup_library(("a/B", f"metod{n}", "()V") for n in range(count))
    return "jnisym check x.jar libx.so --json", lambda output: f"metod{count - 1}" in output


def make_hierarchy_case(command, expected_text):
    """Each class extends the one before it, and is searched for a method of the class at half its depth."""

    def make(depth):
        entries = {
            f"C{n}.class": class_file(f"C{n}", [f"f{n}(LC{n};)V"], f"C{n - 1}" if n else "java/lang/Object")
            for n in range(depth)
        }
        jar("x.jar", {}, entries)
        write_lookup_library((f"C{n}", f"f{n // 2}", f"(LC{n // 2};)V") for n in range(depth))
        return (
            f"jnisym {command}",
            lambda output: expected_text.format(last=depth - 1, lookup_count=2 * depth) in output,
        )

    return make


def make_libraries_for_rules(count):
    many_libraries(count)
    return "jnisym keep-rules x.jar libs", lambda output: output.count("native <methods>;") == count


def long_batch(count):
    write("items", "".join(f"int com.ex.C{n}.f(long, String[])\n" for n in range(count)))
    return "jnisym mangle - < items", lines(count)


def long_line(megabytes):
    tool("sh", "-c", f"yes 'Java_a_B_f and Java_ text' | tr '\\n' ' ' | head -c {megabytes}000000 > line")
    return (
        "jnisym demangle < line",
        lambda output: output.startswith("a.B.f and Java_ text a.B.f") and "_B_" not in output[:-20],
    )


def growth():
    grow("`natives`, a 1 GB jar", big_jar, 1000)
    grow("`natives`, 300,000 entries", many_entries, 300_000)
    grow("`natives`, 100,000 natives", many_natives("natives", "Java_"), 100_000)
    grow("`header`, 100,000 natives", many_natives("header", "JNIEXPORT"), 100_000)
    grow(
        "`export-list`, 100,000 natives",
        many_natives("export-list --format version-script", "# Java_"),
        100_000,
    )
    right, check = "Java_com_ex_C{n}_method{n}x{m}", "check x.jar libx.so"
    alike, unlike = right.replace("method", "metod"), "Java_org_other_D{n}_fn{m}"
    missing = says("{0} missing; {0} unused")
    for label, make in {
        "`exports`, 100,000 symbols": by_name("exports libx.so", right, lines),
        "`check`, 100,000 bound": by_name(check, right, says("{} bound")),
        "`check --json`, 100,000 bound": by_name(f"{check} --json", right, says('"bound":{}')),
        "`check`, 100,000 misses like as many orphans": by_name(check, alike, missing),
        "`check`, 100,000 misses unlike as many orphans": by_name(check, unlike, missing),
        "`check`, 100,000 misses under 1,000 patterns": by_name(
            f"{check} --baseline waivers", "f{n}x{m}", says("{} waived")
        ),
        "`check`, 100,000 table entries": with_tables(classes_with, "{} registered"),
        "`check`, 10,000 tables that start alike": with_tables(sharing("free()V"), "{} natives"),
        "`check`, 10,000 equal tables": with_tables(
            sharing(*(f"f{m}()V" for m in range(10))), "{} registered"
        ),
    }.items():
        grow(label, make, 100_000)
    grow(
        "`check`, 30,000 stale entries in one table",
        with_tables(
            one_class(lambda m: f"f{m}()V"), "stale-entry", one_class(lambda m: f"{'fg'[m % 4 // 2]}{m}()V")
        ),
        60_000,
    )
    grow("`check`, 3,000 libraries", many_libraries, 3000)
    grow("`keep-rules`, 3,000 libraries and classes", make_libraries_for_rules, 3000)
    grow("`check`, 15,000 failing lookups in one class", make_failing_lookups, 15_000)
    for command, expected_text in {
        "header x.jar": "Java_C{last}_f{last}",
        "keep-rules x.jar libx.so": "void f0(C0);",
        "check x.jar libx.so": "{lookup_count} of {lookup_count} checked",
    }.items():
        label = f"`{command.split()[0]}`, 10,000 superclasses"
        grow(label, make_hierarchy_case(command, expected_text), 10_000)
    grow("`mangle -`, 3 million lines", long_batch, 3_000_000)
    grow("filter, a 1 GB line", long_line, 1000)
