"""A program with one native, for tests in which a real loader is the judge."""

import pathlib

from . import Case, execute
from .java import class_entries, javac, zip_bytes
from .native import library

MAIN = """
public class Main {
  static native int f();
  public static void main(String[] path) { System.load(path[0]); System.out.println("got " + f()); }
}"""
DEP = "EXPORT int dep(void) { return 7; }\n"


def native(body="return 7;", before=""):
    return f"{before}\nEXPORT int Java_Main_f(void) {{ {body} }}\n"


USES_DEP = native("return dep();", "int dep(void);")


def with_initial_exec_tls(size):
    declaration = f'static __thread volatile char data[{size}] __attribute__((tls_model("initial-exec")));'
    return native("return data[0] + 7;", declaration)


class LoaderCase(Case):
    """Subclasses say how to `build` a library and `run_loader` on one."""

    def build(self, path, source, *flags, **options):
        return library(path, source, *flags, **options)

    def run_loader(self, path):
        raise NotImplementedError

    def run_main(self, java, path, **options):
        if not pathlib.Path("classes").exists():
            javac({"Main.java": MAIN})
        return execute(
            *java, "-Xshare:auto", "-XX:TieredStopAtLevel=1", "-cp", "classes", "Main", path, **options
        )

    def report_on(self, path, *options, packed=False):
        """What a check prints."""
        entries = class_entries({"Main": ["f()I"]})
        if packed:
            entries.update({file.name: file.read_bytes() for file in path.parent.iterdir()})
        pathlib.Path("main.jar").write_bytes(zip_bytes(entries))
        done = execute("jnisym", "check", "main.jar", *([] if packed else [path]), *options)
        self.assertEqual(done.returncode, int("error[" in done.stdout), done.stdout + done.stderr)
        return done.stdout

    def assert_loads(self, path, *options, packed=False):
        done = self.run_loader(path.resolve())
        self.assertIn("got 7", done.stdout, done.stderr)
        self.assertNotIn("error[", self.report_on(path, *options, packed=packed))

    def assert_refused(self, path, kind, message, *options, packed=False):
        """The loader fails with `message`, and the check's report quotes it."""
        done = self.run_loader(path.resolve())
        self.assertNotIn("got 7", done.stdout)
        self.assertIn(message, done.stdout + done.stderr)
        report = self.report_on(path, *options, packed=packed)
        self.assertIn(f"error[{kind}", report)
        self.assertIn(message, " ".join(report.split()))


class GlibcRules:
    """What holds for HotSpot on glibc, on any processor."""

    def test_a_needed_library_that_is_absent_or_out_of_reach(self):
        dep = self.build("build/libdep.so", DEP, "-Wl,-soname,libdep.so")
        message = "libdep.so: cannot open shared object file"
        self.assert_refused(
            self.build("lone/libex.so", USES_DEP, dep), "library-missing", message, packed=True
        )
        self.assert_refused(self.build("build/libex.so", USES_DEP, dep), "library-missing", message)
        self.assert_loads(self.build("build/libex.so", USES_DEP, dep, "-Wl,-rpath,$ORIGIN"))

    def test_an_undefined_function(self):
        self.assert_refused(self.build("libex.so", USES_DEP), "undefined-symbol", "undefined symbol: dep")
        weak = native("return dep ? 0 : 7;", "int dep(void) __attribute__((weak));")
        self.assert_loads(self.build("libex.so", weak))

    def test_initial_exec_tls(self):
        message = "cannot allocate memory in static TLS block"
        self.assert_refused(self.build("libex.so", with_initial_exec_tls(1800)), "loader-refuses", message)
        self.assert_loads(self.build("libex.so", with_initial_exec_tls(1400)))

    def test_nodlopen(self):
        lib = self.build("libex.so", native(), "-Wl,-z,nodlopen")
        self.assert_refused(lib, "loader-refuses", "shared object cannot be dlopen()ed")
