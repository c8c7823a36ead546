means: "{name} = {definition}。"
was_defined: "原来的定义：{definition}。"
bad_arithmetic: 定义中的算式不完整，请写成“数量乘以单价”或“收入减去成本”这样的形式。
unknown_phrase: 这个项目里没有叫“{phrase}”的度量或指标。
which_number: “{phrase}”可能是{options}，请在前面加上表名。
not_one_number: “{phrase}”不是单个数值。定义里不含时间范围、分组或排名，这些在提问时再加。
which_table: "{tables}都有这些列，请在“{column}”前面加上表名。"
not_one_table: 只有同一张表中的列才能相乘，而这些列在不同的表中。
column_times_total: 列不能直接乘以汇总值，请说明要用它的哪种汇总，例如“订单数乘以平均单价”。
total_and_average: “{total}”是合计，“{average}”是平均值或比率，不能相加减。请说明含义，例如“减去折扣总和”“乘以(1-折扣)”“(单价减成本)的平均值”或“(收入减成本)除以收入”。
percent_of_what: 不清楚 {percent}% 是谁的百分比。请写成“(收入减成本)乘以1.2”；如果是百分点，请写成“加0.2”。
depends_on_it: “{other}”本身由{name}算出，不能再用来定义{name}。请换一个名称。
earlier_name: "原{name}"
without_a_number: 如果要减去它，请写“减去{phrase}”；如果只要没有它的行，请写“{phrase}为空”。
repeated_column: “{column}”在多行中重复出现，相加会重复计算。
no_such_metric: "没有叫 {name} 的指标。现有的指标：{metrics}。"
no_such_model_table: 模型中没有表 {table}。
no_language_model: 生成建议需要语言模型，但尚未配置。请设置 LEADLINE_MODEL，或使用 set_model_endpoint。
suggestions_cut_off: 语言模型的回复被截断了，请减少表的数量后再试。
