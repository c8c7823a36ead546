# Parts of sentences
sheet: "{file} 的工作表 {sheet}"
and_others: "{where} 及另外 {count} 个"
a_text: 文本
a_integer: 整数
a_number: 数字
a_date: 日期
a_timestamp: 不带时区的日期或时间
a_timestamptz: 带时区的时间
a_boolean: 布尔值

# Why a row is set aside
is_title: 表头上方的内容
is_units: 单位行
is_header: 重复的表头
is_total: 合计行
is_note: 注释

# Refusals
empty: "{where} 是空文件。"
no_table: "{where} 中没有表格。Leadline 可读取 CSV、TSV、空格对齐的文本、xlsx、xls 和 Parquet。如果它是文本表格，请指定 --delimiter、--encoding 或 --header-row。"
damaged: "{where} 已损坏、不完整，或者不是工作簿或 Parquet 文件。请重新保存或导出。"
encrypted: "{where} 有密码保护。请另存一份不带密码的副本。"
undecodable: "{where} 第 {line} 行不是有效的 {encoding} 编码。请用 --encoding 指定编码，或将文件另存为 UTF-8。"
unknown_encoding: "--encoding {encoding} 不是已知的编码。可用的编码如 utf-8、gbk、cp1252。"
unknown_delimiter: "--delimiter {delimiter} 不能用作分隔符。请给出一个字符（如 ;）、tab 或 spaces。"
unknown_column: "--type 指定了列 {column}，但所有文件中都没有这一列。"
unknown_sheet: "--sheet 指定了 {name}，但没有文件在同名工作表中含有表格。"
no_such_sheet: "{where} 在 --sheet 指定的工作表中没有表格。"
no_header_there: "--header-row 指定了 {where} 的第 {line} 行，但该行没有内容。"
open_quote: "{where} 第 {line} 行：引号没有正确闭合。请补上引号；如果它是文本的一部分，请连写两个。"
many_cells: "{where} 第 {line} 行有 {cells} 个单元格（最后是“{value}”），而表头只有 {columns} 列。请给含分隔符的值加上引号，或补上缺少的列名。如果是文件被读错，请指定 --delimiter 或 --header-row。"
out_of_line: "{where} 第 {line} 行：各值没有与列对齐。请将其对齐，或指定 --header-row 或 --delimiter。"
not_as_asked: "{where} 第 {line} 行：列 {column} 中的“{value}”不是{type}，或写法与其他值不同。请更正；如果它表示没有值，请用 --empty 指明。"
not_as_stored: "{where} 第 {line} 行：“{value}”不符合已有的列 {column}，该列的值都是{type}。请更正；如果它表示没有值，请用 --empty 指明；也可以替换整张表或导入另一张表。"
other_unit: "{where} 第 {line} 行：“{value}”不能与列 {column} 中以 {unit} 计的数值相加。请先换算，或导入另一张表。如需按原值添加，请指定 --type。"
other_scale: "{where} 注明的单位是{own}，不能与列 {column} 中以{unit}计的数值相加。请先换算，或导入另一张表。如需按原值添加，请指定 --type {column}=number。"
unstated_scale: "{where}：这张表的文件有的注明单位是{unit}，有的没有注明，列 {column} 可能混有两种单位。请先换算，或导入另一张表。如果单位相同，请指定 --type {column}=number。"
other_type: "--type 要求列 {column} 为{type}，但表中该列存的是{stored}。请替换整张表，或导入另一张表。"

# Limits
many_columns: "{where} 超过了 {limits.COLUMNS:,} 列的上限。"
long_cell: "{where} 第 {line} 行：单元格超过了 {limits.CELL_CHARACTERS:,} 个字符的上限，或引号没有闭合。"
long_line: "{where} 中有一行超过了 {limits.LINE_CHARACTERS:,} 个字符的上限。"
large_sheet: "{where} 的范围超过了 {limits.SHEET_CELLS:,} 个单元格的上限。请删除远离表格的零散单元格，或另存为 CSV。"
large_workbook: "{where} 解压后大于它声明的大小，或超过了 {limits.WORKBOOK_MB:,} MB 或自身 {limits.PACKING} 倍的上限。如果它确实是工作簿，请另存为 CSV。"
large_parquet: "{where} 解压后超过了 {limits.PARQUET_MB:,} MB 的上限。请分几次导入。"
many_doubts: "{where} 中疑似合计或注释的行超过了 {limits.DOUBTFUL_ROWS:,} 行的上限。请删除它们，或用 --keep-totals 一并导入。"
memory: "无法在 {limits.MEMORY_MB:,} MB 的内存上限内读取 {where}。一个工作表最多可占 {limits.SHEET_CELLS:,} 个单元格：请删除远离表格的零散单元格，或另存为 CSV。"

