"""RegisterNatives tables, with a JVM as the judge of what each ELF library registers."""

import struct

from harness import Case, verdicts_of, write
from harness.java import call_natives, dex, jar, javac, smali
from harness.native import cross, functions, leopard_dylib, library, mingw, tables, universal

CLASSES = {
    "a/B": ["open(J)I", "close()I", "read([B)I"],
    "a/C": ["write(Ljava/lang/String;)I", "close()I", "flush()I"],
}
UNREAD = "i686-linux-gnu"  # Its code is not analysed, so the table rules decide.
ALL = [native for natives in CLASSES.values() for native in natives]


class Recovery(Case):
    # One entry's function is imported and one's is exported, so symbol relocations are met too.
    SOURCE = (
        tables(CLASSES)
        + """int imported(void); EXPORT int exported(void) { return 1; }
        EXPORT struct { struct row row; long flags; } wide[] = {{{"i", "()V", (void *)imported}, 1}, {{"e", "!()V", (void *)exported}, 2}};"""
    )
    DEFINED = SOURCE + "int imported(void) { return 0; }"

    def expect_tables(self, lib):
        self.assertEqual(
            sorted(row[1] for row in self.rows("exports", "--tables", lib) if row[0].startswith("table:")),
            sorted(ALL + ["i()V", "e()V"]),
        )
        verdicts = self.verdicts(jar("x.jar", CLASSES), lib, "--allow", "undefined-symbol", status=0)
        self.assertEqual(set(verdicts.values()), {"registered"})

    def test_gcc(self):
        for flags in (
            ["-O0"],
            ["-O2", "-Wl,-z,pack-relative-relocs"],
            ["-O2", "-Wl,-z,noseparate-code"],
            ["-fuse-ld=gold"],
        ):
            self.expect_tables(library("libx.so", self.SOURCE, "-s", *flags))

    def test_lld_on_each_machine_with_each_packing(self):
        for triple, cpu in {
            "x86_64-linux-gnu": "x86_64",
            "i686-linux-gnu": "x86",
            "armv7a-linux-gnueabihf": "arm",
            "aarch64-linux-gnu": "aarch64",
            "riscv64-linux-gnu": "riscv64",
            "powerpc64le-linux-gnu": "ppc64le",
            "powerpc64-linux-musl": "ppc64",
            "powerpc-linux-gnu": "ppc",
            "s390x-linux-gnu": "s390x",
            "mipsel-linux-gnu": "mipsel",
            "mips-linux-gnu": "mips",
            "mips64el-linux-gnuabi64": "mips64el",
            "loongarch64-linux-gnu": "loongarch64",
        }.items():
            for packing in ["none"] if "mips" in cpu else ["none", "relr", "android", "android+relr"]:
                with self.subTest(cpu=cpu, packing=packing):
                    self.expect_tables(
                        cross(
                            "libx.so",
                            self.SOURCE,
                            triple,
                            "-s",
                            f"--pack-dyn-relocs={packing}",
                            *(["--use-android-relr-tags"] * ("+" in packing)),
                        )
                    )
                    self.assertEqual(self.objects("exports", "libx.so")[0]["target"], f"linux-{cpu}")

    def test_windows(self):
        for cpu in ("i686", "x86_64"):
            self.expect_tables(mingw("x.dll", self.DEFINED, "-s", cpu=cpu))
        for cpu in ("i686", "x86_64", "aarch64"):
            self.expect_tables(cross("x.dll", self.DEFINED, f"{cpu}-windows-msvc"))

    def test_macos(self):
        for fixups in ("-no_fixup_chains", "-fixup_chains"):
            slices = [
                cross(f"{cpu}.dylib", self.SOURCE, f"{cpu}-apple-macos11", fixups, "-x")
                for cpu in ("x86_64", "arm64")
            ]
            for lib in slices:
                self.expect_tables(lib)
            self.assertEqual(
                list(
                    self.check(
                        "x.jar", universal("both.dylib", *slices), "--allow", "undefined-symbol", status=0
                    )
                ),
                ["macos-aarch64", "macos-x86_64"],
            )

    def test_mac_os_x_10_5(self):
        self.assertEqual(
            self.verdicts(jar("x.jar", {"a/B": ["f()I"]}), leopard_dylib("x.jnilib"), status=0),
            {"a/B.f": "registered"},
        )

    def test_a_class_name_directly_after_binary_data_is_still_seen(self):
        source = (
            tables(CLASSES)
            .replace('"a/B"', "blob + 3")
            .replace("struct row {", 'static const char blob[] = "%sa/B"; struct row {', 1)
        )
        for junk, status in ((r"\1AB", 0), (r"\0A\303", 0), (r"\0my", 1), (r"\1x/", 1)):
            self.check(jar("x.jar", CLASSES), cross("libx.so", source % junk, UNREAD), status=status)

    def test_the_end_of_a_longer_name_does_not_name_the_class(self):
        for prefix in ("é", "éx", "x\u4e2d", r"\355\240\265\355\262\263", r"\tmy", "shaded/"):
            with self.subTest(prefix):
                source = tables(CLASSES).replace('"a/B"', f'"{prefix}a/B"')
                verdicts = self.verdicts(jar("x.jar", CLASSES), cross("libx.so", source, UNREAD), status=1)
                self.assertIn(verdicts["a/B.open"], ("unverified", "missing/moved"))

    def test_solaris_uses_androids_tags_for_other_things(self):
        data = bytearray(library("libx.so", tables(CLASSES), "-Wl,-soname,x", "-Wl,-z,now").read_bytes())
        soname, flags = (data.rindex(struct.pack("<Q", tag), 0, data.index(b"GCC: ")) for tag in (14, 30))
        data[soname : soname + 16] = struct.pack("<2Q", 0x60000011, 1 << 40)  # DT_SUNW_SYMTAB
        data[flags : flags + 16] = struct.pack("<2Q", 0x60000012, 240)  # DT_SUNW_SYMSZ
        arguments = jar("x.jar", CLASSES), write("libx.so", bytes(data))
        self.refuses("check", *arguments, saying="DT_ANDROID_RELA")
        data[7] = 6  # EI_OSABI
        write("libx.so", bytes(data))
        self.assertEqual(list(self.check(*arguments, status=0)), ["solaris-x86_64"])

    def test_tables_that_cannot_be_read_are_said_to_be_so(self):
        lib = cross("libx.so", self.SOURCE, "aarch64-linux-gnu", "--pack-dyn-relocs=android")
        write(lib, lib.read_bytes().replace(b"APS2", b"APS9"))
        self.assertIn(
            "cannot read its RegisterNatives tables",
            self.jnisym("check", jar("x.jar", CLASSES), lib, status=1).stderr,
        )
        self.assertIn(
            "cannot read its RegisterNatives tables", self.jnisym("exports", "--tables", lib, status=2).stderr
        )


