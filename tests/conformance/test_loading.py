"""Whether a library loads, judged by HotSpot on glibc and by musl's loader."""

import os
import pathlib
import shutil

from harness import execute, tool, write
from harness.java import JDK
from harness.loading import DEP, USES_DEP, GlibcRules, LoaderCase, native, with_initial_exec_tls

HOST = """
#include <dlfcn.h>
#include <stdio.h>
int main(int count, char **paths) {
  void *library = dlopen(paths[1], RTLD_NOW);
  if (!library) return puts(dlerror()), 1;
  printf("got %d\\n", ((int (*)(void))dlsym(library, "Java_Main_f"))());
}"""


class Glibc(GlibcRules, LoaderCase):
    def run_loader(self, path):
        return self.run_main([JDK / "bin/java"], path)

    def test_the_faults_of_a_needed_library_that_is_left_out_are_not_reported(self):
        dep = self.build("libdep.so", DEP, "-Wl,-soname,libdep.so,-z,nodlopen")
        inputs = ["--allow-empty", self.build("libex.so", USES_DEP, dep, "-Wl,-rpath,$ORIGIN")]
        self.check(*inputs, status=1)
        self.check(*inputs, "--exclude", "libdep.so", status=0)

    def test_only_rpath_is_inherited(self):
        core = self.build("deps/libcore.so", "EXPORT int core(void) { return 7; }", "-Wl,-soname,libcore.so")
        source = "int core(void); EXPORT int dep(void) { return core(); }"
        dep = self.build("deps/libdep.so", source, core, "-Wl,-soname,libdep.so")
        path = "-Wl,-rpath,$ORIGIN/deps"
        self.assert_loads(self.build("libex.so", USES_DEP, dep, path, "-Wl,--disable-new-dtags"))
        self.assert_refused(
            self.build("libex.so", USES_DEP, dep, path, "-Wl,--enable-new-dtags"),
            "library-missing",
            "libcore.so: cannot open shared object file",
        )
        # What its user needs too is already loaded.
        self.assert_loads(self.build("libex.so", USES_DEP, "-Wl,--no-as-needed", dep, core, path))

    def test_a_path_of_the_build_machine(self):
        lib = self.build("out/libex.so", USES_DEP, self.build("build/libdep.so", DEP), "-Wl,-rpath,$ORIGIN")
        shutil.move("build/libdep.so", "out")
        self.assert_refused(lib, "library-missing", "build/libdep.so: cannot open shared object file")

    def test_a_shipped_library_that_is_too_old(self):
        dep = self.build("libdep.so", DEP, "-Wl,-soname,libdep.so")
        lib = self.build("libex.so", USES_DEP, dep, "-Wl,-rpath,$ORIGIN")
        self.build("libdep.so", "EXPORT int older(void) { return 0; }", "-Wl,-soname,libdep.so")
        self.assert_refused(lib, "undefined-symbol", "undefined symbol: dep")

    def test_libm_needs_no_naming(self):
        source = native("return cos(zero) + 6;", "double cos(double); volatile double zero;")
        self.assert_loads(self.build("libex.so", source))

    def test_a_table_entry_that_nobody_wrote(self):
        table = 'int body(void); EXPORT void *table[] = {"f", "()I", (void *)body};'
        self.assert_refused(
            self.build("libex.so", native(before=table)), "undefined-symbol", "undefined symbol: body"
        )

    def test_an_executable_stack(self):
        lib = self.build("libex.so", native(), "-Wl,-z,execstack")
        self.assertRegex(
            self.run_loader(lib.resolve()).stderr, "disabled stack guard|cannot enable executable stack"
        )
        self.assertIn("error[loader-refuses", self.report_on(lib))

    def test_this_system_as_a_sysroot_judges_every_import(self):
        lib = self.build("libex.so", USES_DEP, "-Wl,--no-as-needed", "-l:libresolv.so.2")
        self.assertNotIn("error[", self.report_on(lib))
        self.assert_refused(lib, "undefined-symbol", "undefined symbol: dep", "--sysroot", "/")
        source = native("return dlopen(0, 1) ? 7 : 0;", "void *dlopen(const char *, int);")
        self.assert_loads(self.build("libex.so", source), "--sysroot", "/")


