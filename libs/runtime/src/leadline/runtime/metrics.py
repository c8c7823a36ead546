"""What a process tells Prometheus. No label comes from a request, so the number of series is fixed."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120)

HTTP_REQUESTS = Counter("leadline_http_requests", "HTTP replies.", ["route", "status"])
HTTP_SECONDS = Histogram("leadline_http_seconds", "Time to a reply's headers.", ["route"], buckets=_SECONDS)
CALLS = Counter("leadline_calls", "Calls served.", ["service", "operation", "outcome"])
CALL_SECONDS = Histogram("leadline_call_seconds", "Time to serve a call.", ["service", "operation"], buckets=_SECONDS)
WORK = Counter("leadline_work", "Messages taken from a queue.", ["queue", "outcome"])
IN_HAND = Gauge("leadline_in_hand", "Requests, calls and work that are under way.", ["service", "kind"])
REFUSED = Counter("leadline_refused", "Requests and calls refused, by the setting that they exceed.", ["limit"])
BACKLOG = Gauge("leadline_backlog", "Messages that wait in a queue, for any replica.", ["queue"])
OUTBOX = Gauge("leadline_outbox", "Committed messages that are not on the bus yet.", ["service"])
CONNECTIONS = Gauge("leadline_database_connections", "To Leadline's own PostgreSQL.", ["service", "state"])
RECONNECTIONS = Counter("leadline_bus_reconnections", "Connections to NATS that were lost and made again.")
UNFINISHED_TURNS = Gauge("leadline_unfinished_turns", "Turns that are queued or running, on any replica.")
