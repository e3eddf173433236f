// Names that pass through std::string. Each native finds a class, which strings.py declares.
#include <jni.h>

#include <algorithm>
#include <cstdio>
#include <string>

#define NATIVE(name) extern "C" JNIEXPORT jobject Java_com_ex_B_##name(JNIEnv *env)
#define HELPER __attribute__((noinline)) static

HELPER jclass by_reference(JNIEnv *env, const std::string &name) {
  return env->FindClass(name.c_str());
}

HELPER jclass in_package(JNIEnv *env, std::string name) {
  return env->FindClass(("com/ex/" + name).c_str());
}

NATIVE(longName) {
  std::string name = "com/ex/ALongerNameThanFitsInside";
  return env->FindClass(name.c_str());
}

NATIVE(assigned) {
  std::string name;
  name = "com/ex/Assigned";
  return env->FindClass(name.c_str());
}

NATIVE(passed) { return by_reference(env, "com/ex/Passed"); }
NATIVE(prefixed) { return in_package(env, "Prefixed"); }

NATIVE(appended) {
  std::string name = "com/ex/";
  name += "Outer";
  name += '$';
  return env->FindClass(name.append("Inner").c_str());
}

NATIVE(described) {
  const std::string name = "com/ex/Sink";
  jclass type = env->FindClass(name.c_str());
  env->GetMethodID(type, "take", ("(L" + name + ";)V").c_str());
  return type;
}

HELPER std::string qualify(const char *name) { return std::string("com/ex/") + name; }
NATIVE(qualified) { return env->FindClass(qualify("Qualified").c_str()); }

NATIVE(truncated) {
  std::string name = "com/ex/Truncated;[]";
  name.resize(17);
  name.pop_back();
  return env->FindClass(name.c_str());
}

NATIVE(unknown) {
  std::string name = "com/ex/Known";
  name += env->GetVersion() < 0 ? env->GetStringUTFChars(nullptr, nullptr) : "Later";
  return env->FindClass(name.c_str());
}

static const std::string brief = "com/ex/Brief", field = "count", type = "I";
const std::string lengthy = "com/ex/AStaticNameThatIsLong";

NATIVE(global) {
  jclass found = env->FindClass(brief.c_str());
  if (!found) std::printf("no %s!\n", brief.c_str());
  env->GetFieldID(found, field.c_str(), type.c_str());
  return by_reference(env, lengthy);
}

static const std::string helped = "com/ex/Helped";
HELPER jclass find_helped(JNIEnv *env) { return env->FindClass(helped.c_str()); }
NATIVE(helped) { return env->NewLocalRef(find_helped(env)); }

// No JVM sees what these hold at first.
static std::string replaced = "com/ex/Old", dotted = "com.ex.Dotted", poked = "com/ex.Dotted";
static std::string early = "com.ex.Dotted";
static const bool is_changed_early = (early = "com/ex/Dotted", true);
static volatile int dot = 6;
static std::string escaped = "com/ex/Old";
std::string *options[] = {nullptr, &escaped};

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *) {
  if (vm) replaced = "com/ex/KnownLater";
  std::replace(dotted.begin(), dotted.end(), '.', '/');
  poked[dot] = '/';
  *options[dot - 5] = "com/ex/KnownLater";
  return JNI_VERSION_1_6;
}

NATIVE(changed) {
  env->FindClass(replaced.c_str());
  env->FindClass(poked.c_str());
  env->FindClass(early.c_str());
  env->FindClass(escaped.c_str());
  return env->FindClass(dotted.c_str());
}

NATIVE(local) {
  static const std::string name = "com/ex/Local";
  return env->FindClass(name.c_str());
}
