# How an alert is asked for. Each entry is patterns, in any case, on text with plain punctuation and single spaces.
# What they leave of a sentence goes to the question parser, which must account for every word.

# The whole sentence, around its `body`.
frames:
  - '(?:from now on,? |please |can you |could you )*(?:alert|notify|warn|ping|page|message) (?:me|us)(?: daily| every day| each day)?,? (?:if|when|whenever|as soon as) (?P<body>.+)'
  - '(?:please |can you |could you )*(?:alert|notify|warn) (?:me|us) (?:about|on|of|to) (?P<body>.+)'
  - '(?:please |can you |could you )*(?:alert|notify|warn) (?:if|when|whenever) (?P<body>.+)'
  - '(?:please |can you |could you )*(?:(?:create|add|make|set up|set|send me|i want|i need) )?an? (?:new )?(?:alert|alarm)(?: rule)?:? (?:for when|for if|if|when|whenever|on|for) (?P<body>.+)'
  - '(?:if|when|whenever) (?P<body>.+?),? (?:then |please )*(?:alert|notify|warn|ping|page) (?:me|us)'
  - '请?(?:帮我)?(?:如果|要是|一旦|每当|当(?![天日月周])|若)?(?P<body>.+?)(?:的时候|的话|时)?,? ?(?:就|请|要|立即|马上)*(?:提醒|通知|警告)(?:一下)?我们?(?:一下|一声)?吧?'
  - '请?(?:帮我)?(?:如果|要是|一旦|每当|当(?![天日月周])|若)?(?P<body>.+?)(?:(?:的时候|的话|时|就),? ?|, ?)(?:就|请|要|立即|马上)*(?:给我)?(?:发出?|触发)?(?:告警|报警|预警)'
  - '请?(?:帮我)?(?:设置|创建|新建|添加|建|加)(?:一[个条]|个)?(?:告警|报警|预警|提醒)(?:规则)?[:,]? ?(?:如果|当(?![天日月周]))?(?P<body>.+?)(?:的时候|时)?'
  - '请?(?:帮我)?(?:设置|创建|新建|添加)(?:一[个条]|个)?(?P<body>.+?)的?(?:告警|报警|预警)(?:规则)?'
  - '请?(?:帮我)?[给为](?P<body>.+?)(?:设置|创建|新建|添加)(?:一[个条]|个)?(?:异常)?(?:告警|报警|预警)(?:规则)?'
# These need a condition, since without one they begin a question.
frames_with_a_condition:
  - '(?:please |can you |could you )*(?:tell (?:me|us)|let (?:me|us) know),? (?:if|when|whenever|as soon as) (?P<body>.+)'
  - '请?(?:提醒|通知|告诉)我们?,? ?(?:如果|一旦|当(?![天日月周]))(?P<body>.+?)(?:的时候|的话|时)?'
  - '(?:if|when|whenever) (?P<body>.+?),? (?:then |please )*(?:tell (?:me|us)|let (?:me|us) know)'
  - '请?(?:如果|要是|一旦|每当|当(?![天日月周])|若)?(?P<body>.+?)(?:的时候|的话|时)?,? ?(?:就|请|要|立即|马上)*告诉我们?(?:一下|一声)?吧?'
# These are rules unless the whole sentence is a question, as with a metric called `watch time`.
frames_of_watching:
  - '(?:please |can you |could you )*(?:watch|monitor|keep an eye on) (?P<body>.+?)(?: for me)?'
  - '请?(?:帮我)?(?:监控|监测|盯着|盯住|盯)(?:一下)?(?P<body>.+)'
# With one of these, `tell me if` begins a question. A sentence that begins with one of the next is none.
about_the_past: '\b(?:was|were|did|had|(?:has|have) (?:been|ever))\b|是否|有没有|哪[天一些]|什么时候'
never_a_question: '^(?:please |can you |could you )*(?:alert|notify|warn) (?:me|us)\b'
# Before a limit, these are about one row and not a period's total.
one_row: '^(?:there(?: is|''s) )?(?:an?|any) |\bsingle\b|^有(?!效)|单[笔条个]|一[笔条]'
ends_in_a_filter: '\b(?:from|of|on|in) \w+ (?:over|above|under|below) \S+$'
# Within a body, as in `watch revenue and tell me if it falls 20%`.
joiners:
  - ',? (?:and )?(?:alert|notify|warn|tell|let) (?:me|us)(?: know)? (?:if|when|whenever) (?:it|they)\b'
  - '^(?:帮我)?(?:监控|监测|盯着)(?:一下)?|, ?(?:如果|一旦)?它?(?=比|较|低|高|超|下|上|环比|同比|有异常)'
channels:
  - ',? (?:and )?(?:send|post)(?: it| that| the alerts?)? (?:to|in) (?P<names>.+)$'
  - ',? via (?P<names>.+)$'
  - ',? ?(?:并且?|然后)?(?:发送?|推送|通知)[到至] ?(?P<names>.+)$'
between_channels: ' and |, ?|、|和'
around_a_channel: '^(?:the |#)|(?: channel|渠道)$'

