"""explain as a command. What it knows is tested in unit/explain, and against a JVM in conformance."""

from harness import Case, execute, write
from harness.java import class_entries, jar, zip_bytes
from harness.native import functions, library

MISSING = "java.lang.UnsatisfiedLinkError: 'int com.ex.Lib.get_x(long)'"


class Explain(Case):
    def test_a_block_for_each_problem_in_order(self):
        log = f"start\r\n{MISSING}\r\n\r\nGetEnv failed: -2\r\nCaused by: {MISSING}"
        for data in (log.encode(), log.encode("utf-8-sig"), log.encode("utf-16")):
            first, second = self.objects("explain", "-", input=data)
            self.assertLessEqual(
                {
                    "kind": "missing",
                    "line": 2,
                    "count": 2,
                    "class": "com/ex/Lib",
                    "name": "get_x",
                    "descriptor": "(J)I",
                    "symbol": "Java_com_ex_Lib_get_1x",
                }.items(),
                first.items(),
            )
            self.assertEqual(
                [second[key] for key in ("kind", "line", "group", "value", "names")],
                ["code", 4, "jni-result", -2, ["JNI_EDETACHED"]],
            )
        blocks = self.answer("explain", log).split("\n\n")
        self.assertRegex(
            blocks[0], r"^missing: .*\n  seen +2 times, first at line 2\n(.*\n)+  cause (.*\n)+  fix "
        )
        self.assertIn("JNIEXPORT jint JNICALL Java_com_ex_Lib_get_1x(JNIEnv *, jobject, jlong);", blocks[0])

    def test_a_message_without_quotes(self):
        (problem,) = self.objects("explain", *"no ex in java.library.path".split())
        self.assertEqual(problem["library"], "ex")

    def test_nothing_known(self):
        self.refuses("explain", "-", input="error: 112\n", status=1, saying="no message of JNI")
        self.refuses("explain", "112", status=1, saying="decode-error")
        self.refuses("explain", write("ci.log", MISSING), status=1, saying="explain - < ci.log")
        self.refuses("explain", saying="needs a message")

    def test_text_from_the_log_stays_text(self):
        line = b"FATAL ERROR in native method: \x1b]0;title\x07 \xe2\x80\xae \xff\x00 \xc2\x9b\n"
        for options in ([], ["--json"]):
            self.assertRegex(self.answer("explain", "-", *options, input=line), r"\A[ -~\n]+\Z")

    def test_the_limit_on_problems_is_stated(self):
        done = self.jnisym(
            "explain", "-", "--json", input="".join(f"no x{n} in java.library.path\n" for n in range(203))
        )
        self.assertEqual(done.stdout.count("\n"), 200)
        self.assertIn("limit of 200 distinct problems was reached, so 3 lines", done.stderr)

    def test_a_line_of_any_length_is_passed_over(self):
        done = execute("sh", "-c", "(head -c 80000000 /dev/zero; echo; echo JNI_EVERSION) | jnisym explain -")
        self.assertEqual(done.returncode, 0)
        self.assertIn("at line 2", done.stdout)

    def test_the_help_groups_commands_and_is_all_that_a_bare_call_prints(self):
        done = self.jnisym(status=2)
        self.assertEqual(done.stderr, self.answer("--help") + "\n")
        self.assertRegex(done.stderr, r"\nFind what is wrong:\n  check .*\n  explain ")


