asking_the_model: 这不是简单的指标问题，正在交给模型处理。
model_removed: 处理过程中模型被移除了。请设置模型后再提问。
unsupported: 模型的回答里有查询结果不支持的数字。
cut_off: 模型的回复因长度限制被截断了。
empty_reply: 模型返回了空的回复。
going_round: 模型一直在调用工具，却没有给出答案。
ask_again: 请把问题问得更具体一些，或者换一个模型。
in_its_place: 已改用计算得出的摘要。
cancelled: 你已停止这一轮对话。

go_ahead: 要继续吗？
changes: "这会对模型做 {count} 处改动：{changes}。"
change_added: 新增 {place}
change_changed: 修改 {place}
change_removed: 删除 {place}
saved: 已保存。
as_read: "{summary}（{reading}）"
outside_call: 调用外部服务器 {connection} 的 {tool}。
outside_not_sent: 无法连接外部服务器，{tool} 没有被调用。请稍后再试，或告知管理员。（{problem}）
outside_unknown: 没有收到 {tool} 的结果，无法确定它是否已执行，也没有重新发送。请先到对方系统核实。（{problem}）
carried_out: "已按你的确认执行：{summary}"
not_carried_out: "未执行：{summary}"
rejected: 这项操作未获批准，没有做任何改动。

no_such_result: "这段对话里没有 #{number} 号结果。"
no_result_yet: 还没有可以展示的结果，请先提一个问题。
one_reference: 没有语言模型时，一条消息只能引用一个之前的结果。
no_such_chart: 这个结果不适合画成这种图。
no_pie_chart: 饼图需要同一个总数的全部组成部分，最多十二项，且不能有负数。

project_tables: "这个项目有 {count} 张表：{tables}。"
attached_tables: "这段对话附带了 {count} 张表：{tables}。"
project_metrics: "除了计数、合计和平均值，还有 {count} 个已命名的指标：{metrics}。"
table_attached: "{name} 已成为这段对话中的表 {table}，共 {rows} 行。"
document_attached: "现在可以在这段对话中查阅 {name}。"
from_attachments: 这个结果来自附件，而不是项目的数据。
passages_from: "{name} 中与你的问题相关的段落："
report_progress: 已完成 {done} / {count} 个步骤…

semicolon: ；
needs_a_model: "{name}需要语言模型，但目前没有设置。管理员可以用 LEADLINE_MODEL 或 set_model_endpoint 设置。"
tools_closed: "本次运行无法使用 {tools}：你的角色没有权限，或其连接已断开。"
no_passages: "没有找到可作依据的片段。这个场景的文档应添加到文档集“{name}”。"
passages_found: "找到 {count} 个片段。"
best_passages: 没有设置语言模型，以下是最匹配的片段：
nothing_found: "你能检索的文档中没有关于“{about}”的内容。请换个说法，或向文档集“{name}”添加相关文档。"
not_in_the_documents: "文档无法回答这个问题。缺少的信息：{missing}"
which_document: 要审核哪份文档？请写出文件名、作为附件发送，或在冒号后粘贴正文。
nothing_to_review: 没有可审核的文档。请向这个场景添加文档、发送附件，或粘贴正文。
review_this: "审核 {name}"
too_long_to_review: "共有 {count} 个片段，而一次审核最多读 {most} 个。请拆分文档，或少选几份。"
reading: "正在通读 {names}。"
read_so_far: "已读 {done} / {count} 个片段。"
read_whole: "已通读 {names} 的全部 {count} 个片段。"
read_message: 已审核消息中的正文。
part_unread: 文档有一部分未能审核，因此没有报告。
notes_shortened: 各部分的笔记超出了提示词长度，回答依据的是精简后的笔记。
left_out: "模型给出的 {count} 项内容已全部或部分略去，因为其中的引用、引文或数字无法核实。"
withheld: （其中的数字或引用无法核实，已略去。请查看原文。）
not_approved: 模型建议通过，但仍有未决事项，或未查看到单据本身，因此需要人工复核。
unverified: 模型的回答中有来源不支持的引用、引文或数字，因此不予显示。
unparsable: "重试一次后，仍无法解析模型的回答。{reason}"
