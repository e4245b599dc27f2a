package dev.headway.simulator.faults;

import dev.headway.core.event.Event;
import dev.headway.core.value.Failure;
import dev.headway.core.value.Result;
import dev.headway.simulator.loop.Call;
import dev.headway.simulator.loop.Network;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Carries a run's calls, and fails them as the AWS adapters do: item by item, and never by throwing. */
final class Wire implements Network {
    private static final int CALL_TIMEOUT_SECONDS = 7;

    private final Cloud cloud;

    /** The run whose calls these are. */
    Run run;

    Wire(Cloud cloud) {
        this.cloud = cloud;
    }

    @Override
    public <K, V> Map<K, Result<V>> each(Call call, Collection<K> keys, Function<K, Result<V>> answer) {
        Storm storm = cloud.storm;
        run.before(call);
        boolean refused =
                (call.toTable() && storm.on(Trouble.TABLE_DOWN, null)) || storm.strikes(Trouble.THROTTLING, null, call);
        boolean timesOut = !refused && storm.strikes(Trouble.TIMEOUTS, null, call);
        Map<K, Result<V>> results = new LinkedHashMap<>();
        for (K key : keys) {
            TroubledService service =
                    key instanceof Call ? null : cloud.owner(key instanceof Event event ? event.service() : key);
            boolean dropped = storm.strikes(Trouble.PARTIAL_BATCHES, service, call);
            boolean denied = storm.strikes(Trouble.DENIED, service, call);
            // It cannot be told which of a shared queue's services has asked for the reports that are filed under it.
            boolean spared = call == Call.REPORTS && cloud.readers(key).size() > 1;
            if (!refused && !timesOut && (spared || (!dropped && !denied))) {
                results.put(key, answer.apply(key));
                continue;
            }
            if (call == Call.DESCRIBE && service.twin != null && key.equals(service.twin.id)) {
                run.sights.get(service).twinUnread = true;
            } else if (service == null || key instanceof Event) {
                run.failed(call, service);
            } else {
                cloud.readers(key).forEach(reader -> run.failed(call, reader));
            }
            if (timesOut && !denied && cloud.random.nextBoolean()) {
                results.put(key, answer.apply(key)); // Applied, and then the reply is lost.
            }
            results.put(key, Result.failed(denied ? Failure.Kind.DENIED : Failure.Kind.UNAVAILABLE, "simulated"));
            if (dropped && cloud.random.nextBoolean()) {
                results.remove(key);
            }
        }
        if (timesOut) {
            run.sleep(CALL_TIMEOUT_SECONDS);
        }
        return results;
    }
}
