#include "explain/log_reader.hpp"

#include <fstream>
#include <set>

#include "explain/advice.hpp"
#include "explain/topics/all_topics.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

std::vector<Problem> problems_in(std::string_view log) {
  static const LogReader empty;
  LogReader reader = empty;
  for (std::uint64_t number = 0; const std::string_view line : split(log, '\n')) {
    reader.read(trim(line), ++number);
  }
  return reader.problems();
}

/// A row of data/messages.tsv. Its kind is "-" if the line reports nothing.
struct Example {
  std::string kind;
  std::string holds;  ///< A part of the message, the cause or the fix.
  std::string line;
};

std::vector<Example> examples() {
  std::ifstream file{"data/messages.tsv"};
  std::vector<Example> all;
  for (std::string row; std::getline(file, row);) {
    std::string_view rest = row;
    if (!row.starts_with('#') && !row.starts_with("kind\t")) {
      all.push_back({std::string{take_until(rest, '\t')}, std::string{take_until(rest, '\t')},
                     std::string{rest}});
    }
  }
  REQUIRE(all.size() > 200);
  return all;
}

std::string summary_of(const std::vector<Problem>& problems) {
  std::string summary;
  for (const Problem& problem : problems) {
    append_format(summary, "{}: {}; {}; {}\n", name_of(problem.kind), problem.message,
                  problem.cause, problem.fix);
  }
  return summary;
}

TEST_CASE("each known message gets its kind and its answer, behind any prefix") {
  const std::string prefix =
      GENERATE("", "03-01 12:10:15.100   112   113 E AndroidRuntime: ",
               "2026-03-01T12:10:15.001Z \x1b[1;31m[ERROR]\x1b[m Caused by: ");
  for (const Example& example : examples()) {
    const bool needs_line_start = example.line.starts_with("j ") || example.line.starts_with('\'');
    const auto problems = problems_in((needs_line_start ? "" : prefix) + example.line);
    const std::string summary = summary_of(problems);
    CAPTURE(prefix, example.line, example.kind, example.holds, summary);
    CHECK(problems.size() == (example.kind == "-" ? 0 : 1));
    for (const Problem& problem : problems) {
      CHECK((name_of(problem.kind) == example.kind && contains(summary, example.holds)));
      CHECK_FALSE((problem.cause.empty() || problem.fix.empty()));
    }
  }
}

TEST_CASE("every topic has an example") {
  Recognizer recognizer;
  std::set<const Topic*> matched;
  for (const Example& example : examples()) {
    if (const auto match =
            recognizer.scan(example.line) ? recognizer.match(example.line) : std::nullopt) {
      matched.insert(match->topic);
    }
  }
  for (const Topic& topic : all_topics) {
    CAPTURE(topic.patterns);
    CHECK(matched.contains(&topic));
  }
}

TEST_CASE("every error has a cause and a fix") {
  for (const std::string_view name :
       {"error", "jni-result", "agent-error", "jdwp-error", "transport-error"}) {
    const Group& group = *find_group(name);
    for (const Constant& constant : group.constants()) {
      if (constant.value != 0 && !constant.is_alias) {
        const auto problems = problems_in("it gave " + full_name(group, constant));
        REQUIRE(problems.size() == 1);
        CHECK(problems[0].message.starts_with(full_name(group, constant)));
        CHECK_FALSE((problems[0].cause.empty() || problems[0].fix.empty()));
      }
    }
  }
}

TEST_CASE("a problem is counted once however it is worded") {
  const auto problems = problems_in(
      "start\n"
      "E art: No implementation found for int a.B.f(long) (tried Java_a_B_f and Java_a_B_f__J)\n"
      "java.lang.UnsatisfiedLinkError: no ex in java.library.path\n"
      "java.lang.UnsatisfiedLinkError: 'int a.B.f(long)'\n"
      "Caused by: java.lang.UnsatisfiedLinkError: a/B.f(J)I\n");
  REQUIRE(problems.size() == 2);
  CHECK(problems[0].line == 2);
  CHECK(problems[0].count == 3);
  CHECK(problems[0].facts.symbol == "Java_a_B_f");
  CHECK(problems[1].facts.library == "ex");
}

