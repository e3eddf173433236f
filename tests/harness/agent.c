// A JVMTI agent that tries what the tables claim, and prints "WHAT NAME RESULT" for each try.
// claims.inc holds the rows of `functions` and `events`.

#include <jvmti.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  const char *name;
  int number;
  unsigned long long capabilities;
  int takes_thread;
} Claim;

#include "claims.inc"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EACH(claim, array) for (const Claim *claim = array; claim < array + COUNT(array); ++claim)

static JavaVM *vm;
static jvmtiEnv *listener;  // Has every event that it can get.
static jvmtiEnv *bare;      // Has no capability.
static jvmtiEnv *changing;  // Has those that are being tried.
static unsigned long long potential;

static jvmtiEnv *new_environment(void) {
  jvmtiEnv *env = NULL;
  (*vm)->GetEnv(vm, (void **)&env, JVMTI_VERSION);
  return env;
}

static jvmtiError hold_only(jvmtiEnv *env, unsigned long long bits) {
  jvmtiCapabilities set;
  (*env)->GetCapabilities(env, &set);
  (*env)->RelinquishCapabilities(env, &set);
  memset(&set, 0, sizeof set);
  memcpy(&set, &bits, sizeof bits);
  return (*env)->AddCapabilities(env, &set);
}

// A VM tests the phase and then the capabilities, before it looks at any argument.
static int call(jvmtiEnv *env, const Claim *function, jobject no_thread) {
  typedef jvmtiError (*Function)(jvmtiEnv *, void *, long, long, long, long, long);
  env = strcmp(function->name, "DisposeEnvironment") == 0 ? new_environment() : env;
  void *first = function->takes_thread ? no_thread : NULL;
  return env ? (int)((const Function *)*env)[function->number - 1](env, first, 0, 0, 0, 0, 0) : -1;
}

static int enable(jvmtiEnv *env, const Claim *event, jobject unused) {
  const jvmtiError error = (*env)->SetEventNotificationMode(env, JVMTI_ENABLE, event->number, NULL);
  (*env)->SetEventNotificationMode(env, JVMTI_DISABLE, event->number, NULL);
  return error;
}

static void try_phase(const char *phase) {
  EACH(function, functions) printf("%s %s %d\n", phase, function->name, call(bare, function, NULL));
}

static void try_capabilities(jvmtiEnv *changing, const Claim *claim, int (*use)(jvmtiEnv *, const Claim *, jobject), jobject no_thread) {
  const int added = hold_only(changing, claim->capabilities);
  printf("with %s %d\n", claim->name, added != 0 ? 99 : use(changing, claim, no_thread));
  for (unsigned long long bit = 1; bit != 0; bit <<= 1) {
    if (claim->capabilities & bit) {
      const int others = hold_only(changing, potential & ~bit);
      printf("without %s %d\n", claim->name, others != 0 ? others : use(changing, claim, no_thread));
    }
  }
}

static void note_event(int number) {
  static int seen[100][JVMTI_PHASE_DEAD + 1];
  jvmtiPhase phase;
  if ((*listener)->GetPhase(listener, &phase) == JVMTI_ERROR_NONE && !__atomic_exchange_n(&seen[number][phase], 1, __ATOMIC_RELAXED)) {
    printf("sent %d %d\n", number, phase);
    if (number == JVMTI_EVENT_NATIVE_METHOD_BIND && phase == JVMTI_PHASE_PRIMORDIAL) try_phase("primordial");
    if (number == JVMTI_EVENT_VM_START) try_phase("start");
  }
}

#define PROVOKE(name, call) printf("provoked %s %d\n", #name, (int)(call))
#define TI(function, ...) (*env)->function(env, __VA_ARGS__)

