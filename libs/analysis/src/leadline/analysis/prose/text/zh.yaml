up: 上升 {value}
down: 下降 {value}
with_unit: "{value} {unit}"
labelled: "{value}（{labels}）"
total: 合计
missing: 暂无数据
