package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.value.Value;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

final class DateFuzz implements Fuzz.Parser {
    @Override
    public List<String> seeds() {
        return List.of(
                "2027-03-31T10:00:00Z", "Wed, March 31st, 2027", "31/3/2027 9:05", "２０２７年3月31日", "20270331", "46477");
    }

    @Override
    public void check(byte[] input) throws ReflectiveOperationException {
        String text = text(input);
        Optional<LocalDate> date = parse(text);
        if (date.isPresent()) {
            String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
            require(plain.contains(date.get().toString().substring(0, 4)), "a year that was not written");
            require(plain.contains(Integer.toString(date.get().getDayOfMonth())), "a day that was not written");
            require(parse(date.get().toString()).equals(date), "its ISO form is another day");
        }
    }

    /** By reflection, since the public way to this parser is a whole run. */
    private static Optional<LocalDate> parse(String text) throws ReflectiveOperationException {
        Method parse = Class.forName("io.trialgate.adapters.file.cases.Dates").getDeclaredMethod("parse", Value.class);
        parse.setAccessible(true);
        try {
            return Optional.of((LocalDate) parse.invoke(null, Value.of(text)));
        } catch (InvocationTargetException e) {
            if (String.valueOf(e.getCause().getMessage()).contains("write year-month-day")) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
