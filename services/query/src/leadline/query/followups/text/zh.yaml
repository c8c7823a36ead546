# Each is sent as a message, so it is offered only where the parser reads it.
by: 按{name}看
by_hour: 按小时看
by_day: 按天看
by_week: 按周看
by_month: 按月看
by_year: 按年看
compare: 与上期对比
top: 前{count}名
only: 只看{value}
how_many: 有多少？
