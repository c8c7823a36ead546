# How a `why` is asked. Each entry is patterns. What is left once they are gone is a question for the parser.
asking:
  - '^(?:(?:so|and|but|ok|please|can you|could you|tell me|explain|find out|show me|i want to know|do you know|any idea)\b,? ?)*(?:why|how come)\b(?: (?:did|does|do|is|are|was|were|has|have|had)(?:n''t)?\b)?(?: (?:there(?: been)?|we (?:have|get|see|had|got))\b)?'
  - '^(?:what|who|which \w+)(?: (?:is|was|are|were|has))? (?:caus(?:ed|ing)|drove|driving|drives|explains?|(?:is |was )?behind|led to|made|happened (?:to|with)|accounts? for|contributed to|the (?:main |root )?(?:reasons?|causes?|drivers?) (?:for|of|behind|that))\b'
  - '^what''s (?:behind|driving|causing|the (?:reason|cause) (?:for|of))\b'
  - '^(?:please )?(?:explain|analy[sz]e|attribute|(?:find |do )?(?:the |a )?(?:root cause(?: analysis)?|attribution|reasons?|causes?) (?:of|for))\b'
  - '[,.;:?]? ?\b(?:why(?: is that)?|what happened|what''?s (?:going on|happening|up)|what is going on|root cause|attribution)$'
  - '^(?:请问|请|麻烦|帮我|帮忙|给我|我想知道|告诉我|那么?)*(?:(?:分析|解释|看|查|找|做)(?:一下|下|看|个)?)?'
  - '[,，]?(?:到底|究竟)?是?(?:为什么|为啥|为何|怎么(?!回事)|咋|(?:什么|哪[个些].{1,6}?)(?:原因|因素)?(?:导致|造成|引起)的?了?|什么原因|怎么回事)(?:会|又|突然)*'
  - '[,，]?的?(?:主要|根本)?(?:原因|根因|归因)(?:分析)?(?:是什么|是啥|在哪里?|有哪些)?$|^归因(?:分析)?'
  - '[呢啊呀吗]$|^最近|\b(?:lately|recently)\b|\bthan (?:usual|normal|expected)\b|比(?:平时|往常|预期)'

# A move, with the words that may stand before and after it. Only one is taken out, as another may be in a name.
before_a_move: '(?:\b(?:the|an?|this|that) )?(?:\b(?:is|are|was|were|not|so much|so|much|sudden(?:ly)?|sharp(?:ly)?|big|huge|recent|really|unusually|\d[\d.]* ?%) )*(?:一直|持续|在|没有?|不|这么|那么|如此|突然|大幅度?|明显|出现了?|发生了?|有所|一下子|特别|比较|变得?)*'
after_a_move: '(?: (?:so much|so fast|so sharply|sharply|suddenly|a lot|that much|again|(?:by )?(?:about |nearly |almost )?\d[\d.,]* ?(?:%|percent)|by half|by [$€£]?\d[\d.,]*k?))*(?: (?:in|of)\b(?! (?:\d|q\d|the (?:last|past))))?得?了?(?:[这那]么(?:多|大|厉害|快)|很多|不少|一半|\d[\d.]*%)?了?'
moves:
  fell:
    - '\b(?:(?:go(?:es|ne|ing)?|went) down|down(?:turn)?|drop(?:s|ped|ping)?(?: off)?|fall(?:s|en|ing)?|fell|declin\w+|decreas\w+|dip(?:s|ped)?|slump\w*|plung\w+|plummet\w*|crash(?:ed)?|tank(?:ed)?|shr[iau]nk\w*|low(?:er)?|(?:fewer|less)(?! than [$€£]?\d+\b(?![-/]))|worse|weak(?:er)?|bad)\b'
    - '下降|下跌|下滑|降低|减少|暴跌|大跌|骤降|回落|走低|偏低|[跌降掉少低差]'
  rose:
    - '\b(?:(?:go(?:es|ne|ing)?|went) up|up(?:tick)?|ris(?:e|es|en|ing)|rose|increas\w+|gr[eo]w(?:s|n|ing|th)?|jump\w*|spik\w+|surg\w+|soar\w*|climb\w*|doubl\w+|recover\w*|high(?:er)?|more(?! than [$€£]?\d+\b(?![-/]))|better|strong(?:er)?)\b'
    - '上升|上涨|增长|增加|提高|提升|暴涨|暴增|激增|飙升|回升|走高|偏高|[涨升多高]'
  moved:
    - '\b(?:chang(?:e|es|ed|ing)|mov(?:e|es|ed|ing|ement)|differen\w+|differ|fluctuat\w+|swing|anomaly|unusual|happen(?:ed)?)\b'
    - '变化|变动|波动|异常|异动|不同|不一样|变'

# Each is a pattern and what takes its place.
rewrites:
  - ['\b(?:it|that|this)$|^(?:it|that)\b', '']
  - ['(?<!more )(?<!less )(?<!fewer )\bthan(?: (?:in|on))?\b', ' vs ']
  - ['^(?!.*\bvs\b)(.*)\bfrom (.+?) to (.+)$', '\1 \3 vs \2']
  - ['^(?!.*\bvs\b)(.*)\bbetween (.+?) and (.+)$', '\1 \3 vs \2']
  - ['从(.+?)到((?:\d+年)?\d+月(?:\d+[日号])?|.+?[月日号天周年度])', '\2对比\1']
  - ['(?<![对相环同占])[比较](?![率例重])', '对比']
  - ['^(?:那|这|它)$', '']
comparing: '\bvs\b|对比'

# Where only the baseline is named. These are tried next.
with_its_period:
  - ['\b(?:vs|compared (?:to|with)) (?:the )?(?:last|previous) (week|month|quarter|year)$', 'this \1 vs last \1']
  - ['\b(?:vs|compared (?:to|with)) yesterday$', 'today vs yesterday']
  - ['对比上个?(周|月|季度)$', '本\1对比上\1']
