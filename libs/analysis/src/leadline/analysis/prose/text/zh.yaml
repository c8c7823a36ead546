up: 上升 {value}
down: 下降 {value}
with_unit: "{value} {unit}"
labelled: "{value}（{labels}）"
working: "= {expression}"
total: 合计
missing: 暂无数据
