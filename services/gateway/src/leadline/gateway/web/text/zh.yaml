tagline: 问数据，得到准确的数字。
signing_in: 正在登录…
sign_in_help: "请向管理员索取链接。在运行 Leadline 的机器上，也可以用这条命令生成："
project: 项目
new_chat: 新对话
saved: 已保存的查询
no_saved: 保存回答后会显示在这里。
data: 可以问些什么
sign_out: 退出登录
other_language: English
menu: 菜单
placeholder: 用中文或英文提问…
send: 提问
welcome: 想了解什么？
time_zone: 时区
change_time_zone: 时区，例如 Asia/Shanghai
working: 处理中
steps: 步骤
tool_query_data: 查询数据
tool_describe_data: 读取数据模型
tool_analyze_anomaly: 正在分析变化原因
why_within: "{segment} 内部的原因？"
check_findings: 核对每条结论
run_its_query: 运行查询
points: "{value} 个百分点"
table: 表格
sql: SQL
understood: 我的理解
metric: 指标
metrics: 关键指标
grouped_by: 分组
filters: 筛选
period: 时段
compared_with: 对比时段
as_of: 读取时间
confirm: 结果正确
confirmed: 已存为示例
dated_by: 时间字段
data_reaches: 数据截至
rows: "{count} 行"
copy: 复制
copied: 已复制
save: 保存
saved_done: 已保存
remove: 删除
confirm_remove: 删除这条已保存的查询？
reconnecting: 连接中断，正在重连…
connection_lost: 无法连接 Leadline。恢复后请重试，不会重复执行。
no_value: （空）
"yes": 是
"no": 否

# The chat page
conversations: 历史对话
rename: 重命名
rename_title: 重命名对话
conversation_title: 标题
delete_conversation: 删除这个对话？
delete_conversation_help: “{title}”及其结果和附件将被删除，且无法恢复。
earlier_turns: 显示更早的消息
opening: 正在打开对话…
stop: 停止
stopping: 正在停止…
stopped: 你已停止这次回答。
try_again: 重试
follow_ups: 继续追问
ask_about: 追问
all_projects: 合计
download_as: 下载为 {format}
download_cut: 共 {total} 行，文件仅包含前 {shown} 行。请缩小问题范围以获取其余部分。
attach: 添加附件
attach_limit: 表格或文本，最多 {files} 个文件，合计不超过 {size}
drop_to_attach: 松开即可添加到这个对话
attach_too_much: 每条消息最多 {files} 个文件，合计不超过 {size}。更大的数据请在“数据”页导入。
attach_unreadable: 无法读取 {name}，请重新选择。
attach_needs_question: 请输入要随文件发送的问题。
detach: 移除 {name}
approve: 批准
reject: 拒绝
ask_again: 再问一次
operation: 操作
confirmation: 操作确认
confirmation_sending: 正在提交
confirmation_waiting: 需要你的批准
confirmation_approved: 已批准
confirmation_rejected: 已拒绝
confirmation_decided: 已处理
confirmation_expired: 已过期
confirmation_cancelled: 已取消
nothing_done: 没有执行任何操作。
exact_call: 将要执行的内容
expires_at: "{time} 过期"
useful: 有用
not_useful: 没用
add_comment: 补充说明
edit_comment: 修改说明
feedback_title: 你的反馈
comment: 说明
comment_hint: 项目管理员可以看到。
share_turn: 同时让他们看到这个问题和回答
send_feedback: 提交
feedback_sent: 谢谢，反馈已保存。
memory: 记忆
memory_title: Leadline 记住的内容
memory_help: 在对话中说“记住……”即可添加。
memory_of_conversation: 仅限这个对话
memory_of_user: 适用于所有对话
no_memory: 暂时没有。
memory_applied: 查询时加上：{understood}
memory_in_project: 项目 {project}
memory_everywhere: 所有项目
memory_until: "{time} 前有效"
forget_all: 全部删除
forget_all_title: 删除记住的全部内容？
forget_all_help: 这会涉及你的所有项目，且无法恢复。历史对话会保留。
fact_preference: 偏好
fact_business_rule: 业务规则
fact_metric_definition: 指标口径
fact_dimension_value: 筛选
fact_time_range: 时段
fact_threshold: 阈值
tool_show_result: 显示之前的结果
tool_read_attachment: 阅读附件
tool_calculate: 计算
tool_get_current_time: 查看日期
tool_load_skill: 查阅分析方法
tool_find_tools: 查找工具

# Every page
page_chat: 对话
page_data: 数据
no_data: 还没有数据
no_data_help: 拖入一个表格或连接数据库，一分钟内就能开始提问。
no_data_ask: 请让管理员添加数据，或把你加入已有数据的项目。
add_data: 添加数据
unreachable: 无法连接 Leadline，请检查网络后重试。
cancel: 取消
close: 关闭
back: 上一步
edit: 编辑
preview: 预览
undo: 撤销
undone: 已撤销
show_more: 显示更多
and_more: 另外 {count} 项
confirm_discard: 放弃尚未保存的修改？
delete_title: 删除 {name}？
deleted: 已删除 {name}
rows_one: "{count} 行"
rows_of: "{done} / {rows} 行"
choose_files: 选择文件
choose_folder: 选择文件夹
files_count: "{count} 个文件"
not_sent: 文件未能发送，请检查网络。如果文件在选择后有改动，请重新选择。
sending_stopped: 已停止发送，没有导入任何数据。

# The Data page
tab_sources: 数据源
tab_metrics: 指标
tab_model: 模型
tab_yaml: YAML
tab_history: 历史
tab_calendar: 日历
calendar_help: 节假日、版本发布和活动。解释会引用它们，时间图表会标出它们。
entry_title: 发生了什么
entry_kind: 类型
entry_holiday: 节假日
entry_release: 版本发布
entry_campaign: 活动
entry_other: 其他
first_day: 开始日期
last_day: 结束日期（如有多天）
add_entry: 添加到日历
delete_entry: 删除这一项？
no_entries: 日历还是空的。
tables_count: "{count} 张表"
tables_count_one: "{count} 张表"
columns_count: "{count} 列"
columns_count_one: "{count} 列"
metrics_count: "{count} 个指标"
metrics_count_one: "{count} 个指标"
broken: 模型中有 {count} 处已停用
broken_one: 模型中有 {count} 处已停用
broken_help: 与数据不符的部分仍然保留，但在修正模型或数据之前无法查询。
unbound: 模型还在等待数据
unbound_help: 请从文件导入模型中的表，或连接其数据库，届时会自动校验。
edit_yaml: 编辑 YAML
try_asking: 试着问问
new_project: 新项目
new_project_name: 新项目名称
project_id_rule: 最多 63 个汉字、字母、数字或 _ . -，不能有空格
project_exists: 已有同名项目。

