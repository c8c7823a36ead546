# The vocabulary of files. Letter case does not matter.

# Words in column names, in the singular. They add to the classes of the same name in draft/words.yaml.
classes:
  id: num nr nbr 卡号 账号 帐号
  # Digits that are always kept as text.
  digits: phone telephone tel mobile fax zip zipcode postcode postal isbn barcode ean upc iban ip 电话 手机 邮编 身份证
  date: date dt ds dob birthday at on datetime timestamp 日期 生日
  # These may be lengths of time as well, so they need a word such as `created` beside them.
  maybe_date: time day 时间 日
  month: month period ym yyyymm 月份 年月 月
  # An `order_number` is an id, and a `visitor_number` may be a count.
  counted: of total
  # Words that end in "id" by chance.
  not_id: paid unpaid prepaid postpaid bid valid invalid grid void liquid solid fluid acid hybrid android covid rapid aid mid

# Mean "no value" among numbers, dates and booleans. In a text column they are text.
empty:
  [na, n/a, n.a., n/d, nan, nat, "null", (null), none, nil, <na>, \n, "-", "--", "---", –, —, ——, ., .., ..., /, "?",
   inf, -inf, +inf, infinity, -infinity, ∞, 0000-00-00, "0000-00-00 00:00:00", $-, $ -, 无, 暂无, 空, 缺失,
   "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"]

booleans: {"true": "true", "false": "false"}
# Read as booleans only where the column is said to be one.
flags:
  {"yes": "true", "y": "true", t: "true", "1": "true", 是: "true",
   "no": "false", "n": "false", f: "false", "0": "false", 否: "false"}

totals:
  # A cell of its own, or the start or end of one, as in "East total".
  labels:
    [total, totals, subtotal, subtotals, sub-total, sub total, grand total, sum, summe, gesamt, totale,
     合计, 总计, 小计, 共计, 汇总, 总和, 合計, 總計, 小計]
  # Patterns for totals that need not add up, as they may run on from earlier pages or files.
  running:
    ['[本当全]?[日周月季年期页]度?[合小总總][计計]', '[本当全\d至~-]*[日周月季年期]?度?累[计計]', '(?:人民币|金额|合计)*\W*大写.*',
     '(?:ytd|mtd|year.to.date|running|cumulative|daily|weekly|monthly|page) total', 'total (?:ytd|mtd|year.to.date)']
  # Patterns for labels that cover others, from narrow to wide. Such a row is a total if it adds up.
  spans:
    - ['(?:\d{2,4}\W?)?q[1-4](?:\W?\d{2,4})?', '(?:quarter|qtr) ?[1-4]', '(?:\d{4}年)?第?[一二三四1-4]季度?']
    - ['(?:\d{2,4}\W?)?h[12](?:\W?\d{2,4})?', '(?:first|second) half', '(?:\d{4}年)?[上下]半年']
    - [前三季度, 全年, full year, 'fy ?\d{0,4}', ytd, year.to.date]
    - ['\(?all\)?', 'all \w+s', overall, combined, world, worldwide, nationwide, '全[国國省市部球]', 全公司, 所有, 整体, 总体]
  # Those of the labels that could also be someone's name.
  names: [total, sum]
  # Set aside only from a row that has nothing else but numbers, where other rows have more.
  averages: [average, avg, mean, 平均, 平均值, 均值]
  # Amid a long file, a full row is examined only if it holds one of these, which are quick to look for.
  stems: [total, sum, 计, 計, 总]
# How a line under a table may begin.
footnotes:
  ["note:", "notes:", "source:", "sources:", "*", "#", "```", ©, generated, exported, printed, "注:", "备注:", "说明:",
   "来源:", 数据来源, 制表, 导出时间, 大写, 人民币(大写), 金额(大写), 合计(大写)]

# Signs that stand beside numbers. Those in one list mean the same.
currencies:
  - [$, US$, USD, 美元]
  - [€, EUR, 欧元]
  - [£, GBP]
  - [¥, 元, CNY, RMB, CN¥, 人民币]
  - [JPY, 円, 日元]
  - [₹, INR]
  - [₩, KRW]
  - [₽, RUB]
  - [₺, TRY]
  - [HK$, HKD, 港元]
  - [NT$, TWD]
  - [A$, AU$, AUD]
  - [C$, CA$, CAD]
  - [S$, SGD]
  - [R$, BRL]
  - [zł, PLN]
  - [Kč, CZK]
  - [฿, THB]
  - [₫, VND]
  - [₱, PHP]
units: pts CHF SEK NOK DKK kr NZD MXN ZAR AED IDR MYR kg mg lb lbs oz km cm mm ml kWh pcs °C ℃ 件 个 人 次 台 天 公斤 千克 吨 公里
# Amounts in these are written with a decimal point.
point_currencies: [£, ¥, JPY, ₹, HK$]
# Powers of ten.
scales: {"%": -2, ‰: -3, 万: 4, 亿: 8}
# A unit for the whole table, in a title or a note: patterns for what comes before it, and words for powers of ten.
stated:
  openings: ['(?:单位|單位|币种|\bunits?|\bcurrency) ?[: ]', '\bin ', '\(', ^]
  powers:
    2: [百]
    3: [千, thousand, thousands, "'000", "'000s", 000s, "000"]
    4: [万, 萬]
    6: [百万, 百萬, million, millions, mn]
    7: [千万]
    8: [亿, 億]
    9: [十亿, billion, billions, bn]

months:
  - january jan
  - february feb
  - march mar
  - april apr
  - may
  - june jun
  - july jul
  - august aug
  - september sep sept
  - october oct
  - november nov
  - december dec
weekdays: monday mon tuesday tue tues wednesday wed thursday thu thur thurs friday fri saturday sat sunday sun
morning: [am, a.m., 上午]
afternoon: [pm, p.m., 下午]
