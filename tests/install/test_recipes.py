"""Each recipe of docs/recipes.md does what the page says. Gradle's is in tests/conda."""

import json
import os
import pathlib
import shutil

from harness import ROOT, Case, execute, tool, write
from harness.java import call_natives, dex, jar, smali, zip_bytes
from harness.native import cross, functions, library
from harness.recipes import EX_C, WITH_JDK, passes_then_stops, recipe, write_sources

FIND_SINK = """
EXPORT void *Java_com_ex_Lib_add(void ***env) {
  return ((void *(*)(void *, const char *))(*env)[6])(env, "com/ex/Sink"); /* FindClass */
}"""


def write_jar(natives, path="app.jar"):
    return jar(path, {"com/ex/Lib": [f"{name}(II)I" for name in natives]})


def run_script(text):
    return execute("bash", "-c", text, env={**WITH_JDK, "PATH": f"{os.getcwd()}:{WITH_JDK['PATH']}"})


class BuildTools(Case):
    def build_with(self, heading, file, command):
        write(file, recipe(heading))
        write("ex.c", EX_C)
        passes_then_stops(self, command, write_jar)

    def test_shell(self):
        self.build_with("Shell", "build.sh", "sh build.sh")

    def test_make(self):
        self.build_with("Make", "Makefile", "make")

    def test_cmake(self):
        self.build_with("CMake", "CMakeLists.txt", "cmake -B out && cmake --build out")

    def test_meson(self):
        self.build_with("Meson", "meson.build", "meson setup out && ninja -C out")

    def test_maven(self):
        write("pom.xml", recipe("Maven"))
        tool("cp", "-rs", "/usr/share/maven-repo", "repository")
        command = 'mvn --offline --batch-mode "-Dmaven.repo.local=$PWD/repository" verify'
        passes_then_stops(self, f"MAVEN_OPTS=-XX:TieredStopAtLevel=1 {command}", write_sources)


class Tasks(Case):
    def test_a_first_library(self):
        write_jar(["add"])
        done = run_script(recipe("A first library"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("com/ex/Lib\tadd\t(II)I\tstatic\tmethod", done.stdout)
        (result,) = call_natives("app.jar", ["com/ex/Lib"], ["libex.so"]).values()
        self.assertIn("UnsupportedOperationException", result)

    def test_android(self):
        write("gradlew", "#!/bin/sh\n").chmod(0o755)
        lib = cross("libex.so", FIND_SINK, "aarch64-linux-android24", "-zmax-page-size=16384")
        natives = smali("com/ex/Lib", ["add()Ljava/lang/Object;", "neverWritten()V"])
        whole = dex("whole.dex", [natives, smali("com/ex/Sink", [])])
        write(
            "app/build/outputs/apk/debug/app-debug.apk",
            zip_bytes({"classes.dex": whole, "lib/arm64-v8a/libex.so": lib}),
        )
        for code, status in ((whole, 0), (dex("shrunk.dex", [natives]), 1)):
            write(
                "app/build/outputs/bundle/release/app-release.aab",
                zip_bytes({"base/dex/classes.dex": code, "base/lib/arm64-v8a/libex.so": lib}),
            )
            done = run_script(recipe("Android"))
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertIn("class-not-found", done.stdout)
        self.assertIn("com.ex.Sink", pathlib.Path("app/jni-rules.pro").read_text())

    def test_graalvm(self):
        write("native-image", "#!/bin/sh\ncat metadata/META-INF/native-image/*/*.json\n").chmod(0o755)
        jar("app.jar", {"com/ex/Lib": ["add()Ljava/lang/Object;"], "com/ex/Sink": []})
        library("libex.so", FIND_SINK)
        done = run_script(recipe("GraalVM"))
        self.assertIn('"com.ex.Sink"', json.dumps(json.loads(done.stdout)), done.stderr)

    def test_the_last_step_of_the_github_job(self):
        write_sources(["add", "added"])
        write_jar(["add", "added"])
        library("libex.so", functions("Java_com_ex_Lib_add"))
        done = run_script(recipe("GitHub Actions").rsplit("run: ", 1)[1])
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("::error file=src/main/java/com/ex/Lib.java,line=1", done.stdout)

    def test_comparing_two_releases(self):
        write_jar(["add", "known"], "old/app.jar")
        write_jar(["add", "known", "added"], "new/app.jar")
        library("old/libex.so", functions("Java_com_ex_Lib_add"))
        library("new/libex.so", functions("Java_com_ex_Lib_add", "Java_com_ex_Lib_added"))
        natives, exports, _, new, mixed = map(run_script, recipe("Comparing two releases").splitlines())
        for listing in (natives, exports):
            (change,) = [line for line in listing.stdout.splitlines() if line[0] in "<>"]
            self.assertIn("Java_com_ex_Lib_added", change)
        self.assertEqual((new.returncode, mixed.returncode), (0, 1))
        self.assertIn("added", mixed.stdout)


class OtherSystems(Case):
    def test_without_apt_the_run_script_names_each_systems_packages(self):
        for name in ("bash", "dirname", "cat"):
            os.symlink(shutil.which(name), name)
        done = execute(ROOT / "scripts/run", "--version", env={"PATH": os.getcwd()})
        self.assertEqual(done.returncode, 2)
        for line in ("brew install gcc meson", "dnf install gcc-c++", "conda install -c conda-forge"):
            self.assertIn(line, done.stderr)
