#include "check/baseline/generation.hpp"
#include "check/baseline/pattern_set.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

/// Natives on some targets, of which some fail. A native is written "a/B.f()V".
class CheckedNatives {
public:
  /// `outcomes` has a character for each target: 'x' fails, '.' passes.
  void add_native(const std::string& name, std::string_view outcomes,
                  RuleId rule = RuleId::missing) {
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      aliases_.try_emplace(targets_[index]);
      natives_.push_back({name, &targets_[index]});
      if (outcomes[index] == 'x') {
        diagnostics.push_back(
            {.subject = parse_native(name), .target = targets_[index], .rule = rule});
      }
    }
  }

  void add_without_library(const std::string& name) {
    natives_.push_back({name, nullptr});
    diagnostics.push_back(
        {.subject = parse_native(name), .cause = Cause::no_library, .rule = RuleId::missing});
  }

  [[nodiscard]] std::string generate_baseline(const CheckScope& scope = {}) const {
    std::vector<Diagnostic> copies = diagnostics;
    return replaced(format_baseline({.suppressions = suppress_failures(
                                         copies, {aliases_, {.scope = scope}, natives_})}),
                    '\t', ' ');
  }

  /// The subjects that still fail.
  [[nodiscard]] std::string list_failures(std::string_view baseline) const {
    std::vector<Diagnostic> copies = diagnostics;
    apply_suppressions(copies, parse_baseline(baseline, "f").suppressions, aliases_);
    std::string text;
    for (const Diagnostic& diagnostic : copies) {
      text += diagnostic.is_suppressed ? "" : to_string(diagnostic.subject) + " ";
    }
    return text;
  }

  std::vector<Diagnostic> diagnostics;

private:
  static MemberSubject parse_native(const std::string& name) {
    const std::size_t dot = name.find('.');
    const std::size_t parenthesis = name.find('(');
    return {name.substr(0, dot), name.substr(dot + 1, parenthesis - dot - 1),
            name.substr(parenthesis)};
  }

  std::vector<Target> targets_{Target::parse("linux-x86_64"), Target::parse("linux-aarch64"),
                               Target::parse("windows-x86_64")};
  TargetAliases aliases_;
  std::vector<CheckedNative> natives_;
};

TEST_CASE("a suppression matches all the targets of a failure and no others") {
  CheckedNatives checked;
  checked.add_native("a/B.everywhere()V", "xxx");
  checked.add_native("a/B.linux()V", "xx.");
  checked.add_native("a/B.one()V", "x..");
  checked.add_native("a/B.sound()V", "...");
  checked.add_native("a/W.f()V", "xx.");
  checked.add_native("a/W.g()V", "xxx");
  CHECK(
      checked.generate_baseline() ==
      "missing a/B.everywhere()V *\nmissing a/B.linux()V linux-*\nmissing a/B.one()V linux-x86_64\n"
      "missing a/W.* linux-*\nmissing a/W.g()V *\n");
}

TEST_CASE("a run on one target writes no suppression for the others") {
  CheckedNatives alone;
  alone.add_native("a/B.f()V", "x");
  CHECK(alone.generate_baseline() == "missing a/B.* linux-x86_64\n");

  CheckedNatives all;
  all.add_native("a/B.f()V", "xxx");
  CHECK(all.generate_baseline({.targets = {TargetPattern::parse("linux-arm64")}}) ==
        "missing a/B.* linux-aarch64\n");
}

TEST_CASE("a tree with no library is one suppression, unless something in it passes") {
  CheckedNatives checked;
  checked.add_without_library("org/ex/io/A.f()V");
  checked.add_without_library("org/ex/net/B.f()V");
  CHECK(checked.generate_baseline() == "missing org/ex/* *\n");
  checked.add_native("org/ex/net/Good.f()V", "...");
  CHECK(checked.generate_baseline() == "missing org/ex/io/* *\nmissing org/ex/net/B.* *\n");
}

TEST_CASE("a class's suppression does not match a package of the same name") {
  CheckedNatives checked;
  checked.add_native("a/b.f()V", "x");
  checked.add_native("a/b/c.f()V", ".");
  CHECK(checked.generate_baseline() == "missing a/b.f()V linux-x86_64\n");
}

TEST_CASE("a suppression for missing matches unverified, and not the reverse") {
  CheckedNatives checked;
  checked.add_native("a/B.f()V", "x");
  checked.add_native("a/B.g()V", "x", RuleId::unverified);
  CHECK(checked.generate_baseline() == "missing a/B.* linux-x86_64\n");
  CHECK(checked.list_failures("unverified a/B.* *") == "a/B.f()V ");
}

TEST_CASE("a suppression for the musl library does not match the glibc one") {
  CheckedNatives checked;
  checked.add_native("a/B.f()V", "x");
  checked.diagnostics[0].c_library = CLibrary::musl;
  const std::string baseline = checked.generate_baseline();
  CHECK(baseline == "missing a/B.f()V linux-x86_64-musl\n");
  CHECK(checked.list_failures(baseline).empty());
  checked.diagnostics[0].c_library.reset();
  CHECK(checked.list_failures(baseline) == "a/B.f()V ");
}

TEST_CASE("written suppressions match all that fails and nothing that passes") {
  std::mt19937 random{GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U)};
  std::vector<std::pair<std::string, std::string>> natives;
  CheckedNatives checked;
  for (const std::string owner : {"a/B", "a/B$C", "a/Bb", "a/c/D"}) {
    const std::string usual = random() % 2 == 0 ? "xxxx." : "..x";
    for (const std::string name : {".f()V", ".f(I)V", ".ff()V"}) {
      std::string outcomes(3, ' ');
      std::ranges::generate(outcomes, [&] { return usual[random() % usual.size()]; });
      natives.emplace_back(owner + name, outcomes);
      checked.add_native(owner + name, outcomes);
    }
  }
  const std::string baseline = checked.generate_baseline();
  CAPTURE(baseline);
  CHECK(checked.list_failures(baseline).empty());
  for (const auto& [name, outcomes] : natives) {
    for (std::size_t index = outcomes.find('.'); index != npos;
         index = outcomes.find('.', index + 1)) {
      CheckedNatives broken;
      broken.add_native(name, std::string(index, '.') + "x");
      CHECK(broken.list_failures(baseline) == name + " ");
    }
  }
}

TEST_CASE("a set of patterns matches as each of them would") {
  std::mt19937 random{7};
  std::vector<std::string> patterns;
  PatternSet set;
  while (patterns.size() < 300) {
    patterns.push_back(random_text(random, "ab*", 6));
    set.add_pattern(patterns.back(), patterns.size() - 1);
  }
  for (int round = 0; round < 100; ++round) {
    const std::string name = random_text(random, "ab", 8);
    std::vector<std::size_t> found = set.find_matches(name);
    std::ranges::sort(found);
    std::vector<std::size_t> expected;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
      if (Glob::stars_only(patterns[index]).matches(name)) {
        expected.push_back(index);
      }
    }
    CHECK(found == expected);
  }
}

}  // namespace
}  // namespace jnisym::testing
