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
which_table: >-
  没有导入任何数据：{file} 的列与表 {stored} 相同，名称却不同。如果是同一份数据，请用 --table {stored}；要另建一张表，请用
  --table {table}。
into_stored: 导入 {table}
into_new: 新建表 {table}
two_spellings: >-
  没有导入任何数据：{column} 在一个文件中是 {a}，在另一个文件中是 {b}。如果两者相同，请用 --type "{column}=integer"；如果不同，请用
  --type "{column}=text"。
two_spellings_of_text: >-
  没有导入任何数据：{column} 在一个文件中是 {a}，在另一个文件中是 {b}。如果两者相同，请改成与已有数据一致的写法；如果不同，请用
  --type "{column}=text"。
ids_as_integer: "{a} 和 {b} 相同"
ids_as_text: "{a} 和 {b} 不同"

overlap: "没有向 {table} 导入任何数据，因为{found}。请选择：{options}。"
overlap_of_keys: "新数据中有 {rows} 行的 {key} 已经存在"
overlap_of_days: "{first} 至 {last} 之间有 {days} 天已有数据"
overlap_of_a_day: "{first} 已有数据"
overlap_of_rows: "新数据中有 {rows} 行与已有的行完全相同"
overlap_of_names: "{name} 已有数据"
among_files_keys: "有 {rows} 个 {key} 出现在不止一个文件或工作表中"
among_files_days: "{first} 至 {last} 之间有 {days} 天出现在不止一个文件或工作表中"
among_files_a_day: "{first} 出现在不止一个文件或工作表中"
among_files_rows: "有 {rows} 行出现在不止一个文件或工作表中"
key_in_doubt: 其他日期或文件中已有相同的 {key}，新数据可能是后续数据，也可能是更正
key_repeats: 表的主键在不同日期或文件中重复出现，无法据此确定要更新哪些行
blanks_unmatched: 不止一个文件含有 {columns} 为空的行，无法判断它们是否相同
keys_on_other_days: "新数据中有 {rows} 行的 {key} 与按日期替换后仍会保留的行相同"
copies_by_other_names: 名称不同的文件中大部分行相同，而只有同名的文件才会互相替换
overlap_in_replacement: 没有向 {table} 导入任何数据，因为{found}。请先用一个文件替换，再导入其余文件；要保留所有行，请用 --again。
overlap_of_sheets: 没有从 {file} 导入任何数据，因为{found}。请用 --sheet 选择工作表；要保留所有行，请用 --again。
only_sheet: 只导入工作表 {sheet}
days_by_other_names: "{files} 含有相同日期的行"
separate: >-
  没有向 {table} 导入任何数据，因为{found}。如果它们是不同的数据（如两个地区），请用 --separate。如果一个是另一个的新版本，请只导入新版本，或改成相同的名称。
are_separate: 它们是不同的数据
rows_unmatched: "先前有 {rows} 行没有 {columns}，而后来的文件可能再次包含这些行"
unmatched: >-
  没有向 {table} 导入任何数据，因为{found}。如果全部包含，请用 --unmatched replace；如果都不包含，请用 --unmatched keep。
unmatched_keep: 保留这些行
unmatched_replace: 删除这些行，以后来的文件为准
part_days: >-
  没有向 {table} 导入任何数据：文件从某天中途开始或结束，而当天已有 {rows} 行的 {column} 在它的时间范围之外。如果文件只含当天的一部分，请用
  --part-days keep；如果是全天的数据，请用 --part-days replace。
part_days_keep: 保留这些行
part_days_replace: 删除这些行，整天替换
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
origin_column: 已新增 {column} 列，取自每一行所在文件、工作表或文件夹的名称。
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
