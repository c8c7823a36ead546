window: 阶段
before: 活动前
during: 活动中
after: 活动后
window_over: "{name}（{days}）"
window_in_progress: "{name}（{days}，进行中）"
window_not_begun: "{name}（{days}，尚未开始）"
a_day: "日均{metric}"
against_before: "{metric}较活动前"
period: 时段
since_last: "{metric}较前一时段"
campaign_read: "活动前、中、后的{metrics}"
compared_per_day: 各阶段的完整天数不同，因此按日均比较，只计已结束且有数据的日子。
not_per_day: "{metric}没有日均值，因此只在等长的完整阶段之间给出变化。"
not_one_number: "{metric}在一个阶段内不是单个数值。请选择计数、总和或比率，且只用一种货币。"
campaign_has_its_days: 活动有自己的日期，不能另外指定时间范围。
template_period_unused: 这里只应用模板的筛选条件，不应用它的时间范围。
unequal_periods: "各时间段长度不同，分别为 {lengths} 天。"