# Loading files
drop_here: 把文件或文件夹拖到这里
drop_kinds: 支持 CSV、TSV、文本、Excel 和 Parquet，无需事先整理
drop_now: 松开即可添加文件
no_table_files: 该文件夹里没有 CSV、TSV、文本、Excel 或 Parquet 文件。
too_large: 超出单次导入的上限（{count} 个文件，共 {size}）。每次最多 {most} 个文件、共 {most_size}，请分批导入。
not_tables: 已略过非表格文件：{names}
load: 导入
sending: 正在发送 · {sent} / {size}
stage_idle: 处理中
stage_reading: 正在读取
stage_copying: 正在写入
stage_checking: 正在检查
stage_modelling: 正在生成模型
loaded: 已导入 {count} 行
loaded_one: 已导入 {count} 行
nothing_loaded: 没有导入任何数据。
next_metrics: 添加标准指标，或自己定义
options: 选项
detect: 自动
option_table: 表名
option_table_hint: 可不填，默认取自文件名
option_mode: 表已存在时
mode_auto: 追加，有重叠时询问
mode_add: 追加全部行
mode_update: 按主键更新
mode_replace_dates: 替换相同日期的行
mode_replace: 替换整张表
option_key: 主键列
option_key_hint: 默认用表的主键
option_sheet: 工作表
option_sheets: 工作表
option_sheets_hint: 默认全部，多个用逗号分隔
option_header_row: 表头行号
option_header_row_hint: 自动；0 表示没有表头
option_date_order: 日期顺序
date_order_day_first: 日在前（31/12/2024）
date_order_month_first: 月在前（12/31/2024）
date_order_year_first: 年在前（24/12/31）
option_decimal: 小数点
decimal_point: 点（1,234.5）
decimal_comma: 逗号（1.234,5）
option_encoding: 编码
option_encoding_hint: 自动，或如 gbk
option_delimiter: 分隔符
option_delimiter_hint: 自动，或 ;、tab、spaces
option_empty: 表示空值的词
option_empty_hint: 如：待定, 未知
ask_me: 询问我
option_unclear_rows: 疑似合计的行
unclear_rows_totals: 视为合计，不导入
unclear_rows_data: 作为数据导入
option_part_days: 未覆盖全天时的其余行
part_days_keep: 保留
part_days_replace: 替换
option_unmatched: 先前没有日期或主键的行
unmatched_keep: 保留
unmatched_replace: 替换
option_separate: 名称不同即为不同数据
option_keep_totals: 保留合计行
option_again: 重复文件也导入
option_other_columns: 允许列不一致
option_type: 列类型
set_type: 指定列类型
column: 列名
type_text: 文本
type_integer: 整数
type_number: 小数
type_date: 日期
type_timestamp: 日期时间
type_timestamptz: 带时区的时间
type_boolean: 是/否

# Tables, loads and the database
file_tables: 来自文件的表
delete_table_help: 这张表、其中的 {count} 行数据和导入记录都将被删除，且无法撤销。
delete_table_help_one: 这张表、其中的 {count} 行数据和导入记录都将被删除，且无法撤销。
loads: 导入记录
load_number: 导入 {load}
parts_count: "{count} 个文件或工作表"
rows_added: 新增 {count} 行
rows_added_one: 新增 {count} 行
rows_replaced: 替换 {count} 行
set_aside: 未导入的行
rows_by_file: 各文件行数
file: 文件
line: 行号
why: 原因
cells: 内容
rows_heading: 行数
undo_load_title: 撤销导入 {load}？
undo_load_help: 将从 {table} 中移除这次新增的 {count} 行。
undo_load_help_one: 将从 {table} 中移除这次新增的 {count} 行。
undo_load_restores: 被它替换的 {count} 行将会恢复。
undo_load_restores_one: 被它替换的 {count} 行将会恢复。
database: 数据库
database_help: 已连接，Leadline 只读取，不写入。
demo_try: 也可以先试试演示
demo_about: 一款虚构的手游，含生成的玩家、付费数据和几次异常
demo_start: 停止 Leadline，再用 leadline up --demo 启动
demo_open: 打开演示
no_database: 尚未连接数据库
no_database_help: 直接查询 PostgreSQL 数据库，也可以与文件一起分析。
no_database_ask: 系统管理员可以连接数据库。
connect_database: 连接数据库
connect_another: 连接其他数据库
connect: 连接
connected: 已连接，共 {count} 张表
connected_one: 已连接，共 {count} 张表
dsn: 连接地址
dsn_hint: 只读账号即可，连接信息会加密保存。
schemas: Schema
schemas_hint: 默认全部，多个用逗号分隔
zone: 时区
zone_hint: 默认用数据库的时区
replace_database: 替换项目现有的数据库
replace_database_hint: 模型将重新生成，现有模型保留在历史中。

# Metrics
packs: 指标包
packs_help: 各行业的标准指标，确认几个字段即可使用。
set_up: 设置
guessing: 正在分析数据…
pack_roles: 字段对应
pack_roles_help: 以下为自动推测，如有不对请修改。
no_column: 没有
pack_exclusions: 要排除的行
counts_as_refund: 计为退款
pack_metrics: 将得到的指标
pack_missing: 现有字段无法计算的指标（{count}）
add_metrics: 添加指标
metrics_added: "{count} 个指标已可使用"
metrics_added_one: "{count} 个指标已可使用"
define_metric: 定义指标
define_help: 用文字或公式描述，保存前可以先看到数值。
define_title: 定义 {name}
metric_name: 名称
metric_name_hint: 销售额
definition: 定义
definition_hint: 数量乘以单价
named_metrics: 已有指标
no_metrics: 还没有命名的指标。各列的计数、求和与平均值无需定义即可查询。
search_metrics: 搜索
no_matches: 没有匹配的结果。
also_called: 别名：{names}
synonyms: 别名
names: 名称与别名
names_hint: 每行一个，每种语言的第一个用作显示名称。
description: 说明
tags: 标签
tags_hint: 多个用逗号分隔。
format: 格式
format_number: 数字
format_money: 金额
format_percent: 百分比
format_plain: 原样
unit: 单位
metric_moved_on: 未保存：模型刚刚被修改过。请关闭此窗口，在最新的指标上重新编辑。

# The model
tables: 表
no_tables: 模型中还没有与数据相符的表。
row_is: 每行：{row}
joins_to: 关联 {tables}
measures: 度量
dimensions: 维度
segments: 分群
rules: 规则
redraft: 重新生成
redraft_help: 重新读取各表的结构，你的修改会保留。
suggest: 获取建议
suggestions: 大模型的建议
suggesting: 正在询问大模型…
suggestions_help: 以下内容由大模型生成，请勾选正确的。
suggestions_discarded: 另有 {count} 条与数据不符，已略去。
no_suggestions: 大模型没有补充建议。
no_language_model: 尚未配置大模型。
no_language_model_help: 获取建议需要大模型，系统管理员可通过 LEADLINE_MODEL 配置。本页的其他功能都不需要它。
new_metric: 新指标
select_all: 全选
choose_some: 请至少勾选一条建议。
import: 导入模型
import_title: 导入模型
have_model: 已有语义模型？
import_help: 可导入 Apache Ossie 文件、dbt 项目文件夹或其 semantic_manifest.json。
no_model_files: 该文件夹里没有 YAML 或 JSON 文件。
not_utf8: "{name} 不是 UTF-8 文本，请另存为 UTF-8 后重新选择。"
import_too_large: 每次最多导入 {most} 个文件、共 {characters} 个字符。
not_carried_over: 未能导入的内容
export: 导出模型
export_title: 导出为 Apache Ossie
export_help: "{name} 已生成。"
not_exported: 其他工具无法获得的内容
download: 下载

