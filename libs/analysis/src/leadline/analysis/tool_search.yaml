# Chinese for words in the tools' names and descriptions, by which a Chinese message finds them.
tool_words:
  {指标: metric, 定义: define, 标签: tags, 同义词: synonyms, 模型: model, 版本: version, 历史: version, 撤销: undo,
   恢复: undo, 删除: delete, 保存: saved, 收藏: saved, 查询: query, 分享: share, 共享: share, 时区: zone, 文件: file,
   导入: load, 上传: load, 用户: user, 角色: role, 权限: role, 项目: project, 列出: list, 记住: remember, 忘记: forget,
   记忆: memory, 用量: usage, 配额: quota, 指标包: pack, 报告: report, 周报: report, 日报: report, 月报: report, 订阅: subscription, 模板: template,
   告警: alert, 报警: alert, 预警: alert, 静默: silence, 静音: silence, 规则: rule, 回测: backtest,
   看板: dashboard, 仪表盘: dashboard, 卡片: tile, 标签页: tab, 固定: pin, 复制: duplicate,
   分群: segment, 人群: segment, 漏斗: funnel, 留存: retention, 筛选: filter, 事件分析: analysis, 对比: compare,
   密钥: key, 审计: audit, 停用: deactivate, 吊销: revoke, 属性: attributes,
   日历: calendar, 节假日: holiday, 活动: campaign,
   文档: document, 资料: document, 知识库: knowledge, 手册: handbook, 制度: policy, 政策: policy, 规定: policy, 合同: contract, 流程: procedure}
stop_words: a an the to of for and or in on with my me i you it this that is are be please can what how by from as all
