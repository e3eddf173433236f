"""Debian's JNI packages, as real inputs."""

import os

from . import table, tool


def packages():
    """The rows of debian-packages.tsv, with the paths of the jar and the libraries."""
    for row in table("debian-packages.tsv"):
        libraries = [
            path
            for path in tool("dpkg", "-L", row["library_package"]).split()
            if ".so" in os.path.basename(path)
        ]
        yield row, f"/usr/share/java/{row['jar']}", libraries
