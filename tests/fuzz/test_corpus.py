import re
import shutil

from harness import BUILD, Case, tool, write

from . import corpus


class Corpus(Case):
    def test_every_target_survives_its_corpus_and_mutations_of_it(self):
        targets = corpus.build()
        self.assertEqual(len(targets), 13)
        for target, files in targets.items():
            with self.subTest(target):
                self.assertEqual(tool(BUILD / "tests/replay", target, *files).count("replayed"), len(files))


class Truncation(Case):
    def test_a_file_cut_at_any_length_gives_an_error_or_the_whole_answer(self):
        targets = corpus.build()
        for target in ("zip", "class", "dex", "elf", "pe", "macho"):
            command = ["natives"] if target in ("zip", "class", "dex") else ["exports", "--tables"]
            for file in targets[target]:
                with self.subTest(str(file)):
                    data = file.read_bytes()
                    whole = [row[:2] for row in self.rows(*command, file)]
                    self.assertTrue(whole)
                    cuts = [str(write(f"cut/{length}", data[:length])) for length in range(len(data))]
                    refused = set(
                        re.findall(
                            r"error: (cut/\d+)",
                            self.jnisym(*command, "-", input="\n".join(cuts), status=2).stderr,
                        )
                    )
                    for cut in set(cuts) - refused:
                        self.assertEqual([row[:2] for row in self.rows(*command, cut)], whole, cut)
                    shutil.rmtree("cut")
