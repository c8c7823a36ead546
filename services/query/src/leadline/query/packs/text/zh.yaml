unknown_pack: 没有名为“{name}”的指标包。可选：{options}。
unknown_role: 这个指标包没有“{name}”这一项。可选：{options}。
unknown_candidate: “{value}”不能作为{role}。可选：{options}。
nothing: 留空
unknown_exclusion: 按当前的选择，没有“{name}”这个排除项。请先获取建议，查看所有排除项。
unused_filter: 对{field}的筛选不适用于这个指标包的任何表：{reason}
no_metrics: 这个指标包的指标都无法生成。{reason}

each_row: 每一行
row: "{table}行"
in_table: "{name}（{table}）"
product: "{quantity} × {price}"
size_of: "{name}绝对值"
rows_where: "{test}的行"
not_refunded: 非退款的行
first_row: 每个{person}在{table}中计入的第一行

test_in: "{field}为{values}"
test_not_in: "{field}不是{values}"
test_lt: "{field}为负"
test_starts_with: "{field}以{values}开头"
test_not_null: "{field}不为空"

leaves_out: 不计{tests}的行。
only_refunds: 只计{tests}的行。
only_filtered: 只计符合所给{fields}筛选条件的行。
begins_first: 以计入的第一行为起点，属性也取自该行。
begins_at: 以{field}为起点。
space: ""

needs_role: 需要指定“{role}”所在的列。
needs_metric: 需要先有{metric}。
needs_refunds: 没有找到表示退款的状态、标记或负数金额。
needs_column: “{role}”必须是实际存储的列，且所在的表要有时间。
needs_one_source: 相关的行和用户必须同在文件中，或同在数据库中。

replaced: 将替换你自己定义的指标 {name}。模型的旧版本会保留。
earlier: 原{name}
renamed: 你的指标 {name} 不再使用这些名称：{names}。
unread_status: "{field}中没有识别出表示取消、未支付或退款的值。请检查要排除哪些。"
now_left_out: "{name} 指标包现在也不计{tests}的行。"
now_counted: "{name} 指标包计入了新出现的{tests}的行。如需排除，请重新应用。"
unconfirmed: 数据库中新出现了{tests}的行，指标包还不知道是否应计入。请管理员运行 `leadline model redraft`，或重新应用指标包。
not_refreshed: "{name} 指标包未能对照新数据检查，请重新应用。{reason}"