# Changes to the model
change_added: 新增
change_changed: 修改
change_removed: 删除
changes_count: "{count} 处变更"
no_changes: 模型没有变化。
yaml_diff: YAML 的变更
saved_as: 已保存为版本 {version}
moved_on: 未保存：模型刚刚被修改过。预览已更新，请再次确认。
model_yaml: 模型的 YAML
version: 版本 {version}
version_edited: 版本 {version}，有未保存的修改
check: 检查
discard: 放弃修改
save_yaml_first: 当前项目的 YAML 有未保存的修改，请先保存或放弃，再创建新项目。
at_line: 第 {line} 行
model_valid: 模型检查通过
model_invalid: 模型有误，未保存。
conflict: 未保存：在你编辑期间，模型已更新到版本 {version}。若覆盖保存，将产生以下变更。
save_over: 覆盖版本 {version}
versions: 版本
versions_help: 恢复旧版本会把它另存为最新版本，历史不会丢失。
in_use: 使用中
restore: 恢复
restore_title: 恢复到版本 {version}？
undo_last: 撤销上一次修改
reason_connect_source: 连接数据库
reason_load_files: 导入文件
reason_undo_load: 撤销导入
reason_delete_file_table: 删除表
reason_apply_semantic_model: 编辑 YAML
reason_restore_semantic_model: 恢复版本
reason_redraft_semantic_model: 重新生成
reason_set_time_zone: 设置时区
reason_define_metric: 定义指标
reason_delete_metric: 删除指标
reason_set_metric_semantics: 编辑指标
reason_set_metric_tags: 设置指标标签
reason_accept_model_suggestions: 采纳建议
reason_apply_metric_pack: 添加指标包
reason_import_semantic_model: 导入模型

# Channels and notices
page_channels: 通知渠道
channels_help: 报告和告警的发送去向。
channels_to_send_to: 发送到
no_channels: 还没有通知渠道。
no_channels_for_viewer: 只有项目的分析师和管理员可以使用通知渠道。
channel_add: 添加渠道
channel_edit: 编辑 {name}
channel_delete_help: 使用该渠道的报告和告警将无法再发往这里，其所有者会收到提醒。
channel_test: 测试
channel_test_sent: 测试消息已发送到 {name}
channel_test_waiting: 发往 {name} 的测试消息仍在发送中
channel_owner: 所有者：{owner_id}
channel_is_shared: 已共享
channel_has_notices: 接收我的提醒
channel_gone: 一个你无法使用的渠道
channel_gone_hint: 它已被删除，或没有共享给你。
channel_name: 名称
channel_kind: 类型
channel_mail: 邮件
channel_wecom: 企业微信
channel_dingtalk: 钉钉
channel_feishu: 飞书
channel_slack: Slack
channel_serverchan: 微信（Server酱）
channel_pushplus: 微信（PushPlus）
channel_wxpusher: 微信（WxPusher）
channel_wpush: 微信（WPUSH）
channel_webhook: Webhook
channel_wecom_help: 在群设置中添加群机器人，然后粘贴它的 Webhook 地址。
channel_dingtalk_help: 在群中添加自定义机器人，安全设置选择“加签”，然后粘贴它的地址和密钥。
channel_feishu_help: 在群设置中添加自定义机器人，然后粘贴它的 Webhook 地址。
channel_slack_help: 在 Slack 应用中启用 Incoming Webhooks，为频道添加一个，然后粘贴它的地址。
channel_serverchan_help: 登录 sct.ftqq.com，然后粘贴你的 SendKey。
channel_pushplus_help: 登录 pushplus.plus，然后粘贴你的 token。
channel_wxpusher_help: 粘贴应用的 appToken 并填写接收者，或只粘贴你自己的 SPT。
channel_wpush_help: 登录 wpush.cn，绑定微信，然后粘贴你的 API Key。
channel_webhook_help: 每条消息以 JSON 形式 POST 到该地址，并按 Standard Webhooks 规范签名。
channel_url: Webhook 地址
channel_token: 令牌
channel_secret: 签名密钥
channel_secret_hint: 仅当机器人启用了签名校验时填写。
channel_webhook_secret_hint: 请现在就把它复制给接收方，保存后不再显示。
channel_stop_signing: 移除密钥
channel_unchanged: 留空表示不更改
channel_addresses: 收件人
channel_addresses_hint: 邮箱地址，用逗号或换行分隔。
channel_targets: 接收者
channel_targets_hint: UID 和主题编号，用逗号分隔。使用 SPT 时留空。
channel_topic: 群组编码
channel_topic_hint: 留空则只发给你自己。
channel_share: 允许项目的分析师向它发送
channel_share_hint: 一旦有其他人使用，只有管理员才能更改它的去向。
channel_notices: 把我的提醒发到这里
channel_notices_hint: 例如告警规则失效，或报告未能送达。
channel_is_fixed: 其他人正在使用该渠道，只有管理员才能更改它的去向。
mail_server: 邮件服务器
mail_operators: Leadline 的服务器
mail_own: 我自己的服务器
mail_another: 另一台服务器
mail_host: 主机
mail_port: 端口
mail_security: 加密方式
mail_unencrypted: 不加密
mail_user: 用户名
mail_password: 密码或授权码
mail_sender: 发件人地址
mail_sender_hint: 默认同用户名
delivery_log: 发送记录
delivery_log_help: 最近 90 天。
no_deliveries: 没有记录。
delivery_channel: 渠道
delivery_any_channel: 全部渠道
delivery_state: 结果
delivery_any_state: 全部结果
delivery_sent: 已发送
delivery_pending: 等待中
delivery_failed: 失败
delivery_attempts: 已尝试 {count} 次
delivery_next: 下次尝试：{time}
delivery_retry: 重试
notices: 提醒
notices_unread: 提醒，{count} 条未读
no_notices: 没有需要你处理的事项。
notice_new: 新
notice_open: 查看