TEST_CASE("the top frame tells whether a failed lookup came from native code") {
  const auto cause_with = [](const std::string& frame) {
    return problems_in("java.lang.NoSuchMethodError: a.B.f(I)V\n" + frame).at(0).cause;
  };
  CHECK(contains(cause_with(""), "need not come from native code"));
  CHECK(contains(cause_with("\tat a.C.g(Native Method)"), "native code looked it up"));
  CHECK(contains(cause_with("\tat a.C.g(C.java:3)"), "probably does not come from native code"));
  CHECK(
      contains(cause_with("\tat com.oracle.svm.jni.JNIFunctions.GetMethodID(JNIFunctions.java:4)"),
               "native image"));
}

TEST_CASE("a crash report is one problem, in its first JNI frame") {
  const std::string report = GENERATE(
      "# A fatal error has been detected by the Java Runtime Environment:\n"
      "# C  [libc.so.6+0x156219]\n"
      "C  [libc.so.6+0x156219]\n"
      "C  [libex.so+0x1162]  Java_a_B_f+0x17\n"
      "j  a.B.f()V+0\n"
      "C  [libex.so+0x1200]  Java_a_B_outer+0x20\n",
      "F DEBUG: *** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***\n"
      "F DEBUG: #00 pc 000000000004e1b0  /apex/lib64/bionic/libc.so (strlen+16)\n"
      "F DEBUG: #01 pc 000000000000f774  /data/app/lib/arm64/libex.so (Java_a_B_f+20)\n"
      "F DEBUG: #09 pc 000000000000f900  /data/app/lib/arm64/libex.so (Java_a_B_outer+8)\n",
      "E art: JNI DETECTED ERROR IN APPLICATION: use of deleted local reference 0x75\n"
      "E art:     in call to GetObjectClass\n"
      "E art:     from void a.B.f()\n"
      "E art:   native: #07 pc 0000f774  /data/app/lib/arm64/libex.so (Java_a_B_f +20)\n"
      "E art:   native: #03 pc 0000f100  /data/app/lib/arm64/libex.so (Java_a_B_idle +8)\n"
      "F libc: Fatal signal 6 (SIGABRT), code -1 in tid 112\n"
      "F DEBUG: Abort message: 'JNI DETECTED ERROR IN APPLICATION: use of deleted local reference "
      "0x75\n"
      "F DEBUG: #07 pc 000000000000f774  /data/app/lib/arm64/libex.so (Java_a_B_f+20)\n");
  const auto problems = problems_in(report);
  REQUIRE(problems.size() == 1);
  CHECK(name_of(problems[0].kind) == "crash");
  CHECK(problems[0].facts.class_name == "a/B");
  CHECK(problems[0].facts.name == "f");
}

TEST_CASE("a crash in a stripped library is placed in the app's first frame") {
  const auto problems = problems_in(
      "F libc: Fatal signal 11 (SIGSEGV), code 1\n"
      "F DEBUG: #00 pc 0004e1b0  /apex/lib64/bionic/libc.so (strlen+16)\n"
      "F DEBUG: #01 pc 0000f774  /data/app/com.ex-1/lib/arm64/libex.so (BuildId: 5a1b)\n"
      "F DEBUG: #02 pc 0000f900  /data/app/com.ex-1/lib/arm64/libex.so (BuildId: 5a1b)\n");
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].message == "native code crashed in libex.so at 0000f774");
}

TEST_CASE("a reason on a later line replaces the message that announced it") {
  const auto problems = problems_in(
      "UnsatisfiedLinkError: /a/libex.dylib: dlopen(/a/libex.dylib, 1): no suitable image found.\n"
      "\t/a/libex.dylib: mach-o, but wrong architecture\n");
  REQUIRE(problems.size() == 1);
  CHECK(name_of(problems[0].kind) == "wrong-machine");
}

