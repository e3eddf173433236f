import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import javax.imageio.ImageIO;

/** Makes the JDK's own native libraries look things up. */
public class Workload {
  public static void main(String[] arguments) throws Exception {
    new Deflater().deflate(new byte[16]);
    Files.getFileStore(Path.of(".")).getTotalSpace();
    new ProcessBuilder("true").start().waitFor();
    ProcessHandle.current().info();
    NetworkInterface.networkInterfaces().count();
    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
    new com.sun.security.auth.module.UnixSystem().getUid();

    BufferedImage image = new BufferedImage(32, 32, BufferedImage.TYPE_INT_RGB);
    image.createGraphics().fillOval(2, 2, 20, 20);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", jpeg);
    ImageIO.read(new ByteArrayInputStream(jpeg.toByteArray()));
    ColorSpace.getInstance(ColorSpace.CS_CIEXYZ).toRGB(new float[3]);
  }
}