# The Dashboards page
page_dashboards: 看板
dash_all: 全部看板
dash_none: 还没有看板。项目有数据后会自动生成一个。
dash_new: 新建看板
dash_starter: 自动生成
dash_tiles: '{count} 张卡片'
dash_tiles_one: '{count} 张卡片'
dash_refresh: 刷新
dash_duplicate: 创建副本
dash_share: 共享
dash_settings: 设置
dash_delete: 删除看板
dash_delete_help: 看板会对所有人删除，相关的告警和订阅会保留。
dash_conflict: 其他人刚刚修改了这个看板，你的修改未保存。现在显示的是最新版本。
dash_subscribe_help: 标签页“{tab}”将按当前的卡片、时间范围和筛选条件，以报告形式发送。
dash_tabs: 标签页
dash_tab: 标签页
dash_add_tab: 添加标签页
dash_edit_tab: 编辑标签页
dash_delete_tab: 删除标签页
dash_delete_tab_help: 其中的卡片会一并删除。
dash_position: 位置
dash_title: 标题
dash_title_hint: 默认根据查询生成
dash_no_tiles: 还没有卡片
dash_no_tiles_help: 提一个问题来添加卡片，或从对话、报告中添加结果。
dash_add: 添加
dash_add_tile: 添加卡片
dash_edit_tile: 编辑卡片
dash_remove_tile: 从看板移除
dash_remove_tile_help: 所有能看到这个看板的人都将看不到这张卡片。
dash_question: 问题
dash_question_hint: 各渠道的收入
dash_question_help: 问题中不写时间时，卡片使用看板的时间范围。
dash_question_kept: 留空则保留原查询。
dash_follows: 使用看板的时间范围
dash_follows_hint: 替换查询自带的时间范围。
dash_show: 显示为
dash_show_auto: 自动
dash_show_kpi: 指标及其变化
dash_show_line: 折线图
dash_show_area: 面积图
dash_show_bar: 柱状图
dash_show_pie: 饼图
dash_show_table: 表格
dash_against: 上期 {value}
dash_chart_of: '{title}的图表。数据见卡片详情。'
dash_details_of: '{title}的详情'
dash_too_slow: 这张卡片用时过长，请刷新重试。
dash_why: 为什么？
dash_why_of: 变化原因：{title}
dash_alert_me: 提醒我
dash_alert_saved: 告警已保存，可在“告警”页查看。
dash_arrange: 调整布局
dash_arrange_help: 拖动卡片的手柄，或聚焦手柄后按方向键。
dash_move: 移动{title}
dash_resize: 调整{title}的大小
dash_moved: 第 {position} 位，共 {count} 位
dash_resized: '{width} 列 × {height} 行'
dash_controls: 时间范围和筛选条件
dash_controls_help: 它们会应用到所有适用的卡片，不适用的卡片会注明。保存为默认之前，只有你能看到变化。
dash_template: 使用筛选模板
dash_period_hint: 例如：上个季度
dash_from: 或从
dash_to: 至
dash_apply: 应用
dash_reset: 重置
dash_remove_filter: 移除筛选条件 {filter}
dash_save_controls: 保存为默认
dash_controls_saved: 现在所有人打开看板时都会使用这些条件。
dash_all_time: 全部时间
dash_other_period: 其他时间范围…
dash_period_yesterday: 昨天
dash_period_last_7_days: 近7天
dash_period_last_30_days: 近30天
dash_period_last_90_days: 近90天
dash_period_this_month: 本月
dash_period_last_month: 上个月
dash_period_last_12_months: 近12个月
dash_period_this_year: 今年
dash_pin: 添加到看板
dash_pin_title: 添加到看板
dash_over_time: '{title}趋势'
dash_pin_to: 看板
dash_pin_new: 新看板…
dash_pin_name: 看板标题
dash_pin_choose: 请选择要添加的内容。
dash_pinned: 已添加到“{title}”。
dash_open: 打开看板

# The Reports page
page_reports: 报告
tool_generate_report: 正在生成报告
report_open: 打开报告
reports_tab_written: 报告
reports_tab_templates: 模板
reports_tab_subscriptions: 订阅
reports_tab_rules: 业务规则
report_wish: 想要一份什么报告？
report_write: 生成报告
report_of_day: 日报
report_of_week: 周报
report_of_month: 月报
reports_so_far: 已有的报告
no_reports: 还没有报告。
report_from_subscription: 订阅
report_from_alert: 告警
report_queued: 排队中
report_waiting: 等待数据
report_running: 生成中
report_failed: 失败
report_planning: 正在规划报告…
report_progress: 已完成 {done} / {count} 个步骤…
report_is_waiting: 数据尚未到齐。到齐之后或等待结束时会生成报告。
report_print: 打印
report_send: 发送
report_sent: 报告正在发送。
report_send_help: 收件人看到的数字与你看到的相同。之后，数据权限不低于你的项目成员也能打开这份报告。
report_choose_channel: 请选择一个渠道。
report_delete_help: 指向它的链接将失效。
subscribe: 订阅
save_as_template: 存为模板
templates_help: 模板保存报告的各个步骤，可以对任意时段再次运行。
no_templates: 还没有模板。
template_new: 新建模板
template_edit: 编辑模板
template_saved: 模板已保存。
template_name: 名称
template_period_hint: 例如“上周”或“上个月”。
template_wish: 报告内容
template_wish_hint: 下一步可以修改各个步骤。
template_draft: 生成步骤
template_steps: 步骤
template_steps_help: 写一个不带时段的问题，例如“各国家的收入”。
template_steps_count: "{count} 个步骤"
template_steps_count_one: 1 个步骤
template_is_shared: 已共享给项目
template_delete_help: 由它生成的报告和订阅会保留。
step_kind: 步骤类型
step_question: 问题
step_title: 标题（可选）
step_add: 添加步骤
step_up: 上移
step_figures: 核心指标
step_trend: 趋势
step_breakdown: 构成
step_table: 表格
step_cause: 原因分析
step_figures_hint: 一个或多个指标
step_trend_hint: 一个指标
step_breakdown_hint: 某个维度下的一个指标
step_table_hint: 任意问题
step_cause_hint: 自动选择变化最大的指标，也可指定
subscriptions_help: 每次运行都对最新的时段执行同样的查询。
no_subscriptions: 还没有订阅。
subscription_new: 新建订阅
subscription_edit: 编辑订阅
subscription_saved: 订阅已保存。
subscription_help: 订阅以你的权限运行，收件人看到的数字与你看到的相同。
subscription_zone: 时区
subscription_zone_hint: 与项目相同
subscription_wait: 等待迟到数据的小时数
when_late: 数据仍未到齐时
when_late_hold: 通知我，不发送
when_late_send: 通知我，标注后发送
subscription_next: 下次：{time}
subscription_paused: 已暂停
subscription_pause: 暂停
subscription_resume: 恢复
subscription_run: 立即运行
subscription_not_run: 还没有运行过。
subscription_delete_help: 已生成的报告会保留。
schedule_every: 频率
schedule_day: 每天
schedule_week: 每周
schedule_month: 每月
schedule_cron: Cron 表达式
schedule_weekday: 星期
schedule_monthday: 日期
schedule_time: 时间
schedule_cron_hint: 依次为分、时、日、月、星期。
schedule_day_at: 每天 {time}
schedule_week_at: 每{weekday} {time}
schedule_month_at: 每月 {day} 日 {time}
rules_help: 规定每个指标升高还是降低更好，以及出现变化时给出什么建议。
rules_reset: 恢复默认
rules_reset_help: 本项目自己的规则将被删除。

