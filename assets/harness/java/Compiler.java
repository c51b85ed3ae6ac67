package lifeboard;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles in memory, as if the JDK had no windows and no timers. */
final class Compiler extends ForwardingJavaFileManager<JavaFileManager> {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final List<String> OPTIONS = Arrays.asList(
        "-proc:none", "-nowarn", "-parameters", "-XDstringConcat=inline", "-Xmaxerrs", "2000", "-implicit:none");
    private static final String WINDOWS = "(javax\\.swing|java\\.awt|java\\.applet|javax\\.sound|javafx)\\b.*";
    private static final String GEOMETRY = "java\\.awt\\.(Point|Dimension|Rectangle|Shape|geom\\..*)";

    final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

    Compiler() {
        super(JAVAC.getStandardFileManager(null, Locale.ROOT, null));
    }

    /** Each source is a name and a text. Gives the errors. */
    List<Object> compile(List<?> sources) throws URISyntaxException {
        List<JavaFileObject> files = new ArrayList<>();
        for (Object source : sources) {
            files.add(source((String) ((List<?>) source).get(0), (String) ((List<?>) source).get(1)));
        }
        classes.clear();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JAVAC.getTask(new StringWriter(), this, found, OPTIONS, null, files).call();
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : found.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR && files.contains(error.getSource())) {
                errors.add(Json.object("source", files.indexOf(error.getSource()),
                    "line", Math.max(error.getLineNumber(), 1), "start", Math.max(error.getStartPosition(), 0),
                    "end", Math.max(error.getEndPosition(), 0), "code", error.getCode(),
                    "message", error.getMessage(Locale.ROOT)));
            }
        }
        return errors;
    }

    private static JavaFileObject source(String name, String text) throws URISyntaxException {
        return new SimpleJavaFileObject(new URI("source", null, "/" + name, null), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }

            /** Students and learning platforms name files freely. */
            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }

    @Override
    public Iterable<JavaFileObject> list(Location place, String name, Set<JavaFileObject.Kind> kinds, boolean isDeep)
            throws IOException {
        Iterable<JavaFileObject> all = super.list(place, name, kinds, isDeep);
        boolean isWindows = name.matches(WINDOWS);
        if (!isWindows && !name.equals("java.util")) {
            return all;
        }
        List<JavaFileObject> shown = new ArrayList<>();
        for (JavaFileObject file : all) {
            String type = inferBinaryName(place, file);
            if (isWindows ? type.matches(GEOMETRY) : !type.startsWith("java.util.Timer")) {
                shown.add(file);
            }
        }
        return shown;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
        return new SimpleJavaFileObject(URI.create("class:/"), kind) {
            @Override
            public OutputStream openOutputStream() {
                classes.put(name, new ByteArrayOutputStream());
                return classes.get(name);
            }
        };
    }

    /** Loads the classes anew, so their static fields begin again. Resources are found in `folders`. */
    ClassLoader loader(List<?> folders) throws IOException {
        URL[] resources = new URL[folders.size()];
        for (int index = 0; index < resources.length; index++) {
            resources[index] = Paths.get((String) folders.get(index)).toUri().toURL();
        }
        return new URLClassLoader(resources, Compiler.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, classes.get(name).toByteArray(), 0, classes.get(name).size());
            }
        };
    }
}