class InFiles(Case):
    def traced(self, line, *paths):
        (problem,) = self.objects("explain", line, *[f"--in={path}" for path in paths])
        return [
            (finding["kind"], finding["cause"], *finding["subjects"]) for finding in problem["findings"]
        ] or problem["conclusion"]

    def test_a_missing_method_is_traced_to_its_own_finding(self):
        classes = jar("app.jar", {"com/ex/Lib": ["get_x(J)I", "get_x_y()V", "other()V"]})
        wrong = library("wrong/libex.so", functions("Java_com_ex_Lib_get_x"))
        right = library("right/libex.so", functions("Java_com_ex_Lib_get_1x"))
        self.assertEqual(
            self.traced(MISSING, classes, wrong), [("missing", "bad-escape", "com/ex/Lib.get_x(J)I")]
        )
        self.assertIn(
            "error[missing/bad-escape]", self.answer("explain", MISSING, "--in", classes, "--in", wrong)
        )
        self.assertRegex(self.traced(MISSING, classes, right), "not the cause.*not loaded before")
        self.assertIn("do not have the class com.ex.Lib", self.traced(MISSING, right))

    def test_a_failed_lookup_and_what_follows_from_it(self):
        source = """#include <jni.h>
        EXPORT void Java_com_ex_Lib_f(JNIEnv *env, jclass unused) {
          (*env)->GetFieldID(env, (*env)->FindClass(env, "com/ex/Lib"), "peer", "J");
          (*env)->FindClass(env, "com/ex/Gone");
        }"""
        paths = jar("app.jar", {"com/ex/Lib": ["f()V"]}), library("libex.so", source, "-O2")
        field = ("member-not-found", None, "com/ex/Lib.peer:J")
        type = ("class-not-found", None, "com/ex/Gone")
        self.assertEqual(self.traced("NoSuchFieldError: com.ex.Lib.peer J", *paths), [field])
        self.assertEqual(self.traced("NoSuchFieldError: peer", *paths), [field])
        self.assertEqual(self.traced("NoClassDefFoundError: com/ex/Gone", *paths), [type])
        self.assertEqual(
            self.traced('JNI_ERR returned from JNI_OnLoad in "/a/libex.so"', *paths), [type, field]
        )
        self.assertEqual(self.traced("NoSuchFieldError: com.ex.Sub.peer J", *paths), [field])
        for other in ("pee", "com.ex.Sub.peer I"):
            self.assertIn("cannot tell", self.traced(f"NoSuchFieldError: {other}", *paths))
        self.assertIn("cannot tell", self.traced("unsupported JNI version 0x0 required by /libex.so", *paths))

    def test_what_check_does_not_test_never_clears_the_files(self):
        paths = jar("app.jar", {"com/ex/Lib": ["f()V"]}), library("libex.so", functions("Java_com_ex_Lib_f"))
        for line, reason in {
            "/a/libex.so: wrong ELF class: ELFCLASS32": "libex.so is built for linux-",
            "/a/libex.so: invalid ELF header": "the system that ran them",
            "version `GLIBC_2.34' not found (required by /a/libex.so)": "the system that ran them",
            "unsupported JNI version 0x00000000 required by /a/libex.so": "JNI_OnLoad",
            "NoClassDefFoundError: java/lang/IllegalArgumentExeption": "the JDK's classes",
            "# V  [libjvm.so+0x8d1568]  jni_CallVoidMethod+0xe8": "when the code runs$",
        }.items():
            self.assertRegex(self.traced(line, *paths), f"^check cannot tell .*{reason}")

    def test_a_second_path_needs_its_own_option(self):
        classes, built = jar("app.jar", {"com/ex/Lib": ["f()V"]}), library("libex.so", functions("f"))
        self.refuses("explain", "-", "--in", classes, built, input=MISSING, saying="repeat --in")
        self.refuses("explain", MISSING, "--in", built, classes, saying="repeat --in")
        self.refuses("explain", "-", "more", input=MISSING, saying="repeat --in")

    def test_a_library_that_does_not_load(self):
        library("libdep.so", functions("dep"))
        source = "int dep(void), gone(void); EXPORT int Java_com_ex_Lib_f(void) { return dep() + gone(); }"
        built = library("libex.so", source, "-L.", "-ldep").read_bytes()
        classes = class_entries({"com/ex/Lib": ["f()V"]})
        lacking = write("lacking.jar", zip_bytes({**classes, "linux-x86_64/libex.so": built}))
        misplaced = write("misplaced.jar", zip_bytes({**classes, "linux-aarch64/libex.so": built}))
        absent = "UnsatisfiedLinkError: /tmp/libex8152.so: %s: cannot open shared object file"
        self.assertEqual(
            self.traced(absent % "libdep.so", lacking), [("library-missing", None, "libex.so:libdep.so")]
        )
        self.assertIn("not the cause", self.traced(absent % "libother.so", lacking))
        self.assertEqual(self.traced(absent % "/tmp/libex8152.so", misplaced)[0][0], "wrong-machine")
        self.assertIn("not the cause", self.traced(absent % "/tmp/libextra-1.5.so", misplaced))
        self.assertEqual(
            self.traced(
                "/a/libex.so: undefined symbol: gone",
                jar("app.jar", {"com/ex/Lib": ["f()V"]}),
                library("alone/libex.so", source),
            ),
            [("undefined-symbol", None, "libex.so:gone")],
        )

    def test_files_that_cannot_be_read_prove_nothing(self):
        done = self.jnisym("explain", MISSING, "--in", "absent.jar", status=2)
        self.assertNotIn("not the cause", done.stdout)
