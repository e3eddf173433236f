"""usage: scripts/bench [SECTION]...    Exits 1 if a bar is missed."""

import os
import sys
import tempfile

from harness import ENVIRONMENT, JNISYM, write

from . import authoring, files, growth, loading, lookups, measure, products, text

SECTIONS = {
    section.__name__: section
    for section in [
        text.calls,
        text.filters,
        text.logs,
        text.batches,
        files.classes,
        files.archives,
        authoring.authoring,
        files.exports,
        files.checks,
        products.products,
        lookups.lookups,
        loading.loading,
        growth.growth,
    ]
}

if not set(sys.argv[1:]) <= set(SECTIONS):
    sys.exit(f"{__doc__}\nSections: {' '.join(SECTIONS)}")
# As installed. The linker's own output lies in the file cache in small pages, and starts 0.1 ms later.
installed = tempfile.TemporaryDirectory(prefix="jnisym-bench-")
write(f"{installed.name}/jnisym", JNISYM.read_bytes()).chmod(0o755)
ENVIRONMENT["PATH"] = f"{installed.name}:{ENVIRONMENT['PATH']}"

for name in sys.argv[1:] or SECTIONS:
    print(
        f"\n### {name.capitalize()}\n\n| work | jnisym | beside | ratio | bar | |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory(prefix="jnisym-bench-") as folder:
        os.chdir(folder)
        SECTIONS[name]()
        os.chdir("/")
installed.cleanup()
sys.exit(1 if measure.missed else 0)
