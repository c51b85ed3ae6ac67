package lifeboard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes the place of every class of a library that is not there. It does nothing, but keeps what it is given. */
public class StandIn {

    static StandIn library = new StandIn();
    /** Listeners, panels and the like, which only the window would have held. */
    static final List<Object> KEPT = new ArrayList<>();

    /** What `setColour` was given, for `getColour`. */
    final Map<String, StandIn> properties = new LinkedHashMap<>();
    /** If it is a property, or an object that holds one value. */
    Object value;
    /** If it is a class or a constant, such as `Color` or `BLACK`. */
    String constant;

    public interface Listener0 {
        void run() throws Exception;
    }

    public interface Listener1 {
        void run(StandIn event) throws Exception;
    }

    public interface Listener3 {
        void run(StandIn property, StandIn before, StandIn after) throws Exception;
    }

    public StandIn(Object... arguments) {
        keep(arguments);
        value = arguments != null && arguments.length == 1 ? arguments[0] : null;
    }

    private static void keep(Object... objects) {
        for (int index = 0; objects != null && index < objects.length && KEPT.size() < 60; index++) {
            Object object = objects[index];
            boolean isNew = object != null && Members.isStudents(object.getClass());
            for (int other = 0; isNew && other < KEPT.size(); other++) {
                isNew = KEPT.get(other).getClass() != object.getClass();
            }
            if (isNew) {
                KEPT.add(object);
            }
        }
    }

    /** A method or a field of `target`, which is null for a static one. */
    public static StandIn call(Object target, String name, Object... arguments) {
        keep(target);
        keep(arguments);
        StandIn owner = target instanceof StandIn && ((StandIn) target).constant == null ? (StandIn) target : library;
        boolean isConstant = owner == library && arguments != null && arguments.length == 0;
        Probe.turns += 10;
        int prefix = name.startsWith("get") || name.startsWith("set") ? 3 : name.startsWith("is") ? 2 : 0;
        String property = name.substring(prefix);
        if (!property.isEmpty() && !property.equals("Value")) {
            owner.properties.putIfAbsent(property, new StandIn());
            owner = owner.properties.get(property);
            owner.constant = isConstant && prefix == 0 ? name : owner.constant;
        }
        if (name.startsWith("set") && arguments != null && arguments.length == 1) {
            owner.value = arguments[0];
        }
        return owner.value instanceof StandIn && name.startsWith("get") ? (StandIn) owner.value : owner;
    }

    private static <T> T held(Object object, Class<T> type, T guess) {
        Object value = object instanceof StandIn ? ((StandIn) object).value : object;
        Probe.isGuessed |= !type.isInstance(value);
        return type.isInstance(value) ? type.cast(value) : guess;
    }

    public static int number(Object object) {
        return held(object, Number.class, Probe.guess).intValue();
    }

    public static boolean truth(Object object) {
        return held(object, Boolean.class, false);
    }

    public static String text(Object object) {
        return held(object, String.class, "20");
    }

    @SuppressWarnings("unchecked")
    public static <T> T other(Object object) {
        return (T) held(object, Object.class, null);
    }

    /** Stands where a statement was left out. */
    public static RuntimeException leftOut() {
        Probe.isCut = true;
        return new UnsupportedOperationException("this needs a library that is not there");
    }
}
