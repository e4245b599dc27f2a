package dev.headway.simulator.faults;

import java.util.Locale;
import java.util.SplittableRandom;

/**
 * What a service is like, and what its owner has told Headway. A ceiling of 0 is not set.
 *
 * @param queueName its own name, unless it consumes the queues of another service
 * @param sdkShare the chance that a task sends reports
 * @param drains whether the tasks that report also use scale-in protection
 * @param load the tasks that the usual traffic keeps busy
 * @param intermittent whether traffic stops for minutes at a time
 * @param groups the FIFO groups, or 0 on standard queues
 * @param queues more than one are configured by prefix
 */
record Profile(
        String name,
        String queueName,
        double sdkShare,
        boolean drains,
        int slots,
        double jobSeconds,
        int startupSeconds,
        double load,
        boolean intermittent,
        int groups,
        boolean statesGroups,
        int queues,
        int target,
        int min,
        int max,
        int maxRateTasks,
        boolean observed) {

    static final int WINDOW_SECONDS = 180;

    static Profile draw(String name, SplittableRandom random) {
        double sdkShare = new double[] {1, 1, 1, 0.5, 0, 0}[random.nextInt(6)];
        boolean longJobs = random.nextInt(4) == 0;
        int slots = random.nextInt(1, 5);
        double load = random.nextDouble(0.2, 3);
        boolean fifo = random.nextInt(5) == 0;
        return new Profile(
                name,
                name,
                sdkShare,
                sdkShare > 0 && random.nextInt(3) > 0,
                slots,
                longJobs ? random.nextInt(100, 240) : random.nextInt(3, 16),
                random.nextInt(20, 70),
                load,
                random.nextInt(3) == 0,
                fifo ? (int) Math.ceil(3 * load * slots) + 1 : 0,
                fifo && random.nextBoolean(),
                !fifo && random.nextInt(5) == 0 ? 2 : 1,
                longJobs ? 300 : new int[] {30, 60, 120, 300}[random.nextInt(4)],
                random.nextInt(3),
                random.nextInt(12, 30),
                random.nextInt(5) == 0 ? (int) (2 * load) + 3 : 0,
                random.nextInt(10) == 0);
    }

    /** This service as a second consumer of the other's queues, with more traffic unless they have too few groups. */
    Profile beside(Profile other) {
        return new Profile(
                name,
                other.queueName,
                sdkShare,
                drains,
                slots,
                other.jobSeconds,
                startupSeconds,
                other.groups > 0 ? 0.01 : load,
                intermittent,
                other.groups,
                false,
                other.queues,
                other.target,
                min,
                max,
                maxRateTasks,
                observed);
    }

    /** Half of the services say so. */
    boolean interruptible() {
        return max % 2 == 0;
    }

    String queue(int number) {
        return queueName + '-' + number + (groups > 0 ? ".fifo" : "");
    }

    double arrivalsPerSecond() {
        return load * slots / jobSeconds;
    }

    /** Its entry under {@code services:}, with any further keys. */
    String yaml(String more) {
        return String.format(
                Locale.ROOT,
                "%s: {cluster: prod, queues: ['%s'], target: %ds, window: %ds, min: %d, max: %d, holdOnAlarms: [%1$s]%s%s%s%s%s}",
                name,
                queues > 1 ? queueName + "-*" : queue(0),
                target,
                WINDOW_SECONDS,
                min,
                max,
                statesGroups ? ", fifoGroups: " + groups + ", concurrency: " + slots : "",
                maxRateTasks > 0 ? ", maxRate: " + maxRateTasks * slots / jobSeconds : "",
                observed ? ", mode: observe" : "",
                interruptible() ? ", interruptible: true" : "",
                more);
    }
}
