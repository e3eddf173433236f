#!/usr/bin/env python3
"""Writes the .inc files beside this script: the libraries and symbols that each system has.

Give it git clones of
    https://github.com/ziglang/libc-abi-tools            glibc's ABI lists for each release
    https://github.com/pypa/auditwheel                   the manylinux policy
    https://github.com/aosp-mirror/platform_bionic       the symbols of Android's C library
    https://github.com/aosp-mirror/platform_system_core  Android's public libraries
and the lib/zig folder of a Zig release, which lists musl's symbols for every processor.
It also reads Debian's packages musl, zlib1g, mingw-w64-x86-64-dev and mingw-w64-i686-dev.
"""

import argparse
import glob
import json
import pathlib
import re
import subprocess

HERE = pathlib.Path(__file__).parent
# A JVM has loaded these before any JNI library, so their symbols need no DT_NEEDED.
GLIBC_IN_PROCESS = ("ld", "libc", "libdl", "libpthread", "librt")
LAST_GLIBC_WITH_LIBUTIL = "2.33"
# The API level at which the NDK first had each. The others are older than API 21.
ANDROID_LIBRARY_LEVELS = {
    "libmediandk.so": 21,
    "libcamera2ndk.so": 24,
    "libvulkan.so": 24,
    "libaaudio.so": 26,
    "libnativewindow.so": 26,
    "libsync.so": 26,
    "libneuralnetworks.so": 27,
    "libamidi.so": 29,
    "libbinder_ndk.so": 29,
    "libicu.so": 31,
}
# MinGW can link with these too, but they come with a compiler, DirectX's installer or a server.
NOT_OF_WINDOWS = re.compile(
    r"api-ms-|ext-ms-|lib|msvc[pr](?!t|60)|vcruntime|d3dx(?!of)|d3dcsx|d3dcompiler(?!_47)|x3daudio"
    r"|xapofx|xinput1_[123]|msoledbsql|opends60|hgfs|vmx_mode|.*\.(sys|exe)$"
)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Clone:
    def __init__(self, path):
        self.git = ("git", "-C", path)
        self.commit = run(*self.git, "rev-parse", "--short=12", "HEAD").strip()

    def text(self, path):
        return run(*self.git, "show", f"HEAD:{path}")

    def files(self, folder):
        return run(*self.git, "ls-tree", "-r", "--name-only", "HEAD", folder).split()


def numbers(version):
    return tuple(map(int, version.split(".")))


def write(name, origin, rows):
    """`rows` gives each name the first version that has it, or None if every one in use does."""
    lines = [f'"{key}{" " + str(rows[key]) if rows[key] else ""}\\n"\n' for key in sorted(rows)]
    heading = "".join(f"// {line}\n" for line in [*origin, "Written by generate.py; do not edit."])
    (HERE / f"{name}.inc").write_text(heading + "".join(lines))


def glibc_symbols(clone, release, libraries):
    first = {}
    for path in clone.files(f"glibc/{release}"):
        if "/linux/" in path and pathlib.PurePath(path).stem in libraries:
            for version, name in re.findall(r"^GLIBC_([\d.]+) (\S+) [FDT]", clone.text(path), re.M):
                first[name] = min(first.get(name, version), version, key=numbers)
    return first


def write_glibc(clone):
    latest = max(
        {path.split("/")[1] for path in clone.files("glibc") if path.endswith(".abilist")}, key=numbers
    )
    for name, libraries in ("glibc_symbols", GLIBC_IN_PROCESS), ("glibc_math_symbols", ("libm",)):
        before_merge = glibc_symbols(clone, LAST_GLIBC_WITH_LIBUTIL, libraries)
        rows = {}
        for symbol, version in glibc_symbols(clone, latest, libraries).items():
            # What moved in from libutil, libanl and libresolv kept its old version.
            version = version if symbol in before_merge else max(version, "2.34", key=numbers)
            rows[symbol] = version if numbers(version) > (2, 5) else None
        origin = [
            f"The symbols of {', '.join(libraries)} in glibc {latest}, on any processor, with the first",
            f"release that has each. From glibc's ABI lists in ziglang/libc-abi-tools at {clone.commit}.",
        ]
        write(name, origin, rows)


