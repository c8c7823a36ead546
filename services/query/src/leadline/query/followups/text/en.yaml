# Each is sent as a message, so it is offered only where the parser reads it.
by: By {name}
by_hour: By hour
by_day: By day
by_week: By week
by_month: By month
by_year: By year
compare: Compared with the previous period
top: Top {count}
only: Only {value}
how_many: How many?
