comma: 、
and: 、
or: 或
space: ""
no_value: （空）
yes: 是
no: 否
one_value: "{metric}：{value}。"
one_row: "{group}：{values}。"
metric_value: "{metric} {value}"
no_rows: 没有符合条件的数据。
highest: "{metric}最高的是 {group}，为 {value}。"
lowest: "{metric}最低的是 {group}，为 {value}。"
series: "{metric}从 {first}（{first_time}）变为 {last}（{last_time}）。"
peak: "峰值为 {value}（{time}）。"
row_count: "结果共 {count} 行。"
from_to: "{start} 至 {end}"
from: "{start} 起"
through: 截至 {end}
rows_shown: 以下是 {count} 行。
points: "{value} 个百分点"
