"""jnisym outside its checkout: installed, in other builds, and from a tarball or a clone."""

import glob
import os
import pathlib
import shutil

from harness import BUILD, ENVIRONMENT, ROOT, Case, tool, write
from harness.docs import blocks, example_files, replay
from harness.recipes import replay_readme
from harness.java import JDK


class Installed(Case):
    def setUp(self):
        super().setUp()
        tool("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", os.path.abspath("root"))
        (program,) = glob.glob(os.path.abspath("root/**/bin/jnisym"), recursive=True)
        self.prefix = pathlib.Path(program).parents[1]
        (package,) = self.prefix.rglob("jnisym.pc")
        package.write_text(package.read_text().replace("prefix=/", f"prefix={os.path.abspath('root')}/", 1))
        self.env = {
            **ENVIRONMENT,
            "PATH": f"{self.prefix}/bin:{JDK}/bin:{os.environ['PATH']}",
            "JAVA_HOME": str(JDK),
            "PKG_CONFIG_PATH": f"{package.parent}:{os.environ.get('PKG_CONFIG_PATH', '')}",
        }

    def test_the_manual_and_completions_are_in_place(self):
        self.assertEqual(
            {
                str(path.relative_to(self.prefix / "share"))
                for path in (self.prefix / "share").rglob("*jnisym*")
            },
            {
                "man/man1/jnisym.1",
                "bash-completion/completions/jnisym",
                "zsh/site-functions/_jnisym",
                "fish/vendor_completions.d/jnisym.fish",
            },
        )

    def test_the_examples_of_the_library(self):
        for source, session in zip(
            blocks("docs/library.md", "cpp"), blocks("docs/library.md", "console"), strict=True
        ):
            write(source.split()[1], source)
            replay(self, session, env=self.env)


class Release(Case):
    def test_the_tarball_and_the_package_run_the_readmes_examples(self):
        tarball, package = tool(ROOT / "scripts/release", "out", BUILD).split()
        tool("sha256sum", "--check", "SHA256SUMS", cwd="out")
        os.mkdir("tar")
        tool("tar", "-xf", tarball, "-C", "tar", "--strip-components=1")
        tool("dpkg-deb", "-x", package, "deb")
        self.assertEqual(
            f"jnisym {tool('dpkg-deb', '-f', package, 'Version')}", tool("tar/bin/jnisym", "--version")
        )
        for prefix in map(os.path.abspath, ("tar", "deb/usr")):
            shared = {path.name for path in pathlib.Path(prefix, "share").rglob("*")}
            self.assertLessEqual({"_jnisym", "jnisym.fish", "libcapstone", "libc6", "LGPL-2.1"}, shared)
            self.assertTrue(glob.glob(f"{prefix}/share/man/man1/jnisym.1*"))
            replay_readme(self, f"{prefix}/bin")


class Distribution(Case):
    def test_a_clone_builds_as_a_subproject_and_the_source_tarball_has_the_same_files(self):
        shutil.copytree(ROOT, "origin", ignore=shutil.ignore_patterns(".git", "build", "__pycache__"))
        tool(
            "sh",
            "-c",
            "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm test"
            " && meson setup ../dist && meson dist -C ../dist --no-tests",
            cwd="origin",
        )
        (tarball,) = glob.glob(os.path.abspath("dist/meson-dist/*.tar.xz"))
        example_files()
        os.makedirs("user/subprojects")
        tool("git", "clone", "-q", f"file://{os.path.abspath('origin')}", "user/subprojects/jnisym")
        os.mkdir("unpacked")
        tool("tar", "-xf", tarball, "--strip-components=1", "-C", "unpacked")
        self.assertEqual(tool("diff", "-r", "--exclude=.git", "unpacked", "user/subprojects/jnisym"), "")
        write("user/mangle.cpp", blocks("docs/library.md", "cpp")[1])
        write(
            "user/meson.build",
            """project('user', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain'])
            subproject('jnisym')
            executable('mangle', 'mangle.cpp', dependencies: dependency('jnisym'))
            custom_target(output: 'natives.h', capture: true, build_by_default: true, command: [find_program('jnisym'), 'header', files('../app.jar')])""",
        )
        tool(
            "sh",
            "-c",
            "meson setup out -Djnisym:static=disabled --unity=on --unity-size=28 && ninja -C out",
            cwd="user",
            env={**ENVIRONMENT, "PATH": os.environ["PATH"]},
        )
        program = "user/out/subprojects/jnisym/src/jnisym"
        self.assertEqual(tool("user/out/mangle"), "Java_com_Foo_bar__I_3Ljava_lang_String_2\n")
        self.assertIn("Java_com_ex_Lib_get_1x", pathlib.Path("user/out/natives.h").read_text())
        self.assertIn("libdeflate.so", tool("readelf", "-d", program))
        replay_readme(self, os.path.abspath(os.path.dirname(program)))