class Sysroot(LoaderCase):
    def libc(self, path, version):
        script = write("versions", f"{version} {{ global: *; }};")
        return self.build(path, DEP, "-nostdlib", "-Wl,-soname,libc.so.6", f"-Wl,--version-script={script}")

    def test_its_links_and_versions_are_its_own(self):
        lib = self.build("libex.so", USES_DEP, "-nostdlib", self.libc("root/opt/libc-2.so", "GLIBC_2.34"))
        os.mkdir("root/lib64")
        os.symlink("/../opt/libc-2.so", "root/lib64/libc.so.6")
        self.assertNotIn("error[", self.report_on(lib, "--sysroot", "root"))
        self.libc("root/opt/libc-2.so", "GLIBC_2.17")
        self.assertIn("error[too-new]: libex.so needs GLIBC_2.34", self.report_on(lib, "--sysroot", "root"))
        os.remove("root/lib64/libc.so.6")
        os.symlink(
            os.path.realpath(tool("gcc", "-print-file-name=libc.so.6").strip()), "root/lib64/libc.so.6"
        )
        self.assertIn(
            "error[library-missing]: libex.so needs libc.so.6", self.report_on(lib, "--sysroot", "root")
        )

    def test_its_ld_so_conf_is_read(self):
        lib = self.build("libex.so", USES_DEP, "-nostdlib", self.libc("root/opt/x/libc.so.6", "GLIBC_2.17"))
        self.assertIn("error[library-missing", self.report_on(lib, "--sysroot", "root"))
        write("root/etc/ld.so.conf.d/x.conf", "# Ours\r\n/opt/x\r\n")
        self.assertNotIn("error[", self.report_on(lib, "--sysroot", "root/"))
        self.refuses("check", "main.jar", lib, "--sysroot", lib, saying="must be a folder")


class Musl(LoaderCase):
    def build(self, path, source, *flags, compiler="musl-gcc"):
        return super().build(path, source, *flags, compiler=compiler)

    def run_loader(self, path):
        if not pathlib.Path("host").exists():
            tool("musl-gcc", "-o", "host", write("host.c", HOST))
        return execute("./host", path)

    def test_needs_and_imports(self):
        dep = self.build("build/libdep.so", DEP, "-Wl,-soname,libdep.so")
        lone = self.build("lone/libex.so", USES_DEP, dep)
        self.assert_refused(lone, "library-missing", "Error loading shared library libdep.so", packed=True)
        self.assert_loads(self.build("build/libex.so", USES_DEP, dep, "-Wl,-rpath,$ORIGIN"))
        self.assert_refused(self.build("libex.so", USES_DEP), "undefined-symbol", "dep: symbol not found")

    def test_any_initial_exec_tls_but_no_executable_stack_is_refused(self):
        lib = self.build("libex.so", with_initial_exec_tls(4), "-Wl,--no-as-needed")
        self.assert_refused(lib, "loader-refuses", "initial-exec TLS resolves to dynamic definition")
        self.assert_loads(self.build("libex.so", native(), "-Wl,--no-as-needed,-z,execstack"))

    def test_a_glibc_build_against_a_musl_sysroot(self):
        (loader,) = pathlib.Path("/lib").glob("ld-musl-*.so.1")
        write(f"root/lib/{loader.name}", loader.read_bytes())
        source = native(
            "if (!setjmp(place)) longjmp(place, 1); return 7;", "#include <setjmp.h>\njmp_buf place;"
        )
        lib = self.build("libex.so", source, "-O2", "-D_FORTIFY_SOURCE=2", compiler="gcc")
        self.assert_refused(lib, "undefined-symbol", "__longjmp_chk", "--sysroot", "root")
        self.assert_loads(
            self.build("libex.so", source, "-U_FORTIFY_SOURCE", compiler="gcc"), "--sysroot", "root"
        )
