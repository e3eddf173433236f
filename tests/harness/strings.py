"""A library whose names pass through std::string, and what a real JVM sees it look up."""

import re

from . import ROOT
from .java import javac
from .lookups import logged_lookups
from .native import library

SOURCE = (ROOT / "tests/harness/strings_fixture.cc").read_text()
NATIVES = re.findall(r"^NATIVE\((\w+)\)", SOURCE, re.MULTILINE)
JAVA = f"""package com.ex;
  public class B {{
    {" ".join(f"static native Object {name}();" for name in NATIVES)}
    public static void main(String[] arguments) {{
      System.load(arguments[0]);
      {" ".join(f"{name}();" for name in NATIVES)}
    }}
  }}
  class ALongerNameThanFitsInside {{}} class Assigned {{}} class Passed {{}} class Prefixed {{}}
  class Outer {{ class Inner {{}} }} class Sink {{ void take(Sink other) {{}} }} class KnownLater {{}}
  class Brief {{ int count; }} class AStaticNameThatIsLong {{}} class Dotted {{}} class Local {{}}
  class Helped {{}} class Qualified {{}} class Truncated {{}}"""

# These depend on what happens at run time, so they need not be listed.
UNKNOWABLE = {("com/ex/KnownLater", "-", "-"), ("com/ex/Dotted", "-", "-")}


def seen_by_jvm():
    """The class, name and descriptor of each lookup."""
    javac({"com/ex/B.java": JAVA})
    path = library("judged.so", SOURCE, compiler="g++", language="c++").resolve()
    logged = logged_lookups("-cp", "classes", "com.ex.B", path)[str(path)]
    return {(each.ancestry[0], each.name, each.descriptor) for each in logged}
