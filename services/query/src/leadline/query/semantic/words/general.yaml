not_plural: >
  ios os gas sms gps bus news series species analytics logistics statistics canvas alias bias atlas lens has was does
  its dns https aws ms
irregular:
  {people: person, children: child, men: man, women: woman, indices: index, criteria: criterion, statuses: status,
   bonuses: bonus, campuses: campus, buses: bus, analyses: analysis, diagnoses: diagnosis, leaves: leave,
   warehouses: warehouse, houses: house, menus: menu, skus: sku, apis: api, taxis: taxi, databases: database,
   cookies: cookie, movies: movie, calories: calorie, drives: drive}

# Words that can stand for one another in a name. A thing that really has the name always wins.
synonyms:
  - [customer, client]
  - [customer, buyer]
  - [employee, staff, staff member, worker]
  - [supplier, vendor]
  - [store, shop]
  - [track, song]
  - [movie, film]
  - [country, nation]
  - [state, province]
  - [department, dept]
  - [quantity, qty]
  - [postal code, zip, zip code, postcode]
  - [gender, sex]
  - [rep, representative]
  - [manager, reports to]
  - [salary, wage]
  - [title, job title]
  - [composer, composed by, written by, songwriter]
  - [support rep, sales rep, rep, support agent, sales agent, sales support agent]
  - [invoice, bill]
  - [artist, band]
  - [media type, format, media format, file format]
  - [cancelled, canceled]
  - [revenue, sales]
  - [revenue, money]
  - [price, price point]
  - [person, customer]
  - [person, user]
  - [person, player]

spellings:
  cancelled: [canceled]
  canceled: [cancelled]
  male: [men]
  female: [women]

calendar:
  weekday: [day of the week, day of week, weekday, 星期几, 周几]
  hour_of_day: [hour of the day, hour of day, time of day, 时段, 时间段, 一天中的小时]
  weekdays:
    Monday: [mondays, weekdays, working days, 每周一, 工作日]
    Tuesday: [tuesdays, weekdays, working days, 每周二, 工作日]
    Wednesday: [wednesdays, weekdays, working days, 每周三, 工作日]
    Thursday: [thursdays, weekdays, working days, 每周四, 工作日]
    Friday: [fridays, weekdays, working days, 每周五, 工作日]
    Saturday: [saturdays, weekends, 每周六, 双休日]
    Sunday: [sundays, weekends, 每周日, 双休日]

kinds:
  usual_breakdown: [country, region, category, channel, status, type, platform, segment, department, plan, method]
  person: [customer, client, user, player, member, patient, student, employee, subscriber, buyer, visitor, 客户, 用户, 会员, 玩家]
  country: [country, nation, 国家, 国籍]
  destination: [billing, ship, shipping, delivery, destination, to, receiver, recipient]
  activity: [campaign, promotion, promo, event, 活动, 大促]
  # Amounts that pile up, so that their "average per customer" is a mean of customers' totals.
  flow: [sale, revenue, spend, profit, quantity, unit, click, impression, view, played, 销售额, 收入, 数量]
  # States that change, so that a period cannot be about when their rows were created.
  state: [active, inactive]
  # "Sold the most" may be about units, where "earned the most" can only be about money.
  verb_of_units: [sell, sold, 卖, 买]

seconds: {ms: 0.001, millisecond: 0.001, sec: 1, second: 1, min: 60, minute: 60, hour: 3600}

verbs:
  revenue: [make, made, makes, earn, earned, earns, earning, grossed, grossing, generated, sell, sold, bring in, brought in, take in, 卖, 卖出, 赚, 挣, 收, 入账]
  spend: [pay, paid, spending, paying, 花, 付, 充, 充值, 买]

superlatives:
  - {of: [price], greatest: [most expensive, priciest, 最贵], least: [cheapest, least expensive, 最便宜]}
  - {of: [duration, length, millisecond, second, minute], greatest: [longest, 最长], least: [shortest, 最短]}
  - {of: [amount], greatest: [largest, biggest, 最大], least: [smallest, 最小]}
  - {of: [rating], greatest: [highest rated, best rated, top rated], least: [lowest rated, worst rated]}
  - {of: [units sold], greatest: [best selling, bestselling, top selling, 最畅销, 最好卖, 卖得最好, 卖得最多], least: [worst selling, 卖得最差, 卖得最少]}

# Names that the Unicode CLDR, which supplies the rest, does not list.
countries:
  US: [USA, US, U.S., U.S.A., United States of America, American]
  GB: [UK, U.K., Great Britain, Britain, British]
  CZ: [Czech Republic, Czech, 捷克共和国]
  KR: [Korea, Republic of Korea, Korean]
  NL: [Holland, Dutch]
  TR: [Turkey, Turkish]
  AE: [UAE, 阿联酋]
  HK: [Hong Kong, 香港, 中国香港]
  MO: [Macau, Macao, 澳门]
  TW: [中国台湾]
  IE: [Eire, Irish]
  ID: [印尼, Indonesian]
  AU: [Australian, 澳洲]
  BR: [Brasil, Brazilian]
  CA: [Canadian]
  CN: [Chinese]
  DE: [German]
  ES: [Spanish]
  FR: [French]
  IN: [Indian]
  IT: [Italian]
  JP: [Japanese]
  MX: [Mexican]
  PT: [Portuguese]
  RU: [Russian]
  SE: [Swedish]
