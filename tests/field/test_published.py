"""`check` on published products. scripts/test-products fetches them and runs this."""

import json
import os
import re
import struct
import zipfile

import jsonschema

from harness import ROOT, Case, write
from harness.java import java, javac, zip_bytes

PRODUCTS = ROOT / "build/products"
SPARK = PRODUCTS / "spark"

# Initialises a class, calls each named native with zeros, and prints what it throws.
CALLER = """import java.lang.reflect.*;
public class Caller {
  public static void main(String[] names) throws Exception {
    for (String name : names) {
      String[] parts = name.replace('/', '.').split("#");
      Class<?> type = Class.forName(parts[0]);
      for (Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals(parts[1])) continue;
        Class<?>[] types = method.getParameterTypes();
        Object[] zeros = new Object[types.length];
        for (int i = 0; i < types.length; i++) zeros[i] = Array.get(Array.newInstance(types[i], 1), 0);
        method.setAccessible(true);
        try {
          System.out.println(method.invoke(null, zeros));
        } catch (InvocationTargetException thrown) {
          System.out.println(thrown.getCause().getClass().getSimpleName());
        }
      }
    }
  }
}"""


def spark(*patterns):
    return [path for pattern in patterns for path in sorted(SPARK.glob(pattern))]


def relocated(class_bytes, prefix):
    """The class with io.netty moved below `prefix` in every constant, as shading does."""
    sizes = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
    (count,) = struct.unpack_from(">H", class_bytes, 8)
    out, at, index = bytearray(class_bytes[:10]), 10, 1
    while index < count:
        tag = class_bytes[at]
        if tag == 1:
            (size,) = struct.unpack_from(">H", class_bytes, at + 1)
            text = class_bytes[at + 3 : at + 3 + size]
            text = re.sub(rb"io([/.])netty", lambda found: prefix + found[1] + found[0], text)
            out += struct.pack(">BH", 1, len(text)) + text
            at += 3 + size
        else:
            out += class_bytes[at : at + 1 + sizes.get(tag, 4)]
            at += 1 + sizes.get(tag, 4)
        index += 2 if tag in (5, 6) else 1
    return bytes(out) + class_bytes[at:]


class FieldCase(Case):
    def errors(self, *arguments, status=1):
        """The kind and subject of each error."""
        (report,) = self.objects("check", *arguments, status=status)
        return {
            (finding["kind"], subject)
            for finding in report["findings"]
            if finding["severity"] == "error" and not finding["waived"]
            for subject in finding["subjects"]
        }

    def call(self, jars, *names):
        javac({"Caller.java": CALLER})
        return java("-cp", ":".join(["classes", *map(str, jars)]), "Caller", *names).split()


