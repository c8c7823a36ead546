starter: 核心指标
overview: 概览
mine: 我的看板
copy_of: "{title}（副本）"
pinned: 已添加到“{title}”，可在“看板”页查看。
no_such_dashboard: 你可以编辑的看板中没有“{title}”。请换一个名称，或说“添加到看板”以加到你自己的看板。
several_dashboards: 有多个看板都叫“{title}”。请用结果下方的按钮选择一个。
only_sql: 这个问题需要 SQL，而卡片只能保存结构化查询。请问得简单一些。
nothing_to_send: 这个标签页没有卡片，因此没有内容可发送。
broken_tile: 请先修复或移除卡片“{title}”。{reason}
remarked: "{title}（{remarks}）"
