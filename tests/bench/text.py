"""Names and codes: one call, the filter, explain, and batches."""

import os
import random

from harness import JNISYM, ROOT, tool, write
from harness.java import JDK

from .measure import compare, lines, megabytes, report, seconds, show, verify

LINES = 300_000


def calls():
    for arguments, expected in {
        "mangle com.Foo bar '(I[Ljava/lang/String;)V'": "Java_com_Foo_bar__I_3Ljava_lang_String_2",
        "mangle --json --short 'void a.B.f(int, String[])'": lines(1),
        "demangle Java_com_Foo_bar__I": "com.Foo.bar(int)",
        "descriptor 'void (int, String[])'": "(I[Ljava/lang/String;)V",
        "vm-symbol --do-klass a.B": "do_klass(B_klass, a_B)",
        "decode-error 112": "JVMTI_ERROR_WRONG_PHASE",
        "decode-error --explain wrong_phase": lines(4),
        "decode-error 'GetLineNumberTable failed, error: 99'": "JVMTI_ERROR_MUST_POSSESS_CAPABILITY",
        "decode jni-function --offset 0x548": "GetStringUTFChars",
        "explain 'no ex in java.library.path'": lambda output: output.startswith("library-missing: "),
        "decode-event 54": "JVMTI_EVENT_CLASS_FILE_LOAD_HOOK",
        "thread-state 0x401": lambda output: output.endswith("\tBLOCKED\n"),
        "decode phase 6": "JVMTI_PHASE_START",
        "decode-mark 3": "OSR_ENTRY",
        "decode --list error": lambda output: "112\tJVMTI_ERROR_WRONG_PHASE\n" in output,
        "completion bash": lambda output: "jnisym" in output,
    }.items():
        label = " ".join(
            word for word in arguments.split() if word == arguments.split()[0] or word.startswith("--")
        )
        compare(
            f"one call: `{label}`",
            f"jnisym {arguments}",
            expected if callable(expected) else expected + "\n",
            "c++filt _Z3fooi",
            rounds=20,
            at_most=0.7,
        )
    # A file that was just written lies in the cache in large pages. One that is read from disk, as
    # c++filt was, does not, and takes more page faults to start.
    write("from-disk/jnisym", JNISYM.read_bytes()).chmod(0o755)
    os.sync()
    tool("dd", "if=from-disk/jnisym", "iflag=nocache", "count=0")
    compare(
        "one call, of a copy read back from disk",
        "from-disk/jnisym decode-error 112",
        "JVMTI_ERROR_WRONG_PHASE\n",
        "c++filt _Z3fooi",
        rounds=20,
        at_most=0.85,
    )


def real_natives():
    return [
        line.split("\t") for line in tool(JNISYM, "natives", *(JDK / "jmods").glob("*.jmod")).splitlines()
    ]


def repeated(path, items):
    rng = random.Random(1)
    return write(path, "".join(rng.choice(items) + "\n" for _ in range(LINES)))


def ordinary_line(n):
    return f"2026-03-01 12:00:{n % 60:02}.{n % 997} INFO [pool-{n % 8}] com.ex.JobRunner - finished request {n} in {n % 89} ms\n"


def filters():
    rng = random.Random(1)
    symbols = [row[4] for row in real_natives()]
    methods = dict(zip(symbols, tool(JNISYM, "demangle", *symbols).splitlines()))
    for percent, bar in ((1, 40), (100, 10)):
        chosen = [rng.choice(symbols) if rng.randrange(100) < percent else None for _ in range(LINES)]
        log = lambda spell: "".join(
            f"C  [libx.so+0x{n:x}]  {spell(symbol)}+0x17\n" if symbol else ordinary_line(n)
            for n, symbol in enumerate(chosen)
        )
        write("log", log(str))
        ours, theirs = seconds(
            [verify("jnisym demangle < log", log(methods.get)), "c++filt < log"], rounds=15
        )
        report(f"filter, symbols on {percent}% of lines", ours, "c++filt", theirs, at_least=bar)


