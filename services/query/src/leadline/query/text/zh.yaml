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
latest: "{question}，最新{count}条"
earliest: "{question}，最早{count}条"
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
op_contains: "{field}包含“{values}”"
op_is_null: "{field}为空"
op_not_null: "{field}不为空"
project: 项目
percentile: "{field}的{percent}分位数"
share: "{subject}占比"
running: 累计{subject}
cumulative: 历史累计{subject}
rolling: "{detail}天滚动{subject}"
average: 平均每{detail}{subject}
per: 平均每个{detail}的{subject}
retention: 第{number}{unit}{subject}
ltv: "{number}{unit}{subject}"
step: "{subject}"
conversion: "{subject}转化率"
duration: 时长
in_unit: "{subject}"
in_period: "{subject}（{detail}）"
change: "{subject}变化量"
change_rate: "{subject}变化率"
takes_an_age: "{name}(7) 是其中一期；单写 {name} 是整张同期群表"
takes_a_step: "{name}(2) 是其中一步；单写 {name} 是全部步骤和转化率"
list_of: 列出{things}
versus: "{question}，对比{period}"
against: " 对比 "
within_each: "{question}（每个{groups}内）"
previous_period: 上期
previous_day: 前一天
previous_week: 上周同期
previous_month: 上月同期
previous_quarter: 上季度同期
previous_year: 去年同期
op_not_contains: "{field}不包含“{values}”"
op_starts_with: "{field}以“{values}”开头"
op_ends_with: "{field}以“{values}”结尾"
op_in_segment: 属于{segment}
op_not_in_segment: 不属于{segment}
has: "{thing}有{rows}"
lacks: "{thing}没有{rows}"
has_such: "{thing}的{rows}满足条件"
lacks_such: "{thing}的{rows}不满足条件"
with_details: "{text}（{details}）"
written_sql: 按原样执行的 SQL，仅限你有权查看的表和行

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
define_average_per: "{definition}，按{unit}计算后对已结束的各期取平均"
standing_for: "{label}［{definition}］"
described: "{definition}。{description}"
define_percentile: "{origin} 的 {fraction} 分位数（插值）"
define_converted: "{definition}，按声明的汇率折算为 {currency}"
define_share: "{definition}，除以其总计"
define_rolling: "{definition}，取截至各期末的 {days} 天"
define_running: "{definition}，自时段开始累计"
define_cumulative: "{definition}，自最早的数据累计"
define_retention: 已满该期的{things}中，在首日之后第 {number} {unit}有{rows}的比例
define_ltv: 已满该期的{things}在头 {number} {unit}内的人均值：{value}
define_reaching: "{definition}，只计同一时段和分组内{total}不少于{least}的"
count_with: "{subject}不少于{least}的{things}数"
define_entry: 完成“{steps}”的{things}数
define_step: 自首次进入起 {hours} 小时内依次完成 {steps} 的{things}数
define_conversion: 最后一步除以第一步

# Notes
truncated: 共 {total} 行，仅显示前 {shown} 行。
tied_at_cut: 还有其他项与最后一行并列。
only_with_rows: 只对至少有一条{rows}记录的分组排名。
only_groups_with_rows: 只列出至少有一条{rows}的分组。
by_currency: 不同币种的金额不会相加。
no_data_then: 该时段没有数据。
outside_data: 数据范围是 {first} 至 {last}，该时段内没有数据。
in_progress: 该时段尚未结束，数据截至 {last}。
last_bucket_in_progress: 最后一个统计周期（{unit}）尚未结束，数据截至 {last}。
data_ends: 数据截至 {last}，早于该时段的结束。
data_begins: 数据始于 {first}，晚于该时段的开始。
partial_buckets: 时段的起止不在整{unit}边界上，首尾的统计周期不完整。
value_corrected: 没有写作“{value}”的{field}，已改用 {stored}。
value_widened: 未能及时确认是否有{field}写作“{value}”，因此也计入了{stored}。
value_absent: 没有{field}为“{value}”的数据。
cut_alike: 其中一个时段的数据尚不完整，因此各时段都截取到相同的位置。
days_without_twin: 每天与相同日期对比。仅对比期才有的日期（如2月29日）未列出。
compared_before_data: 数据始于 {first}，未能完整覆盖 {period}。
too_young: 尚未满相应天数的对象不计入该期。
wall_clock: 这些字段不带时区，将按 {zone} 的当地时间处理：{fields}。如果不是，请为它们设置 `stored_in`。
own_rows: 结果只包含你有权查看的数据。
name_corrected: “{wrong}”已按 {right} 理解。
as_chosen_before: 这个问题有多种理解，已按你之前的选择处理。
word_as_chosen: 按你之前的选择，“{wrong}”已理解为“{right}”。
read_by_model: 这个问题由语言模型理解，其中两次结果一致。请核对理解是否正确。
sql_by_model: 这条 SQL 由语言模型编写，其中两次结果一致。它没有使用指标定义。
of_project: "{project}：{note}"
project_failed: "{project} 未能回答：{reason}"
other_columns: 它的结果列与其他项目不同。
across_projects: "{count} 个项目合计："
not_comparable: 各项目的金额单位不同，不能相加或排名（{units}）。
not_totalled: 去重计数、平均值和比率不会跨项目相加。

