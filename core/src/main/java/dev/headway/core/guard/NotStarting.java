package dev.headway.core.guard;

import dev.headway.core.decision.Limit;
import dev.headway.core.estimate.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * Stops growth while the tasks already asked for do not come up. It needs no probe of its own: ECS keeps trying those,
 * and the first that starts lifts the stop.
 *
 * @param since when a task last came up while some were missing; 0 if none is missing
 * @param mostUp the most that have been up since they went missing, so that a crash loop is not taken for progress
 */
public record NotStarting(double since, int mostUp) {
    static final NotStarting NONE = new NotStarting(0, 0);

    private static final double LEAST_PATIENCE_MINUTES = 2;

    NotStarting advance(Snapshot service) {
        int up = up(service);
        if (up >= service.standing() - service.capacity().draining()) {
            return NONE;
        }
        return since == 0 || up > mostUp ? new NotStarting(service.tick().now(), up) : this;
    }

    @Nullable
    Ceiling ceiling(Snapshot service) {
        double startup = service.capacity().startupSeconds();
        double waited = service.tick().now() - since;
        if (since == 0
                || waited
                        <= startup
                                + Math.max(
                                        startup,
                                        LEAST_PATIENCE_MINUTES * service.tick().minute())) {
            return null;
        }
        String trouble = service.fleet().trouble();
        return new Ceiling(
                service.standing(),
                Limit.NOT_STARTING,
                up(service) + " of " + service.fleet().desired() + " are up, and none has joined them for "
                        + Math.round(waited) + " s" + (trouble == null ? "" : "; ECS says: " + trouble));
    }

    private static int up(Snapshot service) {
        return Math.min(service.fleet().running(), service.capacity().ready());
    }
}
