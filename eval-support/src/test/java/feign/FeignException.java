package feign;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Has the name and the getters of Feign's exception, which is read by reflection. */
public class FeignException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public FeignException(int status, String body) {
        super(body);
        this.status = status;
    }

    public int status() {
        return status;
    }

    public String contentUTF8() {
        return String.valueOf(getMessage());
    }

    public Map<String, Collection<String>> responseHeaders() {
        return Map.of("retry-after", List.of("7"));
    }
}