# Clarifications
quoted: “{text}”
unknown_words: 我没有理解{words}。
try_these: 可以试试这些问题：
tie: 这个问题有不止一种理解，你指的是哪一种？
too_long: 未配置语言模型时，问题最多 {limit} 个字词。
cannot_combine: 这些词我都认识，但不确定合在一起要问什么。
nothing_to_measure: 我不确定要统计什么指标。
two_periods: 我不确定各个时段分别作用于什么。
two_grains: 问题中有多个时间粒度，请选择一个。
unclear_scope: 我不确定各个条件分别作用于什么，请分开提问。
rows_or_things: 每个对象有多行数据，我不确定条件针对的是单行还是合计。
state_over_time: 数据只记录了当前是否活跃，没有记录当时的状态。请说明用哪些记录表示活跃，或按哪个日期统计。
other_age: 模型中该指标的期数使用另一种单位。请按那个单位提问，或添加一个使用此单位的指标。
threshold_of_what: 我不确定这个数字指的是什么。请说明，例如“消费超过50的”。
who_or_rows: 我不确定条件筛选的是人，还是他们的记录。筛选人请说“有……订单的”。
share_of_what: 我不确定要算什么的占比。请说明按什么拆分，或指定一个取值。
not_summed: 把{field}加起来没有意义。可以问平均值；确实需要的话请说“之和”。
did_you_mean: 你是不是想问：
undefined_metric: 该项目的模型中没有名为{words}的指标，因此没有查询数据。
undefined_activity: 该项目的模型中没有定义活动“{name}”，因此没有查询数据。可以改用活动的起止日期提问。
nothing_before: 这是一个追问，但之前没有可以接续的问题。
model_cut_off: 模型的回复因长度限制被截断。
model_no_room: 问题和相关的表超出了 {tokens} 个 token。管理员可以调高 LEADLINE_MAX_INPUT_TOKENS。
model_gave_up: 模型没有写出可用的查询。{reason}
no_agreement: 模型的几次理解得到了不同的结果，请把问题问得更明确一些。
was_tried: "已尝试这个查询：{query}\n失败原因：{error}"

