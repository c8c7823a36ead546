# What a message is about. Each entry is patterns; the first intent with a match wins, and `query` is the rest.
# An intent only ranks the tools on offer: those of its `categories` come first.
intents:
  alert: {categories: [alerts], words: ['\balerts?\b', '\bnotify\b', 告警, 报警, 预警, 通知]}
  dashboard: {categories: [dashboard], words: ['\bdashboards?\b', 看板, 概览, 仪表盘]}
  collaboration_group: {categories: [collaboration], words: ['\b(?:collaboration|team) (?:group|space)s?\b', 协作组, 团队空间]}
  project_space: {categories: [collaboration], words: ['\b(?:project|shared) spaces?\b', 项目空间, 共享空间]}
  user_segment: {categories: [segments], words: ['\b(?:user|create a|new|my) segments?\b', 分群]}
  event_analysis: {categories: [event_analysis], words: ['\b(?:event|campaign) analysis\b', '\bfilter templates?\b', 事件分析, 活动分析, 筛选模板]}
  data_report: {categories: [reporting], words: ['\breports?\b', 报告, '[日周月季年]报']}
  config: {categories: [config, files], words: ['\b(?:config\w*|settings?|(?:re)?define|synonyms?|tags?|time zone|undo)\b', 配置, 设置, 定义, 同义词, 标签, 时区, 撤销]}
  analysis:
    categories: [analysis]
    words:
      - '\b(?:why|how come|root cause|attribution|reasons? for|causes? of|explain the (?:drop|fall|rise|increase|decrease|decline|change|spike|jump|dip))\b'
      - '\b(?:what|who)(?:''s| is| was| has)? (?:caus\w+|drove|driving|drives|explains?|behind|led to|happened (?:to|with)|going on)\b|\bwhich \w+ (?:caused|drove|explains)\b'
      - '归因|原因|根因|为什么|为何|为啥|怎么回事|怎么(?:突然)?[跌降掉涨少多下]|(?:什么|哪[个些].{1,6})导致'

# A message with any of these wants more than one table for an answer.
open_ended:
  - '\b(?:explain|analy[sz]\w*|summari[sz]\w*|overview|insights?|recommend\w*|suggest\w*|should|think|make of|tell me about)\b'
  - '\b(?:how (?:is|are|was|were|did|has|have)|going|doing|good|bad|healthy|normal|unusual|worr\w+|then|also|save)\b'
  - '分析|解释|总结|建议|看法|怎么样|怎么看|如何|情况|好不好|正常|异常|然后|并且|保存'

# With any of these, the model is offered the search of documents.
documents:
  - '\b(?:docs?|documents?|documentation|knowledge base|handbooks?|manuals?|polic(?:y|ies)|contracts?|procedures?|guidelines?|SOPs?|FAQs?|PDFs?)\b'
  - '文档|资料|知识库|手册|制度|政策|规定|合同|流程|指南'

# A message with any of these is offered to the watcher, which says whether it is an alert rule.
alerting:
  - '\b(?:alert|alarm|notify|warn|ping|page|message|tell|let)\b.{0,20}\b(?:if|when|whenever|as soon as)\b'
  - '\b(?:(?:alert|notify|warn|ping|page|tell) (?:me|us)|let (?:me|us) know)\W*$|\b(?:alert|notify|warn) (?:me|us)\b|\ban? (?:new )?(?:alert|alarm)\b'
  - '^(?:please |can you |could you )*(?:watch|monitor|keep an eye on) '
  - '(?:提醒|通知|警告)(?:一下)?我|告诉我[\W吧]*$|告诉我.{0,2}(?:如果|一旦)|告警|报警|预警|^请?(?:帮我)?(?:监控|监测|盯)'

