"""The loading pass beside ldd -r."""

import statistics
import zipfile

from harness import BUILD, ROOT, tool, write

from .measure import report, seconds, verify
from .products import PRODUCTS


def loading():
    """On RocksDB's library. The pass is timed from inside, and the start of a process is added."""
    tool(ROOT / "scripts/fetch-products")
    tool("ninja", "-C", BUILD, "tests/loading")
    (jar,) = PRODUCTS.glob("spark/rocksdbjni-*.jar")
    library = write("librocksdbjni.so", zipfile.ZipFile(jar).read("librocksdbjni-linux64.so")).resolve()
    whole = verify(f"jnisym check --allow-empty {library}", lambda output: "glibcxx" in output)
    start, with_every_pass, ldd = seconds(["jnisym --version", whole, f"ldd -r {library}"])
    alone = statistics.median(float(tool(BUILD / "tests/loading", library)) for _ in range(15))
    size = f"{library.stat().st_size / 1e6:.0f} MB"
    report(f"the loading pass, a library of {size}", start + alone, "ldd", ldd, at_least=5)
    report("`check` of that library, with every pass", with_every_pass, "ldd", ldd)
