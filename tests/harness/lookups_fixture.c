/* The ways in which native code looks things up. It is valid C and C++, and needs no C library to
 * link, so it can be built for any platform. Running Main.main makes every lookup in it. */
#include <jni.h>
#include <stddef.h>

#ifdef __cplusplus
#define JNI(function, ...) env->function(__VA_ARGS__)
#define GET_ENV(place) vm->GetEnv((void **)(place), JNI_VERSION_1_6)
extern "C" {
#else
#define JNI(function, ...) (*env)->function(env, __VA_ARGS__)
#define GET_ENV(place) (*vm)->GetEnv(vm, (void **)(place), JNI_VERSION_1_6)
#endif
#ifdef _WIN32
#define NATIVE __declspec(dllexport)
int _fltused; /* MSVC's runtime would define it. */
#else
#define NATIVE __attribute__((visibility("default")))
#endif
#define HELPER static __attribute__((noinline))

static jclass point_class, own_class;
jfieldID field_ids[4];
jmethodID method_id;

static const struct {
  const char *name, *descriptor;
  int is_static;
} fields[] = {{"x", "I", 0}, {"y", "J", 0}, {"ORIGIN", "Lfix/Point;", 1}};
/* It follows the table above, which a loop must not run past. */
const char *const never_looked_up[] = {"ghost", "I", "phantom", "J"};
static const char *listed_classes[] = {"fix/First", "fix/Second", NULL};

HELPER jclass global_class(JNIEnv *env, const char *name) {
  jclass local = JNI(FindClass, name);
  return local == NULL ? NULL : (jclass)JNI(NewGlobalRef, local);
}

HELPER jfieldID boolean_field(JNIEnv *env, jclass type, const char *name) {
  return JNI(GetFieldID, type, name, "Z");
}

static void JNICALL registered(JNIEnv *env, jclass type, jdouble unused, jobject sink) {
  method_id = JNI(GetMethodID, JNI(GetObjectClass, sink), "close", "()V");
}

NATIVE jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
  JNIEnv *env;
  if (GET_ENV(&env) != JNI_OK || (point_class = global_class(env, "fix/Point")) == NULL) {
    return JNI_ERR;
  }
  for (unsigned at = 0; at < sizeof fields / sizeof *fields; ++at) {
    field_ids[at] = fields[at].is_static
                        ? JNI(GetStaticFieldID, point_class, fields[at].name, fields[at].descriptor)
                        : JNI(GetFieldID, point_class, fields[at].name, fields[at].descriptor);
    if (field_ids[at] == NULL) {
      return JNI_ERR;
    }
  }
  for (const char **name = listed_classes; *name != NULL; ++name) {
    method_id = JNI(GetMethodID, JNI(FindClass, *name), "<init>", "()V");
  }
  JNINativeMethod entry = {(char *)"registered", (char *)"(DLfix/Sink;)V", (void *)registered};
  return JNI(RegisterNatives, JNI(FindClass, "fix/Main"), &entry, 1) ? JNI_ERR : JNI_VERSION_1_6;
}

NATIVE void JNICALL Java_fix_Main_init(JNIEnv *env, jclass type) {
  own_class = (jclass)JNI(NewGlobalRef, type);
}

NATIVE jint JNICALL Java_fix_Main_use(JNIEnv *env, jobject self, jobject sink) {
  static jclass cached;
  if (cached == NULL) {
    cached = global_class(env, "fix/Cached");
  }
  method_id = JNI(GetStaticMethodID, cached, "make", "()Lfix/Cached;");
  method_id = JNI(GetStaticMethodID, own_class, "log", "(Ljava/lang/String;)V");
  method_id = JNI(GetMethodID, JNI(GetObjectClass, sink), "onEvent", "(I)V");
  field_ids[0] = JNI(GetFieldID, JNI(GetObjectClass, self), "peer", "J");
  field_ids[1] = boolean_field(env, point_class, "visible");
  field_ids[2] = boolean_field(env, cached, "fresh");
  return 0;
}

/* The name goes with its own descriptor, never with the other's. */
NATIVE jint JNICALL Java_fix_Main_either(JNIEnv *env, jclass type, jint wide) {
  field_ids[3] = JNI(GetFieldID, point_class, wide ? "width" : "height", wide ? "D" : "F");
  return 0;
}

NATIVE jint JNICALL Java_fix_Main_choose(JNIEnv *env, jclass type, jint which) {
  const char *name;
  switch (which) {
    case 0:
      name = "fix/Case0";
      break;
    case 1:
      name = "fix/Case1";
      JNI(EnsureLocalCapacity, 1);
      break;
    case 2:
      name = "fix/Case2";
      JNI(EnsureLocalCapacity, 20);
      break;
    case 3:
      name = "fix/Case3";
      JNI(PushLocalFrame, 3);
      break;
    case 4:
      name = "fix/Case4";
      JNI(MonitorEnter, type);
      JNI(MonitorExit, type);
      break;
    default:
      return 1;
  }
  return JNI(FindClass, name) == NULL;
}

/* These have the form of FindClass and GetMethodID, as a C++ virtual call has. */
NATIVE int not_jni(int (***object)(void *, const char *, const char *, const char *)) {
  return (*object)[6](object, "text/html", NULL, NULL) + (*object)[6](object, "Title", NULL, NULL) +
         (*object)[33](object, "a", "key", "value");
}

/* So has this of ThrowNew, with the class still in its register. Main has no such constructor. */
NATIVE void JNICALL Java_fix_Main_dispose(JNIEnv *env, jclass type, jlong peer) {
  void (***object)(void *) = (void (***)(void *))peer;
  (*object)[14](object);
}

#ifdef __cplusplus
}
#endif