# Messages that code carries out with no language model. A pattern must match the whole message.
commands:
  # With no `question`, the last result. With no `dashboard`, the user's own.
  pin:
    - '(?:please |can you |could you )*pin(?: (?:this|that|it)(?: (?:chart|result|table|one))?)?(?:,? please)?'
    - '(?:please |can you |could you )*(?:pin|add|save|put) (?:(?:this|that|it)(?: (?:chart|result|table|one))? |(?!(?:an? |another )(?:new )?(?:tab|tile|filter)\b)(?P<question>.+) )??(?:to|on|onto) (?:an? (?:new )?|the |my |our )?(?:(?P<dashboard>.+?) )??dashboard(?:,? please)?'
    - '(?:please |can you |could you )*pin (?:(?:this|that|it)(?: (?:chart|result|table|one))? )?(?:to|on|onto) (?:the )?(?:dashboard )?(?P<dashboard>.+?)(?:,? please)?'
    - '请?(?:帮我)?[把将]?(?:[它这][个张]?(?:图表?|结果|表格?)?|(?P<question>.+?))??\s*(?:添加|加入|加|固定|钉|保存|放)[到至在进入]?\s*(?:一个|我的)?(?P<dashboard>.+?)??\s*(?:看板|仪表盘)[上里中]?吧?'
    - '请?(?:帮我)?(?:固定|钉住)(?:[它这]个?|一下)?(?:图表?|结果)?吧?'
  segment:
    - '(?:please )?(?:create|define|add|save|make) (?:a |the )?(?:new )?(?:user )?segment (?:called |named )?(?P<name>.+?)(?: as| =|:| for| of(?= \w+ (?:who|that|with)\b)) (?P<definition>.+)'
    - '请?(?:帮我)?(?:新建|创建|定义|添加)(?:一个)?(?:用户)?分群\s*(?P<name>.+?)\s*(?:为|=|:)\s*(?P<definition>.+)'
  define:
    - '(?:please )?(?:re)?define (?:a (?:new )?metric (?:called |named )?|the metric )?(?P<name>.+?) (?:as|=|to be) (?P<definition>.+)'
    - '(?:create|add) (?:a |the )?(?:new )?metric (?:called |named )?(?P<name>.+?)(?: as| =|:) (?P<definition>.+)'
    - '请?(?:帮我)?(?:重新)?(?:定义|新建指标|添加指标)(?:指标)?\s*(?P<name>.+?)\s*(?:为|=|:|等于)\s*(?P<definition>.+)'
    - '请?(?:帮我)?[把将]?\s*(?P<name>.+?)\s*(?:重新)?定义[为成]\s*(?P<definition>.+)'
  report:
    - '.*(?<!\bby )(?<!\bper )(?<!\beach )\breport(?: (?:on|about|of|for|covering|across|comparing|compared|in (?:chinese|english)|every|each|vs|versus|against|from|last|this|yesterday|(?:year|month|week)[ -](?:on|over))\b.*|,? please)?'
    - '.*(?<!各)(?<!每[个份])(?:报告|报表|[日周月季年]报)(?:[, ]*(?:同比|环比|对比.+|[和与跟].+比))?[吧吗]?'
  describe:
    - 'what (?:data|tables|metrics) (?:is|are) (?:there|available|(?:there )?in (?:this|the) (?:project|database))'
    - 'what (?:data|tables|metrics) do (?:we|you|i) have'
    - '(?:describe|list|show(?: me)?) (?:all )?(?:the |my |our )?(?:data|database|tables|metrics|schema)'
    - 'help|what can (?:i ask(?: you)?|you do)'
    - '(?:这个项目|数据库|这里)?里?都?有(?:哪些|什么)(?:数据|表|指标)|(?:列出|介绍一下)(?:所有的?)?(?:数据库?|表|指标)|帮助|我?[能可]以?问什么|你能做什么'
  # With a `question`, that is answered and drawn so. Without one, the last result is drawn again.
  chart:
    - '(?:now |and )?(?:please )?(?:(?:show|draw|plot|make|display|redraw)(?: me)? ?(?:it|that|this|them)? ?)?(?:as |in |with )?(?:an? )?(?P<kind>(?:bar|column|line|area|pie) (?:chart|graph)|table)(?: instead)?(?:,? please)?'
    - '(?P<question>.+?),? (?:as|in) an? (?P<kind>(?:bar|column|line|area|pie) (?:chart|graph)|table)'
    - '(?:an? )?(?P<kind>(?:bar|column|line|area|pie) (?:chart|graph)) of (?P<question>.+)'
    - '请?(?:把?[它这]个?)?(?:换成|改成|改为|改用|画成|用|以)?(?P<kind>柱状图|条形图|折线图|面积图|饼图|表格)(?:来?(?:显示|展示|看看?|表示|画))?吧?'
    - '(?P<question>.+?),?\s*(?:用|以|画成|的)(?P<kind>柱状图|条形图|折线图|面积图|饼图|表格)(?:来?(?:显示|展示|表示))?'
    - '(?:用|以)(?P<kind>柱状图|条形图|折线图|面积图|饼图|表格)来?(?:显示|展示|看|画)(?P<question>.+)'
cannot_pin:
  en: That result cannot be pinned, since it comes from SQL or from an attached file. A tile holds a typed query on the project's data.
  zh: 这个结果来自 SQL 或附件，无法添加到看板。卡片保存的是针对项目数据的结构化查询。
charts: {bar: bar, column: bar, line: line, area: area, pie: pie, table: table, 柱状图: bar, 条形图: bar, 折线图: line,
         面积图: area, 饼图: pie, 表格: table}
# `#3` and `@chart3` name the third result, and `#query` or `@chart` alone the last.
reference: '(?<![A-Za-z0-9_])(?:[@#](?:chart|query|result|图表|查询|结果)[ :#]?(?P<number>\d{1,6}(?!\d))?|^#(?P<bare>\d{1,6}))(?![A-Za-z0-9_])'

# A regular expression. A file that is named after these is what a review is to judge by.
before_a_standard: against|according to|based on|using|对照|按照|依据|根据|参照