# The Segments and Analyses pages
page_segments: 分群
segments_help: 可以在任何提问中直接用名称引用的用户群体。
segment_all: 你的和与你共享的
segment_new: 新建分群
segment_edit: 编辑分群
segment_none: 还没有分群
segment_none_help: 描述哪些用户属于它，例如“近30天付费超过100且7天未登录”，之后就能用名称提问。
segment_delete_help: 所有用到它的内容都会报错，对每个人都是如此。
segments_of_model: 项目自带的分群
segments_of_model_help: 所有人都可以使用。管理员可在“数据”页的模型中编辑。
segment_out_of: "/ {total}（{share}）"
segment_first: 仅显示前 {count} 个。
segment_name_help: 提问时用这个名称。
segment_in_words: 用文字描述
segment_as_conditions: 逐条设置条件
segment_definition: 哪些用户属于它
segment_definition_help: 用“且”连接多个条件。预览会显示它们被如何理解。
segment_example: 近30天付费超过100且7天未登录
segment_table: 选取对象
segment_deeds: 行为
segment_add_deed: 添加行为
segment_add_threshold: 添加阈值
segment_whether: 有无
segment_has: 有
segment_lacks: 没有
segment_number: 数值
segment_add: 添加分群
record_conflict: 其他人刚刚修改了它，你的修改未保存。再次保存会覆盖对方的修改；取消后重新编辑可查看对方的版本。
segment_gone: 你无法使用的分群
in_segment: 属于
not_in_segment: 不属于
event: 事件
take_out: 移除
record_copy: 创建副本
period_example: 例如 近30天
page_analyses: 分析
analyses_help: 趋势、漏斗、留存和活动分析。每个人看到的都是自己有权查看的数据。
analyses_tab_saved: 分析
analyses_tab_compare: 时段对比
analyses_tab_filters: 筛选模板
analysis_all: 你的和与你共享的
analysis_new: 新建分析
analysis_edit: 编辑分析
analysis_none: 还没有分析
analysis_none_help: 保存趋势、漏斗、留存表或活动前后对比，每次打开都会重新计算。
analysis_delete_help: 共享对象也将看不到它。不会删除任何数据。
analysis_trend: 趋势
analysis_funnel: 漏斗
analysis_retention: 留存
analysis_campaign: 活动
analysis_trend_help: 指标随时间的变化。
analysis_funnel_help: 按顺序完成每一步的数量。时间范围和最后的筛选条件作用于第一步。
analysis_retention_help: 在该时间范围内注册的用户中，之后某天、某周或某月回访的比例。
analysis_campaign_help: 对比活动前、中、后。长度不同的阶段按日均比较。
analysis_usual_period: 近30天
analysis_other_period: 其他时间范围
analysis_apply: 应用
analysis_add_metric: 添加指标
analysis_grain: 时间粒度
analysis_in_total: 不分时间
analysis_automatic: 自动
by_hour: 按小时
by_day: 按天
by_week: 按周
by_month: 按月
by_quarter: 按季度
by_year: 按年
funnel_steps: 步骤（按顺序）
funnel_add_step: 添加步骤
funnel_step_name: 名称（可选）
funnel_within: 完成时限（小时）
funnel_rates: 占上一步 {previous} · 占第一步 {first}
retention_returns: 怎样算回访
retention_unit: 统计单位
retention_ages: 第几期
campaign_start: 开始日期
campaign_end: 结束日期
campaign_before: 活动前天数
campaign_after: 活动后天数
campaign_as_long: 与活动天数相同
compare_example: 本月, 上个月
compare_add: 添加时段
compare_go: 对比
filter_template_all: 你的和与你共享的
filter_template_new: 新建模板
filter_template_edit: 编辑模板
filter_template_none: 还没有筛选模板
filter_template_none_help: 保存常用的筛选条件和时间范围，应用到任何分析或对比。
filter_template_delete_help: 共享对象也将看不到它。

