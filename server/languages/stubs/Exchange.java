package parley;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Runs a solution in Java, with the line protocol on descriptors 3 and 4. Its arguments name the
 * solution's classes, and may end in --stay: see Games. It uses no lambda and no formatter, which
 * would each slow every start.
 */
public final class Exchange {
  static final InputStream IN = new BufferedInputStream(new FileInputStream(open(3)));
  private static final OutputStream OUT = new FileOutputStream(open(4));

  /** The game has ended within a call, and the solution's stack is being unwound. */
  static boolean isOver;

  private Exchange() {}

  private static FileDescriptor open(int number) {
    try {
      Constructor<FileDescriptor> constructor =
          FileDescriptor.class.getDeclaredConstructor(int.class);
      constructor.setAccessible(true);
      return constructor.newInstance(number);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static void send(String line) {
    if (isOver) Runtime.getRuntime().halt(0); // the solution has caught the end of its game
    System.out.flush(); // any line may be the last
    try {
      OUT.write((line + "\n").getBytes());
    } catch (IOException judgeHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static String readWord() {
    StringBuilder word = new StringBuilder();
    try {
      for (int c = IN.read(); c >= 0; c = IN.read()) {
        if (c > ' ') {
          word.append((char) c);
        } else if (word.length() > 0) {
          return word.toString();
        }
      }
    } catch (IOException judgeHasGone) {
      // The same as the end of the input.
    }
    Runtime.getRuntime().halt(0);
    return "";
  }

  static int readInt() {
    String word = readWord();
    isOver = word.equals("end");
    if (isOver) throw new Error("the game is over");
    return Integer.parseInt(word);
  }

  private static Object readArgument(Class<?> type) {
    if (!type.isArray()) return readInt();
    int[] values = new int[readInt()];
    for (int i = 0; i < values.length; i++) values[i] = readInt();
    return values;
  }

  private static Method find(String[] classes, ClassLoader loader, String function)
      throws ClassNotFoundException {
    for (String name : classes) {
      for (Method method : Class.forName(name, true, loader).getDeclaredMethods()) {
        if (method.getName().equals(function) && Judge.fits(method)) return method;
      }
    }
    System.err.println("no class has a method " + function + " with the task's parameters");
    System.exit(1);
    return null;
  }

  private static Object owner(Method method) throws ReflectiveOperationException {
    if (Modifier.isStatic(method.getModifiers())) return null;
    Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  static void play(String[] classes, ClassLoader loader) throws Throwable {
    Method method = find(classes, loader, readWord());
    method.setAccessible(true);
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) arguments[i] = readArgument(types[i]);
    try {
      Object value = method.invoke(owner(method), arguments);
      send(value == null ? "return" : "return " + value);
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  public static void main(String[] words) throws Throwable {
    int last = words.length - 1;
    if (last >= 0 && words[last].equals("--stay")) {
      Games.serve(Arrays.copyOf(words, last));
    } else {
      play(words, Exchange.class.getClassLoader());
    }
  }
}
