open: 在 Leadline 中打开
test_title: 来自 Leadline 的测试消息
test_line: 通知渠道“{channel}”工作正常，可以接收项目 {project} 的报告和告警。

undelivered_title: 未送达：{title}
undelivered_line: Leadline 已停止向“{channel}”发送这条消息。
undelivered_advice: 发送记录中列有这次及之后的失败，可以在那里重试。
redirected_title: 通知渠道“{channel}”的去向已更改
redirected_line: "{user} 更改了它的发送去向。请确认你的报告和告警是否仍应发往那里。"
unknown_channel: 未知渠道

# Why a delivery failed
gone: 该渠道已被删除，或已不再对发送者开放。
no_mail_server: 没有邮件服务器。请为该渠道填写自己的服务器，或请运维人员设置 LEADLINE_SMTP_URL。
stopped: 无法发送：{why}
unexpected: Leadline 出现意外错误，原因见其日志。
interrupted: Leadline 在最后一次发送途中停止，消息可能已经送达。
unreachable: 无法连接 {host}：{reason}
no_answer: "{host} 收到请求后没有答复，消息可能已经送达。"
redirect: "{host} 返回了重定向（{status}），Leadline 不会跟随。请为渠道填写最终的 URL。"
status: "{host} 返回状态码 {status}。{reason}"
refused: "{host} 拒绝了这条消息：{reason}"
unconfirmed: "{host} 没有确认这条消息，请检查渠道的类型和 URL。它的答复是：{reason}"
login: "{host} 拒绝了用户名或密码（{status}）。"
recipients: "{host} 拒绝了 {total} 位收件人中的 {count} 位：{reason}"
