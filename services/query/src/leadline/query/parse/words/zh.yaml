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
    max: [最高, 最长]
    min: [最低, 最短]
  most_after:
    down: [最高, 最多, 最大, 最长]
    up: [最低, 最少, 最小, 最短]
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
    by: [按, 按照, 各, 各个, 每, 每个, 每位, 每名, 每种, 每类, 每张, 每一, 每一个, 分, 不同, 根据]
  preposition:
    in: [在, 来自, 位于, 属于, 通过, 使用, 用, 由]
  not:
    not: [不是, 不在, 不含, 不包括, 不包含, 不属于, 不算, 排除, 去掉, 剔除, 除去, 非]
  and:
    and: [和, 与, 及, 以及, 、, 跟, 还有]
  counter:
    counter: [个, 位, 名, 张, 条, 笔, 首, 家, 种, 件, 次, 款, 份, 台, 本, 部, 类, 人]
  filler:
    filler:
      - (的|是|为|有|了|吗|呢|啊|都|中|里|上|内|期间|我们|所有|全部|分别|各有|各是|各自|各|共|一共|总共|共有|总计|合计)
      - (多少|是多少|多少钱|怎么样|如何|怎样|是什么|是谁|是哪些|是哪个|是哪几个|是哪|情况|数据|分布|汇总|统计|计算|产生|开具|开|总体|整体)
      - (请|请问|帮我|给我|告诉我|我想|我要|知道|查|查询|查看|看|看看|看下|查下|一下|来看|划分|分组|拆分|细分)
      - (多少|几) <_:counter>
      - (。|、)

rules:
  number:
    same: ["<number> (元|块|美元|岁|级)"]
  entity:
    owned: ["<owner:table> [的|所属] [的] <thing:table> ~0.5"]
  attribute:
    owned: ["<owner:entity> (的|所在|所在的|所属) <thing:dimension> ~-0.5"]
  amount:
    owned: ["<owner:entity> 的 <thing:measure> ~-0.5"]

  values:
    one_of: ["<first:value> (或|或者|、) <rest:values>", "<first:value> (和|与|及|以及|跟) <rest:values> {word=and}"]
  introduced_values:
    same: ["《 <any_value> 》", "「 <any_value> 」"]
    one_of:
      - "<first:introduced_value> (或|或者|、) <rest:introduced_values>"
      - "<first:introduced_value> (和|与|及|以及|跟) <rest:introduced_values> {word=and}"
  any_values:
    same: ["《 <any_value> 》", "「 <any_value> 」"]
    one_of: ["<first:any_value> (或|或者|、) <rest:any_values>", "<first:any_value> (和|与|及) <rest:any_values> {word=and}"]
  field_test:
    compared:
      - "<field:amount> [在|介于] <number> (到|至|-|和|~) <upper:number> [之间] {op=between}"
      - "<field:attribute> [在|介于] <number> (到|至|-|和|~) <upper:number> [之间] {op=between}"
      - "(<field:amount>|<field:attribute>) (为|是) <number> {op=in} ~1"
  unlike:
    value_of: ["<field> (不是|不为|不等于|不在|非) <values:any_values> ~-1"]
  restriction:
    called: ["(名为|叫|叫做) <values:any_values>"]

  adjective:
    negated: ["非 <parts:values>"]
    hint: ["(新增|新) [的] {kind=new} ~2.5"]
  subject:
    together: ["<adjective> 的 <subject>"]
  quantity:
    counted:
      - "[有] (多少|几) [<_:counter>] [不同的|不同] <parts:subject> ~-0.6"
      - "[有] (多少|几) [<_:counter>] [不同的|不同] <parts:some_kinds>"
      - "[总] <parts:subject> [的] [总] (数|数量|数目|个数|人数|笔数|张数|次数|条数|量) ~-0.6"
      - "<parts:some_kinds> [的] (数|数量|个数)"
    aggregated:
      - "<parts:subject> [的] <function:function_after>"
      - "<parts:subject> [的] <function:extreme> ~1"
      - "<function> 的 <parts:subject>"
    aggregated_of: ["<table> [的] (<function>|<function:extreme>) <measure> ~-0.4"]

  groups:
    together: ["<group> [<_:and>] <_:by> <groups>"]
  asked:
    ranked: ["(哪|哪一|哪些|哪几|什么) [<count:integer>] [<_:counter>] <parts:group>"]
  leader:
    ranked: ["[前] <count:integer> [<_:counter>|大] <parts:group>"]
  when:
    together: ["在 <period>"]

  clause:
    negated:
      - "(除|除了) (<parts:introduced_values>|<parts:restriction>) [以外|之外|外]"
      - "(<parts:values>|<parts:field_test>) (以外|之外|除外)"
    series: ["[变化] (趋势|走势)"]
    timed: ["<when> [的] <time> ~-0.5"]
    mention:
      - "<parts:subject> (的|中|里) ~0.4"
      - "(有|下过|有过|下了) <parts:subject> [的] {linked=yes} ~0.4"
    ranked:
      - "<direction:top_n> <count:integer> [<_:counter>|大] [的] <parts:group>"
      - "[取|只看] <direction:top_n> <count:integer> [<_:counter>] ~1"
    ranking:
      - "<parts:quantity> [是] <direction:most_after> ~0.1"
      - "<parts:quantity> <direction:most_after> 的 [是] <leader>"
      - "(按|按照|根据) <parts:quantity> [排名|排序|算|计] ~0.1"
    ordered: ["(按|按照|根据) <parts:quantity> <direction> ~-1"]
    hint:
      - "(列出|列表|名单|明细|有哪些) {kind=listing}"
      - "(显示|展示|找出|给出) {kind=showing}"
