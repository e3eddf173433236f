"""The forms of `check`'s report."""

import json
import urllib.parse
import xml.etree.ElementTree as xml

from harness import Case, write
from harness.java import jar
from harness.native import functions, library

ODD = 'a/<x y="1">&%0A::error::\x1b\uffff{0}'


class Formats(Case):
    def setUp(self):
        super().setUp()
        classes = {"com/ex/Lib": ["add(II)I", "get(J)I", "get(I)I"], ODD: ["f()V"]}
        lib = library("libex.so", functions("Java_com_ex_Lib_add", "Java_com_ex_Lib_get__I", "Java_z_Z_z"))
        self.inputs = [jar("my app.jar", classes), lib]
        write("src, main/other/Lib.java", "package other;\nclass Lib { native int get(long p); }\n")
        write(
            "src, main/Lib.java",
            "package com.ex;\r\nclass Lib {\r\n  native int get(int i);\r\n  native int get(long p);\r\n}\r\n",
        )

    def report(self, form, *flags, status=1):
        return self.jnisym("check", *self.inputs, "--format", form, *flags, status=status).stdout

    def test_json_is_the_same_by_either_option(self):
        self.assertEqual(self.report("JSON"), self.jnisym("check", *self.inputs, "--json", status=1).stdout)
        self.refuses("check", *self.inputs, "--json", "--format", "sarif", saying="exclude each other")
        self.refuses("check", *self.inputs, "--format", "sarf", saying="did you mean sarif?")

    def test_sarif_points_at_the_declaration_or_else_the_archive(self):
        baseline = write("waivers", "orphan * *\n")
        document = json.loads(self.report("sarif", "--sources", ".", "--baseline", baseline))
        (run,) = document["runs"]
        places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
        self.assertEqual(
            [(urllib.parse.unquote(p["artifactLocation"]["uri"]), p.get("region")) for p in places],
            [("my app.jar", None), ("src, main/Lib.java", {"startLine": 4}), ("libex.so", None)],
        )
        self.assertEqual(
            [(r["ruleId"], r["level"], "suppressions" in r) for r in run["results"]],
            [("missing", "error", False), ("missing", "error", False), ("orphan", "warning", True)],
        )
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], ["missing", "orphan"])
        self.assertIn("{{0}}", run["results"][0]["message"]["text"])

    def test_github_gets_one_command_for_each_finding(self):
        *commands, summary = self.report("github", "--sources", "src, main").splitlines()
        self.assertEqual(
            [line.split("::")[1] for line in commands],
            [
                "error title=jnisym missing/absent",
                "error file=src%2C main/Lib.java,line=4,title=jnisym missing/absent",
                "warning title=jnisym orphan",
            ],
        )
        self.assertIn("&%250A::error::\\u001b", commands[0])
        self.assertTrue(summary.startswith("linux-x86_64: 4 natives"))

    def test_a_stale_waiver_is_located_at_its_line(self):
        baseline = write(
            "jni.baseline", "# Comment\nmissing com/ex/Lib.a()V *\n\nmissing com/ex/Lib.b()V *\n"
        )
        (run,) = json.loads(self.report("sarif", "--baseline", baseline))["runs"]
        self.assertEqual(
            [r["locations"][0]["physicalLocation"] for r in run["results"] if r["ruleId"] == "stale-waiver"],
            [{"artifactLocation": {"uri": "jni.baseline"}, "region": {"startLine": n}} for n in (2, 4)],
        )
        self.assertIn("::warning file=jni.baseline,line=4,", self.report("github", "--baseline", baseline))

    def test_text_from_a_library_never_starts_a_line_or_a_ci_command(self):
        soname = "libx\n::error::a\r##[error]b" + " ::error::c" * 20 + "\x1b.so"
        needed = library("needed.so", "int x;", "-Xlinker", "-soname", "-Xlinker", soname)
        user = library("libex.so", functions("Java_com_ex_Lib_add"), "-Wl,--no-as-needed", f"./{needed}")
        self.inputs = [jar("app.jar", {"com/ex/Lib": ["add(II)I"]}, {"libex.so": user})]
        text = self.report("text")
        self.assertIn("fix: ship libx\\u000a::error::a\\u000d", text)
        self.assertNotRegex(text, r"(?m)^\s*::|##\[|[\r\x1b]")
        (finding,) = json.loads(self.report("json"))["findings"]
        self.assertTrue(finding["fix"].isprintable(), finding["fix"])
        for form in ("sarif", "github", "junit"):
            self.assertRegex(self.report(form), r"fix: ship libx\\+u000a::error::a")

    def test_junit_counts_what_fails_and_keeps_names_as_text(self):
        (suite,) = xml.fromstring(self.report("junit"))
        self.assertEqual([suite.get("tests"), suite.get("failures")], ["3", "2"])
        self.assertIn('<x y="1">&%0A::error::\\u001b\\uffff', suite[0].find("failure").get("message"))
        (suite,) = xml.fromstring(self.report("junit", "--allow", "missing", status=0))
        self.assertEqual([suite.get("failures"), suite[-1].get("name")], ["0", "linux-x86_64"])

    def test_several_sources_get_a_table_before_the_summary(self):
        self.inputs.append(jar("more.jar", {"m/M": ["m()V"]}))
        self.assertEqual(
            self.report("text").split("\n\n")[-2].splitlines(),
            [
                "natives  libraries  errors  warnings  source",
                "      1          0       1         0  more.jar",
                "      4          0       2         0  my app.jar",
            ],
        )