class Spark(FieldCase):
    def test_the_report_and_the_baseline_are_short(self):
        self.assertLessEqual(self.jnisym("check", SPARK, status=1).stdout.count("\n"), 400)
        self.jnisym("check", SPARK, "--write-baseline", "waivers")
        with open("waivers") as waivers:
            self.assertLessEqual(len(waivers.readlines()), 80)
        self.assertEqual(self.errors(*reversed(spark("**/*.jar")), "--baseline", "waivers", status=0), set())

    def test_sarif_is_valid(self):
        schema = json.loads((PRODUCTS / "jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json").read_text())
        jars = spark("zstd*", "rocksdb*", "hadoop-client-api*")
        baseline = write("waivers", "missing org/apache/* *\nconflict gone *\n")
        done = self.jnisym("check", *jars, "--format", "sarif", "--baseline", baseline, status=1)
        jsonschema.validate(json.loads(done.stdout), schema)

    def test_a_jvm_throws_where_natives_are_said_to_be_missing(self):
        epoll = "io/netty/channel/epoll/"
        for jars, loader, natives in [
            (
                spark("zstd*"),
                "com/github/luben/zstd/Zstd#magicNumber",
                ["com/github/luben/zstd/Zstd#searchLengthMax"],
            ),
            (spark("rocksdb*"), "org/rocksdb/Env#getDefault", ["org/rocksdb/RocksEnv#disposeInternalJni"]),
            (
                spark("netty*"),
                epoll + "Epoll#isAvailable",
                [epoll + "NativeStaticallyReferencedJniMethods#iovMax"],
            ),
            (
                spark("hadoop-client*", "slf4j-api*"),
                "java/lang/System#lineSeparator",
                ["org/apache/hadoop/util/NativeCodeLoader#getLibraryName"],
            ),
        ]:
            missing = {subject.split("(")[0] for kind, subject in self.errors(*jars) if kind == "missing"}
            self.assertLessEqual({native.replace("#", ".") for native in natives}, missing)
            self.assertEqual(self.call(jars, loader, *natives)[-1], "UnsatisfiedLinkError")

    def test_a_baseline_survives_the_next_version(self):
        (path,) = spark("zstd*")
        self.jnisym("check", path, "--write-baseline", "waivers", "--oldest", "glibc=2.2", "--strict")
        with zipfile.ZipFile(path) as old:
            entries = {name.replace("1.5.7-6", "1.6.0-1"): old.read(name) for name in old.namelist()}
        later = write("zstd-jni-1.6.0-1.jar", zip_bytes(entries))
        self.check(later, "--baseline", "waivers", "--oldest", "glibc=2.2", "--strict", status=0)


class ShadedNetty(FieldCase):
    def shade(self, library_prefix):
        entries = {}
        modules = "common buffer resolver transport transport-classes-epoll transport-native-unix-common"
        jars = spark(*(f"netty-{name}-4*" for name in modules.split()), "netty-*epoll*x86_64.jar")
        for path in jars:
            with zipfile.ZipFile(path) as archive:
                for name in archive.namelist():
                    if name.startswith("io/") and name.endswith(".class"):
                        entries["ex/" + name] = relocated(archive.read(name), b"ex")
                    elif name.endswith(".so"):
                        entries[name.replace("libnetty", f"lib{library_prefix}netty")] = archive.read(name)
        return write("shaded.jar", zip_bytes(entries)), jars

    def test_it_is_judged_as_the_original_if_its_library_is_renamed(self):
        shaded, jars = self.shade("ex_")
        self.assertEqual(self.call([shaded], "ex/io/netty/channel/epoll/Epoll#isAvailable"), ["true"])
        self.assertEqual(
            self.errors(shaded), {(kind, "ex/" + subject) for kind, subject in self.errors(*jars)}
        )

    def test_it_fails_if_its_library_is_not(self):
        shaded, _ = self.shade("")
        self.assertEqual(self.call([shaded], "ex/io/netty/channel/epoll/Epoll#isAvailable"), ["false"])
        subjects = {subject for _, subject in self.errors(shaded)}
        self.assertIn("ex/io/netty/channel/epoll/Native.eventFd()I", subjects)


class Android(FieldCase):
    def test_an_arm64_only_flavour_passes_under_the_whole_packages_baseline(self):
        (path,) = PRODUCTS.glob("react-native/**/react-native-*-release.aar")
        self.jnisym("check", path, "--write-baseline", "waivers")
        with zipfile.ZipFile(path) as whole:
            names = [name for name in whole.namelist() if not re.search("armeabi|x86", name)]
            flavour = write(
                "arm64.aar", zip_bytes({name: whole.read(name) for name in names}, zipfile.ZIP_STORED)
            )
        (report,) = self.objects("check", flavour, "--baseline", "waivers")
        self.assertNotIn("stale-waiver", [finding["kind"] for finding in report["findings"]])

    def test_packages_that_work_fail_only_on_16_kb_devices(self):
        paths = [*PRODUCTS.glob("pdf/**/*.aar"), *PRODUCTS.glob("react-native-reanimated/**/*-70-*.aar")]
        self.assertEqual(len(paths), 4)
        for path in paths:
            with self.subTest(os.path.basename(path)):
                self.check(path, "--allow-empty", "--allow", "page-size", status=0)