TEST_CASE("a withdrawn message that comes again leaves other problems alone") {
  const std::string announcement = "dlopen(/a/libex.dylib, 1): no suitable image found.\n";
  const auto problems =
      problems_in(announcement + "/a/libex.dylib: mach-o, but wrong architecture\n" + announcement +
                  "/a/libex.dylib: code signature invalid\n");
  REQUIRE(problems.size() == 2);
  CHECK(name_of(problems[0].kind) == "wrong-machine");
}

TEST_CASE("a file's name that was given to loadLibrary is corrected") {
  const auto fix_for = [](const std::string& name) {
    return problems_in("no " + name + " in java.library.path").at(0).fix;
  };
  for (const char* name : {"libex", "ex.so", "libex.so", "libex.so.1", "ex.DLL", "libex.dylib"}) {
    CAPTURE(name);
    CHECK(fix_for(name).starts_with("call System.loadLibrary(\"ex\")"));
  }
  CHECK(contains(fix_for("libex.dll"), "loadLibrary(\"libex\")"));
  CHECK(fix_for("ex").starts_with("run java with -Djava.library.path"));
}

TEST_CASE("no shrinker is blamed for a class or member of the JDK") {
  const std::string line = GENERATE("NoSuchMethodError: Ljava/lang/String;.length()J",
                                    "NoClassDefFoundError: java/lang/IllegalArgumentExeption",
                                    "NoClassDefFoundError: java.lang.String",
                                    "no non-static method \"Ljava/lang/String;.length()J\"");
  const std::string frame = GENERATE("", "\nat a.C.g(Native Method)", "\nat a.C.g(C.java:3)");
  const std::string summary = summary_of(problems_in(line + frame));
  CAPTURE(summary);
  CHECK(contains(summary, "Java or Android"));
  CHECK_FALSE((contains(summary, "shr") || contains(summary, "keep")));
}

TEST_CASE("a message is read inside a JSON log and an XML report") {
  const std::string line = GENERATE(
      R"x({"level":"E","error":"java.lang.NoSuchMethodError: no non-static method \"La/B;.\u003cinit\u003e()V\"\n\tat a.C.g(Native Method)"})x",
      R"x(<error message="no non-static method &quot;La/B;.&lt;init&gt;()V&quot;" type="java.lang.NoSuchMethodError">)x");
  const auto problems = problems_in(line);
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].message == "native code did not find a.B.<init>()V");
}

TEST_CASE("past the limit of distinct problems, known ones are still counted") {
  LogReader reader;
  for (std::size_t index = 0; index < most_problems + 5; ++index) {
    reader.read(formatted("no lib{} in java.library.path", index), index + 1);
  }
  reader.read("no lib0 in java.library.path", 999);
  CHECK(reader.problems().size() == most_problems);
  CHECK(reader.problems().front().count == 2);
  CHECK(reader.lines_left_out() == 5);
}

TEST_CASE("a message is found far into a huge line") {
  const std::string padding(100'000, 'x');
  const auto problems = problems_in(padding + " no ex in java.library.path " + padding);
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].text.size() < 400);
}

TEST_CASE("the keyword search finds what a plain search does") {
  std::mt19937 random{1};
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> texts;
    while (texts.size() < 8) {
      texts.push_back("aba" + random_text(random, "abAB_", 3) + "Bab");
    }
    const std::string text = random_text(random, "abAB_", 200);
    std::vector<KeywordSearch::Hit> hits;
    KeywordSearch search{static_cast<std::uint16_t>(1 + round % 3)};
    for (const std::string& keyword : texts) {
      search.add(keyword);
    }
    search.find(lower_case(text), hits);
    std::vector<std::size_t> offsets(texts.size(), npos);
    for (const KeywordSearch::Hit& hit : hits) {
      offsets.at(hit.keyword) = hit.offset;
    }
    for (std::size_t index = 0; index < texts.size(); ++index) {
      REQUIRE(offsets[index] == lower_case(text).find(lower_case(texts[index])));
    }
  }
}

}  // namespace
}  // namespace jnisym::testing
