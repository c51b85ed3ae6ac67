package lifeboard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a traced program calls before each statement, and for each cell that it reads or writes. */
public final class Tracer {
    /** Fields are followed so deep, and a list is spelt out if it has no more than so many items. */
    private static final int DEPTH = 2;
    private static final int SHORT = 9;

    private static final Set<String> LINES = new LinkedHashSet<>();
    private static final List<List<Object>> MOMENTS = new ArrayList<>();
    private static final Map<Object, Integer> VARIABLES = new LinkedHashMap<>();
    private static boolean isOn;
    /** Null if the lines are only counted. */
    private static Map<?, ?> view;
    private static boolean isInView;
    private static Object row;
    private static Object last;
    /** Those of the last moment, if that was recorded. */
    private static List<Object> accesses;
    private static Runnable again;

    private Tracer() {}

    static void begin(Map<?, ?> wanted) {
        LINES.clear();
        MOMENTS.clear();
        VARIABLES.clear();
        view = wanted;
        last = accesses = null;
        again = null;
        isOn = isInView = true;
    }

    /** Gives the recording, if there is one. It ends with what the last line did. */
    static Object end() {
        if (!isOn) {
            return null;
        }
        if (again != null && accesses != null && Probe.stopping == null && !Probe.hasCrashed) {
            again.run();
        }
        isOn = false;
        return Json.object("lines", LINES, "last", last, "moments", MOMENTS, "variables", VARIABLES.keySet());
    }

    /** Says whether to show the variables. */
    public static boolean line(String place) {
        if (!isOn || Thread.currentThread() != Probe.caller) {
            return false;
        }
        LINES.add(place);
        accesses = null;
        return view != null && isInView && MOMENTS.size() < number("max_moments");
    }

    public static void show(String place, String names, Object... values) {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        int depth = (int) Arrays.stream(frames).filter(frame -> Probe.harness.isStudents(frame)).count();
        String owner = frames[1].getClassName();
        String function = frames[1].getMethodName().replace("<init>", owner.replaceAll(".*[.$]", ""));
        again = () -> {
            Map<String, Object> shown = new LinkedHashMap<>();
            for (int index = 0; index < values.length; index++) {
                add(shown, names.split(" ")[index], values[index], DEPTH);
            }
            try {
                add(shown, "this", Class.forName(owner, false, Harness.loader), DEPTH);
            } catch (ClassNotFoundException impossible) {
                throw new IllegalStateException(impossible);
            }
            List<Integer> numbers = new ArrayList<>();
            shown.forEach((name, value) ->
                numbers.add(VARIABLES.computeIfAbsent(Arrays.asList(name, value), known -> VARIABLES.size())));
            accesses = new ArrayList<>();
            MOMENTS.add(Arrays.asList(place, depth, function, numbers, accesses));
        };
        again.run();
    }

    public static int row(int index) {
        row = index;
        return index;
    }

    public static <T> T row(T key) {
        row = key;
        return key;
    }

    public static int column(int index, int site) {
        if (isOn && row instanceof Integer && Thread.currentThread() == Probe.caller) {
            last = Arrays.asList(site, row, index);
            if (accesses != null) {
                accesses.add(last);
            }
            isInView = view != null && isNear((Integer) row, "top") && isNear(index, "left");
        }
        return index;
    }

    public static <T> T column(T key, int site) {
        return key;
    }

    private static int number(String name) {
        return (Integer) view.get(name);
    }

    private static boolean isNear(int index, String first) {
        return index >= number(first) - 1 && index <= number(first) + number("side");
    }

    /** Null for what is no list. An array is not copied, since most of a large one is out of view. */
    private static List<?> items(Object value) {
        if (isPlain(value) || !value.getClass().isArray()) {
            return isPlain(value) ? null : Data.items(value);
        }
        return new java.util.AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return java.lang.reflect.Array.get(value, index);
            }

            @Override
            public int size() {
                return java.lang.reflect.Array.getLength(value);
            }
        };
    }

    private static boolean isPlain(Object value) {
        return value == null || value instanceof Number || value instanceof Boolean || value instanceof Character
            || value instanceof String || value instanceof Enum;
    }

    /** An object is shown by its fields, and those of `this` by their names alone. */
    private static void add(Map<String, Object> shown, String name, Object value, int depth) {
        try {
            List<?> items = items(value);
            Object rows = items == null ? null : rows(items);
            if (rows != null || items != null || isPlain(value)) {
                shown.put(name, rows != null ? rows : text(value, items));
            } else if (depth > 0 && (value instanceof Class || Members.isStudents(value.getClass()))) {
                for (String field : Data.names(value)) {
                    boolean isBare = name.equals("this") && !shown.containsKey(field);
                    if (!field.contains("$")) {
                        add(shown, isBare ? field : name + "." + field, Data.child(value, field), depth - 1);
                    }
                }
            }
        } catch (Exception | LinkageError unreadable) {
            shown.put(name, "?");
        }
    }

    private static String text(Object value, List<?> items) {
        if (items != null) {
            boolean isShort = items.size() <= SHORT && items.stream().allMatch(Tracer::isPlain);
            return isShort ? items.toString() : items.size() + " items";
        }
        String quote = value instanceof String ? "\"" : value instanceof Character ? "'" : "";
        String text = value instanceof Enum ? ((Enum<?>) value).name() : String.valueOf(value);
        return quote + text.substring(0, Math.min(text.length(), 80)) + quote;
    }

    private static List<?> inView(List<?> items, String first) {
        int from = Math.min(number(first), items.size());
        return items.subList(from, Math.min(from + number("side"), items.size()));
    }

    /** Null unless it is a list of rows. A row that is not made yet is shown empty. */
    private static Object rows(List<?> items) throws Exception {
        List<?> first = items.isEmpty() ? null : items(items.get(0));
        if (first == null) {
            return null;
        }
        List<Object> rows = new ArrayList<>();
        for (Object one : inView(items, "top")) {
            List<Object> cells = new ArrayList<>();
            for (Object cell : inView(one == null ? cells : items(one), "left")) {
                for (Object key : isPlain(cell) ? new ArrayList<>() : (List<?>) view.get("state")) {
                    cell = Data.child(cell, key);
                }
                cells.add(cell instanceof Number || cell instanceof Boolean ? cell : new Data().view(cell, 0));
            }
            rows.add(cells);
        }
        return Arrays.asList(items.size(), first.size(), rows);
    }
}
