"""explain, on what the installed JVM prints when each fault is provoked."""

import os
import socket

from harness import Case, execute, write
from harness.java import JDK, QUICK, javac, zip_bytes
from harness.native import cross, functions, library

MAIN = """package ex;
public class Main {
  static int count; long peer;
  static native void fault(int which); static native int get_x(long a); static void thrower() { throw new Error(); }
  public static void main(String[] words) {
    if (words[0].startsWith("/")) System.load(words[0]); else System.loadLibrary(words[0]);
    if (words.length > 1) fault(Integer.parseInt(words[1])); else get_x(0);
  }
  public static void premain(String options) { throw new IllegalStateException(); }
}"""
# What native code does, the kind of problem that it is, and a part of the answer.
FAULTS = [
    ('J(FindClass, "ex/Gone")', "class-not-found", "shows that native code looked it up"),
    ('J(FindClass, "ex.Main")', "class-not-found", 'look up "ex/Main"'),
    ('J(FindClass, "Lex/Main;")', "class-not-found", "slashes"),
    ('J(GetMethodID, type, "gone", "()V")', "member-not-found", "keep-rules"),
    ('J(GetMethodID, type, "<init>", "(JI)V")', "member-not-found", "<init>"),
    ('J(GetStaticMethodID, type, "thrower", "()I")', "member-not-found", "thrower"),
    ('J(GetFieldID, type, "peer", "I")', "member-not-found", "peer"),
    ('J(GetStaticFieldID, type, "peer", "J")', "member-not-found", "peer"),
    ('REGISTER("get_x", "(I)I")', "stale-entry", "which the class lacks"),
    ('REGISTER("thrower", "()V")', "stale-entry", "not native"),
    ('REGISTER("get_x", "(Ljava/lang/String)I")', "stale-entry", "malformed"),
    (
        'J(ThrowNew, J(FindClass, "java/lang/Error"), ""); J(NewStringUTF, ""); (*env)->ExceptionClear(env)',
        "crash",
        "pending",
    ),
    ('J(CallStaticObjectMethod, STRING, VALUE_OF, 1); J(NewStringUTF, "")', "crash", "ExceptionCheck"),
    ('J(GetMethodID, NULL, "f", "()V")', "crash", "null"),
    ("J(DeleteGlobalRef, type)", "crash", "wrong function"),
    (
        "jobject gone = J(NewLocalRef, type); J(DeleteLocalRef, gone); J(GetObjectClass, gone)",
        "crash",
        "NewGlobalRef",
    ),
    ("J(GetStringLength, type)", "crash", "wrong type"),
    ('J(GetStaticLongField, type, J(GetStaticFieldID, type, "count", "I"))', "crash", "GetLongField"),
    ("J(CallStaticVoidMethod, STRING, THROWER)", "crash", "Call...Method"),
    (
        "jarray a = J(NewIntArray, 1); jint *p = J(GetIntArrayElements, a, 0); p[1] = 1; J(ReleaseIntArrayElements, a, p, 0)",
        "crash",
        "outside an array",
    ),
    (
        "pthread_t other; pthread_create(&other, 0, use, env); pthread_join(other, 0)",
        "crash",
        "AttachCurrentThread",
    ),
    ('J(FatalError, "out of luck")', "crash", "out of luck"),
    ("*(volatile int *)0 = 1", "crash", "crashed in ex.Main.fault"),
    ('printf("%zu", strlen((char *)(long)which))', "crash", "libc.so"),
]
NATIVE = """#include <jni.h>
#include <pthread.h>
#include <string.h>
#define J(function, ...) (*env)->function(env, __VA_ARGS__)
#define REGISTER(name, descriptor) J(RegisterNatives, type, &(JNINativeMethod){name, descriptor, use}, 1)
#define STRING J(FindClass, "java/lang/String")
#define THROWER J(GetStaticMethodID, type, "thrower", "()V")
#define VALUE_OF J(GetStaticMethodID, STRING, "valueOf", "(I)Ljava/lang/String;")
static void *use(void *shared) { JNIEnv *env = shared; return STRING; }
EXPORT void Java_ex_Main_fault(JNIEnv *env, jclass type, jint which) { switch (which) { %s } }
""" % "".join(
    f"case {index}: {{ {code}; break; }}\n" for index, (code, *_) in enumerate(FAULTS)
)
HOOK = "EXPORT int %s(void) { return %d; }"


