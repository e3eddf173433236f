import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;

/** Loads libraries, calls every native of some classes, and prints what each call gave. */
public class Probe {
  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    for (String library : args[0].split(":")) {
      try {
        if (!library.isEmpty()) System.load(library);
      } catch (LinkageError error) {
        out.println("load\t" + error);
        return; // The library is gone, but what it had registered would still be called.
      }
    }
    Class<?> unsafeClass = Class.forName("sun.misc.Unsafe");
    Field unsafe = unsafeClass.getDeclaredField("theUnsafe");
    unsafe.setAccessible(true);
    Method allocate = unsafeClass.getMethod("allocateInstance", Class.class);
    for (int i = 1; i < args.length; i++) {
      Class<?> type = Class.forName(args[i].replace('/', '.'));
      for (Method method : type.getDeclaredMethods()) {
        if (!Modifier.isNative(method.getModifiers())) continue;
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Object result = call(method, isStatic ? null : allocate.invoke(unsafe.get(null), type));
        MethodType shape = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        out.println(args[i] + "." + method.getName() + shape.toMethodDescriptorString() + "\t" + result);
      }
    }
  }

  private static Object call(Method method, Object receiver) throws Exception {
    Class<?>[] types = method.getParameterTypes();
    Object[] zeros = new Object[types.length];
    for (int i = 0; i < types.length; i++) zeros[i] = Array.get(Array.newInstance(types[i], 1), 0);
    method.setAccessible(true);
    try {
      return method.invoke(receiver, zeros);
    } catch (InvocationTargetException thrown) {
      return thrown.getCause();
    }
  }
}
