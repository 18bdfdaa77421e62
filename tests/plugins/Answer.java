// Prints what a hot method returns once it is compiled.
public class Answer {
    static int answer(int half) {
        return half * 2;
    }

    public static void main(String[] args) {
        int last = 0;
        for (int i = 0; i < 20_000; i++) last = answer(21);
        System.out.println("the answer is " + last);
    }
}