class OnJvm(Case):
    def judge(self, classes, source, status):
        """The verdicts and problem kinds, and what the JVM says."""
        path, lib = jar("x.jar", classes), library("libx.so", source, "-s", "-O2")
        (target,) = self.check(path, lib, status=status).values()
        results = call_natives(path, list(classes), [lib])
        if status == 0:
            self.assertTrue(all(result.isdigit() for result in results.values()), results)
        return verdicts_of(target), [problem["kind"] for problem in target["problems"]], results

    def test_a_whole_table_passes_unless_strict(self):
        self.assertEqual(set(self.judge(CLASSES, tables(CLASSES), 0)[0].values()), {"registered"})
        self.check("x.jar", "libx.so", "--strict", status=1)

    def test_deleting_any_one_entry_fails_exactly_that_method(self):
        for owner, natives in CLASSES.items():
            for native in natives:
                with self.subTest(owner=owner, native=native):
                    verdicts, _, results = self.judge(
                        CLASSES,
                        tables({**CLASSES, owner: [other for other in natives if other != native]}),
                        1,
                    )
                    self.assertEqual(
                        [name for name, result in results.items() if result != "7"], [f"{owner}.{native}"]
                    )
                    self.assertEqual(
                        [name for name, verdict in verdicts.items() if verdict != "registered"],
                        [f"{owner}.{native.split('(')[0]}"],
                    )

    def test_a_shaded_class_does_not_pass(self):
        verdicts, _, results = self.judge({"shaded/a/B": CLASSES["a/B"]}, tables({"a/B": CLASSES["a/B"]}), 1)
        self.assertIn("NoClassDefFoundError", results["load"])
        self.assertEqual(set(verdicts.values()), {"unverified"})

    def test_nor_does_one_whose_name_is_only_the_end_of_a_string(self):
        self.assertEqual(
            set(self.judge({"a/B": CLASSES["a/B"]}, tables({"shaded/a/B": CLASSES["a/B"]}), 1)[0].values()),
            {"unverified"},
        )

    def test_nor_does_the_shaded_copy_of_a_class_that_is_registered(self):
        verdicts, _, results = self.judge(
            {"shaded/a/B": CLASSES["a/B"], "a/B": CLASSES["a/B"]}, tables({"a/B": CLASSES["a/B"]}), 1
        )
        self.assertIn("UnsatisfiedLinkError", results["shaded/a/B.close()I"])
        self.assertEqual(
            (verdicts["a/B.close"], verdicts["shaded/a/B.close"]), ("registered", "missing/absent")
        )

    def test_nor_does_a_table_that_nothing_exported_could_register(self):
        verdicts, _, results = self.judge(CLASSES, tables(CLASSES, hook="JNI_Onload"), 1)
        self.assertIn("UnsatisfiedLinkError", results["a/B.close()I"])
        self.assertEqual(set(verdicts.values()), {"unverified"})

    def test_nor_does_one_whose_hook_the_jvm_cannot_find(self):
        classes, export = {**CLASSES, "a/D": ["f()I"]}, functions("Java_a_D_f")
        for hook in ("_Z10JNI_OnLoadP7JavaVM_Pv", "JNI_OnLoad_x", "_JNI_OnLoad"):
            verdicts, _, results = self.judge(classes, tables(CLASSES, hook=hook) + export, 1)
            self.assertIn("UnsatisfiedLinkError", results["a/B.close()I"])
            self.assertEqual(verdicts["a/B.close"], "unverified")
        self.check(
            "x.jar",
            library("libx.so", tables(CLASSES).replace("EXPORT ", "") + export, "-fvisibility=hidden"),
            status=1,
        )
        stdcall = (
            tables(CLASSES).replace(
                "JNI_OnLoad(void ***vm)", "__stdcall JNI_OnLoad(void ***vm, void *unused)"
            )
            + export
        )
        self.check("x.jar", mingw("x.dll", stdcall, cpu="i686"), status=1)
        self.check("x.jar", cross("x.dll", stdcall, "i686-windows-msvc"), status=0)

    def test_a_stale_entry_makes_loading_throw(self):
        for entries in (
            ["gone()I", "f()I", "g()I"],
            ["f()I", "gone()I", "g()I"],
            ["f()I", "g()I", "gone()I"],
        ):
            _, problems, results = self.judge(
                {"a/B": ["f()I", "g()I"]}, tables({"a/B": entries}) + functions("Java_a_B_f", "Java_a_B_g"), 1
            )
            self.assertIn("NoSuchMethodError", results["load"])
            self.assertEqual(problems, ["stale-entry"])

    def test_the_table_of_a_class_that_is_not_here_is_not_stale(self):
        source = tables({"a/B": CLASSES["a/B"], "a/Other": ["x()I", "y()I"]})
        _, problems, results = self.judge({"a/B": CLASSES["a/B"]}, source, 1)
        self.assertIn("NoClassDefFoundError", results["load"])
        self.assertEqual(problems, ["class-not-found"])
        self.check("x.jar", cross("libx.so", source, UNREAD), status=0)

    def test_a_stale_last_entry_is_found_whatever_other_strings_there_are(self):
        source = tables({"a/B": ["f()I", "g()I", "gone()I"]})
        source += 'EXPORT const char *texts[] = {"dd/MM/yyyy", "android/graphics/Bitmap", "usr/local/lib"};'
        self.assertEqual(self.judge({"a/B": ["f()I", "g()I"]}, source, 1)[1], ["stale-entry"])
        (target,) = self.check("x.jar", cross("libx.so", source, UNREAD), status=1).values()
        self.assertEqual(
            [problem["kind"] for problem in target["problems"]], ["stale-entry", "unchecked-call"]
        )

    def test_only_android_takes_a_mark_before_a_descriptor(self):
        source = tables({"a/B": ["f()I", "g()I"]}).replace('"g", "()I"', '"g", "!()I"')
        verdicts, _, results = self.judge({"a/B": ["f()I", "g()I"]}, source, 1)
        self.assertIn("NoSuchMethodError", results["load"])
        self.assertEqual(verdicts["a/B.g"], "missing/wrong-signature")
        lib = cross("libx.so", source, UNREAD)
        self.check(jar("x.jar", {"a/B": ["f()I", "g()I"]}, {"android-x86/libx.so": lib}), status=0)

    def test_an_entry_whose_function_nothing_defines(self):
        source = tables({"a/B": ["f()I"]}).replace("static int body(void) { return 7; }", "int body(void);")
        _, problems, results = self.judge({"a/B": ["f()I"]}, source, 1)
        self.assertIn("undefined symbol", results["load"])
        self.assertEqual(problems, ["undefined-symbol"])

    def test_swapped_tables_and_a_short_count_fail(self):
        classes = {"a/B": ["f()I", "g()I"], "a/C": ["h()I", "i()I"]}
        verdicts, _, results = self.judge(classes, tables({"a/B": classes["a/C"], "a/C": classes["a/B"]}), 1)
        self.assertIn("NoSuchMethodError", results["load"])
        self.assertEqual(set(verdicts.values()), {"missing/moved"})
        verdicts, _, results = self.judge(classes, tables(classes).replace("rows + 0, 2", "rows + 0, 1"), 1)
        self.assertIn("UnsatisfiedLinkError", results["a/B.g()I"])
        self.assertEqual([name for name in verdicts if verdicts[name] != "registered"], ["a/B.g"])
        self.assertIn("past the count", self.jnisym("check", "x.jar", "libx.so", status=1).stdout)

    def test_ways_to_write_the_call(self):
        source = """#include <jni.h>
          #include <vector>
          static jint one(JNIEnv *, jclass) { return 1; }
          JNINativeMethod rows[] = {{"f", "()I", (void *)one}, {"g", "()I", (void *)one}, {}};
          int add(JNIEnv *env) { jclass type = env->FindClass("a/B"); %s; }
          extern "C" jint JNI_OnLoad(JavaVM *vm, void *) {
            JNIEnv *env; vm->GetEnv((void **)&env, JNI_VERSION_1_6); %s; return JNI_VERSION_1_6; }"""
        static = "return env->RegisterNatives(type, rows, %s)"
        vector = "std::vector<JNINativeMethod> v%s; return env->RegisterNatives(type, v.data(), v.size())"
        f, g = '{"f", "()I", (void *)one}', '{"g", "()I", (void *)one}'
        path = jar("x.jar", {"a/B": ["f()I", "g()I"]})
        for body, call, level, saying in [
            (static % 2, "add(env)", "-O2", None),
            (vector % f"{{{f}, {g}}}", "add(env)", "-O0", None),
            (vector % f"; v.push_back({f}); v.push_back({g})", "add(env)", "-O2", None),
            (static % 3, "add(env)", "-O2", "runs past the table"),
            (static % "sizeof rows", "add(env)", "-O2", "runs past the table"),
            (static % 2, "", "-O2", "nothing in the library calls"),
        ]:
            with self.subTest(body=body, call=call):
                lib = library(
                    "libx.so",
                    source % (body, call),
                    level,
                    "-w",
                    "-Wl,--no-as-needed",
                    "-lstdc++",
                    language="c++",
                )
                report = self.jnisym("check", path, lib, status=1 if saying else 0).stdout
                self.assertIn(saying or "2 registered", report)
                if not saying:
                    self.assertEqual(set(call_natives(path, ["a/B"], [lib]).values()), {"1"})

    def test_a_table_may_be_registered_on_a_subclass(self):
        javac({"A.java": "class A { static native int f(); } class Sub extends A { static native int g(); }"})
        source = tables({"Sub": ["f()I", "g()I"]})
        self.assertEqual(
            set(call_natives("classes", ["A", "Sub"], [library("libx.so", source)]).values()), {"7"}
        )
        self.check("classes", "libx.so", status=0)
        self.check("classes", cross("libx.so", source, UNREAD), status=0)

    def test_a_needed_librarys_hook_is_shadowed_by_the_first(self):
        library("dep/libdep.so", tables({"a/B": ["f()I"]}))
        for source, status in (("", 0), ("EXPORT int JNI_OnLoad(void) { return 0x10006; }", 1)):
            lib = library("libx.so", source, "-Wl,--no-as-needed", "-Ldep", "-ldep", "-Wl,-rpath,$ORIGIN/dep")
            self.check(jar("x.jar", {"a/B": ["f()I"]}), lib, status=status)
            self.assertEqual(call_natives("x.jar", ["a/B"], [lib])["a/B.f()I"] == "7", status == 0)

    def test_a_hook_for_static_linking_does_not_spoil_a_native_that_registers(self):
        source = tables({"a/B": ["f()I"]}, hook="JNI_OnLoad_x")
        source += 'EXPORT int Java_a_B_begin(void ***env) { return add(env, "a/B", rows, 1); }'
        path, lib = jar("x.jar", {"a/B": ["begin()I", "f()I"]}), library("libx.so", source, "-O2")
        self.assertEqual(call_natives(path, ["a/B", "a/B"], [lib])["a/B.f()I"], "7")
        self.assertEqual(self.verdicts(path, lib, status=0)["a/B.f"], "registered")

    def test_a_near_entry_has_the_wrong_signature(self):
        for entries in (["f()I", "g(Ljava/lang/Object;)I"], ["f()I", "g(Ljava/lang/String)I"], ["g(I)I"]):
            verdicts, _, results = self.judge(
                {"a/B": ["f()I", "g(Ljava/lang/String;)I"]}, tables({"a/B": entries}), 1
            )
            self.assertIn("NoSuchMethodError", results["load"])
            self.assertEqual(verdicts["a/B.g"], "missing/wrong-signature")

    def test_an_entry_takes_an_overload_out_of_a_conflict(self):
        verdicts, _, results = self.judge(
            {"a/B": ["f(I)I", "f(J)I"]}, tables({"a/B": ["f(J)I"]}) + functions("Java_a_B_f"), 0
        )
        self.assertEqual((set(verdicts.values()), sorted(results.values())), ({"bound"}, ["1", "7"]))

    def test_a_table_built_at_run_time_is_only_a_hint_where_the_code_cannot_be_read(self):
        source = tables({"a/B": ["f()I"]}).replace(
            "  return 0x10006;",
            """struct row late; late.name = "late"; late.descriptor = "()I";
            late.function = body; add(env, "a/B", &late, 1); return 0x10006;""",
        )
        verdicts, _, results = self.judge({"a/B": ["f()I", "late()I", "never()I"]}, source, 1)
        self.assertEqual(results["a/B.late()I"], "7")
        expected = {"a/B.f": "registered", "a/B.late": "registered", "a/B.never": "missing/absent"}
        self.assertEqual(verdicts, expected)
        self.assertEqual(
            self.verdicts(
                "x.jar",
                cross(
                    "libx.so",
                    source,
                    "i686-linux-gnu",
                ),
                status=1,
            ),
            {**expected, "a/B.late": "unverified"},
        )

    def test_a_build_whose_code_cannot_be_read_takes_a_siblings_entries_if_it_holds_their_strings(self):
        static = tables({"a/B": ["f()I", "late(J)I"]})
        for texts, status in (('"late", "(J)I"', 0), ('"late", "(I)I"', 1)):
            built = tables({"a/B": ["f()I"]}) + f"EXPORT const char *texts[] = {{{texts}}};"
            files = {
                "x86_64/libx.so": library("1", static),
                "x86/libx.so": cross("2", built, UNREAD),
            }
            self.check(jar("x.jar", {"a/B": ["f()I", "late(J)I"]}, files), status=status)

    def test_a_sibling_settles_whose_an_entry_is_in_a_build_whose_code_cannot_be_read(self):
        classes = {"a/B": ["f()I"], "a/C": ["f()I"]}
        for named, status in (("a/C", 0), ("a/D", 1)):
            built = tables({"a/B": ["f()I"]}) + f'EXPORT const char *named = "{named}";'
            files = {
                "x86_64/libx.so": library("1", tables(classes)),
                "x86/libx.so": cross("2", built, UNREAD),
            }
            self.check(jar("x.jar", classes, files), status=status)

    def test_a_shaded_netty_takes_the_prefix_of_its_classes_from_its_file_name(self):
        # As in netty, JNI_OnLoad leaves the prefix in a global, for a native that registers more.
        source = r"""#define _GNU_SOURCE
          #include <dlfcn.h>
          #include <jni.h>
          #include <stdio.h>
          #include <string.h>
          static char *prefix;
          static jint late(void) { return 7; }
          __attribute__((noinline)) static jint add(JNIEnv *env, const char *prefix, const char *owner, JNINativeMethod *entry) {
            char name[100];
            snprintf(name, sizeof name, "%s%s", prefix, owner);
            jclass type = (*env)->FindClass(env, name);
            return type ? (*env)->RegisterNatives(env, type, entry, 1) : -1;
          }
          static jint first(JNIEnv *env) {
            char descriptor[100];
            snprintf(descriptor, sizeof descriptor, "(L%sio/netty/B;)I", prefix);
            return add(env, prefix, "io/netty/C", &(JNINativeMethod){"late", descriptor, late});
          }
          JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) {
            JNIEnv *env;
            Dl_info self;
            if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) || !dladdr(late, &self)) return -1;
            char *found = strdup(strstr(self.dli_fname, "libex_") ? "ex/" : "");
            if (add(env, found, "io/netty/B", &(JNINativeMethod){"first", "()I", first})) return -1;
            prefix = found;
            return JNI_VERSION_1_6;
          }"""
        classes = {"ex/io/netty/B": ["first()I"], "ex/io/netty/C": ["late(Lex/io/netty/B;)I"]}
        for name, status in (("libex_netty_x.so", 0), ("libnetty_x.so", 1)):
            self.check(jar("x.jar", classes, {name: library("1", source, "-O2")}), status=status)

    def test_a_name_that_only_an_overload_registers_is_no_sign_of_a_table(self):
        classes = {"a/B": ["f()I", "f(J)I"]}
        verdicts = self.verdicts(
            jar("x.jar", classes), library("libx.so", tables({"a/B": ["f()I"]})), status=1
        )
        self.assertEqual(verdicts["a/B.f(J)I"], "missing/absent")

    def test_an_entry_without_a_function_binds_nothing(self):
        source = tables({"a/B": ["f()I", "g()I"]}).replace('"g", "()I", (void *)body', '"g", "()I", 0')
        verdicts, _, results = self.judge({"a/B": ["f()I", "g()I"]}, source, 1)
        self.assertIn("UnsatisfiedLinkError", results["a/B.g()I"])
        self.assertEqual(verdicts, {"a/B.f": "registered", "a/B.g": "unverified"})

    def test_a_native_may_complete_a_static_table_before_it_registers_it(self):
        source = """struct row { const char *name, *descriptor; void *function; };
            static int body(void) { return 7; }
            static struct row rows[] = {{"f", "()I", (void *)body}, {"g", "()I", 0}};
            EXPORT int Java_a_B_a(void ***env, void *type) {
              rows[1].function = (*env)[4]; /* GetVersion */
              return ((int (*)(void *, void *, const void *, int))(*env)[215])(env, type, rows, 2);
            }"""
        verdicts = self.verdicts(
            jar("x.jar", {"a/B": ["a()I", "f()I", "g()I"]}), library("libx.so", source), status=0
        )
        self.assertEqual(verdicts, {"a/B.a": "bound", "a/B.f": "registered", "a/B.g": "registered"})

    def test_jna_direct_mapping(self):
        jna, lib = "/usr/share/java/jna.jar", library("libx.so", functions("unrelated"))
        javac(
            {
                "A.java": """class A { static { com.sun.jna.Native.register(C.class, "c"); } static class C { static native int abs(int x); } }
                            class Plain { native int f(); int size = com.sun.jna.Native.POINTER_SIZE; }"""
            },
            "-cp",
            jna,
        )
        self.assertEqual(
            self.verdicts("classes", lib, status=1),
            {"A$C.abs": "unverified/framework", "Plain.f": "missing/absent"},
        )
        call = (
            '.method static constructor <clinit>()V\n.registers 1\nconst-string v0, "c"\n'
            "invoke-static {v0}, Lcom/sun/jna/Native;->register(Ljava/lang/String;)V\nreturn-void\n.end method"
        )
        self.assertEqual(
            self.verdicts(
                dex("x.dex", [smali("A", ["abs(I)I"], call), smali("Plain", ["f()I"])]), lib, status=1
            ),
            {"A.abs": "unverified/framework", "Plain.f": "missing/absent"},
        )