grains:
  hour: ['\b(?:every|each|in (?:an|any|one)) hour\b', '\bhourly\b', '(?<=\d )an hour\b', '每个?小时的?|任一小时的?']
  day: ['\b(?:every|each|(?:in|on) (?:a|any|one)) day\b', '(?<=\d )a day\b', '每天的?|单日|当天的?']
  week: ['\b(?:every|each|in (?:a|any|one)) week\b', '(?<=\d )a week\b(?! ago| before| earlier)', '每周的?|单周']
  month: ['\b(?:every|each|in (?:a|any|one)) month\b', '(?<=\d )a month\b(?! ago| before| earlier)', '每个?月的?|单月']
until_hour:
  - '\b(?:by|at|before|as of) (?:(?P<noon>noon|midday)|(?P<hour>\d\d?)(?::00(?: ?(?P<night>am\b)| ?(?P<pm>pm\b))?| ?(?P<night2>am\b)| ?(?P<pm2>pm\b)| o''clock))'
  - '(?:截至|截止到?|到)?(?:上午|早上|(?P<night>凌晨|晚上(?=12))|(?P<pm>下午|晚上|中午(?=[12]\D))|中午)?(?P<hour>\d\d?)(?:点|:00)(?:之?前|为止|时)?的?'

comparing: '(?:\b(?:against|versus|vs\.?|compared (?:to|with)|relative to|from|on|over|than) |\b(?<=below )|\b(?<=above )|(?:相?比|较|相较于?|对比|[与和跟]))(?:{when})(?:相比|比)?'
against:
  yesterday: ['yesterday|the (?:previous day|day before)', '昨天|昨日|前一天|前一日']
  week_ago: ['(?:the same (?:day|hour|time) )?(?:last week|the (?:previous week|week before)|a week (?:ago|before|earlier))', '(?:上个?周|上个?星期|前一周|一周前)(?:同期|同一天|同日)?']
  month_ago: ['(?:the same (?:weekday|time) )?(?:last month|the (?:previous month|month before)|a month (?:ago|before|earlier))', '(?:上个?月|一个月前)(?:同期)?']
  year_ago: ['(?:the same (?:weekday|time|month|week) )?(?:last year|the (?:previous year|year before)|a year (?:ago|before|earlier))', '(?:去年|一年前)(?:同期)?']
  previous: ['the (?:previous period|period before)', '上一?期']
  previous_hour: ['the (?:previous hour|hour before)', '[前上]一?个?小时']
against_alone:
  yesterday: ['\bday[- ](?:over|on)[- ]day\b|\bdod\b', '日环比']
  week_ago: ['\bweek[- ](?:over|on)[- ]week\b|\bwow\b', '周[环同]比']
  month_ago: ['\bmonth[- ](?:over|on)[- ]month\b|\bmom\b', '月[环同]比']
  year_ago: ['\byear[- ](?:over|on)[- ]year\b|\byoy\b', '年?(?<![周月])同比']
  previous: ['(?<![日周月])环比']

# The parts of conditions. `{name}` in a pattern stands for one of these.
parts:
  is: '(?:\b(?:is|are|goes|go|gets?|falls?|drops?|dips?|rises?|climbs?|stays?|comes? in) )?'
  fall: '\b(?:falls?|drops?|declines?|decreases?|dips?|sinks?|shrinks?|plunges?|(?:is|are|goes|go) down)\b|下降|下跌|下滑|降低|减少|跌幅|降幅|跌|降|少|低'
  rise: '\b(?:rises?|increases?|grows?|jumps?|climbs?|spikes?|surges?|(?:is|are|goes|go) up)\b|上升|上涨|增长|增加|升高|涨幅|增幅|涨|多|高'
  move: '\b(?:changes?|moves?|swings?|(?:rises?|increases?) or (?:falls?|drops?|decreases?)|(?:falls?|drops?) or rises?)\b|涨跌幅?|变化|变动|波动'
  by: '了?(?: by)?(?: more than| over| at least|超过|达到|大于|至少)? ?'
  figure: '-?\d[\d,]*(?:\.\d+)?|[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*'
  percent: '(?:(?P<number>{figure}) ?(?:%|per ?cent\b|(?P<tenths>成))|百分之(?P<number2>{figure})|(?P<half>half\b|一半))'
  or_more: '(?: or more|及?以上)?'
  amount: '(?:(?P<sign>[$€£¥]) ?|(?P<per_cent>百分之))?(?P<number>{figure}|zero\b)(?: ?(?P<scale>(?:k|m|thousand|million|billion)\b|[千万亿]))?(?: ?(?P<unit>%|per ?cent\b|usd\b|dollars?\b|eur\b|euros?\b|cny\b|rmb\b|gbp\b|美元|欧元|元))?(?![\d.])'
