means: "{name} = {definition}。"
was_defined: "原来的定义：{definition}。"
bad_arithmetic: 定义中的算式不完整，请写成“数量乘以单价减去折扣”这样的形式。
unknown_phrase: 这个项目里没有叫“{phrase}”的度量或指标。
which_number: “{phrase}”可能是{options}，请在前面加上表名。
not_one_number: “{phrase}”不是单个数值。定义里不含时间范围、分组或排名，这些在提问时再加。
which_table: "{tables}都有这些列，请在“{column}”前面加上表名。"
not_one_table: 只有同一张表中的列才能相乘，而这些列在不同的表中。
column_times_total: 列不能直接乘以汇总值，请说明要用它的哪种汇总，例如“订单数乘以平均单价”。
repeated_column: “{column}”在多行中重复出现，相加会重复计算。
no_such_metric: "没有叫 {name} 的指标。现有的指标：{metrics}。"
no_such_model_table: 模型中没有表 {table}。
no_language_model: 生成建议需要语言模型，但尚未配置。请设置 LEADLINE_MODEL，或使用 set_model_endpoint。
suggestions_cut_off: 语言模型的回复被截断了，请减少表的数量后再试。
