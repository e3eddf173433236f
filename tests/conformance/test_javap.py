"""`natives` and `descriptor`, judged by javap and dexdump."""

import collections
import re

from harness import Case, debian, tool
from harness.java import JDK, classes_in, dex, javap_natives, smali


class Natives(Case):
    def test_all_the_jdks_modules(self):
        jmods = sorted((JDK / "jmods").glob("*.jmod"))
        expected = javap_natives(
            None,
            [f"jrt:/{jmod.stem}/{name}.class" for jmod in jmods for name in classes_in(jmod, "classes/")],
        )
        self.assertGreater(len(expected), 1000)
        self.assertEqual([row[:4] for row in self.rows("natives", *jmods)], expected)

    def test_debians_packages(self):
        for _, jar, _ in debian.packages():
            self.assertEqual(
                [row[:4] for row in self.rows("natives", jar)], javap_natives(jar, classes_in(jar))
            )

    def test_dex_files_of_each_version(self):
        rest = (
            ".field x:I\n.method private native é_(J[[La/B;)[D\n.end method\n.method public native v()V\n.end method\n"
            ".method public static m()V\n.registers 0\nreturn-void\n.end method\n"
        )
        versions = set()
        for api in (21, 24, 26, 28):
            path = dex(
                f"{api}.dex", [smali("a/B", ["f(I)V", "f(J)V"], rest), smali("a/B$C", ["g()La/B;"])], api
            )
            versions.add(path.read_bytes()[4:7])
            members = re.findall(
                r"\(in L(.*);\)\n +name +: '(.*)'\n +type +: '(.*)'\n +access +: .*\((.*NATIVE.*)\)",
                tool("dexdump", path),
            )
            self.assertEqual(len(members), 5)
            self.assertEqual(
                [row[:4] for row in self.rows("natives", path)],
                sorted([*m[:3], "static" if "STATIC" in m[3] else "instance"] for m in members),
            )
        self.assertEqual(versions, {b"035", b"037", b"038", b"039"})


class Descriptors(Case):
    def test_every_declaration_of_java_base(self):
        lines = tool(
            JDK / "bin/javap", "-p", "-s", *classes_in(JDK / "jmods/java.base.jmod", "classes/")
        ).splitlines()
        pairs = [
            (line, following.split()[1])
            for line, following in zip(lines, lines[1:])
            if following.startswith("    descriptor: ")
        ]
        answers = self.objects("descriptor", "-", input="\n".join(line for line, _ in pairs), status=2)
        self.assertEqual(len(answers), len(pairs))
        outcomes = collections.Counter()
        for (line, expected), answer in zip(pairs, answers):
            if "error" in answer:
                self.assertRegex(
                    answer["error"],
                    r"cannot tell what [A-Z]\w? is|^[A-Z][A-Z_]+\d? could be in any package",
                    line,
                )
                outcomes["a type variable of the class"] += 1
            elif answer["descriptor"] != expected and re.search(
                r"<\w+ extends java.lang.Comparable<\? super", line
            ):
                # For "T extends Object & Comparable", javap prints only the second bound.
                self.assertEqual(answer["descriptor"].replace("Comparable", "Object"), expected)
                outcomes["a bound that javap drops"] += 1
            elif answer["descriptor"] != expected:
                # javap leaves out the parameters that the compiler adds to a constructor.
                self.assertRegex(line, r"^ +((public|private|protected) )?(<.*> )?[\w.$]+\(", line)
                self.assertIn(answer["descriptor"][1:-2], expected, line)
                outcomes["a constructor's hidden parameters"] += 1
            else:
                outcomes["equal"] += 1
        self.assertGreater(outcomes["equal"], 0.95 * len(pairs), outcomes)
