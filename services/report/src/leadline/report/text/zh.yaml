title: 数据报告
title_day: 日报
title_week: 周报
title_month: 月报
title_quarter: 季报
title_year: 年报
title_about: "{subject}报告"
topic_payments: 付费
topic_growth: 增长
topic_engagement: 活跃
against: "{period}，对比 {baseline}"
all_the_data: 全部数据
week_of: "{day}当周"
of_group: "{metric}（{group}）"
under: "{title}：{finding}"
by: "各{groups}的{metric}"
by_day: 按天
by_week: 按周
by_month: 按月
by_quarter: 按季度
by_year: 按年
each_week: 每周
each_month: 每月
each_quarter: 每季度
each_year: 每年
short_points: "{value} 个百分点"

heading_summary: 摘要
heading_cause: 变化与原因
heading_trend: 趋势
heading_breakdown: 构成
heading_table: 明细
heading_missing: 本报告缺失的部分
heading_actions: 建议动作
heading_drill: 可以继续追问
heading_queries: 查询
kind_figures: 核心指标
kind_trend: 趋势
kind_breakdown: 构成
kind_table: 表格
kind_cause: 原因分析
kind_projects: 项目列表
key_period: 本期
key_band: 预期范围
key_unusual: 异常
metric: 指标
unit: 单位
value: 本期
share: 占比
baseline: 对比期
change: 变化
note: 说明
all_others: 其他合计
from: 对比期 {baseline}
no_comparison: 无法对比
incomplete: 本期部分数据尚未到达，因此不作对比。
unlike_lengths: 本期有 {own}，对比期为 {before}。
count_of_days: "{count} 天"
count_of_open_days: "{count} 个通常有数据的日子"
count_of_weeks: "{count} 周的数据"
a_day: 日均
a_week: 周均
compared_days: 实际对比的是{period}与{baseline}。
has_holidays: "本期的节假日：{titles}。"
had_holidays: "对比期的节假日：{titles}。"
first_rows: 这里是 {total} 行中的前 {shown} 行，导出 xlsx 可查看更多。
reworded: 本段由语言模型改写，其中的数字已与数据核对。
no_actions: 从这些指标看，暂无需要采取的动作。
written: 由 Leadline 生成于 {time}（{zone}）。
open: 在 Leadline 中打开
attached: 附件是含查询语句的完整报告。
figure_line: "{label}：{value}"
figure_change: "（{change}）"

was: "{metric}为 {value}。"
stayed: "{metric}持平，为 {value}。"
rose: "{metric}上升 {size}，从 {baseline} 升至 {value}。"
fell: "{metric}下降 {size}，从 {baseline} 降至 {value}。"
rose_to: "{metric}从 {baseline} 升至 {value}。"
fell_to: "{metric}从 {baseline} 降至 {value}。"
steady: "{metrics}的变化不到 {size}。"
low: 偏低
high: 偏高
unusual_one: "{metric}在{days}异常{side}：实际为 {value}，预期约 {expected}。"
unusual_run: "{metric}在{days}异常{side}，其中{bucket}为 {value}，预期约 {expected}。"
in_the_baseline: "对比期本身有异常，会影响本期的涨跌。{finding}"
set_against: "与{days}相比，{finding}"
same_cause: "原因相同：{segment}。"
rebound: "原因在 {segment}，方向与此前的变化相反。"
is_usual: 这一幅度属于正常波动。
is_even: 变化并非来自某一个细分。
daily_rose: 本期有 {own}，对比期为 {before}，{each}上升 {size}。
daily_fell: 本期有 {own}，对比期为 {before}，{each}下降 {size}。
split_by: 按{dimension}
are_usual: "{metrics}的变化属于正常波动。"
includes_episode: 其中包含上述异常日的影响。
late: "数据不完整：自{day}起缺少{rows}数据。"
hole: "数据不完整：缺少{day}的{rows}数据。"
or_closed: 如果这些日子本就不营业，请在日历中把它们记为节假日。
late_detail: 相关指标不是最终值，也不作对比。
is_missing: "本报告有部分内容缺失：{titles}。"
no_figures: 核心指标在该时段没有数值。
shows: "本报告包含：{titles}。"
not_understood: "没有理解{words}。"
how_to_ask: 未配置语言模型时，报告可以指定时段、一个对比期、指标、维度和筛选条件，例如“周报”或“上个月各国家的收入报告”。如需定时发送，请在“报告”页面订阅。
quoted: “{text}”
ranged: 本期最低为 {low}（{low_at}），最高为 {high}（{high_at}）。
ranged_open: 除去通常没有数据的日子，本期最低为 {low}（{low_at}），最高为 {high}（{high_at}）。
growing: 整体呈上升趋势，{unit}约增长 {size}。
shrinking: 整体呈下降趋势，{unit}约下降 {size}。
level: 没有明显的上升或下降趋势。
step_up: 自{at}起上了一个台阶，高出约 {size}，并保持至今。
step_down: 自{at}起下了一个台阶，低了约 {size}，并保持至今。
peak: 在{at}前后由升转降。
trough: 在{at}前后由降转升。
rhythm: 通常{high}最高，{low}最低。
rhythm_closed: 通常{high}最高，{low}没有数据。
too_short: 数据太少，看不出趋势。
leads: "{name} 最高，为 {value}，占 {share}。"
is_highest: "{name} 最高，为 {value}。"
rose_most: "变化最大的是 {name}，增加 {amount}。"
fell_most: "变化最大的是 {name}，减少 {amount}。"
why_rose: "{metric}为何上升"
why_fell: "{metric}为何下降"

act_on_late: 请检查{rows}数据的导入，然后重新生成本报告。
act_on_cause: 请查明 {segment} 在{days}发生了什么。
act_on_episode: "请查明{days}有什么因素影响了整体的{metric}，例如价格、营业时间或数据采集。"
act_on_past: 请确认 {segment} 在{days}的异常已经查明，本期的涨跌受它影响。
it_moved: "{metric}的变化集中在这里。"
drill_where: "{values}"
drill_by: "{start}到{end} {where}各{dimension}的{metric}"
drill_by_on: "{start} {where}各{dimension}的{metric}"
drill_daily: "{start}到{end} {where}每天的{metric}"

one_unit: 一份报告只涵盖一个时段，请分别生成。
stands_in: "这是标准报告，而不是所要求的内容（“{request}”）。{reason}"
no_usable_plan: 语言模型没有给出可以执行的计划。
needs_a_failed_step: "它依赖的步骤失败了。{reason}"
no_largest_value: 它所依据的构成没有唯一的最大项。
too_many_projects: 一份报告最多涵盖 {count} 个项目，请用 target_project_ids 指定。
notice_late_held: "“{name}”未发送：数据尚未到齐"
notice_late_sent: "“{name}”生成时数据不完整"
notice_failed: "“{name}”生成失败"
notice_partial: "“{name}”有部分内容缺失"
notice_unsent: "“{name}”发送失败"
run_by_hand: 数据到齐后，请手动运行该订阅。