def write_bionic(clone):
    rows = {}
    for path in "libc/libc.map.txt", "libm/libm.map.txt", "libdl/libdl.map.txt":
        for block_tags, body in re.findall(r"^\w+ \{(.*)\n((?:.*\n)*?)\}", clone.text(path), re.M):
            for name, tags in re.findall(r"^\s+(\w+);(.*)", body, re.M):
                levels = re.findall(r"introduced\S*=(\d+)", tags) or re.findall(
                    r"introduced=(\d+)", block_tags
                )
                level = min([*map(int, levels or [0]), *([rows[name]] if name in rows else [])])
                rows[name] = level if level > 21 else 0
    origin = [
        "The symbols of Android's libc, libm and libdl, with the API level of those added after 21.",
        f"From the version scripts of AOSP's bionic at {clone.commit}.",
    ]
    write("bionic_symbols", origin, rows)


def exports_of(pattern):
    return re.findall(r" [^AU] (\w+)", run("nm", "-D", "--defined-only", glob.glob(pattern)[0]))


def write_musl(zig):
    names = re.findall(r"^\.(?:globl|weak) (\w+)", (pathlib.Path(zig) / "libc/musl/libc.S").read_text(), re.M)
    origin = [
        "The symbols of musl on any processor, from Zig's libc.S. Debian 12's musl 1.2.3 adds names",
        "such as open64, which later versions no longer list but still bind.",
    ]
    write("musl_symbols", origin, dict.fromkeys(names + exports_of("/lib/ld-musl-*.so.1")))


def write_windows():
    names = set()
    for archive in glob.glob("/usr/*-w64-mingw32/lib/lib*.a"):
        identify = ["x86_64-w64-mingw32-dlltool", "--identify", archive]
        names.update(subprocess.run(identify, capture_output=True, text=True).stdout.lower().split())
    # Parts of Windows for which this version of mingw-w64 has no import library.
    names.update(["bcryptprimitives.dll", "combase.dll", "kernelbase.dll", "mscoree.dll", "dxcore.dll"])
    names.update(["uiautomationcore.dll", "d3d10_1.dll", "coremessaging.dll", "magnification.dll"])
    names.update(["xmllite.dll", "sechost.dll", "winbio.dll", "xaudio2_9.dll", "crtdll.dll"])
    origin = ["The DLLs of Windows, in lower case. From the import libraries of Debian 12's mingw-w64."]
    write("windows_libraries", origin, dict.fromkeys(n for n in names if not NOT_OF_WINDOWS.match(n)))


def write_manylinux(clone):
    policy = json.loads(clone.text("src/auditwheel/policy/manylinux-policy.json"))[-1]
    origin = [f"The libraries that {policy['name']} allows. From pypa/auditwheel at {clone.commit}."]
    write("manylinux_libraries", origin, dict.fromkeys(policy["lib_whitelist"]))


def write_android(clone):
    names = re.findall(r"^lib\S+", clone.text("rootdir/etc/public.libraries.android.txt"), re.M)
    origin = [
        "The libraries that an Android app may use, with the API level of the newer ones.",
        f"From public.libraries.android.txt in AOSP's system/core at {clone.commit}.",
    ]
    write("android_libraries", origin, {name: ANDROID_LIBRARY_LEVELS.get(name) for name in names})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in "libc_abi_tools", "auditwheel", "bionic", "system_core":
        parser.add_argument(name, type=Clone)
    parser.add_argument("zig")
    arguments = parser.parse_args()
    write_glibc(arguments.libc_abi_tools)
    write_manylinux(arguments.auditwheel)
    write_bionic(arguments.bionic)
    write_android(arguments.system_core)
    write_musl(arguments.zig)
    write_windows()
    zlib = exports_of("/lib/*-linux-gnu/libz.so.1")
    write("zlib_symbols", ["The symbols of Debian 12's zlib."], dict.fromkeys(zlib))


if __name__ == "__main__":
    main()
