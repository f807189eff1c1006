package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The calibrations in a store, which hold ids, labels and verdicts, and no text. A judge's calibrations are numbered
 * without gaps, and each has a second "witness" blob, so that even the loss of the newest is detected.
 */
public final class CalibrationFolder {
    private static final String FOLDER = "calibrations";
    private static final Pattern RECORD = Pattern.compile("\\d{6}(\\.witness)?\\.json");

    private final Store store;

    CalibrationFolder(Store store) {
        this.store = store;
    }

    /** Stores a calibration after the judge's others, whichever process wrote those. */
    public Calibration add(String judge, Instant time, String source, List<Judgement> items, List<String> revisions) {
        JsonWriter lines = JsonWriter.asGiven();
        items.forEach(item -> lines.value(CalibrationCodec.row(item)).newLine());
        byte[] rows = lines.toBytes();
        String rowsDigest = Sha256.of(rows);
        Scorecard scorecard = Scorecard.of(items);
        RunStore.mark(store);
        store.put(rowsName(judge, rowsDigest), rows);
        for (int number = count(judge) + 1; ; number++) {
            Calibration calibration = new Calibration(judge, number, time.toString(), source, scorecard, revisions);
            Value.Builder record =
                    CalibrationCodec.write(Records.start(), calibration).put("rows", rowsDigest);
            if (store.put(name(judge, number), Records.bytesWithDigest(record))) {
                store.put(name(judge, number).replace(".json", ".witness.json"), Records.bytes(Records.start()));
                return calibration;
            }
        }
    }

    /** A judge's calibrations, oldest first. */
    public List<Calibration> of(String judge) {
        return IntStream.rangeClosed(1, count(judge))
                .mapToObj(number -> read(judge, number, CalibrationCodec::read))
                .toList();
    }

    /** The digests of the judges that have a calibration. */
    public List<String> judges() {
        return store.list(FOLDER).stream()
                .filter(name -> name.matches("[0-9a-f]{64}"))
                .toList();
    }

    /** The full name and the SHA-256 of each blob of a judge's calibrations. */
    public Map<String, String> blobs(String judge) {
        Map<String, String> blobs = new TreeMap<>();
        for (int number = count(judge); number > 0; number--) {
            String rows = read(judge, number, json -> Records.text(json, "rows"));
            Records.require(store, rowsName(judge, rows), rows);
            blobs.put(rowsName(judge, rows), rows);
            blobs.put(name(judge, number), Sha256.of(Records.require(store, name(judge, number))));
        }
        return blobs;
    }

    /** The judges of these suites, with their current calibrations. */
    public RunJudges runJudges(List<RunRecord.StoredSuite> suites) {
        Map<String, List<JudgePlan>> bySuite = RunRecord.judges(suites);
        List<String> digests = bySuite.values().stream()
                .flatMap(List::stream)
                .map(JudgePlan::digest)
                .toList();
        if (digests.isEmpty()) {
            return RunJudges.EMPTY;
        }
        return new RunJudges(
                bySuite, Maps.toMap(judges().stream().filter(digests::contains).toList(), this::of));
    }

    private int count(String judge) {
        return judge.isEmpty()
                ? 0
                : store.list(FOLDER + "/" + judge).stream()
                        .filter(RECORD.asMatchPredicate())
                        .mapToInt(name -> Integer.parseInt(name.substring(0, name.indexOf('.'))))
                        .max()
                        .orElse(0);
    }

    private <T> T read(String judge, int number, Function<Value, T> decode) {
        return Records.readIntact(store, name(judge, number), json -> {
            checkArgument(
                    Records.text(json, "judge").equals(judge) && Records.whole(json, "number") == number,
                    "it was written under another name");
            return decode.apply(json);
        });
    }

    private static String name(String judge, int number) {
        return FOLDER + "/" + judge + "/" + RunFolder.padded(number, 6) + ".json";
    }

    private static String rowsName(String judge, String digest) {
        return FOLDER + "/" + judge + "/" + digest + ".jsonl";
    }
}
