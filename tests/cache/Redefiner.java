import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;

/** Its own agent. In the round that the second argument names, it gives Editions.Callee the bytes of the first. */
public class Redefiner {
    static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] arguments) throws Exception {
        var edited = new ClassDefinition(Editions.Callee.class, Files.readAllBytes(Path.of(arguments[0])));
        int editedRound = Integer.parseInt(arguments[1]), sum = 0;
        for (int round = 0; round < 1000; round++) {
            if (round == editedRound) instrumentation.redefineClasses(edited);
            sum += Editions.inlining();
        }
        System.out.println("result ".concat(Integer.toString(sum)));
    }
}
