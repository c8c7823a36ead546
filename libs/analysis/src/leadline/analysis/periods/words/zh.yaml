# Periods in Chinese. leadline/analysis/grammar.py explains the patterns, and actions/ the actions.
words:
  unit:
    hour: ["[个] 小时"]
    day: [天, 日]
    week: [周, "[个] (星期|礼拜)"]
    month: [个月]
    quarter: ["[个] 季度"]
    year: [年]
  cycle:
    week: [周, 星期, 礼拜]
    month: [月]
    quarter: [季度, 季]
    century: [世纪]
  step:
    0: [本, "这 [一] [个]", 当, 当前]
    -1: ["上 [一] [个]"]
    -2: ["上上 [个]"]
    -3: ["上上上 [个]"]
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
  # As the start of a range, 之后 is said both with and without what it names.
  opens_after:
    since: [起, 以来, 之后, 以后]
    after: [之后, 以后]
  to_now:
    to_now: [至今, 迄今, "(到|至) (现在|目前|今天) [为止]"]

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
  day_in_week:
    weekday: ["<weekday>"]
    within: ["<whole:week> <part:weekday_only>"]
  length:
    length: ["半年 {count=6} {unit=month}", "半 [个] 月 {count=15} {unit=day}"]
    years_and_a_half: ["<count:integer> 年半"]
  months:
    length: ["<count:integer> 月 {unit=month}"]
  opening:
    nth: ["年初 {number=1} {unit=day}", "<cycle> 初 {number=1} {unit=day}"]
    nth_within: ["<whole:when> [年|月] 初 {number=1} {unit=day}"]
  first_end:
    same: ["<opening>"]
  last_end:
    nth: ["年 (底|末) {number=-1} {unit=day}", "月 (底|末) {number=-1} {unit=day} {cycle=month}"]
    nth_within: ["<whole:when> [年|月] (底|末) {number=-1} {unit=day} ~0.3"]
  named_month:
    month: ["<month:integer> 月"]
  when:
    year: ["<integer> 年 [度|全年] {marked=yes}", "<integer> 全年"]
    century: ["<number:integer> 世纪"]
    decade: ["<integer> 年代"]
    decade_of_century: ["<tens:integer> 年代"]
    month: ["<month:integer> 月 [份]"]
    half_month: ["上半 [个] 月 {number=1}", "下半 [个] 月 {number=2}"]
    year_first: ["<y:integer> . <m:integer> 月 [份]"]
    month_first: ["<m:integer> . <d:integer> (日|号)"]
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
      - "大前年 {offset=-3} {unit=year}"
      - "明年 {offset=1} {unit=year}"
    counterpart: ["<whole:when> [的] (今天|今日) {unit=day}", "<whole:when> [的] (本|这个) 月 {unit=month}"]
    ago: ["<length> [以|之] 前"]
    compound_ago: ["<first:length> [零|又] <second:length> [[零|又] <third:length>] 前"]
    week_of: ["<when> (那一|那|当|所在的) 周"]
  period:
    rolling:
      - "(近|最近|过去) [的] <length> [内|里|以来|来]"
      - "这 <length> [内|里|以来|来] {with_today=yes} ~0.5"
      - "(前|上) <length> ~0.5"
      - "(近|最近|过去) <length:months> [内]"
      - "<length> (内|以内)"
      - "(近|最近|过去) <length> [\\(|,] (含|包含|包括) (今天|今日) [\\)] {with_today=yes}"
    complete:
      - "(近|最近|过去|上|前) [的] <count:integer> [个] (完整|整|自然) [的] [自然] (<unit>|<unit:cycle>)"
      - "上 [一] 个 (完整|自然) [的] (<unit>|<unit:cycle>)"
    longer_ago: ["<length> (以|之) 前"]
    portion: ["<when> [的] (前|头) <length> {side=starting}", "<when> [的] 最后 <length> {side=ending} ~0.5"]
    to_date:
      - "[从|自] [今|今年] 年初 (<_:to_now>|以来) {unit=year}"
      - "[从|自] [本|本月] 月初 (<_:to_now>|以来) {unit=month}"
      - "<when> (截至|截止) [到] (目前|现在|今天)"
    until_today: ["[从|自|自从] (<when>|<when:opening>) <_:to_now> ~0.1"]
    remainder: ["<when> (剩余|剩下|余下) [的] (时间|日子)"]
    open_ended:
      - "[从|自|自从] (<when>|<when:opening>) (以来|起|开始|及以后|及之后) {side=since}"
      - "<when> (以后|之后|后) {side=after}"
      - "<when> (以前|之前|前) {side=before}"
      - "(截至|截止|截止到|直到) <when> [底|末|为止] {side=until}"
      - "<when> (及以前|及之前) {side=until}"
    between:
      - "[从|自] <first:first_end> <_:to> <last:last_end> [之间|期间|间|为止] ~0.6"
      - "<first:when> (和|与) <last:when> (之间|间)"
      - "[从] <first:day_in_week> <_:to> <last:weekday_only> ~0.6"
      - "<first:when> <opens:opens_after> [,|且|到|至] <last:when> (之前|以前) {closes=before}"
    numbered_between:
      - "[<whole:when>] [从] <first:integer> <_:to> <last:integer> 月 [份] {unit=month}"
      - "[<whole:when>] [从] [第] <first:integer> <_:to> [第] <last:integer> 季度 {unit=quarter}"
