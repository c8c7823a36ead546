# Labels and readings
hour: 小时
day: 天
week: 周
month: 月
quarter: 季度
year: 年
time: 时间
usually: 默认 {function}
total_word: 总
count: "{things}数"
count_rows: "{things}行数"
count_through: 有{rows}的{things}数
count_distinct: "{things}个数"
sum: 总{field}
avg: 平均{field}
min: 最小{field}
max: 最大{field}
median: "{field}中位数"
last: "{field}"
grouped: 按{groups}统计{metrics}
filtered: "{question}，{filters}"
during: "{question}，{time} {period}"
top: "{question}，前{count}"
bottom: "{question}，倒数{count}"
first: "{question}，取{count}行"
comma_clause: ；
period_by: "{period}（按{time}）"
by_time: 时间按{time}
by_this_time: "{question}，{time}"
many_values: "{first} 等（另有 {count} 个）"
op_in: "{field}为{values}"
op_not_in: "{field}不是{values}"
op_gt: "{field}大于{values}"
op_gte: "{field}不低于{values}"
op_lt: "{field}小于{values}"
op_lte: "{field}不超过{values}"
op_between: "{field}在{low}到{high}之间"
op_contains: "{field}包含{values}"
op_is_null: "{field}为空"
op_not_null: "{field}不为空"

# Definitions
define_count_rows: "{table} 的行数"
define_count: "{origin} 不为空的行数"
define_count_distinct: "{origin} 去重后的个数"
define_count_through: "{table} 中出现的{things}去重数"
define_sum: "{origin} 之和"
define_avg: "{origin} 的平均值"
define_min: "{origin} 的最小值"
define_max: "{origin} 的最大值"
define_median: "{origin} 的中位数"
define_last: 各期最后时点的 {origin} 之和，不跨时间累加
define_per: "{definition}，按{unit}计算"
define_average_per: "{definition}，按{unit}计算后取期间平均"
standing_for: "{label}［{definition}］"
described: "{definition}。{description}"

# Notes
truncated: 共 {total} 行，仅显示前 {shown} 行。
tied_at_cut: 还有其他项与最后一行并列。
only_with_rows: 只对至少有一条{rows}记录的分组排名。
by_currency: 不同币种的金额不会相加。
no_data_then: 该时段没有数据。
outside_data: 数据范围是 {first} 至 {last}，该时段内没有数据。
in_progress: 该时段尚未结束，数据截至 {last}。
last_bucket_in_progress: 最后一个统计周期（{unit}）尚未结束，数据截至 {last}。
data_ends: 数据截至 {last}，早于该时段的结束。
data_begins: 数据始于 {first}，晚于该时段的开始。
partial_buckets: 时段的起止不在整{unit}边界上，首尾的统计周期不完整。
value_corrected: 没有写作“{value}”的{field}，已改用 {stored}。
value_absent: 没有{field}为“{value}”的数据。

# Clarifications
quoted: “{text}”
unknown_words: 我没有理解{words}。
try_these: 可以试试这些问题：
tie: 这个问题有不止一种理解，你指的是哪一种？
too_long: 未配置语言模型时，问题最多 {limit} 个字词。
cannot_combine: 这些词我都认识，但不确定合在一起要问什么。
nothing_to_measure: 我不确定要统计什么指标。
listing: 这个问题要的是明细列表，而我能做的是计数和汇总。
two_periods: 问题中有多个时段，请一次问一个。
two_grains: 问题中有多个时间粒度，请选择一个。
unclear_scope: 我不确定各个条件分别作用于什么，请分开提问。
rank_within_group: 这是组内排名，请一次问一个分组。
not_summed: 把{field}加起来没有意义。可以问平均值；确实需要的话请说“之和”。

# Queries that cannot be run
unknown_field: 模型中没有“{name}”。
unknown_field_near: 模型中没有“{name}”，你是指 {near} 吗？
unknown_metric_near: 没有名为“{name}”的指标，你是指 {near} 吗？
unknown_function: 没有函数“{name}”，可用的有 {options}。
unknown_period: 无法把“{name}”识别为时段。可以用“上个月”“2024年第三季度”，或给出起止日期。
ambiguous_field: “{name}”可能是 {options}，请指明一个。
ambiguous_period: “{name}”可能是 {options}，请用 YYYY-MM-DD 写明日期。
mismatched_field: "{name}对这些指标的含义不一致，请分开提问。"
unreachable: 一条{table}记录并不对应唯一的{field}，这样统计会重复或遗漏。
no_identity: 模型中的{table}没有主键或显示名称，无法区分各条记录。
not_a_time: "{field}不是时间字段。"
not_a_measure: "{field}不是度量，只能计数，不能求和或求平均。"
no_default_aggregate: 请说明要对{field}做什么计算，例如最大值或平均值。
would_repeat: "{field}会随每条{table}记录重复，请在它自己的表上统计。"
repeated_measure: "{field}在同一{within}的每一行上重复出现，直接求和或求平均会偏大。"
mixed_currencies: 这些指标无法都按{field}拆分，请限定一个币种，或分开提问。
cannot_average: "{metric}设置了 `per`，它只适用于计数和求和。"
finer_than_metric: 该指标的时间单位比所问的粒度更长。
no_time: "{table}表没有日期，无法按时段筛选或查看趋势。"
which_time: 你指的是{table}的哪个日期：{options}？
only_whole_days: "{field}只有日期，没有具体时刻。"
only_whole_years: "{field}只有年份。"
wrong_operator: “{op}”不适用于{field}。
expects_date: "{field}需要 YYYY-MM-DD 格式的日期，而不是 {values}。"
expects_number: "{field}需要数字，而不是 {values}。"
expects_boolean: "{field}需要 true 或 false，而不是 {values}。"
bad_formula: “{name}”不是指标。请使用指标名、count(表)，或 sum(表.度量) 这样的函数。
formula_too_long: 一个公式最多有 {limit} 个组成部分。
arithmetic_on_time: 日期不能参与公式计算。
circular_metric: “{name}”的定义引用了它自己。
repeated_column: 有指标或维度重复出现。
bad_order: 查询中没有“{name}”，可按 {options} 排序。