# The Alerts page
page_alerts: 告警
tool_create_alert_from_text: 正在设置告警
tool_backtest_alert_rule: 正在回测规则
alert_tab_rules: 规则
alert_tab_incidents: 事件
alert_tab_silences: 静默
alert_tab_log: 通知日志
alert_rules_count: '{count} 条规则'
alert_rules_count_one: '{count} 条规则'
alert_open_count: '{count} 个未结事件'
alert_open_count_one: '{count} 个未结事件'
alert_behind: 有检查或消息已延误超过五分钟，请联系 Leadline 的运维人员查看服务状态。
alert_log_help: 发往各渠道的每条告警和恢复通知及其结果。
alert_no_log: 还没有告警发送到渠道。
alert_no_rules: 还没有监控任何指标
alert_no_rules_help: 每条规则监控一个指标，出问题时只通知一次，并附上原因。周末、节假日和数据延迟都不会被当作下跌。
alert_no_rules_for_viewer: 创建告警需要本项目的分析师角色。
alert_add: 新建告警
alert_edit: 编辑告警
alert_delete: 删除这条告警？
alert_delete_help: 它的事件和静默将一并删除。
alert_owner: 创建者：{owner_id}
alert_state_new: 检查中
alert_state_ok: 正常
alert_state_firing: 告警中
alert_state_late: 等待数据
alert_state_broken: 出错
alert_state_shared: 他人共享
alert_state_paused: 已暂停
alert_test: 立即测试
alert_send_test: 发送测试消息
alert_test_sent: 测试消息已发出。
alert_is_silenced: 目前处于静默期，消息暂不发送。
alert_silence: 静默
alert_pause: 暂停
alert_resume: 恢复
alert_sent_to: 发送到
alert_as_notice: 所有者（站内通知）
alert_checked: 上次检查
alert_next_check: 下次检查
alert_value: 要查看的取值
alert_legend_value: 实际值
alert_legend_agent_driven: 正常范围
alert_legend_change: 允许的变化
alert_legend_breach: 触发
alert_legend_late: 数据延迟或缺失
alert_open_incidents: 未结事件
alert_all_incidents: 全部事件
alert_incidents_help: 每个事件一条记录，无论持续多久。
alert_no_incidents: 还没有发生过事件。
alert_incident_hidden: 链接中的事件已被删除，或属于别人的规则。只有规则的所有者和项目管理员能看到它的事件。
alert_status_open: 未处理
alert_status_acknowledged: 已确认
alert_status_resolved: 已结束
alert_periods: 持续 {count} 期
alert_acknowledge: 确认
alert_resolve: 关闭事件
alert_delete_incident: 删除这条事件记录？
alert_of_rule: 规则：{rule_title}
alert_cause: 原因
alert_open_report: 查看报告
alert_report_waiting: 报告正在生成。
alert_report_failed: 报告生成失败。
alert_history: 经过
alert_event_opened: 事件开始
alert_event_reopened: 数据修订后重新打开
alert_event_alerted: 已发出告警
alert_event_reminded: 已发出提醒
alert_event_silenced: 因静默而暂缓发送
alert_event_suppressed: 距上次告警不足 30 分钟，暂缓发送
alert_event_recovered: 事件结束
alert_event_told_recovery: 已发出结束通知
alert_event_failed: 有内容未能发出
alert_event_acknowledged: '{user} 已确认'
alert_silences_help: 静默期间仍会记录事件；静默结束时仍未恢复的，届时发出告警。
alert_no_silences: 没有静默。
alert_add_silence: 新建静默
alert_edit_silence: 编辑静默
alert_delete_silence: 删除这条静默？
alert_delete_silence_help: 被它暂缓且仍未恢复的告警将立即发出。
alert_applies_to: 适用于
alert_my_rules: 我的全部规则
alert_all_rules: 所有人的规则
alert_rules_of: '{owner_id} 的全部规则'
alert_silence_when: 时间
alert_for_hours: 从现在起 {count} 小时
alert_for_hours_one: 从现在起 {count} 小时
alert_for_days: 从现在起 {count} 天
alert_between: 指定起止时间
alert_every_day: 每天
alert_from: 开始
alert_until: 结束
alert_in_zone: 时区：{zone}
alert_reason: 原因
alert_daily: 每天 {from} – {to}
alert_silence_active: 生效中
alert_silence_waiting: 待生效
alert_silence_over: 已结束
alert_sentence: 用一句话描述，或填写下面的表单
alert_sentence_hint: 收入比上周下降20%时提醒我
alert_fill_in: 填入
alert_sum_of: '{label}合计'
alert_count_of: '{label}数量'
alert_other_metrics: 跨表指标
alert_a_formula: 自定义公式…
alert_dimension: 分别监控
alert_whole: 只看整体
alert_grain: 判断周期
alert_grain_hour: 每小时
alert_grain_part: 每天（截至某一时刻）
alert_grain_day: 每天
alert_grain_week: 每周
alert_grain_month: 每月
alert_until_hour: 截至
alert_add_filter: 添加筛选条件
alert_remove_filter: 删除筛选条件
alert_field: 字段
alert_test_kind: 比较方式
alert_values: 取值，用逗号分隔
alert_op_in: 是
alert_op_not_in: 不是
alert_op_gt: 大于
alert_op_gte: 不小于
alert_op_lt: 小于
alert_op_lte: 不大于
alert_op_contains: 包含
alert_kind: 告警条件
alert_kind_agent_driven: 出现异常
alert_kind_change: 变化超过一定比例
alert_kind_threshold: 越过阈值
alert_op: 判断方式
alert_test_lt: 低于
alert_test_lte: 不高于
alert_test_gt: 高于
alert_test_gte: 不低于
alert_test_eq: 等于
alert_threshold: 阈值
alert_threshold_hint: 比率用小数，0.05 即 5%。
alert_direction: 方向
alert_direction_both: 上升或下降
alert_direction_fall: 下降
alert_direction_rise: 上升
alert_percent: 幅度至少（%）
alert_against: 对比
alert_against_week_ago: 一周前
alert_against_yesterday: 前一天
alert_against_month_ago: 一个月前
alert_against_year_ago: 一年前
alert_against_previous: 上一期
alert_sensitivity: 灵敏度
alert_sensitivity_low: 低
alert_sensitivity_normal: 中
alert_sensitivity_high: 高
alert_guidance: 你关心什么
alert_guidance_hint: 如果配置了语言模型，它在判断难以确定的情况时会参考这段话。
alert_backtest: 回测
alert_unfinished: 填完规则后，即可看到它过去会在何时触发。
alert_with_report: 每次告警后附上原因分析报告
alert_notice_hint: 未选择渠道时，两者都以站内通知发给你。
alert_more: 更多选项
alert_name_hint: 默认为规则的描述
alert_repeat: 确认前重复提醒
alert_no_repeat: 不提醒
alert_every_hours: 每 {count} 小时
alert_every_hours_one: 每 {count} 小时
alert_patience: 数据超过多少小时算延迟
alert_patience_hint: 默认 12，按小时判断时为 1。

page_library: 资源库
library_help: 你在这个项目中能看到的全部资源，以及用于共享的群组和空间。
library_tab_search: 搜索
library_tab_spaces: 空间
library_tab_groups: 群组
library_kind: 类型
library_empty: 没有找到任何内容。
library_unavailable: 暂时无法搜索这一类：{kind}
kind_dashboard: 看板
kind_analysis: 分析
kind_filter_template: 筛选模板
kind_saved_query: 已存查询
kind_segment: 用户分群
kind_report: 报告
kind_report_template: 报告模板
kind_subscription: 订阅
kind_alert_rule: 告警规则
kind_group: 群组
kind_space: 空间
space_new: 新建空间
space_help: 放进空间的资源对其成员开放，权限以各人在空间中的权限为准。
space_none: 还没有空间。
group_new: 新建群组
group_help: 与群组共享后，之后加入的人也有同样的权限。
group_none: 还没有群组。
group_viewer: 成员
group_editor: 成员
group_owner: 管理者
group_gone: 已删除的群组
team_name: 名称
team_description: 说明
team_members: 成员
team_count: "{count} 个成员"
team_count_one: "{count} 个成员"
team_delete_help: 成员将失去由此获得的权限，其他内容不会被删除。
right_viewer: 可查看
right_editor: 可编辑
right_owner: 所有者
right_of: "{name} 的权限"
member_add: 添加成员或群组
member_remove: 移除 {name}
member_users: 成员
member_groups: 群组
share: 共享
share_title: 共享与标签
share_owner: 由 {name} 创建
share_project: 项目中的所有人
share_none: 无
share_saved: 已保存。
share_gone: 它已被删除，或已不再与你共享。
share_help: 共享的是定义。每个人只能看到自己权限范围内的数据。
share_figures_help: 已存的数字只对能看到其背后全部数据的人开放。其他人看到的是按自己权限重新计算的结果。
tags_help: 用逗号分隔。
report_rerun: 这份报告含有你无权查看的数据，正在按你的权限重新生成。
channels_whose_data: 这些渠道的接收人会收到 {name} 所能看到的数字，与接收人自己的权限无关。

