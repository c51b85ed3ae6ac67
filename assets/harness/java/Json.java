package lifeboard;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JDK has no JSON. This reads only what Lifeboard writes, which has no spaces between its tokens. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object read(String text) {
        return new Json(text).value();
    }

    /** From names and values by turns. */
    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            object.put((String) pairs[index], pairs[index + 1]);
        }
        return object;
    }

    private boolean takes(String token) {
        boolean isNext = text.startsWith(token, at);
        at += isNext ? token.length() : 0;
        return isNext;
    }

    private Object value() {
        if (takes("[")) {
            List<Object> items = new ArrayList<>();
            for (; !takes("]"); takes(",")) {
                items.add(value());
            }
            return items;
        }
        if (takes("{")) {
            Map<Object, Object> object = new LinkedHashMap<>();
            for (; !takes("}"); takes(",")) {
                Object name = value();
                takes(":");
                object.put(name, value());
            }
            return object;
        }
        if (takes("\"")) {
            return string();
        }
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        if (Character.isLetter(word.charAt(0))) {
            return word.equals("null") ? null : Boolean.valueOf(word);
        }
        return word.contains(".") ? (Object) Double.valueOf(word) : (Object) Integer.valueOf(word);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        while (!takes("\"")) {
            if (takes("\\u")) {
                string.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
            } else if (takes("\\")) {
                string.append("\"\\\b\f\n\r\t".charAt("\"\\bfnrt".indexOf(text.charAt(at++))));
            } else {
                string.append(text.charAt(at++));
            }
        }
        return string.toString();
    }

    static StringBuilder write(Object value, StringBuilder json) {
        if (value instanceof Map) {
            String before = "";
            json.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(entry.getValue(), write(entry.getKey(), json.append(before)).append(':'));
                before = ",";
            }
            return json.append('}');
        }
        if (value instanceof Collection) {
            String before = "";
            json.append('[');
            for (Object item : (Collection<?>) value) {
                write(item, json.append(before));
                before = ",";
            }
            return json.append(']');
        }
        if (!(value instanceof String)) {
            return json.append(value);
        }
        json.append('"');
        for (char letter : ((String) value).toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
            } else {
                json.append(letter);
            }
        }
        return json.append('"');
    }
}
