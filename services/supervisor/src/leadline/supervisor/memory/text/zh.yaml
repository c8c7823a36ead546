conversation: 在本次对话中
project: 在你于本项目的所有对话中
all_projects: 在你所有项目的对话中
kept_standing: 从现在起，{scope}：{understood}。之后的查询只要没有另行指定，都会加上这个条件。
kept_in_words: 已记住，{scope}有效：“{value}”。它不是我能直接应用的筛选条件，只有语言模型才能遵循。
replaces: 它取代了“{value}”。
expires: 它将于 {day} 过期。
to_drop: 要取消，请说“忘记{value}”。
to_keep: 要让其他对话也生效，请说“记住{value}”。
too_long: 一条记忆最多 {limit} 个字符，请说得简短一些。
too_many: 记忆已达 {limit} 条的上限，请先忘记一些。
not_followed: 你说过“{value}”。它在这里没有生效，因为只有语言模型才能遵循。要取消，请说“忘记{value}”。
left_to_the_model: 你说过“{value}”。它只能由语言模型遵循，请核对问题的理解里是否包含它。要取消，请说“忘记{value}”。

remembered: 我记得：
listed: "- {value}（{scope}；{how}）"
by_a_model: 只有语言模型才能遵循
nothing_remembered: 我没有在这里生效的记忆。可以说“记住……”或“以后……”来添加。
forgotten: 已忘记：
none_such: 我没有这样的记忆。
which_one: 要忘记哪一条？
forget: 忘记{value}
