"""The tables of functions, JDWP and JVMTI, judged by the JDK's headers, its classes and an agent."""

import collections
import re

from harness import ROOT, Case, tool, write
from harness.java import INCLUDES, JDK, java, javac, jdk_release

TABLES = {
    "jni-function": ("jni.h", "JNINativeInterface_"),
    "vm-function": ("jni.h", "JNIInvokeInterface_"),
    "jvmti-function": ("jvmti.h", "jvmtiInterface_1_"),
}
PHASES = {"onload": 1, "primordial": 2, "start": 6, "live": 4, "dead": 8}
MUST_POSSESS_CAPABILITY, WRONG_PHASE = 99, 112
MAIN = """public class Main implements Runnable {
  public void run() { java.util.concurrent.locks.LockSupport.park(); }
  public static void main(String[] words) throws Exception {
    synchronized (words) { words.wait(1); }
    try { Integer.parseInt("x"); } catch (NumberFormatException e) { System.gc(); }
  }
}"""


class Tables(Case):
    def explained(self, group, *options):
        """The rows that this JDK has."""
        rows = [
            {**row, **row["explanations"][0]}
            for row in self.objects("decode", group, "--list", "--explain", *options)
        ]
        return [row for row in rows if int(re.search(r"\d+", row["since"])[0]) <= jdk_release()]

    def test_each_function_has_the_offset_and_the_type_of_the_headers(self):
        for group, (header, struct) in TABLES.items():
            text = re.search(rf"struct {struct} {{(.*?)}}", (JDK / "include" / header).read_text(), re.S)[1]
            for target, triple in (
                ("linux-x86_64", "x86_64-linux-gnu"),
                ("android-arm", "arm-linux-gnueabi"),
            ):
                rows = self.explained(group, "--offset", "--target", target)
                self.assertEqual([row["name"] for row in rows], re.findall(r"JNICALL \*\s*(\w+)\)", text))
                claims = "".join(
                    f"""{row["prototype"]};
                    _Static_assert(__builtin_offsetof(struct {struct}, {row["name"]}) == {row["offset"]}, "");
                    _Static_assert(_Generic(((struct {struct} *)0)->{row["name"]}, __typeof__(&{row["name"]}): 1), "");
                    """
                    for row in rows
                )
                write("stdio.h", "")
                source = write("claims.c", f"#include <jvmti.h>\n{claims}")
                tool("clang-22", f"--target={triple}", "-fsyntax-only", "-I.", *INCLUDES, source)

    def test_jdwp_constants_are_those_of_the_debugger_library(self):
        for group, holder in (("jdwp-error", "Error"), ("jdwp-event", "EventKind")):
            listing = tool(JDK / "bin/javap", "-p", "-constants", f"com.sun.tools.jdi.JDWP${holder}")
            self.assertEqual(
                {row["name"].split("_", 2)[2]: row["value"] for row in self.explained(group)},
                {name: int(value) for name, value in re.findall(r"int (\w+) = (\d+);", listing)},
            )

    def run_agent(self, functions, events):
        """{what: {name: [result]}}, from the lines that harness/agent.c prints."""
        bits = {name: int(value, 0) for value, name in self.rows("decode", "capability", "--list")}
        table = lambda name, rows: "static const Claim %s[] = {%s};\n" % (
            name,
            ",\n".join(
                '{"%s", %d, %d, %d}'
                % (
                    row["name"],
                    row["value"],
                    sum(bits[name] for name in row["capabilities"]),
                    "*env, jthread thread" in row["meaning"],
                )
                for row in rows
            ),
        )
        write("claims.inc", table("functions", functions) + table("events", events))
        tool("gcc", "-shared", "-fPIC", "-I.", *INCLUDES, ROOT / "tests/harness/agent.c", "-o", "agent.so")
        results = collections.defaultdict(lambda: collections.defaultdict(list))
        output = java("-agentpath:./agent.so", "-cp", javac({"Main.java": MAIN}, "-g:none"), "Main")
        for what, name, result in re.findall(r"^(\w+) (\w+) (-?\d+)$", output, re.M):
            results[what][name].append(int(result))
        return results

    def test_an_agent_needs_what_the_tables_say_and_meets_the_errors_that_they_explain(self):
        functions = self.explained("jvmti-function")
        events = [row for row in self.explained("event") if "phases" in row]
        results = self.run_agent(functions, events)
        for row in functions + events:
            with self.subTest(row["name"]):
                self.assertNotEqual(results["with"][row["name"]], [MUST_POSSESS_CAPABILITY])
                self.assertEqual(len(results["with"][row["name"]]), 1)
                self.assertEqual(
                    results["without"][row["name"]], [MUST_POSSESS_CAPABILITY] * len(row["capabilities"])
                )
        self.assertEqual(
            {row["name"]: row["phases"] for row in functions},
            {
                row["name"]: [phase for phase in PHASES if results[phase][row["name"]][0] != WRONG_PHASE]
                for row in functions
            },
        )
        self.assertGreater(len(results["sent"]), 12)
        for row in events:
            allowed = {PHASES[phase] for phase in row["phases"]}
            self.assertLessEqual(set(results["sent"][str(row["value"])]), allowed, row["name"])
        self.assertGreater(len(results["provoked"]), 24)
        for name, errors in results["provoked"].items():
            self.assertEqual(set(self.answer("decode-error", *errors).split()), {f"JVMTI_ERROR_{name}"})