page_scenarios: 场景
scenarios_help: 基于你的文档和记录工作的助手，每个由一份 YAML 文件定义。
scenario_tab_choose: 选择
scenario_tab_log: 审计日志
scenario_open: 打开
scenario_try: 用演示数据试试
scenario_needs_model: 需要语言模型
scenario_no_model: 无需模型即可使用
scenario_problems: 以下文件无法使用
scenario_own: 要添加自己的场景，把 YAML 文件放进服务器的 scenarios 文件夹即可，无需重启。
scenario_no_project: 场景需要在项目中运行，而你还没有项目。
scenario_create_project: 创建项目
scenario_gone: 没有场景 {id}。如果是文件有误，场景页面会给出说明。
scenario_placeholder: 向{name}提问
scenario_review: 审核 {name}
scenario_documents: 管理它的文档。
scenario_audited: 每次运行都会记录，管理员可以查看。
tool_query_demo_records: 正在查询记录
tool_calculate_rate: 正在计算比率
tool_check_required_fields: 正在检查必填项
tool_generate_action_items: 正在生成行动项
output_general_answer: 带出处的回答
output_document_review_report: 审核报告
output_ticket_response: 工单回复
output_quality_report: 质量报告
output_risk_audit_report: 风险审核报告
output_own: 自定义格式
output_risk: 风险：{level}
output_priority: 优先级：{level}
output_likelihood: 可能性：{level}
output_escalate: 需要升级
output_issues: 问题
output_no_issues: 没有列出问题。
output_suggestion: 建议：
output_missing_clauses: 缺失的条款
output_missing: 缺少的信息
output_observations: 记录显示
output_causes: 可能的原因
output_actions: 行动项
output_reply: 回复草稿
output_copy: 复制回复
output_copied: 已复制。
raw_output: 模型的原始回答（未经核对）
level_low: 低
level_medium: 中
level_high: 高
decision_approve: 建议：通过
decision_review: 建议：人工复核
decision_reject: 建议：驳回
action_task: 事项
action_owner: 负责人
action_priority: 优先级
action_due: 期限
passages: 片段
passages_cited: 出处
passages_other: "{count} 个未被引用的片段"
passages_other_one: "{count} 个未被引用的片段"
passage_number: 片段 {number}
passage_cited: 已引用
run_log_all: 所有人的运行记录，内容由各场景的审计开关决定。
run_log_own: 你的运行记录，内容由各场景的审计开关决定。管理员也可以查看。
no_runs: 没有运行记录。
run_any: 全部
run_scenario: 场景
run_status: 状态
run_success: 已回答
run_needs_clarification: 需要补充
run_needs_confirmation: 已请求确认
run_error: 错误
run_message: 消息
run_answer: 回答
run_refusals: 未被采纳
run_tools: 工具调用
run_by: 运行信息
run_output: 结构化输出
run_withheld: 这次运行用到了私有或已删除的文档，因此不显示内容。
run_not_logged: 这个场景不记录此项。

# Signing in, and the Settings page
sign_in: 登录
password: 密码
no_password: 没有密码，或忘记了密码？
wrong_password: 用户名或密码不正确。
too_many_attempts: 密码错误次数过多。请在 {minutes} 分钟后重试，或向管理员索取链接。
link_spent: 此链接已被使用或已过期。请向管理员索取新的链接。
join_title: 设置你的密码
join_action: 保存并登录
password_current: 当前密码
password_new: 新密码
password_again: 再输入一次
password_hint: 至少 {count} 个字符。
password_weak: 这个密码太容易猜到。请使用至少 {count} 个字符，其中至少五个互不相同。
password_differs: 两次输入的密码不一致。
password_wrong: 当前密码不正确。如果忘记了，可以请管理员重置。
password_set: 设置密码
password_set_help: 你还没有密码。设置后，无需链接即可登录。
password_change: 修改密码
password_change_help: 修改后，你在其他设备上的登录将失效。
password_saved: 密码已保存。
page_settings: 设置
settings_profile: 个人资料
settings_keys: API 密钥
settings_members: 成员
settings_users: 用户
settings_models: 模型
settings_usage: 用量
settings_audit: 审计日志
settings_integrations: 集成
revoke_all_section: 凭据泄露时
revoke_all: 全部吊销
revoke_all_title: 吊销你的全部凭据？
revoke_all_help: 你的所有会话、API 密钥、JWT 和链接都将失效，密码保持不变。
role: 角色
role_viewer: 查看者
role_analyst: 分析师
role_admin: 项目管理员
roles_help: 查看者可以提问。分析师还可以保存、分享、订阅和设置告警。项目管理员还可以管理数据、模型和成员。
administrator: 系统管理员
administrator_help: 管理用户和模型，并且是所有项目的管理员。
keys_help: 程序或 AI 客户端可凭密钥以你的身份操作。
no_keys: 还没有密钥。
key_add: 新建密钥
key_create: 创建密钥
key_name: 名称
key_name_example: 用于什么
key_expiry: 有效期
key_days: "{count} 天"
key_never: 永久
key_role: 最高角色
key_any_role: 不限
key_projects: 项目
key_projects_hint: 不勾选则可访问全部项目。
key_once: 请立即复制此密钥，它不会再次显示。
key_used: 上次使用：{time}
key_unused: 从未使用
key_until: 有效期至 {time}
key_for_ever: 永久有效
key_expired: 已过期
key_revoke: 吊销
key_revoke_title: 吊销 {name}？
key_revoke_help: 使用此密钥的程序将立即无法访问。
members_of: "{name} 的成员"
project_member_add: 添加成员
project_member_unknown: 没有这个用户。可以请系统管理员发出邀请。
project_member_role: "{name} 的角色"
project_member_remove: 移除
project_member_remove_title: 将 {name} 移出此项目？
project_member_remove_help: 对方将立即无法访问此项目的数据、协作组和空间，其创建的内容会保留。
user_id: 用户名或邮箱
user_name: 显示名称
user_search: 查找用户
no_users: 没有匹配的用户。
user_roles: 角色
user_no_roles: 尚未加入任何项目
user_add_role: 添加项目
user_attributes: 属性
user_attributes_hint: 行过滤根据这些属性决定用户能看到哪些行。多个值用逗号分隔。
user_attribute: 属性名
user_values: 属性值
user_values_example: 华东, 华北
user_add_attribute: 添加属性
user_repeat: "{name} 重复出现。"
user_invite: 邀请用户
user_make_invitation: 创建邀请
user_edit: 编辑 {name}
user_invited: 已邀请
user_deactivated: 已停用
user_signed_in: 上次登录：{time}
user_never_signed_in: 尚未登录
user_reinvite: 重新邀请
user_reinvite_help: 将为 {name} 生成新链接，之前的链接随即失效。
user_reset: 重置密码
user_reset_help: "{name} 的密码将被清除，登录随即失效。你会得到一个链接，供对方设置新密码。"
user_make_link: 生成链接
link_once: 请把此链接发给 {name}。它只能使用一次，有效期至 {time}，且不会再次显示。
user_deactivate: 停用
user_deactivate_title: 停用 {name}？
user_deactivate_help: 对方的会话、密钥和进行中的回答将立即终止，订阅和告警规则将暂停。其创建的内容会保留。
user_reactivate: 重新启用
endpoints_title: 语言模型
endpoints_help: 常规问题不需要模型。设置默认模型后，未单独配置的智能体都会使用它。
agent_default: 默认
agent_supervisor: 对话
agent_query: 理解问题
agent_analyst: 变动归因
agent_report: 报告
agent_watcher: 告警
agent_embedding: 文档检索（向量模型）
endpoint_none: 未配置模型
endpoint_local: 未单独配置，使用内置检索
endpoint_from_default: 使用默认模型
endpoint_from_settings: 来自服务器配置
endpoint_then: 备用：{model}
endpoint_choose: 选择模型
endpoint_test: 测试
endpoint_works: "{model} 可用，耗时 {seconds} 秒。"
endpoint_model: 模型
endpoint_url: 基础 URL
endpoint_url_hint: 留空则使用服务商的官方地址。
endpoint_key: API 密钥
endpoint_drop_key: 删除已保存的密钥
endpoint_fallback: 备用模型（此模型失败时使用）
endpoint_tuning: 参数与限制
endpoint_temperature: 温度
endpoint_max_tokens: 最长回复（token）
endpoint_timeout: 最长无响应时间（秒）
endpoint_time_limit: 单次调用时限（秒）
endpoint_retries: 重试次数
endpoint_delete_help: 其密钥将被删除，之后将使用默认模型或服务器配置。
usage_title: 模型 token 用量
usage_help: 配额在 UTC 零点重置。
usage_today: 今日 {used}，不限量
usage_of_quota: 今日 {used} / {daily_tokens}
usage_month: 近 30 天 {total}
usage_day: 日期（UTC）
usage_tokens: Token 数
usage_none: 近 30 天没有用量。
quota_set: 设置配额
quota_of: "{name} 的配额"
quota_tokens: 每日 token 数
quota_hint: 留空则使用服务器的默认值。不需要模型的问题始终可用。
quota_spent: 配额已用完
audit_help: 谁做了什么，最新的在前。机密信息已隐去。
audit_user: 用户
audit_operation: 操作
audit_project: 项目
audit_outcome: 结果
audit_since: 开始日期
audit_until: 结束日期
audit_search: 请求包含
audit_any: 全部
audit_ok: 成功
audit_failed: 失败
audit_forbidden: 无权限
audit_nobody: 未登录
audit_duration: 耗时
audit_trace: 追踪 ID
audit_none: 没有匹配的记录。

