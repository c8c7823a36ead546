# Questions in Chinese. These add to the symbols of en.yaml, so that a question may mix the two languages.
words:
  function:
    total: [总, 总计, 合计, 全部]
    avg: [平均]
    max: [最大]
    min: [最小]
  function_after:
    total: [总计, 合计, 总量, 总数]
    total_worth: [总额, 总金额]
    sum: [总和, 之和, 求和]
    avg: [平均值, 均值, 平均数, 平均]
    median: [中位数]
    max: [最大值, 最高值]
    min: [最小值, 最低值]
  extreme:
    max: [最高, 最长, 峰值]
    min: [最低, 最短]
  most_after:
    down: [最高, 最多, 最大, 最长, 最好, 第一, 排第一, 排名第一]
    up: [最低, 最少, 最小, 最短, 最差, 垫底]
  top_n:
    down: [前, 排名前, 排行前, 排前, top]
    up: [后, 排名后, 倒数, 最后]
  direction:
    down: ["[按] (从高到低|由高到低|从大到小|从多到少|降序|倒序) [排序|排列]", 排名, 排行, 排行榜, 排序]
    up: ["[按] (从低到高|由低到高|从小到大|从少到多|升序) [排序|排列]"]
  grain:
    hour: [小时]
    day: [天, 日, 日期]
    week: [周, 星期]
    month: [月, 月份]
    quarter: [季度, 季]
    year: [年, 年份, 年度]
  every:
    day: [逐日, 日度]
    week: [逐周, 周度]
    month: [逐月, 月度]
    quarter: [逐季度]
    year: [逐年, 历年, 年度]
  op:
    gt: [大于, 超过, 高于, 多于]
    gte: [大于等于, 不低于, 不少于, 不小于, 至少, 达到]
    lt: [小于, 低于, 少于, 不到, 不足]
    lte: [小于等于, 不超过, 不高于, 不大于, 至多]
    in: [等于]
  op_after:
    gte: ["[及|或] 以上"]
    lte: [及以下, 或以下, 以内]
    lt: [以下]
  scale:
    1000: [千]
    10000: [万, w]
    100000000: [亿]
  is:
    is: [是, 为, 在]
  by:
    by: [按, 按照, 各, 各个, 每, 每个, 每位, 每名, 每种, 每类, 每张, 每一, 每一个, 分, 不同, 根据, "在 (各|各个|每个|不同)"]
  preposition:
    in: [在, 来自, 位于, 属于, 通过, 使用, 用, 由]
  not:
    not: [不看, 不要, 不是, 不在, 不含, 不包括, 不包含, 不属于, 不算, 排除, 去掉, 剔除, 除去, 非]
  and:
    and: [和, 与, 及, 以及, 、, 跟, 还有]
  thing_counter:
    thing: [个, 张, 条, 笔, 首, 家, 种, 件, 次, 款, 份, 台, 本, 部, 类]
  versus:
    vs: [对比, 比, 相比, 较, 相较, 相较于, 相比于, 对比一下]
  lacking:
    lacking: ["(没有|没|无|缺少|缺失|未填|未填写|没填|没有填写) [任何]", "(不在|不属于|没有出现在) 任何"]
  never:
    never: [从未, 从来没有, 从来没, 从没, 没有, 没, 未, 从未被, 没被, 没有被, 从来没有被]
  match:
    contains: ["[中|里] (包含|含有|含|带|带有|有)"]
    not_contains: ["[中|里] (不包含|不含|不带)"]
  seconds:
    1: [秒]
    60: [分钟]
    3600: [小时]
  currency:
    USD: [美元, 美金, 刀]
    EUR: [欧元]
    CNY RMB: [人民币]
  age_unit:
    week: [周]
    month: [个月]
  person_counter:
    person: [人, 位, 名]
  distinct:
    distinct: [不同的, 不重复的, 去重]
  newest:
    down: [最新, 最近, 最后]
    up: [最早]
  share_after:
    share: [占比, 比例, 比重, 份额, 构成, 百分比, "占 (多少|多大) [比例]", 占百分之多少, 多大比例]
  filler:
    filler:
      # It is more likely the start of 上月.
      - "上 ~3"
      - (的|是|为|有|了|吗|啊|呀|中|里|内|期间|我们|咱们|所有|全部|共|一共|总共|共有|总计|合计|目前|目前为止|到目前为止|至今)
      - (是多少|怎么样|咋样|如何|怎样|是什么|是谁|是哪些|是哪个|是哪几个|是哪|情况|数据|分布|汇总|统计|计算|算|产生|开具|开|总体|整体|表现)
      - (你好|您好|嗨|请|请问|麻烦|帮我|帮忙|给我|告诉我|我想|我要|想|知道|查|查询|查看|看|看看|看下|查下|拉|一下|下|来看|划分|分组|拆分|拆|细分|显示|展示|给出|谢谢)
      - (带来|贡献|加起来|合起来|负责|收录|包含|拥有|服务|名下|旗下|其|他们|它们|现在|当前|本店|店里|店内|库里|曲库|曲库里|库中|到底|究竟|大概|过|被|是哪张|是哪首|是哪位|是哪种|是哪天|及其)
      - (分开|分列|列出来|排一下|那天|当天|这天|那个月|这段时间|触发|发生|出了|发行了|开出|开了|做了|拿到|达到了|进来|截至目前|截止目前|迄今为止|总的|一共是|总共是|具体|这边)
      - 公司 (有|一共|总共|共)
      - (。|、)

