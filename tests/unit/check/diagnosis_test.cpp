#include "check/near_miss/diagnosis.hpp"

#include "testing.hpp"

namespace jnisym::testing {
namespace {

using Names = std::vector<std::string_view>;

/// "cause symbol" for each native, in sorted order, with commas between.
std::string format_diagnoses(const std::vector<const JavaClass*>& types, const Names& exports,
                             const Names& hidden = {}) {
  const std::vector<Native> natives = sorted_natives(types);
  UnmatchedSymbols symbols;
  for (const std::string_view name : exports) {
    symbols.push_back(parse_unmatched_symbol(UnmatchedSymbol::Kind::exported, name, nullptr));
  }
  for (const std::string_view name : hidden) {
    symbols.push_back(parse_unmatched_symbol(UnmatchedSymbol::Kind::hidden, name, nullptr));
  }
  std::vector<const Native*> unbound(natives.size());
  std::ranges::transform(natives, unbound.begin(), [](const Native& native) { return &native; });
  std::vector<std::string> texts;
  for (const Diagnosis& result : diagnose_natives(unbound, symbols)) {
    texts.push_back(formatted("{}{}", to_string(result.cause),
                              result.candidates.empty() ? "" : " " + result.candidates[0].symbol));
  }
  return joined(texts, ", ");
}

std::string format_diagnoses(const JavaClass& type, const Names& exports,
                             const Names& hidden = {}) {
  return format_diagnoses(std::vector{&type}, exports, hidden);
}

void expect_cause(std::string_view cause, const std::string& owner, const std::string& native,
                  std::string_view symbol) {
  CHECK(format_diagnoses(make_class(owner, {native}), {"Java_x_Y_unrelated", symbol}) ==
        formatted("{} {}", cause, symbol));
}

TEST_CASE("cause not-exported") {
  CHECK(format_diagnoses(make_class("a/B", {"f(I)V"}), {}, {"Java_a_B_f__I"}) ==
        "not-exported Java_a_B_f__I");
  CHECK(format_diagnoses(make_class("a/B", {"f(I)V"}), {"_Z10Java_a_B_fv"}, {"_Java_a_B_f@12"}) ==
        "not-exported _Java_a_B_f@12");
}

TEST_CASE("cause cxx-linkage") {
  expect_cause(
      "cxx-linkage", "a/B", "f()V",
      GENERATE("_Z10Java_a_B_fP7JNIEnv_P7_jclass", "__Z10Java_a_B_fv", "_ZN3ns110Java_a_B_fEv",
               "_ZL10Java_a_B_fv", "_Z10Java_a_B_fv@8", "?Java_a_B_f@@YAXPEAUJNIEnv_@@@Z"));
}

TEST_CASE("cause decoration") {
  expect_cause("decoration", "a/B", "f()V",
               GENERATE("_Java_a_B_f", "Java_a_B_f@8", "_Java_a_B_f@12", "__Java_a_B_f"));
}

TEST_CASE("cause bad-escape") {
  expect_cause("bad-escape", "a/B", "get_x()V", "Java_a_B_get_x");
  expect_cause("bad-escape", "a/B", "get_1st()V", "Java_a_B_get_1st");
  expect_cause("bad-escape", "my_app/B", "get_x()V", "Java_my_app_B_get_1x");
  expect_cause("bad-escape", "a/B$C", "f()V", "Java_a_B_C_f");
  expect_cause("bad-escape", "a/B$C", "f()V", "Java_a_B$C_f");
  expect_cause("bad-escape", "a/B$C", "f()V", "Java_a_B__C_f");
  expect_cause("bad-escape", "a/B$C", "caf\u00e9()V", "Java_a_B0024C_caf00e9");
  expect_cause("bad-escape", "a/B", "caf\u00e9()V", "Java_a_B_caf_000E9");
  expect_cause("bad-escape", "a/B", "caf\u00e9()V", "Java_a_B_caf\u00e9");
  expect_cause("bad-escape", "a/B", "fA()V", "Java_a_B_f_00041");
  expect_cause("bad-escape", "a/B", "f(Ljava/util/Map$Entry;)V",
               "Java_a_B_f__Ljava_util_Map_Entry_2");
  expect_cause("bad-escape", "a/B", "f(Ljava/lang/String;)V",
               "Java_a_B_f__Ljava_0002flang_0002fString_2");
  expect_cause("bad-escape", "a/B", "f(Ljava/lang/String;)V", "Java_a_B_f__Ljava_lang_String");
}

TEST_CASE("cause name-suffix") {
  expect_cause("name-suffix", "a/B",
               GENERATE("f$main()V", "f-WZ4Q5Ns(I)V", "f-WZ4Q5Ns$app_debug(I)V"), "Java_a_B_f");
}

TEST_CASE("cause wrong-signature") {
  expect_cause("wrong-signature", "a/B", "f(I)V",
               GENERATE("Java_a_B_f__J", "Java_a_B_f__", "Java_a_B_f___3I"));
}

TEST_CASE("cause moved") {
  expect_cause("moved", GENERATE("shaded/a/B", "a/C", "a/B$Companion", "a/BKt"), "f()V",
               "Java_a_B_f");
  CHECK(format_diagnoses(make_class("n/New", {"init()V", "run()V"}),
                         {"Java_a_A_init", "Java_o_Old_init", "Java_o_Old_run"}) ==
        "moved Java_o_Old_init, moved Java_o_Old_run");
}

TEST_CASE("a common name does not make an unrelated class look moved") {
  const JavaClass shaded = make_class("shaded/a/B", {"init()V"});
  const JavaClass other = make_class("z/Z", {"init()V"});
  CHECK(format_diagnoses(std::vector{&shaded, &other}, {"Java_a_B_init"}) ==
        "moved Java_a_B_init, absent");
}

TEST_CASE("a function is matched with the class that has the most votes for the function's class") {
  const JavaClass renamed = make_class("a/New", {"drain()V", "open()V"});
  const JavaClass other = make_class("a/Other", {"drain()V"});
  CHECK(format_diagnoses(std::vector{&renamed, &other}, {"Java_a_Old_drain", "Java_a_Old_open"}) ==
        "moved Java_a_Old_drain, moved Java_a_Old_open, absent");
}

TEST_CASE("cause misspelled") {
  expect_cause("misspelled", "a/B", "getValue()V",
               GENERATE("Java_a_B_getvalue", "Java_a_B_getVlaue", "Java_a_B_get_1value",
                        "java_a_B_getValue", "Java_a_B_etValue"));
}

TEST_CASE("a native that resembles no symbol is absent") {
  CHECK(format_diagnoses(make_class("a/B", {"f()V", "open()V"}),
                         {"Java_a_B_g", "Java_a_B_close", "JNI_OnLoad"}) == "absent, absent");
}

TEST_CASE("a symbol that explains one native is not offered for a later cause") {
  CHECK(format_diagnoses(make_class("a/B", {"get_x()V", "get_y()V"}), {"Java_a_B_get_x"}) ==
        "bad-escape Java_a_B_get_x, absent");
}

}  // namespace
}  // namespace jnisym::testing