def logs():
    rng = random.Random(1)
    rows = [row.split("\t") for row in (ROOT / "tests/data/messages.tsv").read_text().splitlines()[3:]]
    messages = [line + "\n" for kind, _, line in rows if kind != "-"][:100]
    frames = [
        f"\tat {row[0].replace('/', '.')}.{row[1]}({row[0].split('/')[-1]}.java:{n % 400})\n"
        for n, row in enumerate(real_natives())
    ]
    for kind, other_line in (
        ("a service's log", ordinary_line),
        ("stack traces", lambda n: rng.choice(frames)),
    ):
        write("log", "".join(rng.choice(messages) if n % 1000 == 0 else other_line(n) for n in range(LINES)))
        command = verify("jnisym explain --json - < log", lambda output: 40 < output.count("\n") <= 100)
        ours, theirs = seconds([command, "c++filt < log"])
        report(f"`explain -`, {kind} with 1 message in 1,000 lines", ours, "c++filt", theirs, at_least=10)
    size = megabytes("jnisym explain - < log")
    show("`explain -`, memory", f"{size:.1f} MB | | | at most 16 MB", size <= 16)


def cxx_symbol(length):
    """A mangled C++ name of about this length, in parts as long as Java's are."""
    parts, rest = divmod(max(length - 5, 2), 9)
    last = f"{rest - 1}{'x' * (rest - 1)}" if rest > 1 else ""
    return f"_ZN{'8abstract' * parts}{last}Ev"


def batches():
    natives = real_natives()
    descriptors = [row[2] for row in natives]
    declarations = tool(JNISYM, "descriptor", *descriptors).splitlines()
    methods = [
        text.replace(" (", f" {row[0].replace('/', '.')}.{row[1]}(").replace("X11.", "x11.")
        for row, text in zip(natives, declarations)
    ]
    column = lambda index, *arguments: [
        line.split("\t")[index] for line in tool(JNISYM, *arguments, "--list").splitlines()
    ]
    for kind, command, items in [
        ("columns", "mangle", ["\t".join(row[:3]) for row in natives]),
        ("Java types", "mangle", methods),
        (
            "link errors",
            "mangle --both",
            [f"Caused by: java.lang.UnsatisfiedLinkError: '{method}'" for method in methods],
        ),
        ("symbols", "demangle", [row[4] for row in natives]),
        ("descriptors", "descriptor", descriptors),
        ("descriptors", "descriptor --c", descriptors),
        (
            "declarations",
            "descriptor",
            [
                "public static native " + text.replace(" (", " f(").replace("X11.", "x11.") + ";"
                for text in declarations
            ],
        ),
        ("classes", "vm-symbol --do-klass", [row[0] for row in natives]),
        ("numbers", "decode-error", column(0, "decode", "error")),
        ("names", "decode-error", column(1, "decode-error")),
        ("numbers", "decode-event", column(0, "decode-event")),
        ("numbers", "thread-state", ["0x5", "0xe1", "0x191", "0x2a1", "0x401", "0x400005"]),
        ("numbers", "decode capability", [hex(3 << n) for n in range(44)]),
        ("sites", "decode-mark --jdk 25", [f"{n * 7}[<mark with id {n:x}>]" for n in range(1, 37)]),
    ]:
        repeated("items", items)
        repeated("cxx", [cxx_symbol(len(item)) for item in items])
        complete = lambda output: lines(LINES)(output) and "\n\n" not in output and '"error":' not in output
        text, json, theirs = seconds(
            [
                verify(f"jnisym {command} - < items", complete),
                verify(f"jnisym {command} --json - < items", complete),
                "c++filt < cxx",
            ],
            rounds=7,
        )
        report(f"`{command} -`, {kind}", text, "c++filt", theirs, at_least=2)
        report(f"`{command} --json -`, {kind}", json, "c++filt", theirs)

    # The whole declaration is parsed before its error is found, so its bar is lower.
    declaration = "public static native int com.ex.Lib.add(int a, long b c)"
    for kind, command, item in [
        ("malformed declarations", "mangle", declaration),
        ("unknown numbers", "decode-error", "999"),
        ("malformed numbers", "decode-error", "112x"),
        ("malformed lines", "mangle", "12:00:01 INFO [pool-1] com.ex.JobRunner - finished request 3"),
        ("malformed symbols", "demangle", "Java_com_example_Library_get_0zzzz"),
        ("malformed descriptors", "descriptor", "(ILjava/lang/String;[Q)V"),
        ("malformed names", "vm-symbol", "com.example..Library"),
    ]:
        repeated("items", [item])
        repeated("cxx", [cxx_symbol(len(item))])
        failing = verify(f"jnisym {command} - < items", "\n" * LINES, worst_status=2)
        ours, theirs = seconds([failing, "c++filt < cxx"], rounds=7)
        bar = 1 if item == declaration else 2
        report(f"`{command} -`, only {kind}", ours, "c++filt", theirs, at_least=bar)