rules:
  counter:
    same: [<thing_counter>, <person_counter>]
  number:
    same: ["<number> (岁|级|关)"]
  bound:
    money: ["<number> (元|块)"]
  entity:
    owned: ["<owner:table> [的|所属] [的] <thing:table> ~0.5"]
  attribute:
    owned: ["<owner:entity> (的|所在|所在的|所属) <thing:dimension> ~-0.5"]
  amount:
    owned: ["<owner:entity> 的 <thing:measure> ~-0.5"]

  values:
    one_of: ["<first:value> (或|或者) <rest:values>", "<first:value> (和|与|及|以及|跟|、) <rest:values> {word=and}"]
    same: ["<values> [这] <_:integer> 个 (服|区)", "<value> (服|端|区|市场|地区|乐|音乐|类|版) ~0.2"]
  introduced_values:
    same: ["《 <any_value> 》", "「 <any_value> 」"]
    one_of:
      - "<first:introduced_value> (或|或者) <rest:introduced_values>"
      - "<first:introduced_value> (和|与|及|以及|跟|、) <rest:introduced_values> {word=and}"
  any_values:
    same: ["《 <any_value> 》", "「 <any_value> 」"]
    one_of: ["<first:any_value> (或|或者) <rest:any_values>", "<first:any_value> (和|与|及|、) <rest:any_values> {word=and}"]
  field_test:
    compared:
      - "<field:numeric> [在|介于] <number:bound> (到|至|-|和|~) <upper:bound> [之间] {op=between}"
      - "<field:numeric> (为|是) <number:bound> {op=in} ~1"
      - "<field:amount> <number:bound> 的 {op=in} ~1"
    value_of: ["<values:introduced_values> [这] <_:integer> <_:counter> <field> ~-1"]
    in_units:
      - "<field:amount> [在] <number> <unit:seconds> <op:op_after> ~2"
      - "[<field:amount>] [在|介于] <number> [<_:seconds>] (到|至|-|~) <upper:number> <unit:seconds> [之间] {op=between} ~2.5"
    matching:
      - "<field> 以 <text> (开头|开始) {op=starts_with}"
      - "<field> 以 <text> (结尾|结束) {op=ends_with}"
      - "(名字|名称) <op:match> <text> 的 <field> ~0.5"
      - "<field> (名|名字|名称) <op:match> <text> ~0.5"
    name_matching: ["以 <text> 开头 {op=starts_with} ~3", "以 <text> 结尾 {op=ends_with} ~3"]
    missing:
      - "<field:numeric> [信息] (为空|是空|缺失|未知|没填|未填)"
      - "<_:lacking> <field:numeric> [信息]"
      - "<field:numeric> [信息] (不为空|非空) {op=not_null}"
      - "(有|填了|填写了) <field:attribute> [信息] 的 {op=not_null} ~0.5"
  unlike:
    value_of: ["<field> (不是|不为|不等于|不在|非) <values:any_values> ~-1"]
  restriction:
    called: ["(名为|叫|叫做) <values:any_values>"]

  age:
    same: ["[第] <integer> (日|天)"]
  ages:
    ages: ["(次日|次) [<_:and> <rest:ages>] {first=1}"]
  next_age:
    ages: ["次 {first=1}"]
  noun:
    at_ages:
      - "的 <ages> <metric> ~-0.1"
      - "的 <ages:bare_age> <metric> ~0.5"
      - "第 <ages:bare_age> <unit:age_unit> <metric> ~-0.1"
      - "[的] <ages:next_age> 月 <metric> {unit=month}"
      - "[的] <ages:next_age> 周 <metric> {unit=week}"
  adjective:
    negated: ["非 <parts:values>"]
    hint: ["(新增|新) [的] {kind=new} ~2.5"]
    timed: ["<time> 的"]
  subject:
    together: ["<adjective> 的 <subject>"]
  how_many:
    together: ["[有] (多少|几) [<_:thing_counter>]"]
  total:
    counted:
      - "[总] <parts:subject> [的] [总] (数|数量|数目|个数|笔数|张数|次数|条数|量) ~-0.6"
      - "<parts:some_kinds> [的] (数|数量|个数)"
      - "<_:how_many> 不同 (<parts:subject>|<parts:some_kinds>) {distinct=yes} ~-0.3"
    headcount: ["[总] <parts:subject> [的] [总] 人数 ~-0.6", "[有] (多少|几) <_:person_counter> <parts:subject> ~-0.6"]
    units_sold:
      - "(卖|卖出|售出|卖掉) [了] <_:how_many> <parts:subject> ~-0.5"
      - "<parts:subject> [一共|总共] (卖|卖出|售出|卖掉) [了] <_:how_many> ~-0.5"
  quantity:
    aggregated:
      - "<parts:total> [的] <function:function_after>"
      - "<parts:subject> [的] <function:extreme> ~1"
      - "<function> (的|单次|每次|单笔|每笔) <parts:subject>"
    aggregated_of:
      - "[单 <_:counter>] <table> [的] (<function>|<function:extreme>) <measure> ~-0.4"
      - "<function> (每次|单次|每笔|单笔) <table> [的] [多少] <measure> ~-0.4"
    average_per_unit:
      - "(平均每 [个] <grain>|<grain> 均) [的|有] <parts:total> {stated=yes} ~2.5"
      - "每 [个] <grain> 平均 [有] <parts:total> ~2.5"
    average_per_thing:
      - "平均每 [<_:counter>] <thing:field> [的|有|包含] <parts:total>"
      - "每 [<_:counter>] <thing:field> [的] 平均 [有|包含] <parts:total>"
      - "<thing:entity> 均 [的] <parts:total>"
    average_by: ["平均每 [<_:counter>] <by:group> [的] <parts:total>"]
    worth:
      - "平均每 [<_:counter>] <parts:subject> [是] 多少钱 {function=avg} ~0.5"
      - "<parts:subject> (合计|总计|一共|总共|共|加起来) [是] 多少钱 {function=sum} ~0.5"
    ratio: ["<above:quantity> (和|与) <below:quantity> [的] (比值|之比)"]
    percentile: ["<parts:subject> [的] (p <number:integer>|<number:integer> (分位|分位数|百分位|百分位数))"]
    running: ["累计 [的] <parts:quantity>"]
    rolling:
      - "(滚动 <days:age>|<days:age> 滚动) [的] <parts:total>"
      - "(<parts:total> [的] <days:age> (移动|滚动|滑动) 平均|<days:age> (移动|滚动|滑动) 平均 <parts:total>) {mean=yes} ~-0.5"
    shared:
      - "<parts:total> [的|所] <_:share_after>"
      - "<parts:total> 占 (总|全部|所有|整体) <whole:total> [的] (<_:share_after>|多少|百分之多少|百分之几) ~-2"
      - "<values> [的] <parts:total> [的|所] <_:share_after> ~-0.1"
      - "<values> [的] [<_:total>] 占 [总|全部|所有] <parts:total> [的] (<_:share_after>|多少|百分之多少|百分之几) ~-0.1"

  groups:
    together: ["<group> [<_:and>] <_:by> <groups>"]
  asked:
    ranked: ["(哪|哪一|哪几|什么) [<count:integer>] [<_:counter>] <parts:group>", "哪些 <parts:several>"]
  counting:
    hint: ["<_:thing_counter> {kind=counter}", "<_:person_counter> {kind=people}"]
  figures:
    hint: ["[,] (各|分别) [是|有] (多少|几) [<_:counter>] {kind=figures}"]
  several:
    plural: ["<parts:group>"]
  leader:
    ranked: ["[前] <count:integer> [<_:counter>|大] <parts:group>", "[那] <_:counter> <parts:group>"]
  when:
    together: ["在 <period>"]
  deed:
    done_to: ["<verb> (过|了) <parts:subject>"]
    done: ["<verb> [过|了] 东西"]
  earlier:
    comparison:
      - "(前|上) 一 [个] <unit:grain> ~1"
      - "(上期|上一期|上个周期|上一周期) {unit=period}"
  same_time:
    comparison:
      - "(去年|上年) (同期|同月|同日) {unit=year}"
      - "上 [个] <unit:grain> (同期|同日|同一天)"

  clause:
    same: ["(按|按照|根据) <groups> (分|来分|看|排)", "[<_:versus>] <same_time>", "<_:and> (<earlier>|<same_time>) (相比|比|对比)"]
    negated:
      - "(除|除了) (<parts:introduced_values>|<parts:restriction>) [以外|之外|外]"
      - "(<parts:values>|<parts:field_test>) (以外|之外|除外)"
    series: ["[变化] (趋势|走势|曲线)"]
    timed: ["<when> [的] <time> ~-0.5"]
    mention: ["<parts:subject> (的|中|里) ~0.4"]
    qualifier:
      - "[<when>] (有|下过|有过|下了|开过) <parts:subject> [记录] [的] ~0.4"
      - "[<when>] [有] <parts:deed> [过|了] [的] ~0.4"
      - "[<when>] <_:lacking> <parts:subject> [记录] {no=yes} ~0.2"
      - "[<when>] 一 <_:counter> <parts:subject> (都|也) (没有|没) {no=yes} ~0.2"
      - "[<when>] <_:never> <parts:deed> [过] {no=yes} ~0.2"
      - "[<when>] <parts:tested> [在] <op> <number:limit> [<tally:counter>] {after=yes} ~0.5"
      - "[<when>] <parts:tested> [在] <number:limit> [<tally:counter>] <op:op_after> {after=yes} ~0.5"
      - "[<when>] [有] <op> <number> [<_:counter>] <parts:subject> ~0.2"
      - "[<when>] [有] <number> [<_:counter>] <op:op_after> [的] <parts:subject> ~0.2"
    asked: ["<parts:group> [都] (有哪些|是哪些|有谁|名单) [<figures>] ~-0.2", "<parts:members> [的|都] (有哪些|有谁|名单) ~1", "列出 [所有] <parts:members> ~1"]
    listed: ["<parts:group> [的] (明细|记录|详情|列表|清单) ~0.2", "(查表|表名) [=|:] <parts:group>"]
    ranked:
      - "<direction:top_n> <count:integer> [<_:counter>|大] [的] <parts:group>"
      - "[取|只看] <direction:top_n> <count:integer> [<_:counter>] ~1"
      - "<direction:newest> [的] <count:integer> [<_:counter>] <parts:things> {by=time}"
    superlative: ["<superlative> 的 [前] [<count:integer>] [<_:counter>] <parts:group> ~-0.2"]
    ranking:
      - "<parts:quantity> [是] <direction:most_after> ~0.1"
      - "<parts:gaining> [得|的|的钱|钱] <direction:most_after> ~0.3"
      - "<parts:quantity> <direction:most_after> 的 [是] <leader>"
      - "(按|按照|根据) <parts:quantity> [排名|排序|算|计] ~0.1"
    ordered: ["(按|按照|根据) <parts:quantity> <direction> ~-1"]
    comparison:
      - "同比 {unit=year} {series=yes}"
      - "环比 {unit=period} {stepwise=yes}"
      - "<unit:grain> (环比|同比) {series=yes}"
    unfiltered: ["(所有|全部|不限) <field> ~0.1"]
    hint:
      - "(分别|各自|比较|各 (有|是|为)|各 (多少|几) [<_:counter>]) {kind=each}"
      - "各 {kind=each_value} ~0.5"
      - "(单次|每次|单笔|每笔) {kind=single}"
      - "(其他|其余|别的) [<_:attribute>] {kind=others}"
      - "都 {kind=both}"
      - "(增长|变化|增长率|变化率|增幅|涨跌|差异|差别|涨|跌|下降|增加|减少|上升|相差|差) [了] {kind=change} ~0.1"
      - "(多|少|高|低) [了] 多少 {kind=change} ~0.1"
      - "(那|那么|换成|改成|只看) {kind=follow}"
      - "<parts:quantity> 呢 {kind=follow} ~-0.1"
      - "(再|再加上|加上|也) {kind=also}"
      - "(多少|几) {kind=how_many}"
      - "(多少|几) <parts:counting> {kind=how_many}"
      - "((多少|几) (次|笔|单|条|份)|次数|笔数) {kind=how_often} ~0.5"
      - "多少钱 {kind=how_much}"
      - "(列出|列一下|找出|有哪些|名单) {kind=listing} ~0.2"
      - "(<_:share_after>|占 [总|全部|整体] [的] (多少|百分之多少|百分之几|比例|比重)) {kind=share} ~0.3"
      - "累计 {kind=running} ~0.2"
      - "(历史|历史上|所有时间|有史以来|(开服|上线|开业) (以来|至今)) {kind=all_time}"
    together: [呢, "\\( (含|包含|包括) \\)"]
    unit: ["(多少|单位|按|以) [是|:] <unit:seconds> [计|算|计算]"]