class Messages(Case):
    def setUp(self):
        super().setUp()
        javac({"ex/Main.java": MAIN})

    def output_of(self, *arguments, options=()):
        flags = ["-XX:-CreateCoredumpOnCrash", "-XX:ErrorFile=crash.log"]
        done = execute(
            JDK / "bin/java",
            *QUICK,
            *flags,
            "--enable-native-access=ALL-UNNAMED",
            *options,
            "-cp",
            "classes",
            "ex.Main",
            *arguments,
        )
        return done.stdout + done.stderr

    def expect(self, log, kind, holds):
        """The log has one problem, which is as given."""
        with self.subTest(holds, log=log[:1500]):
            problems = self.objects("explain", "-", input=log)
            self.assertEqual([problem["kind"] for problem in problems], [kind])
            self.assertIn(holds, " ".join(problems[-1][key] for key in ("message", "cause", "fix")))
            return problems[-1]

    def load(self, path):
        return self.output_of(os.path.abspath(path), options=["-XX:-PrintWarnings"])

    def test_faults_of_native_code(self):
        path = os.path.abspath(library("libex.so", NATIVE))
        for index, (_, kind, holds) in enumerate(FAULTS):
            self.expect(self.output_of(path, index, options=["-Xcheck:jni"]), kind, holds)
        with open("crash.log") as report:
            problem = self.expect(report.read(), "crash", "libc.so")
        self.assertEqual(problem["natives"], ["ex.Main.fault"])

    def test_the_function_that_is_asked_for_links(self):
        problem = self.expect(self.load(library("libnone.so", "")), "missing", "Java_ex_Main_get_1x")
        (prototype,) = [line for line in problem["fix"].split("\n") if line.startswith("JNIEXPORT")]
        source = f'#include <jni.h>\nextern "C" {prototype[:-1]} {{ return 0; }}'
        self.assertEqual(self.load(library("libex.so", source, compiler="g++", language="c++")), "")

    def test_libraries_that_do_not_load(self):
        calls = "int dep(void); EXPORT int Java_ex_Main_get_1x(void) { return dep(); }"
        write("new.map", "DEP_2 { global: dep; };")
        write("old.map", "DEP_1 { global: dep; };")
        library("libdep.so", functions("dep"), "-Wl,--version-script=new.map")
        newer = library("libnewer.so", calls, "-L.", "-ldep", "-Wl,-rpath,$ORIGIN")
        library("libdep.so", functions("dep"), "-Wl,--version-script=old.map")
        tls = '__attribute__((tls_model("initial-exec"))) __thread char big[99999]; char *f(void) { return big; }'
        for path, kind, holds in [
            ("absent.so", "library-missing", "no file absent.so"),
            (library("libneeds.so", calls, "-L.", "-ldep"), "library-missing", "needs libdep.so"),
            (newer, "too-new", "DEP_2"),
            (library("liblazy.so", calls), "undefined-symbol", "defines dep"),
            (library("libnow.so", calls, "-Wl,-z,now"), "undefined-symbol", "defines dep"),
            (write("libtext.so", "version 1\n" * 20), "not-a-library", "libtext.so"),
            (write("libempty.so", ""), "not-a-library", "libempty.so"),
            (cross("libarm.so", functions("f"), "aarch64-linux-gnu"), "wrong-machine", "libarm.so"),
            (cross("lib32.so", functions("f"), "i686-linux-gnu"), "wrong-machine", "lib32.so"),
            (library("libtls.so", tls), "loader-refuses", "global-dynamic"),
            (library("libno.so", "", "-Wl,-z,nodlopen"), "loader-refuses", "nodlopen"),
            (library("liberr.so", HOOK % ("JNI_OnLoad", -1)), "load-hook", "JNI_ERR"),
            (library("libok.so", HOOK % ("JNI_OnLoad", 0)), "load-hook", "JNI_VERSION_1_6"),
        ]:
            self.expect(self.load(path), kind, holds)
        self.expect(self.output_of("absent"), "library-missing", "-Djava.library.path")
        self.expect(self.output_of("a/b"), "library-missing", "bare name")
        stack = library("libstack.so", functions("Java_ex_Main_get_1x"), "-Wl,-z,execstack")
        self.expect(self.output_of(os.path.abspath(stack)), "loader-refuses", "noexecstack")
        # HotSpot warns of an executable stack before it finds that a file is no library.
        self.expect(self.output_of(os.path.abspath("libtext.so")), "not-a-library", "libtext.so")

    def test_agents_that_do_not_start(self):
        debug = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:%d"
        write("plain.jar", zip_bytes({"META-INF/MANIFEST.MF": b"Manifest-Version: 1.0\n"}))
        write("throws.jar", zip_bytes({"META-INF/MANIFEST.MF": b"Premain-Class: ex.Main\n"}))
        for options, kind, holds in [
            (["-agentlib:absent"], "library-missing", "-agentpath"),
            ([f"-agentpath:./{library('libnone.so', '')}"], "load-hook", "entry point"),
            (
                [f"-agentpath:./{library('libfails.so', HOOK % ('Agent_OnLoad', 1))}"],
                "load-hook",
                "libfails.so",
            ),
            (["-javaagent:absent.jar"], "library-missing", "absent.jar"),
            (["-javaagent:plain.jar"], "load-hook", "Premain-Class"),
            (["-javaagent:throws.jar"], "load-hook", "premain"),
            (["-agentlib:jdwp=sever=y"], "load-hook", "server=y"),
            ([debug % 0, debug % 0], "already-loaded", "twice"),
        ]:
            self.expect(self.output_of("ex", options=options), kind, holds)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            log = self.output_of("ex", options=[debug % taken.getsockname()[1]])
        self.assertEqual(
            [problem["names"][0] for problem in self.objects("explain", "-", input=log)],
            ["JDWPTRANSPORT_ERROR_IO_ERROR", "JDWP_ERROR_TRANSPORT_INIT", "AGENT_ERROR_TRANSPORT_INIT"],
        )
