import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.stream.IntStream;

/** The web application. Each deployment loads it, and its own copy of Jackson, afresh. */
public class Catalogue extends HttpServlet {
    public record Product(String name, int cents) {}

    /** On any JVM, buffers cached in Tomcat's threads would keep each old application for many minutes. */
    private final ObjectMapper mapper = new ObjectMapper(
            JsonFactory.builder().disable(JsonFactory.Feature.USE_THREAD_LOCAL_FOR_BUFFER_RECYCLING).build());

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int page = Integer.parseInt(request.getParameter("page"));
        var products = IntStream.range(0, 40).mapToObj(i -> new Product("item " + page + "." + i, i)).toList();
        response.getOutputStream().write(mapper.writeValueAsBytes(products));
    }
}
