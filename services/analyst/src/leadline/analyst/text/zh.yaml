semicolon: ；
segment: "{dimension}={value}"
segment_heading: 细分
others: 其余
within: "{metric}（{filters}）"
by_rate: "{rate}"
rose: "上升{rate}，从 {baseline} 到 {current}"
fell: "下降{rate}，从 {baseline} 到 {current}"
stayed: "保持在 {current}"
went: "从 {baseline} 变为 {current}"
typically_rose: "上升{rate}"
typically_fell: "下降{rate}"
typically_stayed: 没有变化
headline: "{metric}{move}（{period} 对比 {baseline}）。"
headline_not_fell: "{metric}并没有下降，而是{move}（{period} 对比 {baseline}）。"
headline_not_rose: "{metric}并没有上升，而是{move}（{period} 对比 {baseline}）。"
no_value_for: "数据不完整：{period} 没有{metric}的值，因此没有可解释的变化。"
reach: 数据范围是 {first} 至 {last}。
no_rows_at_all: 表中没有数据。
gap: "数据似乎不完整：{stretch} 的{counted}为零，而基准期的同一时段有 {rows}。可能是数据尚未到达，也可能是业务全部中断。"
gap_in_baseline: "基准期的数据似乎不完整：与 {stretch} 对应的时段{counted}为零，而本期有 {rows}。可能是数据缺失，也可能是业务全部中断。"
only_one: "变化来自一个{thing}：{names}，贡献 {amount}。{rest}"
few: "变化来自 {count} 个{thing}：{names}，共贡献 {amount}。{rest}"
mix: "主要是{dimension}的结构变化：{leader}。结构变化贡献 {mix}，各{dimension}自身的变化贡献 {rate}。"
paradox_rose: "每个{dimension}都在上升，整体下降只是因为结构变化：{leader}。结构变化贡献 {mix}，各{dimension}自身的变化贡献 {rate}。"
paradox_fell: "每个{dimension}都在下降，整体上升只是因为结构变化：{leader}。结构变化贡献 {mix}，各{dimension}自身的变化贡献 {rate}。"
gained_above: "高于平均的 {segment} 占比上升"
gained_below: "低于平均的 {segment} 占比上升"
lost_above: "高于平均的 {segment} 占比下降"
lost_below: "低于平均的 {segment} 占比下降"
cause: "原因在 {segment}：{move}，贡献 {part}。"
held_back: "但有一个细分与整体相反：{segment} {move}，贡献 {part}。"
more_than_all: "，超过了总变化"
also: "另外，{segment} {move}，贡献 {part}。"
part: "{amount}{share}"
share: "，占变化的 {share}"
elsewhere: "{segment} 的其余部分{move}。"
the_rest: "其余部分{move}。"
weekly_rhythm: "这是正常的每周规律：此前 {count} 周，同样的星期几之间通常{typical}。"
nothing_unusual: "整体没有异常：与此前 {count} 组同类时段相比属于正常波动。"
within_chance: "整体没有异常：这种幅度可能只是随机波动。"
spread_evenly: "变化超出随机波动，但分布均匀：按{dimensions}及其组合都没有能解释它的细分。请排查影响所有人的因素。"
unexplained: 变化超出随机波动，但这里无法把该指标拆分到各细分，因此不判断原因。
beside_rhythm: "作为参照，整体在同样的星期几之间通常{typical}。"
moved: "{segment}（{amount}）"
largest: "按{dimension}，贡献最大的是 {parts}。"
largest_apart: "按{dimension}，变化最大的是 {parts}。这些变化不能相加。"
factor: "{factor}{move}，贡献 {amount}"
factors: "按因子：{parts}。"
in_calendar: "日历中有{kind}“{title}”（{days}）。"
holiday: 节假日
release: 版本发布
campaign: 活动
other: 事项
contribution: 贡献
rate_effect: 自身变化
mix_effect: 结构变化
shared: 同时出现在多个{dimension}中的对象会被平均分摊，因此各项贡献之和等于总变化。
waterfall: "{metric}的变化构成"
and_the_rest: "其余合计 {rest}。"
amount_of: "{label} {amount}"
begins_late: "数据不完整：数据从 {first} 才开始，两个时段不可比。"
uneven: 变化超出随机波动，且分布不均匀，但还不能确定是哪个细分造成的。
appeared: "至少新出现了 {count} 个{dimension}，贡献 {amount}。"
vanished: "至少有 {count} 个{dimension}消失，贡献 {amount}。"
aside: "另有一处值得注意，但不能解释整体：{segment} {move}。"
by_the_day: "本期有 {days} 天，基准期有 {before} 天。按自然日计，日均{move}。"
