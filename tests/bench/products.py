"""`check` on whole published products, in each of its formats. scripts/fetch-products gets them."""

import os

from harness import ROOT, tool

from .measure import compare, megabytes, report, seconds, show, verify

PRODUCTS = ROOT / "build/products"


def products():
    tool(ROOT / "scripts/fetch-products")
    os.mkdir("jars")
    for number, jar in enumerate(sorted(PRODUCTS.glob("spark/**/*.jar"))):
        os.symlink(jar, f"jars/{number}-{jar.name}")
    formats = {
        "text": "rocksdbjni",
        "json": '"findings"',
        "sarif": '"runs"',
        "github": "::error",
        "junit": "<failure",
    }
    commands = [
        verify(f"jnisym check jars --format {form}", lambda output, mark=mark: mark in output)
        for form, mark in formats.items()
    ]
    *ours, theirs = seconds([*commands, "unzip -p jars/*.jar"])
    for form, time in zip(formats, ours):
        report(f"`check --format {form}`, Spark's jars", time, "unzip", theirs, at_least=4)
    peak = megabytes("jnisym check jars")
    show("`check`, Spark's jars: memory", f"{peak:.0f} MB | | | at most 200 MB", peak <= 200)
    for command, mark in (("lookups", "org/rocksdb"), ("keep-rules", "org.rocksdb")):
        (time,) = seconds(
            [verify(f"jnisym {command} jars", lambda output, mark=mark: mark in output)], rounds=1
        )
        report(f"`{command}`, Spark's jars", time, "unzip", theirs)

    (aar,) = PRODUCTS.glob("react-native/**/react-native-*-release.aar")
    compare(
        "`check`, React Native's aar",
        f"jnisym check {aar}",
        lambda output: "registered" in output,
        f"unzip -p {aar}",
    )
