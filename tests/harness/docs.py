"""Code blocks and shell sessions in the documents."""

import re

from . import ROOT, execute, write
from .java import class_file, class_entries, jar, zip_bytes
from .native import cross, functions, library


SINK = """#include <jni.h>
jmethodID find(JNIEnv *env) {
  return (*env)->GetMethodID(env, (*env)->FindClass(env, "com/ex/Sink"), "onEvent", "(I)V");
}"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text(), re.M | re.S)


def example_files():
    """The jars and libraries that examples speak of."""
    jar("app.jar", {"com/ex/Lib": ["add(II)I", "get_x(J)I"]})
    library("libex.so", functions("Java_com_ex_Lib_add", "Java_com_ex_Lib_get_x"))
    static = class_file("com/ex/Sink", ["onEvent(I)V"])
    jar("sink.jar", {}, {"com/ex/Sink.class": static.replace(b"\x01\x09", b"\x01\x01")})  # Not static.
    library("libsink.so", SINK)
    sink = library("both.so", SINK + functions("Java_com_ex_Lib_add"))
    jar("shrunk.jar", {"com/ex/Lib": ["add(II)I"], "com/ex/Sink": []}, {"libex.so": sink})
    arm64 = cross(
        "arm64.so", functions("Java_com_ex_Lib_add"), "aarch64-linux-android", "-zmax-page-size=4096"
    )
    classes = zip_bytes(class_entries({"com/ex/Lib": ["add(II)I"]}))
    write("app.aar", zip_bytes({"classes.jar": classes, "jni/arm64-v8a/libex.so": arm64}))


def replay(case, session, **options):
    """Runs each "$ command" of a session, and expects the lines below it."""
    steps = re.split(r"^\$ (.*)\n", session, flags=re.M)
    case.assertGreater(len(steps), 1)
    for command, expected in zip(steps[1::2], steps[2::2]):
        case.assertEqual(execute("bash", "-c", f"exec 2>&1; {command}", **options).stdout, expected, command)
