/* A JVMTI agent that logs each lookup that succeeds, as the judge of `jnisym lookups`.
 *
 *   java -agentpath:libagent.so=LOG ...
 *
 * A line has the kind, the class with its supertypes, the name, the descriptor and the path of the
 * library that the call came from, with tabs between. Classes are descriptors, separated by spaces. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <jvmti.h>
#include <stdio.h>

static jvmtiEnv *jvmti;
static jniNativeInterface *original;
static FILE *log_file;

static void write_ancestry(JNIEnv *env, jclass type) {
  char *signature = NULL;
  jclass *interfaces = NULL;
  jint count = 0;
  (*jvmti)->GetClassSignature(jvmti, type, &signature, NULL);
  fprintf(log_file, "%s ", signature);
  (*jvmti)->Deallocate(jvmti, (unsigned char *)signature);
  if ((*jvmti)->GetImplementedInterfaces(jvmti, type, &count, &interfaces) == JVMTI_ERROR_NONE) {
    for (jint at = 0; at < count; ++at) {
      write_ancestry(env, interfaces[at]);
      original->DeleteLocalRef(env, interfaces[at]);
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)interfaces);
  }
  jclass superclass = original->GetSuperclass(env, type);
  if (superclass != NULL) {
    write_ancestry(env, superclass);
    original->DeleteLocalRef(env, superclass);
  }
}

static void write_line(JNIEnv *env, const char *kind, jclass type, const char *name,
                       const char *descriptor, void *caller) {
  Dl_info info;
  flockfile(log_file);
  fprintf(log_file, "%s\t", kind);
  write_ancestry(env, type);
  /* After a tail call, the caller is the JVM's generated code, which is in no library. */
  fprintf(log_file, "\t%s\t%s\t%s\n", name, descriptor, dladdr(caller, &info) ? info.dli_fname : "-");
  fflush(log_file);
  funlockfile(log_file);
}

static jclass JNICALL find_class(JNIEnv *env, const char *name) {
  jclass type = original->FindClass(env, name);
  if (type != NULL) {
    write_line(env, "class", type, "-", "-", __builtin_return_address(0));
  }
  return type;
}

#define LOGGING(function, Id, kind)                                                             \
  static Id JNICALL logging_##function(JNIEnv *env, jclass type, const char *name,              \
                                       const char *descriptor) {                                \
    Id id = original->function(env, type, name, descriptor);                                    \
    if (id != NULL) {                                                                           \
      write_line(env, kind, type, name, descriptor, __builtin_return_address(0));               \
    }                                                                                           \
    return id;                                                                                  \
  }

LOGGING(GetMethodID, jmethodID, "method")
LOGGING(GetStaticMethodID, jmethodID, "static-method")
LOGGING(GetFieldID, jfieldID, "field")
LOGGING(GetStaticFieldID, jfieldID, "static-field")

static void JNICALL on_start(jvmtiEnv *tool, JNIEnv *env) {
  jniNativeInterface *table;
  (void)env;
  (*tool)->GetJNIFunctionTable(tool, &original);
  (*tool)->GetJNIFunctionTable(tool, &table);
  table->FindClass = find_class;
  table->GetMethodID = logging_GetMethodID;
  table->GetStaticMethodID = logging_GetStaticMethodID;
  table->GetFieldID = logging_GetFieldID;
  table->GetStaticFieldID = logging_GetStaticFieldID;
  (*tool)->SetJNIFunctionTable(tool, table);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *path, void *reserved) {
  const jvmtiCapabilities capabilities = {.can_generate_early_vmstart = 1};
  const jvmtiEventCallbacks callbacks = {.VMStart = on_start};
  (void)reserved;
  log_file = fopen(path, "a");
  return log_file == NULL || (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_9) ||
         (*jvmti)->AddCapabilities(jvmti, &capabilities) ||
         (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) ||
         (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_START, NULL);
}
