package lifeboard;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A program's data, as lists with items and objects with fields. */
final class Data {
    private static final int MAX_NODES = 6_000;
    /** A list that is longer than this is shown by its first items. */
    private static final int SHORT = 4;
    private static final int SHOWN_VALUES = 40;
    private static final int ITEM_DEPTH = 4;

    /** Names with values: the roots, local variables or listeners. */
    static final class Names extends LinkedHashMap<String, Object> {
        private static final long serialVersionUID = 1;
    }

    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<Map<String, Field>>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> found = new LinkedHashMap<>();
            for (Class<?> at = type; at != null; at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    boolean isOpen = Members.isStudents(at) || at == StandIn.class && field.getName().equals("value")
                        || at.getName().startsWith("java.awt.") && Modifier.isPublic(field.getModifiers());
                    if (isOpen && !field.isEnumConstant() && !field.getName().startsWith("$")) {
                        field.setAccessible(true);
                        found.putIfAbsent(field.getName(), field);
                    }
                }
            }
            return found;
        }
    };

    private final Map<Object, Integer> ids = new IdentityHashMap<>();
    /** The most depth with which each object has been shown. */
    private final Map<Object, Integer> shown = new IdentityHashMap<>();

    /** Null for what is no list. A map is a list of its entries. */
    static List<?> items(Object value) {
        if (value instanceof Collection) {
            return new ArrayList<>((Collection<?>) value);
        } else if (value instanceof Map && !(value instanceof Names)) {
            return new ArrayList<>(((Map<?, ?>) value).entrySet());
        } else if (value == null || !value.getClass().isArray() && !(value instanceof String)) {
            return null;
        }
        Object array = value instanceof String ? ((String) value).toCharArray() : value;
        Object[] items = new Object[Array.getLength(array)];
        for (int index = 0; index < items.length; index++) {
            items[index] = Array.get(array, index);
        }
        return Arrays.asList(items);
    }

    /** A class stands for its static fields. */
    private static Map<String, Field> fields(Object value) {
        return FIELDS.get(value instanceof Class ? (Class<?>) value : value.getClass());
    }

    static List<String> names(Object value) {
        if (value instanceof Names) {
            return new ArrayList<>(((Names) value).keySet());
        } else if (value instanceof Map.Entry) {
            return Arrays.asList("key", "value");
        }
        List<String> names = new ArrayList<>();
        for (Field field : fields(value).values()) {
            if (Modifier.isStatic(field.getModifiers()) == value instanceof Class) {
                names.add(field.getName());
            }
        }
        if (value instanceof StandIn) {
            ((StandIn) value).properties.forEach((name, property) -> {
                if (property.value != null) {
                    names.add(name);
                }
            });
        }
        return names;
    }

    static Object child(Object value, Object key) throws Exception {
        if (key instanceof Integer) {
            return items(value).get((Integer) key);
        } else if (value instanceof Names) {
            return ((Names) value).get(key);
        } else if (value instanceof Map.Entry) {
            return key.equals("key") ? ((Map.Entry<?, ?>) value).getKey() : ((Map.Entry<?, ?>) value).getValue();
        }
        Field field = fields(value).get(key);
        return field == null ? ((StandIn) value).properties.get(key) : field.get(value);
    }

    /** Gives `value` with the change made, which is a new object if it could not be changed. */
    @SuppressWarnings("unchecked")
    static Object with(Object value, Object key, Object child) throws Exception {
        if (value instanceof String) {
            char[] letters = ((String) value).toCharArray();
            return new String((char[]) with(letters, key, child));
        } else if (value.getClass().isArray()) {
            Array.set(value, (Integer) key, Members.fitted(child, value.getClass().getComponentType()));
        } else if (value instanceof List) {
            List<Object> list = (List<Object>) value;
            Object old = list.get((Integer) key);
            list.set((Integer) key, old == null ? child : Members.fitted(child, old.getClass()));
        } else if (value instanceof Names) {
            ((Names) value).put((String) key, child);
        } else if (value instanceof Map.Entry) {
            ((Map.Entry<?, Object>) value).setValue(child);
        } else if (value.getClass().getSuperclass().getName().equals("java.lang.Record")) {
            List<Object> values = new ArrayList<>();
            List<Class<?>> types = new ArrayList<>();
            for (String name : names(value)) {
                values.add(name.equals(key) ? child : child(value, name));
                types.add(fields(value).get(name).getType());
            }
            Constructor<?> canonical = value.getClass().getDeclaredConstructor(types.toArray(new Class<?>[0]));
            return Members.call(canonical, null, values);
        } else {
            Field field = fields(value).get(key);
            field.set(value, Members.fitted(child, field.getType()));
        }
        return value;
    }

    /** Whatever cannot be looked at is shown as null. */
    private Object viewOf(Object value, String name, int depth) {
        try {
            Object view = view(child(value, name), depth);
            Field field = fields(value).get(name);
            if (field != null && (view == null || view instanceof Map && ((Map<?, ?>) view).containsKey("items"))) {
                return Arrays.asList(name, view, Members.describeType(field.getGenericType()));
            }
            return Arrays.asList(name, view, null);
        } catch (Exception | LinkageError | Probe.Stop unreadable) {
            return Arrays.asList(name, null, null);
        }
    }

    Object view(Object value, int depth) {
        if (value == null || value instanceof Boolean || value instanceof String) {
            return value;
        } else if (value instanceof Number) {
            return Double.isFinite(((Number) value).doubleValue()) ? value : null;
        } else if (value instanceof Character) {
            return Json.object("letter", value.toString());
        } else if (value instanceof StandIn && ((StandIn) value).constant != null) {
            return Json.object("class", "library", "constant", ((StandIn) value).constant);
        } else if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            return Json.object("class", constant.getDeclaringClass().getName(), "constant", constant.name());
        }
        boolean isListener = value.getClass().isSynthetic();
        String type = isListener ? "listener" : value instanceof Class ? "" : value.getClass().getName();
        ids.putIfAbsent(value, ids.size());
        boolean isOpened = depth > shown.getOrDefault(value, 0) && ids.size() < MAX_NODES;
        List<Object> parts = new ArrayList<>();
        List<?> items = items(value);
        if (isOpened) {
            shown.put(value, depth);
        }
        if (items == null) {
            for (String name : isOpened ? names(value) : new ArrayList<String>()) {
                parts.add(viewOf(value, name, depth - 1));
            }
            return Json.object("id", ids.get(value), "class", type, "fields", parts);
        }
        for (int index = 0; isOpened && index < Math.min(items.size(), SHOWN_VALUES); index++) {
            Object view = view(items.get(index), items.size() > SHORT ? Math.min(depth - 1, ITEM_DEPTH) : depth - 1);
            parts.add(view);
            if (index + 1 >= SHORT && view instanceof Map && ((Map<?, ?>) view).containsKey("id")) {
                break;
            }
        }
        return Json.object("id", ids.get(value), "class", type, "length", items.size(), "items", parts);
    }
}
