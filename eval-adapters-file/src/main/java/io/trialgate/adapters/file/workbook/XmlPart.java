package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * One XML file in a workbook, read element by element. Names are local, so strict and transitional workbooks read alike.
 * Damage is an {@link IllegalArgumentException}. Closing the workbook closes its parts.
 */
final class XmlPart {
    /** Excel's own limit for a cell is 32,767. */
    static final int MAX_TEXT_LENGTH = 1_000_000;

    /** The parser holds a whole tag or comment in memory. */
    private static final int MAX_EVENT_SIZE = 8 << 20;

    private final ZipEntry entry;
    private final XMLStreamReader xml;
    private long bytesRead;
    private long eventStart;
    private int depth;

    XmlPart(ZipFile zip, ZipEntry entry) {
        this.entry = entry;
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", 100);
        // From Java 24, the default allows only 100,000 of "&amp;" and the like in a document.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            xml = factory.createXMLStreamReader(new Checked(zip.getInputStream(entry)));
        } catch (IOException | XMLStreamException e) {
            throw unreadable(e);
        }
    }

    /** Moves to the next element, at any depth; false at the end. */
    boolean next() {
        return nextWithin(0);
    }

    /** Moves to the next element inside the one that is open at this depth; false at that one's end. */
    boolean nextWithin(int outer) {
        int event;
        do {
            event = advance();
        } while (event != START_ELEMENT && event != END_DOCUMENT && depth >= outer);
        return event == START_ELEMENT;
    }

    int depth() {
        return depth;
    }

    String name() {
        return xml.getLocalName();
    }

    boolean is(String name) {
        return name().equals(name);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    int number(String attribute, int otherwise) {
        String text = attribute(attribute);
        return text.isEmpty() ? otherwise : Integer.parseInt(text);
    }

    boolean flag(String attribute, boolean otherwise) {
        String text = attribute(attribute);
        return text.isEmpty() ? otherwise : text.equals("1") || text.equals("true");
    }

    /** Reads to the end of the current element, and returns the text in it. */
    String text() {
        StringBuilder text = new StringBuilder();
        for (int own = depth; depth >= own; ) {
            int event = advance();
            if (event == CHARACTERS || event == CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                checkLength(text);
            }
        }
        return text.toString();
    }

    static void checkLength(CharSequence text) {
        checkArgument(text.length() <= MAX_TEXT_LENGTH, "a cell is longer than the limit of 1 million characters");
    }

    double progress() {
        return bytesRead / (double) Math.max(1, entry.getSize());
    }

    private int advance() {
        eventStart = bytesRead;
        try {
            int event = xml.hasNext() ? xml.next() : END_DOCUMENT;
            depth += event == START_ELEMENT ? 1 : event == END_ELEMENT ? -1 : 0;
            checkArgument(event != DTD, "%s has a DOCTYPE, which no workbook needs", entry);
            return event;
        } catch (XMLStreamException e) {
            throw unreadable(e);
        }
    }

    private IllegalArgumentException unreadable(Exception cause) {
        return new IllegalArgumentException(entry + " is damaged", cause);
    }

    /** Holds a part to its stated size, on which the limits rest, and to its checksum, which ZipFile does not check. */
    private final class Checked extends CheckedInputStream {
        Checked(InputStream in) {
            super(in, new CRC32());
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            bytesRead += Math.max(0, count);
            boolean intact = count < 0 ? getChecksum().getValue() == entry.getCrc() : bytesRead <= entry.getSize();
            checkArgument(intact, "%s is damaged", entry);
            checkArgument(bytesRead - eventStart <= MAX_EVENT_SIZE, "%s has a tag past the limit of 8 MB", entry);
            return count;
        }
    }
}