changes:
  both: ['(?:{move}){by}{percent}{or_more}']
  fall:
    - '(?:{fall}){by}{percent}{or_more}'
    - '\b(?:is|are) (?:more than |at least )?{percent}{or_more} (?:lower|less|below|down)\b'
    - '\b(?:an? )?{percent} (?:drop|fall|decline)s? in\b'
    - '(?P<half>\bhalves\b|减半|腰斩)'
  rise:
    - '(?:{rise}){by}{percent}{or_more}'
    - '\b(?:is|are) (?:more than |at least )?{percent}{or_more} (?:higher|more|above|up)\b'
    - '\b(?:an? )?{percent} (?:rise|increase|jump)s? in\b'
    - '(?P<double>\bdoubles?\b(?=$| (?:in|for|on|by) )|翻一?[倍番])'
thresholds:
  lte: ['{is}(?:\bat most|\bno more than|\bat or below|\bless than or equal to|<=|≤) ?{amount}', '{is}(?:to )?{amount} or (?:less|fewer|lower|below)\b', '(?:不高于|不超过|不大于|小于或?等于|低于或?等于) ?{amount}', '(?:降到|跌到|降至|跌至|在)? ?{amount} ?[及或]以下', '(?:\b(?:falls?|drops?) to|降到|跌到|降至|跌至) ?{amount}']
  gte: ['{is}(?:\bat least|\bno less than|\bat or above|\bgreater than or equal to|>=|≥) ?{amount}', '{is}(?:to )?{amount} or (?:more|higher|above)\b', '(?:\b(?:reaches|reach|hits?|(?:rises?|climbs?) to)|不低于|不少于|不小于|大于或?等于|高于或?等于|达到) ?{amount}', '在? ?{amount} ?[及或]以上']
  lt: ['{is}(?:\b(?:below|under|less than|lower than|fewer than)|<) ?{amount}', '(?:低于|小于|少于|跌破|不足|不到) ?{amount}', '(?:降到|跌到|降至|跌至|在) ?{amount} ?以下']
  gt: ['{is}(?:\b(?:above|over|more than|higher than|greater than|exceeds?|passes|tops)|>) ?{amount}', '(?:高于|大于|多于|超过|超出|突破) ?{amount}', '(?:涨到|升到|升至|在) ?{amount} ?以上']
  eq: ['(?:\b(?:(?:is|are) (?:exactly|equal to)|equals?|is|are)|=) ?{amount}', '(?:等于|变为|变成|为) ?{amount}', '(?:\b(?:hits?|reach(?:es)?) |归)(?P<number>zero\b|0(?![\d.])|零)']
surprises:
  both: ['\b(?:is|are|looks?|does something|behaves?) (?:unusual|abnormal|odd|strange|anomalous|off)(?:ly)?$', '\b(?:changes?|moves?) (?:unusually|unexpectedly|suddenly)$', '\bfor (?:anomalies|anything unusual|unusual changes)$', '^(?:any )?(?:anomalies|anything unusual|unusual changes) (?:in|with)\b', '的?(?:出现|发生|有)?异常(?:波动|变化)?$|有?异动$']
  fall: ['\b(?:is|are) (?:unusually |abnormally )?low$', '^(?:any )?(?:unusual |sudden )?(?:drops|falls) in\b', '(?:\b(?:suddenly|unexpectedly) )?\b(?:falls?|drops?|dips?|plunges?|declines?|(?:goes|go) down)(?: unusually| unexpectedly| suddenly| sharply)?$', '\bfor (?:unusual )?(?:drops|falls)$', '(?:出现)?(?:异常|突然|明显|大幅)?(?:下降|下跌|下滑|偏低|暴跌)$']
  rise: ['\b(?:is|are) (?:unusually |abnormally )?high$', '^(?:any )?(?:unusual |sudden )?(?:spikes|rises) in\b', '(?:\b(?:suddenly|unexpectedly) )?\b(?:rises?|jumps?|spikes?|surges?|(?:goes|go) up)(?: unusually| unexpectedly| suddenly| sharply)?$', '\bfor (?:unusual )?(?:spikes|rises)$', '(?:出现)?(?:异常|突然|明显|大幅)?(?:上升|上涨|偏高|暴涨|激增)$']
# Left over beside a metric, these are a second condition, or one of a form that is not known.
leftovers: '\b(?:falls?|drops?|rises?|spikes?|declines?|increases?|decreases?|exceeds?|doubles|halves|not|never|unless|until)\b(?! (?:in|from|on|by) )|n''t\b|\b(?:or|and|but)$|\b(?:or|and|but) (?:is |goes )?(?:above|below|over|under)\b|下降|下跌|上升|上涨|连续|[或且]者?$|[没不未]有?$'
each_value: {'\b(?:for|in|on|of) (?:each|every|any)\b': by, '^(?:each|every|any|an?) (.+?)''s (.+)': '\2 by \1', '任一|任何一个|任意一个|某个|每个': 各}

scales: {k: 1000, thousand: 1000, m: 1000000, million: 1000000, billion: 1000000000, 千: 1000, 万: 10000, 亿: 100000000}
currencies: {$: USD, usd: USD, dollar: USD, dollars: USD, 美元: USD, €: EUR, eur: EUR, euro: EUR, euros: EUR, 欧元: EUR,
             £: GBP, gbp: GBP, ¥: CNY, cny: CNY, rmb: CNY, 元: CNY}
