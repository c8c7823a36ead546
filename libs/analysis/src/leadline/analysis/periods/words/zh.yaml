# Periods in Chinese. leadline/analysis/grammar.py explains the patterns, and actions.py the actions.
words:
  unit:
    hour: ["[个] 小时"]
    day: [天, 日]
    week: [周, "[个] (星期|礼拜)"]
    month: [个月]
    quarter: ["[个] 季度"]
    half: [半年]
    year: [年]
  cycle:
    week: [周, 星期, 礼拜]
    month: [月]
    quarter: [季度, 季]
  step:
    0: [本, "这 [一] [个]", 当, 当前]
    -1: ["上 [一] [个]"]
    -2: ["上上 [个]"]
    1: ["下 [一] [个]"]
    2: ["下下 [个]"]
  day_name:
    0: [一]
    1: [二]
    2: [三]
    3: [四]
    4: [五]
    5: [六]
    6: [日, 天]
  this_week:
    0: [周, 星期, 礼拜]
  to:
    to: [到, 至, "-", "~"]

rules:
  weekday:
    same: ["<_:this_week> <day_name>"]
  position:
    same: ["第 <integer> [个]"]
  week:
    relative: ["<offset:step> <_:this_week> {unit=week}"]
  weekday_only:
    weekday: ["<weekday:day_name>"]
    weekend: [末]
  when:
    year: ["<integer> 年 [度|全年] {marked=yes}"]
    decade: ["<integer> 年代"]
    month: ["<month:integer> 月 [份]"]
    day_of_month: ["<day:integer> (日|号)"]
    weekend: [周末]
    nth:
      - "[第] <number:integer> (季度|季) {unit=quarter}"
      - "第 <number:integer> 周 {unit=week}"
      - "上半年 {number=1} {unit=half}"
      - "下半年 {number=2} {unit=half}"
    nth_weekday: ["最后一个 <weekday> {number=-1}"]
    nth_within: ["<whole:when> [的] <number:position> <unit>", "<whole:when> [的] 最后一 <unit> {number=-1}"]
    within: ["<whole:when> 的 <part:when>", "<whole:week> <part:weekday_only>"]
    relative:
      - "<offset:step> <unit:cycle>"
      - "(今天|今日|本日|当天|当日|现在) {offset=0} {unit=day}"
      - "(昨天|昨日) {offset=-1} {unit=day}"
      - "(前天|前日) {offset=-2} {unit=day}"
      - "大前天 {offset=-3} {unit=day}"
      - "(明天|明日) {offset=1} {unit=day}"
      - "后天 {offset=2} {unit=day}"
      - "(今年|本年|本年度) [全年] {offset=0} {unit=year}"
      - "(去年|上年|上一年|上年度) [全年] {offset=-1} {unit=year}"
      - "前年 {offset=-2} {unit=year}"
      - "明年 {offset=1} {unit=year}"
    ago: ["<count:integer> <unit> [以|之] 前"]
    week_of: ["<when> (那一|那|当|所在的) 周"]
  period:
    rolling:
      - "(近|最近|过去|这) [的] <count:integer> <unit> [内|里|以来|来]"
      - "(前|上) <count:integer> <unit> ~0.5"
      - "(近|最近|过去) <count:integer> 月 [内] {unit=month}"
      - "(近|最近|过去) 半年 [内|来] {unit=half}"
      - "<count:integer> <unit> (内|以内)"
      - "(近|最近|过去) <count:integer> <unit> [\\(|,] (含|包含|包括) (今天|今日) [\\)] {with_today=yes}"
    complete:
      - "(近|最近|过去|上|前) [的] <count:integer> [个] (完整|整|自然) [的] [自然] (<unit>|<unit:cycle>)"
      - "上 [一] 个 (完整|自然) [的] (<unit>|<unit:cycle>)"
    leading: ["<when> [的] (前|头) <count:integer> <unit>"]
    to_date: ["年初 (至今|到现在|以来) {unit=year}", "[本] 月初 (至今|到现在|以来) {unit=month}", "<when> (到目前为止|截至目前)"]
    open_ended:
      - "[从|自|自从] <when> (以来|至今|起|开始|到现在|到今天|及以后|及之后) {side=since}"
      - "<when> (以后|之后|后) {side=after}"
      - "<when> (以前|之前|前) {side=before}"
      - "(截至|截止|截止到|直到) <when> [底|末|为止] {side=until}"
      - "<when> (及以前|及之前) {side=until}"
    between:
      - "[从|自] <first:end> <_:to> <last:end> [之间|期间|间|为止] ~0.6"
      - "<first:when> (和|与) <last:when> (之间|间)"
    months_between: ["[<whole:when>] [从] <first:integer> <_:to> <last:integer> 月 [份]"]
