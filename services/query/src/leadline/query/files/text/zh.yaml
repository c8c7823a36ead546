too_many_loads: 正在导入其他文件，请稍后再试。
not_with_a_datacenter: 读取 DataCenter 的项目不能再导入文件，请换一个项目。
not_stored: "没有导入任何数据，PostgreSQL 拒绝了这些行：{reason}"
out_of_use: "修正模型或数据之前暂不可用：{what}"

loaded_before: "已跳过 {file}：第 {load} 次导入已把它放入 {table}。要再导入一次，请用 --again。"
several_loaded_before: "已跳过 {file} 和另外 {more} 个导入过的文件。要再导入一次，请用 --again。"
same_as_another: "已跳过 {file}：它和 {other} 完全相同。要都导入，请用 --again。"
other_columns: >-
  没有导入任何数据：{file} 缺少表 {table} 的 {missing}，却多了 {new}。如果是同一列，请把表头改成一样；否则可用
  --other-columns 两边都保留，或用 --table 另建一张表。
keep_both_columns: 两边的列都保留

overlap: "没有向 {table} 导入任何数据，因为{found}。请选择：{options}。"
overlap_of_keys: "新数据中有 {rows} 行的 {key} 已经存在"
overlap_of_days: "{first} 至 {last} 之间有 {days} 天已有数据"
overlap_of_a_day: "{first} 已有数据"
overlap_of_rows: "新数据中有 {rows} 行与已有的行完全相同"
overlap_among_files: "有 {rows} 行出现在不止一个文件中"
or_give_a_key: 要按主键更新，请用 --mode update --key 列名。
mode_update: 更新 {key} 相同的行
mode_replace_dates: 替换这些日期的行
mode_add: 全部追加
mode_replace: 替换整张表 {table}
no_such_key: "主键 {key} 不是文件中的列。文件中有 {columns}。"
needs_a_key: 文件中没有 {table} 的已知主键，请用 --key 指定。
needs_a_date: 文件中没有日期列，无法按日期替换 {table} 的数据。
cannot_keep_columns: >-
  没有导入任何数据：文件缺少 {columns}，而且多行的 {key} 相同，无法保留原有的值。请在文件中补上这些列，或用 --key
  指定能唯一确定一行的列。

column_added: "{column} 是新增的列，之前的行在这一列为空。"
column_widened: "为容纳新的值，{column} 已从{before}改为{after}，原有的值没有变化。"
columns_absent: "文件缺少 {columns}，新增的行在这些列为空。"
columns_kept: "文件缺少 {columns}，被更新的行保留这些列原有的值。"
later_file_stands: "靠前的文件中有 {rows} 行被靠后的文件取代。"
repeats_kept: "有 {rows} 行出现在不止一个文件中，每一份都已导入。"
origin_column: 已新增 {column} 列，取自每一行所在文件或工作表的名称。
type_text: 文本
type_integer: 整数
type_number: 小数
type_date: 日期
type_timestamp: 日期时间
type_timestamptz: 带时区的时间
type_boolean: 是或否

no_such_load: 这个项目没有第 {load} 次导入。
no_such_table: 这个项目没有从文件导入的表 {table}。
undo_later_first: 第 {later} 次导入在第 {load} 次之后改动了同一张表，请先撤销它。
too_old_to_undo: 第 {load} 次导入替换数据已超过 {days} 天，原有的行不再保留。
