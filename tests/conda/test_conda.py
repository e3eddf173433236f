"""What needs packages from conda-forge. scripts/test-conda runs it."""

import os
import re
import shutil

from harness import BUILD, ROOT, Case, strings, tool, write
from harness.java import INCLUDES
from harness.native import link
from harness.recipes import passes_then_stops, recipe, replay_readme, write_sources


class Gradle(Case):
    def test_the_recipe(self):
        write("build.gradle.kts", recipe("Gradle"))
        write("settings.gradle.kts", 'rootProject.name = "app"')
        write("gradle.properties", "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n")
        passes_then_stops(self, "gradle --offline --no-daemon --gradle-user-home home check", write_sources)


class ForeignStrings(Case):
    """Apple's and Android's std::string, from the libc++ headers that zig has."""

    def test_each_lists_what_the_jvm_sees_and_nothing_else(self):
        expected = strings.seen_by_jvm()
        source = write("strings.cpp", strings.SOURCE)
        android = ["-U_LIBCPP_ABI_NAMESPACE", "-D_LIBCPP_ABI_NAMESPACE=__ndk1"]
        for target, triple, *flags in [
            ("aarch64-macos", "arm64-apple-macos11"),
            ("x86_64-macos", "x86_64-apple-macos11"),
            ("aarch64-linux-musl", "aarch64-linux-android", *android),
        ]:
            for level in ("-O0", "-O2"):
                with self.subTest(f"{triple} {level}"):
                    options = [
                        "-target",
                        target,
                        level,
                        "-w",
                        "-fPIC",
                        "-fno-sanitize=all",
                        *flags,
                        *INCLUDES,
                    ]
                    tool(
                        "env", "ZIG_GLOBAL_CACHE_DIR=cache", "zig", "c++", *options, "-c", source, "-o", "b.o"
                    )
                    listed = {tuple(row[1:4]) for row in self.rows("lookups", link("libb.so", "b.o", triple))}
                    self.assertEqual(listed | strings.UNKNOWABLE, expected)


class Toolchain(Case):
    def test_the_line_that_the_run_script_gives_is_enough_to_build(self):
        line = re.search(r"conda install (.*)", (ROOT / "scripts/common.sh").read_text())[1]
        prefix = BUILD.parent / "conda" / "toolchain"
        tool(
            "micromamba", "install" if prefix.exists() else "create", "-y", "-q", "-p", prefix, *line.split()
        )
        shutil.copytree(ROOT, "copy", ignore=shutil.ignore_patterns(".git", "build", "__pycache__"))
        # Unoptimised, since only the tools and libraries are on trial.
        build = 'CXXFLAGS="$CXXFLAGS -O0 -U_FORTIFY_SOURCE" CPPFLAGS= copy/scripts/run decode-error 112'
        self.assertEqual(
            tool("micromamba", "run", "-p", prefix, "bash", "-c", build), "JVMTI_ERROR_WRONG_PHASE\n"
        )
        with open("copy/build/release.log") as log:
            self.assertRegex(log.read(), "compiler for the host machine.*conda")
        replay_readme(self, os.path.abspath("copy/build/release/src"))
