package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The texts that a workbook's cells refer to by number. They are held as UTF-8, so they take no more room than their file. */
final class SharedStrings {
    private static final int MAX_COUNT = 2_000_000;

    private final List<byte[]> texts = new ArrayList<>();
    private final BitSet struck = new BitSet();

    void read(XmlPart xml) {
        while (xml.next()) {
            if (xml.is("si")) {
                checkArgument(texts.size() < MAX_COUNT, "it has more than the limit of 2 million shared strings");
                RichText text = RichText.read(xml);
                struck.set(texts.size(), text.struck());
                texts.add(text.text().getBytes(UTF_8));
            }
        }
    }

    RichText get(int index) {
        checkArgument(index >= 0 && index < texts.size(), "a cell refers to a text that is missing");
        return new RichText(new String(texts.get(index), UTF_8), struck.get(index));
    }
}
