result_sheet: 结果
first_rows_sheet: 仅前 {count} 行
totals_sheet: 合计
about_sheet: 说明
understood: 问题的理解
note: 注意
data_through: 数据截至
as_of: 读取时间
time_zone: 时区
long_numbers: 超过 15 位的数字以文本保存，以免丢失精度。SUM 等公式会跳过它们。
long_texts: 超过单元格上限（32,767 个字符）的文本已截断，CSV 文件中是完整的。
