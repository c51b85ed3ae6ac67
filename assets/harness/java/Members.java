package lifeboard;

import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeMap;

/** Describes a student's classes, and calls their members. */
final class Members {
    private Members() {}

    static boolean isStudents(Class<?> type) {
        return type != null && type.getClassLoader() == Harness.loader && !type.isArray();
    }

    /** By signature, with those that it inherits from the student's other classes. */
    static Map<String, Executable> of(Class<?> type) {
        Map<String, Executable> found = new TreeMap<>();
        List<Executable> all = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        for (Class<?> at = type; isStudents(at); at = at.getSuperclass()) {
            all.addAll(Arrays.asList(at.getDeclaredMethods()));
        }
        all.addAll(Arrays.asList(type.getMethods()));
        for (Executable member : all) {
            if (!member.isSynthetic() && isStudents(member.getDeclaringClass())) {
                found.putIfAbsent(member.getName() + Arrays.toString(member.getParameterTypes()), member);
            }
        }
        return found;
    }

    static Object describe(Class<?> type) {
        boolean canBeMade = !Modifier.isAbstract(type.getModifiers()) && !type.isAnonymousClass() && !type.isEnum();
        List<Object> members = new ArrayList<>();
        for (Map.Entry<String, Executable> entry : of(type).entrySet()) {
            Executable member = entry.getValue();
            List<Object> parameters = new ArrayList<>();
            for (Parameter one : member.getParameters()) {
                parameters.add(Json.object("name", one.getName(), "type", describeType(one.getParameterizedType())));
            }
            boolean isMethod = member instanceof Method;
            String kind = !isMethod ? "constructor" : Modifier.isStatic(member.getModifiers()) ? "function" : "method";
            if (isMethod || canBeMade) {
                members.add(Json.object("id", entry.getKey(), "kind", kind, "parameters", parameters,
                    "name", isMethod ? member.getName() : type.getSimpleName(),
                    "result", describeType(isMethod ? ((Method) member).getGenericReturnType() : type)));
            }
        }
        List<String> supers = new ArrayList<>();
        addSupers(type, supers);
        List<String> constants = new ArrayList<>();
        for (java.lang.reflect.Field field : type.getDeclaredFields()) {
            if (field.isEnumConstant()) {
                constants.add(field.getName());
            }
        }
        return Json.object("name", type.getName(), "supers", supers, "constants", constants, "members", members);
    }

    private static void addSupers(Class<?> type, List<String> supers) {
        if (isStudents(type)) {
            supers.add(type.getName());
            addSupers(type.getSuperclass(), supers);
            for (Class<?> implemented : type.getInterfaces()) {
                addSupers(implemented, supers);
            }
        }
    }

    static Object describeType(Type type) {
        boolean isGeneric = type instanceof ParameterizedType;
        Type raw = isGeneric ? ((ParameterizedType) type).getRawType() : type;
        Class<?> plain = raw instanceof Class ? (Class<?>) raw : Object.class;
        List<Object> parts = new ArrayList<>();
        for (Type part : isGeneric ? ((ParameterizedType) type).getActualTypeArguments() : new Type[0]) {
            parts.add(describeType(part));
        }
        if (plain.isArray()) {
            parts.add(describeType(plain.getComponentType()));
        }
        return Json.object("kind", kind(plain), "name", plain.getName(), "of", parts);
    }

    private static String kind(Class<?> type) {
        String name = type.getName().replace("java.lang.", "").toLowerCase(java.util.Locale.ROOT);
        if (isStudents(type)) {
            return "class";
        } else if (Map.class.isAssignableFrom(type)) {
            return "map";
        } else if (Set.class.isAssignableFrom(type)) {
            return "set";
        } else if (type.isArray() || Collection.class.isAssignableFrom(type) || type == Iterable.class) {
            return "list";
        }
        switch (name) {
            case "int": case "integer": case "long": case "short": case "byte": return "number";
            case "double": case "float": return "decimal";
            case "boolean": return "truth";
            case "char": case "character": return "letter";
            case "string": return "text";
            case "void": return "nothing";
            case "java.awt.point": return "point";
            default: return "other";
        }
    }

    static Object call(Executable member, Object target, List<Object> values) throws Exception {
        Class<?>[] types = member.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = fitted(values.get(index), types[index]);
        }
        member.setAccessible(true);
        return member instanceof Method
            ? ((Method) member).invoke(target, arguments)
            : ((Constructor<?>) member).newInstance(arguments);
    }

    /** Orders have one kind of number, and one value for whatever else is wanted. */
    static Object fitted(Object value, Class<?> type) {
        if (value instanceof StandIn && !type.isInstance(value)) {
            return type == Random.class ? Probe.RANDOM : type == Scanner.class ? new Scanner(Probe.IN)
                : type == PrintStream.class ? System.out : null;
        }
        if (!(value instanceof Number)) {
            return value;
        }
        Number number = (Number) value;
        if (type == boolean.class || type == Boolean.class) {
            return number.intValue() != 0;
        } else if (type == byte.class || type == Byte.class) {
            return number.byteValue();
        } else if (type == short.class || type == Short.class) {
            return number.shortValue();
        } else if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        return type == Long.class ? (Object) number.longValue() : type == Double.class ? number.doubleValue() : value;
    }

    /** An array, a collection, a map or a point of the given type. */
    @SuppressWarnings("unchecked")
    static Object filled(Class<?> type, List<Object> items) throws Exception {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, fitted(items.get(index), type.getComponentType()));
            }
            return array;
        }
        if (kind(type).equals("point")) {
            return type.getConstructor(int.class, int.class).newInstance(items.toArray());
        }
        Class<?> made = type;
        for (Class<?> usual : new Class<?>[] {LinkedList.class, HashMap.class, HashSet.class, ArrayList.class}) {
            made = type.isAssignableFrom(usual) ? usual : made;
        }
        Object container = made.getConstructor().newInstance();
        for (Object item : items) {
            if (container instanceof Map) {
                ((Map<Object, Object>) container).put(((List<?>) item).get(0), ((List<?>) item).get(1));
            } else {
                ((Collection<Object>) container).add(item);
            }
        }
        return container;
    }
}
