/** What is timed. Its result is compared with the right one. */
interface Work {
    long run() throws Throwable;
}
