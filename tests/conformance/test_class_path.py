"""Which class a JVM loads, from manifests, stale copies and module images."""

import pathlib
import re

from harness import Case, tool, write
from harness.java import JDK, QUICK, class_entries, class_file, jar, java, javac, zip_bytes

WHICH = """
public class Which {
  public static void main(String[] paths) throws Exception {
    for (String path : paths) {
      java.util.List<java.net.URL> urls = new java.util.ArrayList<>();
      for (String part : path.split(":")) urls.add(new java.io.File(part).toURI().toURL());
      ClassLoader loader = new java.net.URLClassLoader(urls.toArray(new java.net.URL[0]));
      System.out.println(loader.loadClass("B").getDeclaredMethods()[0].getName());
    }
  }
}"""
MANIFESTS = [
    "Multi-Release: true\n",
    "Multi-Release: true",
    "MULTI-RELEASE: True\r",
    "A: b\r\nmulti-release: TRUE\r\n\r\n",
    "Multi-Release: true \n",
    "Multi-Release:  true\n",
    "Multi-Release: tr\n ue\n",
    "Multi-Release: true\n x\n",
    "Multi-Release: true\n \n",
    "Multi-Release: true\nMulti-Release: false\n",
    "Multi-Release: false\nMulti-Release: true\n",
    "A: b\n\nName: x\nMulti-Release: true\n",
    "\nMulti-Release: true\n",
    "A: b\n Multi-Release: true\n",
    "X-Multi-Release: true\n",
    "Multi-Release: true\nA: b",
    f"A: {'x' * 508}\nMulti-Release: true\n",
]


class Loading(Case):
    def test_the_class_that_counts_is_the_one_that_a_jvm_loads(self):
        versions = {
            **class_entries({"B": ["base()V"]}),
            **class_entries({"B": ["v9()V"]}, "META-INF/versions/9/"),
        }
        paths = [
            str(write(f"{index}.jar", zip_bytes({"META-INF/MANIFEST.MF": text, **versions})))
            for index, text in enumerate(MANIFESTS)
        ]
        stale = class_file("B", ["stale()V"])
        write("stale.jar", zip_bytes({"O.class": stale, "old/B.class": stale}))
        jar("fresh.jar", {"B": ["fresh()V"]}, {"A.class": stale})
        paths += ["stale.jar:fresh.jar", "fresh.jar:0.jar", "0.jar:fresh.jar"]
        expected = java("-cp", javac({"Which.java": WHICH}), "Which", *paths).split()
        self.assertEqual(set(expected), {"base", "v9", "fresh"})
        actual = [self.rows("natives", "--release", 17, *path.split(":"))[0][1] for path in paths]
        self.assertEqual(list(zip(paths, actual)), list(zip(paths, expected)))


class ModuleImages(Case):
    def test_a_jdks_image_has_the_natives_of_its_jmods(self):
        expected = self.answer("natives", *sorted((JDK / "jmods").glob("*.jmod")))
        self.assertGreater(expected.count("\n"), 1000)
        self.assertEqual(self.answer("natives", JDK), expected)

    def test_a_jdks_home_has_each_library_once(self):
        libraries = {
            row[-1] for row in self.rows("exports", JDK) if row[0] == "Java_java_util_zip_CRC32_update"
        }
        self.assertEqual(len(libraries), 1)

    def test_images_that_jlink_compressed(self):
        expected = self.answer("members", JDK / "jmods/java.base.jmod", "--only", "java.util.zip.*")
        for level in (1, 2):
            compress = f"--compress={level}:filter=/java.base/java/util/zip/*"
            flags = [f"-J{flag}" for flag in QUICK]
            tool(JDK / "bin/jlink", *flags, "--add-modules", "java.base", compress, "--output", level)
            self.assertIn(b"\xfa\xfa\xfe\xca", pathlib.Path(f"{level}/lib/modules").read_bytes())
            self.assertEqual(
                self.answer("members", f"{level}/lib/modules", "--only", "java.util.zip.*"), expected
            )

    def test_a_jdk_on_the_class_path_gives_inherited_constants(self):
        write("T.class", class_file("T", ["f()V"], superclass="java/lang/Thread"))
        header = self.answer("header", "T.class", "--classpath", JDK / "lib/modules")
        self.assertEqual(re.findall(r"#define T_MAX_PRIORITY (.*)", header), ["10L"])