// Each line does what an error's "usual cause" says.
static void provoke_errors(jvmtiEnv *env, JNIEnv *jni, jthread self) {
  jint number;
  jlong wide;
  char *text;
  jmethodID method;
  jvmtiThreadGroupInfo group;
  jvmtiLocalVariableEntry *locals;
  jvmtiLineNumberEntry *lines;
  jrawMonitorID monitor;
  jstring string = (*jni)->NewStringUTF(jni, "x");
  jclass object = (*jni)->FindClass(jni, "java/lang/Object");
  jclass thread = (*jni)->FindClass(jni, "java/lang/Thread");
  jclass array = (*jni)->FindClass(jni, "[I");
  jclass main = (*jni)->FindClass(jni, "Main");
  jmethodID run = (*jni)->GetStaticMethodID(jni, main, "main", "([Ljava/lang/String;)V");
  jthread unstarted = (*jni)->NewObject(jni, thread, (*jni)->GetMethodID(jni, thread, "<init>", "()V"));
  const jvmtiClassDefinition garbage = {main, 4, (const unsigned char *)"junk"};
  const jvmtiClassDefinition newer = {main, 12, (const unsigned char *)"\xCA\xFE\xBA\xBE\0\0\1\0\0\1\0\0"};
  hold_only(env, potential);
  PROVOKE(INVALID_THREAD, TI(GetThreadState, string, &number));
  PROVOKE(INVALID_THREAD, TI(RunAgentThread, NULL, (jvmtiStartFunction)try_phase, NULL, 5));
  PROVOKE(INVALID_THREAD_GROUP, TI(GetThreadGroupInfo, NULL, &group));
  PROVOKE(INVALID_PRIORITY, TI(RunAgentThread, unstarted, (jvmtiStartFunction)try_phase, NULL, 19));
  PROVOKE(THREAD_NOT_SUSPENDED, TI(ResumeThread, self));
  PROVOKE(THREAD_NOT_ALIVE, TI(GetFrameCount, unstarted, &number));
  PROVOKE(INVALID_OBJECT, TI(GetObjectSize, NULL, &wide));
  PROVOKE(INVALID_CLASS, TI(GetClassStatus, string, &number));
  PROVOKE(INVALID_LOCATION, TI(SetBreakpoint, run, 9999));
  PROVOKE(INVALID_MODULE, TI(AddModuleReads, string, string));
  PROVOKE(NO_MORE_FRAMES, TI(GetFrameLocation, self, 0, &method, &wide));
  PROVOKE(NONE, TI(SetBreakpoint, run, 0));
  PROVOKE(DUPLICATE, TI(SetBreakpoint, run, 0));
  PROVOKE(NONE, TI(ClearBreakpoint, run, 0));
  PROVOKE(NOT_FOUND, TI(ClearBreakpoint, run, 0));
  PROVOKE(INVALID_MONITOR, TI(RawMonitorEnter, NULL));
  PROVOKE(NONE, TI(CreateRawMonitor, "monitor", &monitor));
  PROVOKE(NOT_MONITOR_OWNER, TI(RawMonitorExit, monitor));
  PROVOKE(INVALID_CLASS_FORMAT, TI(RedefineClasses, 1, &garbage));
  PROVOKE(UNSUPPORTED_VERSION, TI(RedefineClasses, 1, &newer));
  PROVOKE(UNMODIFIABLE_CLASS, TI(RetransformClasses, 1, &array));
  PROVOKE(NULL_POINTER, TI(GetPhase, NULL));
  PROVOKE(ABSENT_INFORMATION, TI(GetLocalVariableTable, run, &number, &locals));
  PROVOKE(INVALID_EVENT_TYPE, TI(SetEventNotificationMode, JVMTI_ENABLE, 120, NULL));
  PROVOKE(ILLEGAL_ARGUMENT, TI(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, self));
  PROVOKE(NATIVE_METHOD, TI(GetLineNumberTable, (*jni)->GetMethodID(jni, object, "notify", "()V"), &number, &lines));
  PROVOKE(OUT_OF_MEMORY, TI(Allocate, 1LL << 62, (unsigned char **)&text));
  PROVOKE(NOT_AVAILABLE, hold_only(bare, potential));
  jmethodID start_virtual = (*jni)->GetStaticMethodID(jni, thread, "startVirtualThread", "(Ljava/lang/Runnable;)Ljava/lang/Thread;");
  (*jni)->ExceptionClear(jni);
  if (start_virtual != NULL) {
    jobject sleeper = (*jni)->AllocObject(jni, main);
    jthread virtual = (*jni)->CallStaticObjectMethod(jni, thread, start_virtual, sleeper);
    PROVOKE(UNSUPPORTED_OPERATION, TI(GetThreadCpuTime, virtual, &wide));
  }
  (*env)->DisposeEnvironment(env);
  PROVOKE(INVALID_ENVIRONMENT, TI(GetAllThreads, &number, NULL));
}

static void JNICALL on_init(jvmtiEnv *env, JNIEnv *jni, jthread self) {
  note_event(JVMTI_EVENT_VM_INIT);
  try_phase("live");
  EACH(function, functions) try_capabilities(changing, function, call, (*jni)->NewStringUTF(jni, ""));
  provoke_errors(changing, jni, self);
}

#define EVENTS(X) X(51) X(52) X(53) X(54) X(55) X(56) X(57) X(58) X(59) X(67) X(68) X(69) X(70) X(73) X(74) X(75) X(76) X(81) X(82) X(84)
#define DEFINE(number) static void JNICALL on_##number(void) { note_event(number); }
#define INSTALL(number) ((void (**)(void))&callbacks)[number - JVMTI_MIN_EVENT_TYPE_VAL] = on_##number; \
  (*listener)->SetEventNotificationMode(listener, JVMTI_ENABLE, number, NULL);
EVENTS(DEFINE)

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *java_vm, char *options, void *reserved) {
  vm = java_vm;
  listener = new_environment();
  bare = new_environment();
  changing = new_environment();
  jvmtiCapabilities all;
  (*changing)->GetPotentialCapabilities(changing, &all);
  memcpy(&potential, &all, sizeof potential);
  hold_only(changing, potential);  // What was held once can be had again in the live phase.
  try_phase("onload");
  hold_only(changing, 0);
  EACH(event, events) {
    jvmtiEnv *fresh = new_environment();  // Enabling ClassFileLoadHook limits what one can be given.
    try_capabilities(fresh, event, enable, NULL);
    hold_only(fresh, 0);
  }

  unsigned long long for_events = 0;
  EACH(event, events) for_events |= event->number < 60 || (event->number > 66 && event->number < 85) ? event->capabilities : 0;
  hold_only(listener, for_events);
  jvmtiEventCallbacks callbacks = {.VMInit = on_init};
  (*listener)->SetEventNotificationMode(listener, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
  EVENTS(INSTALL)
  return (*listener)->SetEventCallbacks(listener, &callbacks, sizeof callbacks);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *java_vm) {
  try_phase("dead");
  fflush(stdout);
}
