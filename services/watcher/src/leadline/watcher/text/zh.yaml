# A rule
scoped: "{metric}（{scope}）"
value_of: "{dimension}：{value}"
by_dimension: "各{dimension}的{subject}"
by_hour: "截至 {hour} 的{subject}"
by_period: "每{unit}的{subject}"
rule_title: "{subject}{condition}时"
statement: "{subject}{condition}"
understood: "当{subject}{condition}时告警{each}。{timing}（时区 {zone}）。"
for_each: "，每个{dimension}分别判断"
timing_hour: 每小时结束后判断
timing_day: 每天结束后判断
timing_week: 每周结束后判断
timing_month: 每月结束后判断
timing_until: 每天 {hour} 判断当天已过去的时段，并与其他日期的相同时段相比
once_ripe: 同期群满期后才会判断。
is: "{test}"
test_gt: 高于 {threshold}
test_gte: 不低于 {threshold}
test_lt: 低于 {threshold}
test_lte: 不高于 {threshold}
test_eq: 等于 {threshold}
changes_fall: 比{against}下降 {percent} 或更多
changes_rise: 比{against}上升 {percent} 或更多
changes_both: 比{against}变化 {percent} 或更多
unusual_fall: 异常偏低
unusual_rise: 异常偏高
unusual_both: 出现异常
previous_hour: 前一小时
previous_day: 前一天
previous_week: 前一周
previous_month: 前一个月
hour_yesterday: 前一天同一小时
hour_week_ago: 上周同一小时
hour_month_ago: 四周前同一小时
hour_year_ago: 52 周前同一小时
day_yesterday: 前一天
day_week_ago: 上周同一天
day_month_ago: 四周前的同一星期几
day_year_ago: 52 周前的同一星期几
week_month_ago: 四周前
week_year_ago: 52 周前
month_year_ago: 去年同月

# A reading
headline_fall: "{subject}下降 {percent}"
headline_rise: "{subject}上升 {percent}"
headline_unusual_fall: "{subject}异常偏低"
headline_unusual_rise: "{subject}异常偏高"
was_threshold_breach: "{when} 的{subject}为 {value}，{test}。"
was_threshold_ok: "{when} 的{subject}为 {value}，未满足条件“{test}”。"
was_change_fall: "{when} 的{subject}为 {value}，比 {then} 的 {baseline} 下降 {percent}。"
was_change_rise: "{when} 的{subject}为 {value}，比 {then} 的 {baseline} 上升 {percent}。"
was_change_same: "{when} 的{subject}为 {value}，与 {then} 持平。"
was_expected: "{when} 的{subject}为 {value}。预期约为 {expected}，正常范围是 {low} 至 {high}。"
was_unjudged: "{when} 的{subject}为 {value}。因为{why}，不作判断。"
was_no_value: "{when} 的{subject}没有数值。"
was_closed: "{when} 的{subject}没有数值，该时段通常如此。"
was_holiday: "{when} 有节假日，{subject}没有数值。"
why_closed: 该时段通常没有数据
why_holiday: 日历中该时段有节假日
why_no_baseline: 没有可比较的基准
why_too_small: 量太小，无法与偶然波动区分
no_rows_at_all: 它已完全停止，或者它的数据还没有到。
model_breach: 语言模型认为值得告警。
model_ok: 语言模型认为不值得告警。
model_says: "模型的看法：{reason}"

# Data that has not come
title_late: "数据延迟：{table}"
title_missing: "数据缺失：{table}"
absent_since: "{table}的最后一行数据在 {when}。通常此后还应有约 {usual} 行。"
absent_lull: "{table}的最后一行数据在 {when}，正在等待新数据。"
absent_between: "{table}在 {when} 没有数据，通常约有 {usual} 行。"
absent_thin: "{table}在 {when} 只有 {rows} 行数据，通常约有 {usual} 行。"
absent_long: "{table}近期没有数据。"
absent_advice: 可能是导入尚未完成，也可能是没有产生记录。这不会被当作下跌，数据到达后会补做判断。

# An incident's end
ended_recovered: 已恢复。
ended_revised: 数据已修订，不再满足告警条件。
ended_settled: 尚未恢复。数值停留在新的水平，此后以该水平为常态。
ended_arrived: 数据已恢复到达。
ended_belated: 该时段的数据到得较晚，其后各时段均正常。
ended_unjudged: 长时间没有可判断的数据，已关闭。
ended_superseded: 数值在新的水平上再次变动，已记为新的事件。
ended_by_hand: 已由 {user} 关闭。
ended_rule_changed: 规则已修改，事件随之关闭。

