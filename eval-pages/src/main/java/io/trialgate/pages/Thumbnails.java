package io.trialgate.pages;

import com.google.common.collect.Iterators;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Shrinks images. The streams are kept in memory, since ImageIO would otherwise copy them to temporary files. */
final class Thumbnails {
    private static final int MAX_SIDE_LENGTH = 640;
    private static final int MAX_SIDE_READ_LENGTH = 16_384;

    private Thumbnails() {}

    /** Empty if Java has no decoder for it, as for WebP, or it has too many pixels. */
    static Optional<byte[]> jpegOf(byte[] image) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(image))) {
            ImageReader reader = Iterators.getNext(ImageIO.getImageReaders(in), null);
            if (reader == null) {
                return Optional.empty();
            }
            try {
                reader.setInput(in, true, true);
                int longest = Math.max(reader.getWidth(0), reader.getHeight(0));
                if (longest > MAX_SIDE_READ_LENGTH) {
                    return Optional.empty();
                }
                // Only some of a large image's pixels are read, so that the memory it takes has a bound.
                int step = Math.max(1, longest / (2 * MAX_SIDE_LENGTH));
                ImageReadParam sampling = reader.getDefaultReadParam();
                sampling.setSourceSubsampling(step, step, 0, 0);
                return Optional.of(encode(shrink(reader.read(0, sampling))));
            } finally {
                reader.dispose();
            }
        }
    }

    /** It does not draw with Graphics2D, which connects to a display wherever one is named. */
    private static BufferedImage shrink(BufferedImage image) {
        double scale = Math.min(1, (double) MAX_SIDE_LENGTH / Math.max(image.getWidth(), image.getHeight()));
        int width = Math.max(1, (int) (scale * image.getWidth()));
        int height = Math.max(1, (int) (scale * image.getHeight()));
        BufferedImage small = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int left = x * image.getWidth() / width;
                int top = y * image.getHeight() / height;
                int across = (x + 1) * image.getWidth() / width - left;
                int down = (y + 1) * image.getHeight() / height - top;
                small.setRGB(x, y, meanOnWhite(image.getRGB(left, top, across, down, null, 0, across)));
            }
        }
        return small;
    }

    private static int meanOnWhite(int[] pixels) {
        int mean = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int darkness = 0;
            for (int pixel : pixels) {
                darkness += (255 - ((pixel >> shift) & 255)) * (pixel >>> 24);
            }
            mean |= (255 - darkness / (255 * pixels.length)) << shift;
        }
        return mean;
    }

    private static byte[] encode(BufferedImage image) throws IOException {
        ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(jpeg)) {
            ImageIO.write(image, "jpeg", out);
        }
        return jpeg.toByteArray();
    }
}