# The connections page
page_connections: 连接
connections_help: 在 AI 客户端中使用 Leadline，也让它的助手使用其他系统的工具。两者都通过 MCP。
mcp_clients: 在 AI 客户端中使用 Leadline
mcp_clients_help: 客户端以你的身份操作，只能看到你有权查看的内容。Leadline 无需配置语言模型。
mcp_client: 客户端
mcp_in_claude_code: 在终端中运行。
mcp_in_claude_desktop: 添加到 claude_desktop_config.json。那台电脑需已安装 Leadline，命令请写完整路径。
mcp_in_cursor: 添加到 ~/.cursor/mcp.json。
mcp_new_key: 生成并填入 API 密钥
mcp_key_once: 密钥只显示这一次。任何持有它的人都能以你的身份操作。
mcp_servers: 在 Leadline 中使用外部工具
mcp_servers_help: 助手可以调用这些服务器的工具。在你信任某个工具之前，每次调用都会先询问。
mcp_add: 添加服务器
mcp_edit: 编辑“{name}”
mcp_none: 还没有服务器。
mcp_yours: 在这个项目中，助手可以为你使用的外部工具。
mcp_none_for_you: 暂无。管理员可以添加服务器。
mcp_connecting: 正在连接
mcp_connected: 已连接
mcp_failed: 无法连接
mcp_off: 已停用
mcp_tools: "{count} 个工具"
mcp_tools_one: 1 个工具
mcp_no_tools: 还没有读取到工具。
mcp_sync: 检查
mcp_switch_on: 启用
mcp_switch_off: 停用
mcp_delete_help: 它的工具会立即从助手中移除，保存的 URL 和请求头也会被删除。
mcp_use: "{name} 的使用方式"
mcp_use_confirm: 每次询问
mcp_use_trusted: 信任
mcp_use_off: 不提供
mcp_trust_help: 受信任的工具无需询问即可运行，并可能收到用户可见的数据。服务器修改该工具后，信任即失效。
mcp_schema: 输入参数
mcp_name: 名称
mcp_name_hint: 小写字母和数字。它的工具名为“名称__工具”。
mcp_transport: 传输方式
mcp_http: Streamable HTTP
mcp_sse: SSE
mcp_stdio: 本地命令
mcp_url: URL
mcp_headers: 请求头
mcp_headers_hint: "每行一个，格式为 Name: value。加密保存。"
mcp_headers_kept: 留空则保留 {names}。更换 URL 时需重新填写。
mcp_bad_header: "每个请求头单独一行，格式为 Name: value。"
mcp_command: 命令
mcp_command_hint: 只能选择运维人员在 LEADLINE_MCP_COMMANDS 中列出的命令。
mcp_role: 谁可以使用
mcp_role_admin: 项目管理员
mcp_role_analyst: 分析师和管理员
mcp_role_viewer: 所有项目成员
mcp_projects: 项目
mcp_projects_hint: 项目 ID，用逗号分隔。留空表示全部。
mcp_timeout: 每次调用的时限（秒）

# An AI client's confirmation
page_confirm: 确认操作
confirm_help: 有 AI 客户端请求以你的身份执行此操作。只有确实是你要求的，才请批准。
confirm_done: 已完成，可以回到 AI 客户端了。
confirm_unfinished: 已批准，但结果尚未确定。
confirm_finish: 继续完成
confirm_bad_link: 这个链接不完整，请让 AI 客户端重新提供。

page_documents: 文档
documents_help: 上传制度、手册和合同，找到能回答问题的段落。
no_documents: 这个文档集还没有文档。
document_collection: 文档集
document_collection_help: 选择一个，或输入新名称。
document_audience: 谁能检索新文档
document_private: 仅上传者
document_for_project: “{name}”的成员
document_for_everyone: 所有人
document_kinds: 支持 PDF、Word（docx）、Markdown、HTML 和文本。
document_add: 添加文档
document_replace: 替换
document_delete_help: 文档内容将被删除，之后不会再被检索到。
document_too_large: "{name} 过大：一个文档最多 {most} MiB。"
document_queued: 等待中
document_reading: 正在读取
document_embedding: 正在建立索引
document_keywords_only: 仅关键词
document_chunks: "{count} 个段落"
document_chunks_one: "{count} 个段落"
document_try: 试一试检索
document_question: 问题
document_search: 检索
document_page: 第 {page} 页
document_score: 得分 {score}
document_weak_match: 相关度低
