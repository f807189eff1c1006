package io.trialgate.support.json;

import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import io.trialgate.domain.value.ObjectConverter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.impl.UnknownSerializer;
import tools.jackson.databind.ser.jdk.JDKKeySerializers;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.util.StdConverter;

/** Converts users' own objects, heeding Jackson's annotations. It is public only for ServiceLoader. */
public final class JacksonConverter implements ObjectConverter {
    /** What stands for data that is still to come or never came, and would be written as a bean of its own state. */
    private static final Set<String> NOT_YET_DATA = Set.of(
            "java.util.concurrent.Future",
            "java.util.concurrent.CompletionStage",
            "java.util.concurrent.Flow$Publisher",
            "org.reactivestreams.Publisher",
            "java.io.InputStream",
            "java.io.Reader",
            "java.lang.Throwable");

    private static final String TOO_DEEP = "it is nested too deeply, or refers back to itself";

    private final JsonMapper mapper = JsonMapper.builder()
            .addModule(new ValueModule()
                    .setSerializerModifier(new RefusingModifier())
                    .setDeserializerModifier(new RequiredProperties()))
            .annotationIntrospector(new ImpliedAnnotations())
            .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .enable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .withCoercionConfig(
                    LogicalType.Boolean, flag -> flag.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail))
            // A lenient reader takes a number for a date, and drops the time from one.
            .defaultLeniency(false)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
            .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
            .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .build();

    @Override
    public Value toValue(Object object) {
        try {
            return Json.parse(mapper.writeValueAsBytes(object));
        } catch (JacksonException e) {
            throw new IllegalArgumentException("a " + object.getClass().getName() + " is not data" + explain(e), e);
        } catch (StackOverflowError e) {
            // Each item of a set is written on its own, where Jackson's limit on depth starts again.
            throw new IllegalArgumentException("a " + object.getClass().getName() + " is not data: " + TOO_DEEP);
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException(
                    "a " + object.getClass().getName() + " is not JSON data: " + e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Object fromValue(Value value, Class<?> type) {
        if (type == String.class || type == Value.class) {
            return type == String.class ? value.text() : value;
        }
        // A model's answer, or a table's cell, holds an object as text.
        boolean holdsJson = value.isText() && value.text().stripLeading().matches("(?s)[\\[{].*");
        try {
            return mapper.readValue(Json.write(holdsJson ? Json.parse(value.text()) : value), type);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("it does not fit " + type.getSimpleName() + explain(e), e);
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException(
                    "it does not fit " + type.getSimpleName() + ", as it is not JSON: " + e.getMessage(), e);
        }
    }

    /** Jackson's own messages go on to name its settings, which a user cannot change here. */
    private static String explain(JacksonException e) {
        String path = e.getPath().stream()
                .limit(10)
                .map(step -> "/" + Objects.toString(step.getPropertyName(), String.valueOf(step.getIndex())))
                .collect(joining());
        String cause = e instanceof StreamConstraintsException
                ? TOO_DEEP
                : String.valueOf(e.getOriginalMessage())
                        .replaceFirst("(?s) \\((?:to avoid|but could|set |from ).*", "");
        return (path.isEmpty() ? "" : " at " + path) + ": " + Words.shorten(cause, 300);
    }

    private static final class ImpliedAnnotations extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        /** A set within an object is ordered as one on its own is. */
        @Override
        public @Nullable Object findSerializationConverter(MapperConfig<?> config, Annotated annotated) {
            Object stated = super.findSerializationConverter(config, annotated);
            if (stated != null
                    || !(annotated instanceof AnnotatedClass)
                    || !Set.class.isAssignableFrom(annotated.getRawType())) {
                return stated;
            }
            return new StdConverter<Set<?>, List<Value>>() {
                @Override
                public List<Value> convert(Set<?> set) {
                    return Value.from(set).items();
                }
            };
        }

        /** A number or a flag that was not given must not become 0 or false. */
        @Override
        public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            return member.getRawType().isPrimitive() || Boolean.TRUE.equals(super.hasRequiredMarker(config, member));
        }
    }

    private static final class RefusingModifier extends ValueSerializerModifier {
        private static final long serialVersionUID = 1;

        /** Refuses the keys that a map on its own may not have, since Jackson would name them by their identity hash. */
        @Override
        public ValueSerializer<?> modifyKeySerializer(
                SerializationConfig config, JavaType type, BeanDescription.Supplier bean, ValueSerializer<?> usual) {
            if (!(usual instanceof JDKKeySerializers.Default byToString)) {
                return usual;
            }
            return new ValueSerializer<Object>() {
                @Override
                public void serialize(Object key, JsonGenerator out, SerializationContext context) {
                    var unused = Value.from(Map.of(key, true));
                    byToString.serialize(key, out, context);
                }
            };
        }

        @Override
        public ValueSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> usual) {
            boolean pending = TypeToken.of(bean.getBeanClass()).getTypes().rawTypes().stream()
                    .anyMatch(type -> NOT_YET_DATA.contains(type.getName()));
            boolean empty = usual instanceof BeanSerializerBase
                    && !usual.properties().hasNext()
                    && !bean.getBeanClass().isRecord();
            if (!pending && !empty && !(usual instanceof UnknownSerializer)) {
                return usual;
            }
            String cure = pending ? "give the result that it stands for" : "it has no public properties";
            return new ValueSerializer<Object>() {
                @Override
                public void serialize(Object value, JsonGenerator out, SerializationContext context) {
                    throw DatabindException.from(out, cure);
                }
            };
        }
    }
}
