"""The recipes of docs/recipes.md and the README's examples, run as a reader would."""

import contextlib
import os
import re
import tempfile

from . import ENVIRONMENT, ROOT, execute, tool, write
from .docs import blocks, example_files, replay
from .java import JDK

WITH_JDK = {**ENVIRONMENT, "JAVA_HOME": str(JDK), "PATH": f"{ENVIRONMENT['PATH']}:{JDK}/bin"}
EX_C = """#include "natives.h"
JNIEXPORT jint JNICALL Java_com_ex_Lib_add(JNIEnv *env, jclass type, jint a, jint b) { return a + b; }
"""


def recipe(heading):
    """The first block of code under a heading."""
    page = (ROOT / "docs/recipes.md").read_text()
    return re.search(rf"^## {heading}\n.*?^```\w+\n(.*?)^```$", page, re.M | re.S)[1]


def passes_then_stops(case, command, set_natives):
    """The build passes while ex.c has every native, and fails once one is added."""
    set_natives(["add"])
    case.assertIn("1 native: 1 bound", tool("sh", "-c", command, env=WITH_JDK))
    set_natives(["add", "added"])
    done = execute("sh", "-c", command, env=WITH_JDK)
    case.assertNotEqual(done.returncode, 0)
    case.assertIn("int com.ex.Lib.added(int, int)", done.stdout)


def write_sources(natives):
    """As Maven and Gradle lay them out."""
    methods = "".join(f"static native int {name}(int a, int b);" for name in natives)
    write("src/main/java/com/ex/Lib.java", f"package com.ex; class Lib {{ {methods} }}")
    write("src/main/c/ex.c", EX_C)


def replay_readme(case, folder):
    """With the jnisym in `folder`, and none of the build's."""
    with tempfile.TemporaryDirectory() as work, contextlib.chdir(work):
        example_files()
        for session in blocks("README.md", "console"):
            replay(case, session, env={**ENVIRONMENT, "PATH": f"{folder}:{os.environ['PATH']}"})
