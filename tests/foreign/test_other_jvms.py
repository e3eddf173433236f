"""Whether a library loads, judged by a Windows JVM under Wine and an AArch64 JVM under qemu.

scripts/test-foreign fetches both into the folder that JNISYM_FOREIGN names, and runs these.
"""

import os
import pathlib

from harness import ENVIRONMENT, write
from harness.loading import DEP, USES_DEP, GlibcRules, LoaderCase, native
from harness.native import cross, mingw


def fetched(path):
    return pathlib.Path(os.environ["JNISYM_FOREIGN"], path)


class AArch64(GlibcRules, LoaderCase):
    def build(self, path, source, *flags):
        words = [word for flag in flags for word in str(flag).removeprefix("-Wl,").split(",")]
        return cross(path, source, "aarch64-linux-gnu", *words)

    def run_loader(self, path):
        java = fetched("arm64/usr/lib/jvm/java-17-openjdk-arm64/bin/java")
        return self.run_main(["qemu-aarch64-static", "-L", fetched("arm64"), java], path)

    def test_its_system_as_a_sysroot(self):
        zlib = fetched("arm64/lib/aarch64-linux-gnu/libz.so.1")
        root = ("--sysroot", fetched("arm64"))
        source = native("return zlibVersion() ? 7 : 0;", "const char *zlibVersion(void);")
        self.assert_loads(self.build("libex.so", source, zlib), *root)
        self.assert_refused(
            self.build("libex.so", USES_DEP, zlib), "undefined-symbol", "undefined symbol: dep", *root
        )


class Windows(LoaderCase):
    def run_loader(self, path):
        environment = {
            **ENVIRONMENT,
            "WINEPREFIX": str(fetched("wine")),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": f"Z:{path.parent}",
        }
        return self.run_main(
            ["/usr/lib/wine/wine64", fetched("windows/Library/lib/jvm/bin/java.exe")],
            f"Z:{path}",
            env=environment,
        )

    def test_a_runtime_or_library_that_is_not_shipped(self):
        message = "Can't find dependent libraries"
        source = native("return a / b;", "volatile __int128 a = 49, b = 7;")
        self.assert_refused(mingw("a/ex.dll", source, "-shared-libgcc"), "library-missing", message)
        self.assert_loads(mingw("a/ex.dll", source, "-static-libgcc"))
        dep = mingw("build/dep.dll", DEP)
        self.assert_refused(mingw("lone/ex.dll", USES_DEP, dep), "library-missing", message, packed=True)
        self.assert_loads(mingw("build/ex.dll", USES_DEP, dep), packed=True)

    def test_a_debug_runtime(self):
        lib = mingw("lone/ex.dll", USES_DEP, mingw("build/VCRUNTIME140D.dll", DEP))
        self.assert_refused(lib, "library-missing", "Can't find dependent libraries")

    def test_a_forwarder_links_only_to_a_function_that_is_there(self):
        lib = mingw("out/ex.dll", "", write("ex.def", "EXPORTS\nJava_Main_f = other.dep\n"))
        self.assert_refused(lib, "missing", "Main.f()", packed=True)
        mingw("out/other.dll", "EXPORT int older(void) { return 0; }")
        self.assert_refused(lib, "missing", "Main.f()")
        mingw("out/other.dll", DEP)
        self.assert_loads(lib)
