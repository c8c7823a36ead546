tagline: 问数据，得到准确的数字。
signing_in: 正在登录…
sign_in_help: Leadline 不使用密码。请打开登录链接，下面的命令可以生成：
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
no_project_title: 还没有数据
no_project_help: 连接一个 PostgreSQL 数据库，或用 --demo 启动 Leadline：
time_zone: 时区
change_time_zone: 时区，例如 Asia/Shanghai
working: 处理中
steps: 步骤
query_data: 查询数据
describe_data: 读取数据模型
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
connection_lost: 无法连接 Leadline，刷新页面即可查看回答。
no_value: （空）
"yes": 是
"no": 否