# Queries that cannot be run
unknown_field: 模型中没有“{name}”。
unknown_field_near: 模型中没有“{name}”，你是指 {near} 吗？
unknown_metric_near: 没有名为“{name}”的指标，你是指 {near} 吗？
unknown_function: 没有函数“{name}”，可用的有 {options}。
unknown_period: 无法把“{name}”识别为时段。可以用“上个月”“2024年第三季度”，或给出起止日期。
ambiguous_field: “{name}”可能是 {options}，请指明一个。
ambiguous_period: “{name}”可能是 {options}，请用 YYYY-MM-DD 写明日期。
mismatched_field: "{name}对这些指标的含义不一致，请分开提问。"
value_elsewhere: "{table}中没有已知的{field}为{values}的记录，这个值出现在{other}中。"
unreachable: 一条{table}记录并不对应唯一的{field}，这样统计会重复或遗漏。
no_identity: 模型中的{table}没有主键或显示名称，无法区分各条记录。
not_a_duration: 只有单位已知的时长才能换算成秒、分钟或小时。
not_a_time: "{field}不是时间字段。"
not_a_measure: "{field}不是度量，只能计数，不能求和或求平均。"
no_default_aggregate: 请说明要对{field}做什么计算，例如最大值或平均值。
would_repeat: "{field}会随每条{table}记录重复，请在它自己的表上统计。"
repeated_measure: "{field}在同一{within}的每一行上重复出现，直接求和或求平均会偏大。"
ratio_rows: "{field}是每一行各自的比率，总体的比率不等于各行的平均值。请用分子和分母定义它，例如“把{field}定义为点击量除以曝光量”，或者问它的平均值。"
unordered_rows: "{field}是时点数，而数据没有说明同一时间的几行中哪一行在最后。请在数据中加上具体时刻或每行的发生额，或者列出明细。"
not_of_a_line: "{field}属于整个{table}，而{other}属于其中一行，两者不能一起统计。请改用每行自己的金额，例如“把明细收入定义为数量乘以单价”。"
not_of_an_entry: "{field}属于整个账户，而{other}属于其中一笔。可以按账户或按时间问它，或者问各笔的发生额。"
both_directions: "{field}有的行是收入，有的行是支出，加在一起没有意义。请按{direction}分开统计，或只问其中一种。"
unclosed_balance: 余额为空，表示当时还没有记录，或各笔金额与前后余额对不上，无法判断哪一笔在最后。可能缺少记录。
unlike_rows: "你只能按{field}看到{table}的部分行，而{other}没有同样的限制，两者合算的结果会是错的。请在问题中指明你的{field}，或请管理员给两者设置相同的行过滤。"
mixed_currencies: 这些指标无法都按{field}拆分，请限定一个币种，或分开提问。
left_out: 这个指标不计{field}为{values}的行。可以问这些行的数量，或它们自己的合计。
cannot_average: 只有计数或求和才能按时间单位求平均。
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
sql_refused: SQL 被拒绝：{reason}。
sql_failed: SQL 执行失败：{reason}。
value_withheld: 数据库中有一个值无法参与这项计算。项目管理员可以看到是哪一个。
row_too_large: 单行超过 {limit} kB
unknown_segment: 没有你可以使用的分群“{name}”。它可能已被删除，或不再与你共享。
unclear_condition: 无法把“{text}”理解为一个条件。可以写成“近30天消费超过100”“没有订单”或“国家是巴西”，用“且”连接。
period_of_which: 不清楚时间范围是否也适用于“{text}”。请给这个条件单独写时间范围，或加上“曾”。
denial_of_which: 不清楚否定是否也适用于“{text}”。请给这个条件加上“曾”或“没有”。
segment_of_what: "这些条件可以指不止一种对象：{options}。请写明是哪一种。"
too_many_conditions: 一个定义最多有 {limit} 个条件。
no_things: 没有带主键的表，分群无从选取对象。
not_on_a_datacenter: 这个项目从 DataCenter 读取数据，分群、漏斗和留存需要在那里定义。
words_or_conditions: 文字定义与结构化条件不一致。请只提供你想要的那一个。
name_has_a_meaning: “{name}”中的词在提问中都已有含义。请加一个独有的词，例如“人群”或“VIP”。
name_unusable: 提问时无法使用“{name}”这个名称。请用几个普通的词。
name_in_use: "{owner} 已经有一个名为“{name}”的分群。"
segment_size: "{out_of} 个{things}中有 {size} 个符合：{conditions}。"
cut_file: "{name}-前{shown}行-共{total}行"
dated: "{time}在{days}"
not_dated: "{time}不在{days}"
own_event: "新增{thing}"
event_of: "{rows}（{thing}）"
own_funnel: 漏斗
own_retention: 留存率
funnel_still_open: 最近 {hours} 小时内进入漏斗的对象仍可能完成后续步骤。
not_a_join: “{name}”必须是表名加它的关联，例如 orders.customer。
not_of_these_rows: 这里需要{table}表上普通的计数、求和或平均值。
funnel_things: 漏斗的每一步必须针对同一类对象，且其主键只有一列。
mixed_units: 没有汇率时，{units}的金额不能相加。
cannot_window: 只有计数、求和、平均值等才能按时间累计。
cannot_share: 只有计数或求和才有占比。
needs_start: 对比需要一个有起点的时段，或一个时间粒度。
uneven_comparison: 对比的间隔不是序列时间单位的整数倍。请指定时间段，或换一个时间单位。

# Standing filters and default periods
standing_applied: 已按你之前的要求：“{text}”。要取消，请说“忘记{text}”。
standing_in_part: “{text}”在这里只有一部分生效，见问题的理解。要取消，请说“忘记{text}”。
standing_set_aside: “{text}”在这里没有生效，以本次问题或后来的要求为准。
standing_unreachable: “{text}”在这里没有生效，因为它对这些数据没有唯一的含义。
standing_not_in_sql: “{text}”无法加到手写的 SQL 上，只有 SQL 本身写了才生效。
standing_also: "{condition}的数据也计入"
standing_freed: "不限{field}"
standing_all_time: 问题没有指明时间时，不限时间范围
standing_period: 问题没有指明时间时，时间范围为{period}
why_one_metric: 要分析变化的原因，请只指定一个指标，且最多一个对比时段。
why_one_currency: 这些金额包含多种货币，请指定其中一种。
why_of_what: 请说明指标和时段，例如：昨天收入为什么下降？
why_two_periods: 我可以分析一个指标在两个时段之间的变化，但不能解释两个细分之间的差异。可以按该维度查询这个指标来对比。
why_one_column: 该指标按天数或步骤分为多列，请指定其中一列，例如“7日留存率”。
nothing_to_report: 该项目没有可用于这类报告的指标，请指明想看的指标。
report_of_a_list: 报告由指标构成。请指明一个指标，或在对话中查询这份明细。
report_period: 报告的时段必须是整天，有起点，且不超过十年。
report_baseline: 报告的对比期必须是整天，且起点早于报告时段。
step_no_number: 该指标不是数值，只能放在 `table` 步骤中。
report_no_finer: 数据的最小粒度是{unit}，因此报告只能按{unit}或更长的时段生成。
step_one_column: 该指标按天数或步骤分为多列。请指定其中一列（如“7日留存率”），或把该步骤改为表格。
