package dev.headway.benchmarks.sdk;

import java.util.List;
import java.util.Random;

/**
 * A backlog of jobs that sleep for the time that each message's body gives.
 *
 * @param even whether the jobs are all of one length; if not, their lengths are exponentially distributed
 */
record Workload(int concurrency, int queues, int meanJobMillis, boolean even, int messages) {
    static final List<Workload> WARM_UP =
            List.of(new Workload(10, 1, 0, true, 15_000), new Workload(100, 10, 0, true, 45_000));
    static final List<Workload> MEASURED = List.of(
            new Workload(10, 1, 0, true, 10_000),
            new Workload(100, 10, 0, true, 10_000),
            new Workload(10, 1, 20, true, 3000),
            new Workload(10, 1, 200, true, 700),
            new Workload(10, 1, 1000, true, 1500),
            new Workload(10, 1, 20, false, 2000),
            new Workload(100, 10, 200, false, 1500),
            new Workload(100, 1, 1000, false, 1500));

    /** One queue's share. */
    String[] bodies() {
        Random random = new Random(1);
        String[] bodies = new String[messages / queues];
        for (int index = 0; index < bodies.length; index++) {
            bodies[index] = Math.round(meanJobMillis * (even ? 1 : random.nextExponential())) + " " + "x".repeat(200);
        }
        return bodies;
    }

    static void work(String body) {
        long millis = Long.parseLong(body, 0, body.indexOf(' '), 10);
        try {
            if (millis > 0) {
                Thread.sleep(millis);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
