# What a message asks Leadline to remember or forget. Each entry is patterns.

# Words that may stand before or after a fact, and that decide its scope.
frames:
  all_projects: ['(?:in|for|across) (?:all|every) (?:my )?projects?', '[在对]?(?:所有|全部|每个)的?项目[里中]?都?']
  conversation: ['(?:in|for)(?: the rest of)? this (?:conversation|chat|session)', 'for now', '在?(?:本次?|这次|这个|当前)(?:对话|会话|聊天)[里中]?']
  remember: ['(?:(?:can|could|will) you )?(?:please )?(?:remember|keep in mind)(?: that| to)?', '请?你?(?:帮我)?(?:记住|记一下|记下)']
  always: ['(?:i )?always', '总是|始终|永远']
  from_now_on: ['from (?:now|here) on|going forward', '以后都?|今后都?|从现在(?:开始|起)']
  by_default: ['unless i (?:say|tell you) otherwise', 'by default|default to', '接下来都?|除非我?另[有外]说明?|如果没有?特别说明|没有?特别说明的话|默认']
  polite: ['please|and|also|ok(?:ay)?|thanks|thank you', '请|谢谢']
# Any of these makes the message a fact. With only the others, it is one if it restricts or defines something.
sure_frames: [remember, from_now_on]
question: ['^(?:what|which|who|when (?!i )|where|why|how|is|are|do (?!not)|does|did|will)\b', '吗|呢$|多少|怎么|什么|哪|如何']
# After a fact, these begin a question of its own.
request: ['^(?:now |and )?(?:show|give|tell|list|compare|plot)\b', '^(?:现在|先)?(?:查|给我|看一?[下看]|列出|对比)']
polite_request: ['^(?:can|could|will) you\b']

# Ways to state a restriction, and how the parser is asked it. The first that matches the whole fact counts.
restrictions:
  'exclude {}':
    - "(?:(?:i|we) )?(?:don't|do not|never) (?:care about|count|include|show(?: me)?|want(?: to see)?|look at) (.+)"
    - '(?:exclude|excluding|ignore|leave out|without|skip|filter out) (.+)'
    - 'leave (.+) out'
  'only {}':
    - "(?:(?:i|we)(?:'m|'re| am| are)? )?(?:only|just) (?:care about|interested in|want(?: to see)?|look at|show(?: me)?|count|include|use|consider) (.+)"
    - "(?:(?:i|we) )?(?:(?:care|look|show(?: me)?|count|include|use|consider) )?(?:only|just) (?:about |at )?(.+)"
    - '(?:focus on|stick to|(?:filter|limit|restrict)(?: everything| it)? to) (.+?)(?: only)?'
    - '(.+) only'
  '排除{}': ['我?们?都?(?:排除|剔除|去掉|忽略|不看|不算|不含|不包括|不关心|不统计|不要(?:看|算|统计))掉?(.+?)(?:的?数据)?']
  '只看{}': ['我?们?都?(?:只|仅)(?:想|需要|要)?(?:看|关心|关注|统计|算|要|用|考虑|分析)(.+?)(?:的?数据)?']
only: ['(?:only |只看)(.+)']
# Ways to let a value through earlier restrictions, and how the parser is asked it.
widenings:
  'also {}':
    - "(?:(?:don't|do not|never|no longer) (?:exclude|ignore|leave out|filter out)|stop (?:excluding|ignoring)) (.+)"
    - '(?:also )?(?:(?:i|we) )?(?:also )?(?:(?:include|add|count|show(?: me)?|use|look at|want(?: to see)?) )?(.+?),? (?:too|as well|also)'
    - '(?:(?:i|we) )?also (?:(?:include|add|count|show(?: me)?|use|look at|want(?: to see)?) )?(.+)'
    - '(?:include|add) (.+)'
  '加上{}':
    - '我?们?(?:(?:也|还|同时)[要想]?(?:看|算上?|包[括含]|统计|加上)?|再?加上|算上|包[括含]|(?:不再|不要|别)排除)(.+?)(?:的?数据)?'
    - '把?(.+?)也(?:要|要?看|要?算上?|包[括含]|加上)'
# What may stand before a bare filter or period.
defaults: ['(?:use|assume|show(?: me)?|look at|(?:i|we) (?:want(?: to see)?|need|care about)|(?:my |the )?default (?:period|time range|range) is) (.+)', '(?:时间(?:范围)?[是为]?|我?[想要]看?|看|用|按|使用|查)(.+)']
definitions:
  - '(?:when i say|by) (.+?),? i mean .+'
  - '(.+?) (?:means|is defined as|stands for|refers to|=) .+'
  - '(?:我说的)?(.+?)(?:指的是|是指|的意思是|的口径是|等于|=).+'
thresholds: ['\b(?:above|below|over|under|more than|less than|at least|at most|threshold|target)\b.*\d', '(?:超过|高于|低于|大于|小于|至少|阈值|目标).*\d']
preferences: ['\b(?:prefer|like|answer|reply|call me)\b', '喜欢|偏好|习惯|回答|叫我']

recall:
  - "what (?:do|did) you (?:remember|know about me)(?: about me)?|what have you remembered|(?:show|list)(?: me)? (?:your|my|the) (?:memory|memories)"
  - '你?都?还?(?:记得|记住了?)(?:我的?)?(?:什么|哪些|些什么|啥)(?:内容|东西|事)?|(?:查看|显示|列出)(?:你的|我的)?记忆'
forget_all:
  - '(?:please )?(?:forget (?:everything|it all|all)(?: about me| you know(?: about me)?| i (?:said|told you))?|clear (?:your|my|the) memory)'
  - '请?(?:(?:忘记|忘掉|忘了)(?:所有|全部|一切)的?(?:内容|记忆|东西)?|全部忘[记掉]|清[除空](?:所有|全部)?记忆)吧?'
forget:
  - '(?:from now on,? )?(?:please )?(?:forget|stop remembering|stop filtering (?:by|on|to)) (?:about |that )?(.+)'
  - '请?(?:忘记|忘掉|忘了|别再记住?)(.+?)吧?'
  - '请?(?:以后)?(?:(?:取消|不要|不用|别|不)再?(?=只看|只统计)|取消(?=排除))(.+?)(?:的?(?:条件|筛选|限制))?[了吧]*'

# A model may store a fact only if the message has one of these, and the fact is not cut off from a negation.
lasting:
  - '\b(?:remember|in mind|note that|from (?:now|here) on|going forward|in (?:the )?future|next time|for now|by default|prefer|i mean|means)\b'
  - '\b(?:(?:i|we) (?:always|never|only)|(?:always|never) (?:use|show|exclude|include|count)|this (?:conversation|chat))\b'
  - '记住|记一下|记下|以后|今后|从现在|默认|下次|偏好|习惯|是指|指的是|本次对话'
negation: ["\\b(?:not|no|never|stop|forget|exclude|except|without)\\b|n't", '[不别没勿]|排除|忘']

# These do not make a question touch a fact, nor tell one fact from another.
common_words: >-
  only just exclude always never not no do we our us use show when say mean many much number total count where than
  have has had was were there should want like prefer about filter fact thing answer one
  只看 排除 多少 我们 我的 这个 那个 条件 筛选 回答 喜欢
# By which "forget ..." can name a kind of fact.
type_words:
  preference: preference 偏好
  business_rule: business rule 业务规则
  metric_definition: metric definition 指标的定义 指标定义
  dimension_value: value
  time_range: default period time range 默认的时间范围 默认时间
  threshold: threshold 阈值