# Questions, and their choices
which_date: "{where} 第 {line} 行：列 {column} 中的“{value}”可以读成不同的日期，文件本身无法确定。请用 --date-order 选择。"
by_day_first: "日在前：{value} 是 {read}"
by_month_first: "月在前：{value} 是 {read}"
by_year_first: "年在前：{value} 是 {read}"
which_number: "{where} 第 {line} 行：列 {column} 中“{value}”的符号可能是小数点，也可能是千位分隔符，文件本身无法确定。请用 --decimal 选择。"
by_point: "句点作小数点：{value} 是 {read}"
by_comma: "逗号作小数点：{value} 是 {read}"
which_header: "{where} 第 {line} 行可能是表头，也可能文件没有表头。请用 --header-row 选择。"
header_at: "第 {line} 行是表头"
header_none: 没有表头
which_rows: "{where} 第 {line} 行：“{value}”可能是其他行的合计（导入会重复计算），也可能是一行数据。这样的行有 {count:,} 行。请用 --unclear-rows totals 或 --unclear-rows data 选择。"
rows_are_totals: 是合计行，不导入
rows_are_data: 是数据，照常导入

# Notes
hidden_sheet: "{where} 是隐藏的，已跳过。如需导入，请用 --sheet 指定。"
no_table_in_sheet: "{where} 中没有表格，已跳过。"
uncalculated: "{where} 中有公式未保存计算结果，这些单元格为空。请用电子表格软件打开后重新保存。"
encoding: "{where}：按 {encoding} 编码读取。如有乱码，请指定 --encoding。"
nuls: "{where}：已去掉 NUL 字符。"
headless: "{where}：第一行像是数据，因此已导入，各列按序号命名。如果它是表头，请指定 --header-row。"
renamed: "{where}：列“{heading}”已命名为 {column}。"
blank_labels: "{where}：{column} 似乎只在每组的第一行填写。空白仍保持为空，按它分组前请先向下填充。"
like_a_total: "{where} 第 {line} 行：“{value}”不是其他行之和，已作为数据导入。"
set_aside: "有 {count:,} 行是标题、合计或注释，未导入。如需导入合计行，请指定 --keep-totals。"
blanked: "{column}：有 {count:,} 个单元格按空值读取，如“{value}”（{where} 第 {line} 行）。"
percent: "{column}：“{value}”存为 {read}。"
unit: "{column}：数值的单位是 {unit}，“{value}”存为 {read}。"
scaled: "文件注明的单位是{unit}，数值按原样保存。"
as_date: "{column}：“{value}”读作 {read}。如果不对，请指定 --type 或 --date-order。"
read_date: "{column}：“{value}”（{where} 第 {line} 行）读作 {read}。如果不对，请指定 --date-order。"
read_number: "{column}：“{value}”（{where} 第 {line} 行）读作 {read}。如果不对，请指定 --decimal。"
codes: "{column} 存为文本，以保留“{value}”这类值的每一位数字。如需求和，请指定 --type。"
lost_digits: "{column}：“{value}”（{where} 第 {line} 行）是科学计数法，这个编号很可能已被电子表格丢掉了几位。现按原样保存。请将该列以文本格式重新导出。"
mixed_units: "{column} 存为文本，不能求和：有些值的单位是 {unit}，而“{value}”（{where} 第 {line} 行）不是。"
stays_text: "{column} 存为文本，因为“{value}”（{where} 第 {line} 行）不是{type}。这样的单元格有 {count:,} 个。请更正，或用 --empty 指明表示没有值的词；--type 可强制指定类型。"
mixed_ways: "{column} 存为文本，因为“{value}”（{where} 第 {line} 行）的写法与前面的值不同。请统一写法。"
