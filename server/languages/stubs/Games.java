package parley;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Plays game after game, as resident.hpp describes. Each has a loader of its own for the solution's
 * classes, and so its own static fields. That is all the state there is, since only solutions that
 * pass class_files.hpp come here.
 */
final class Games extends ClassLoader {
  private static final String FOLDER = System.getProperty("java.class.path").split(":")[0];
  private static final Map<String, byte[]> FILES = new HashMap<>();
  private static final OutputStream DEBUG = new FileOutputStream(FileDescriptor.err);
  private static final String MARK = "#"; // such a solution can send nothing but its calls

  /** It cannot be closed, and drops what a solution prints about the end of its game. */
  private static final class Printed extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      if (!Exchange.isOver) DEBUG.write(bytes, start, length);
    }
  }

  /** Null unless the class is the solution's. */
  private static byte[] classFile(String name) throws IOException {
    if (name.startsWith("parley.") || FILES.containsKey(name)) return FILES.get(name);
    File file = new File(FOLDER, name.replace('.', '/') + ".class");
    FILES.put(name, null);
    if (!file.exists()) return null;
    try (InputStream stream = new FileInputStream(file)) {
      FILES.put(name, stream.readAllBytes());
    }
    return FILES.get(name);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) return loaded;
    try {
      byte[] file = classFile(name);
      return file == null ? getParent().loadClass(name) : defineClass(name, file, 0, file.length);
    } catch (IOException failure) {
      throw new ClassNotFoundException(name, failure);
    }
  }

  static void serve(String[] classes) throws Throwable {
    while (Exchange.IN.read() == '!') {
      System.setIn(new ByteArrayInputStream(new byte[0]));
      System.setOut(new PrintStream(new BufferedOutputStream(new Printed(), 128), true));
      System.setErr(new PrintStream(new BufferedOutputStream(new Printed(), 128), true));
      Exchange.send(MARK);
      try {
        Exchange.play(classes, new Games());
      } catch (Throwable failure) {
        if (!Exchange.isOver) throw failure;
      }
      Exchange.isOver = false;
      Exchange.send(MARK);
    }
  }
}