# Messages
title_several: "{rule}：{count} 项"
title_reminder: "仍未恢复：{title}"
title_recovered: "已恢复：{title}"
title_revised: "已撤回：{title}"
title_settled: "已成常态：{title}"
title_arrived: "已解决：{title}"
title_past: "{title}（已结束）"
title_test: "测试：{title}"
title_broken: "告警规则出错：{title}"
since: 始于 {when}。
and_more: 另有 {count} 项。
of_rule: "规则：{title}"
report_follows: 原因分析报告随后发出。
report_title: "告警：{title}"
broken_advice: 系统会自动重试，恢复后将补做漏掉的判断。
owner_gone: 规则的所有者 {user} 已不存在。
not_sent: 有一条告警无法发送到其渠道

# A backtest
never_fired: 从 {first} 到 {last}，这条规则不会触发。
fired: "从 {first} 到 {last}，这条规则会触发 {times}：{when}。"
once: 1 次
times: "{count} 次"
episode_of: "{when}（{value}）"
episode_long: "{when} 起连续 {count} 期"
episodes_more: "{listed}；此前另有 {count} 次"
semicolon: "；"
nothing_judged: 从 {first} 到 {last}，没有可以判断的时段。
note_data: 另外还会报告数据延迟或缺失 {times}。
note_often: 触发得比较频繁。放宽幅度、改用更长的周期或改为监控异常，都会减少触发。
note_always: 大多数时段都满足告警条件，因此几乎不会恢复。
note_closed: "因通常没有数据或逢节假日而未判断：{count} 期。"
note_no_baseline: "因缺少历史或基准而未判断：{count} 期。"
note_too_small: "因量太小、无法与偶然波动区分而略过：{count} 项。"
note_monthly: 这张表每月只有一个日期，请按月判断。
note_model: 这是检测器的判断。实际检查时，难以确定的情况由语言模型决定。
chart_period: 时段
chart_expected: 预期
chart_baseline: 基准
chart_band: 正常范围
chart_limit: 界限

# Test-now
test_fires: 已满足告警条件。
test_calm: 未满足告警条件。
test_waits: 规则正在等待数据。
values_calm: "{when} 的 {count} 项均未满足告警条件。"

# Rules from words
saved: 告警已设置。
saved_before: 你已经有这条告警了。
sent_to: 告警将发送到{channels}。
sent_as_notice: 这条告警没有通知渠道，将以 Leadline 站内通知的形式发给你。可以在“告警”页面添加渠道。
not_a_rule: "没有语言模型时，无法理解这种告警的说法。{examples}"
examples: 可以这样说：“收入比上周下降20%时提醒我”、“收入低于1000时通知我”或“监控各渠道的收入”。
one_condition: 一条告警只能对单个时段设一个条件：阈值、变化百分比或异常。请为每个条件各建一条。
no_period: 告警会判断每一个新的时段，因此不能指定某个时段、排名或另外的对比。请去掉这部分。
needs_percent: "{metric}是比率，请用百分号写出界限，例如 5%。"
not_a_rate: "{metric}不是比率，界限不能是百分数。如果指变化幅度，请说“比上周下降20%”。"
one_row: 界限针对的是整个时段的数值。如果想知道有没有单条大额记录，请统计这类记录，例如“金额超过500的订单数大于0时提醒我”。
other_currency: "{metric}的单位不是 {currency}。"
no_such_channel: "没有名为“{name}”的渠道。你的渠道：{channels}。"
no_channels: 暂无
bad_rule: "无法建立这条规则：{why}。"

# Rules that cannot be watched
one_number: 一条告警只监控一个指标，且每个时段只有一个数值。请指明一个，例如 7 日留存率。
depends_on_period: 期内累计值或占整段时间的比例取决于时段从哪里开始，因此无法监控。
too_fine: "{metric}的最小周期是{unit}，请选择该周期或更长的周期。"
cannot_cut: "{metric}无法按一天中的某个钟点截断，请改为按整天判断。"
too_many_values: 该维度的取值超过 {limit} 个。请添加筛选条件，或换一个维度。
new_currency: 金额涉及语义模型之外的币种，请筛选其中一种。
twin_values: 该维度有两个取值都叫“{value}”。请换一个能区分它们的维度，例如编号。
unit_hour: 小时
unit_day: 天
unit_week: 周
unit_month: 月
unit_quarter: 季度
unit_year: 年
