# How a report is asked for. Each entry is patterns. What is left once they are gone is a question for the parser.
asking:
  - '^(?:(?:please|can you|could you|would you|i want|i need|i would like|i''d like|let me see)\b,? ?)*(?:(?:to )?(?:give|show|make|write|build|create|generate|prepare|produce|draft|run|get|do|see|put together)(?: me| us)?\b)? ?(?:\b(?:an?|the|my|our)\b)?'
  - ',? ?\bplease$'
  - '^(?:请|麻烦|帮我|帮忙|给我|为我|我想要?|我要|我需要)*(?:生成|制作|做|写|出|来|整理|看看?|创建|准备)?(?:一?[份个下篇张])?'
  - '[吧吗呢]$'
report: '\b(?:reports?|review|recap|digest|round-?up)\b(?: (?:on|about|of|covering))?|的?(?:分析|数据|总结)?(?:报告|报表|简报)|(?<=[日周月季年])报'
languages:
  zh: '\bin (?:chinese|mandarin)\b(?=$|[,.!?]| (?:for|on|about|please)\b)|^用中文|中文版的?|中文(?=[日周月季年]?报)|,? ?用?中文$'
  en: '\bin english\b(?=$|[,.!?]| (?:for|on|about|please)\b)|^用英[文语]|英文版的?|英文(?=[日周月季年]?报)|,? ?用?英文$'
units:
  day: '\bdaily\b(?! (?:active|average))|(?:每日|日度)|(?<![\d昨今前])日(?=报)'
  week: '\bweekly\b(?! (?:active|average))|(?:每周|周度)|(?<![上本这])周(?=报)'
  month: '\bmonthly\b(?! (?:active|average))|(?:每月|月度)|(?<![\d上本个一二三四五六七八九十])月(?=报)'
  quarter: '\bquarterly\b|(?<![\d上本个一二三四])季度?(?=报)'
  year: '\b(?:yearly|annual)\b|(?<![\d上本])年度|(?<![\d去今前半])年(?=报)'
two_units: '\b(?:daily|weekly|monthly|quarterly|yearly|annual)(?: reports?)?(?:,| and| or| &) (?:an? |the )?(?:daily|weekly|monthly|quarterly|yearly|annual) reports?|[日周月季年]报[和与及、或][日周月季年]报'
# These say no more than "report" does.
general: '\b(?:business|operations?|operational|operating|ops|performance|overall|general|summary|overview|status|kpis?|key metrics|metrics|data|analysis|analytics|management|executive|full|complete|detailed|standard)\b|运营|经营|业务|整体|总体|综合|核心指标|关键指标|数据|情况|概况|总结|分析|完整的?|详细的?'
all_projects: '\b(?:(?:across|for|of|over|comparing) )?(?:all|every|each)(?: of)?(?: (?:my|our|the))? projects?\b|\b(?:across projects|cross-project)\b|(?:所有|全部|各个?|每个|跨)项目的?'
leftovers: '^(?:(?:for|on|about|of|the|and)\b ?|关于|有关|的|[和与及、](?= |$)|[ ,:])+|(?: ?\b(?:for|on|about|of|the|and)|的|(?<= )[和与及、]|[ ,:])+$|''s\b'

# Each takes the metrics that play these parts. services/query has the parts, in outline/words.yaml.
topics:
  payments:
    words: '\b(?:payments?|monetization|monetisation)\b|付费(?![人用玩率金订次])|变现|商业化'
    roles: [revenue, customers, rate, value, orders, refunds]
  growth:
    words: '\b(?:user )?(?:growth|acquisition)\b(?! (?:channel|rate))|(?:用户)?增长(?!率)|拉新|获客'
    roles: [new, active, retention, funnel]
  engagement:
    words: '\b(?:user )?(?:engagement|activity)\b|(?:用户)?活跃度?(?![人用玩客])'
    roles: [active, new, retention]
