# Two sets of 100 sentences that were each written after the check, and not for it. Model-written and model-labelled.
weekly:
  sound: |
    Billing tickets climbed steadily, from 210 in the week of September 2 to 315 in the week of September 16.
    That is a 50% increase for Billing over three weeks.
    Shipping handled 935 tickets over the period, compared with 777 for Billing.
    In the week of Sep 16, Billing overtook Shipping (315 vs 289).
    Shipping's average time to close improved from 11.25 to 9.05 hours.
    Across both teams, 1,712 tickets were opened.
    Shipping volume is trending down.
    The busiest week for Shipping was September 2, with 340 tickets.
    Billing took 8.4 hours on average to close a ticket in the latest week.
    Ticket volume for Billing grew every week, reaching 315 by mid-September.
    Shipping received 306 tickets in the week starting September 9, 10% fewer than the week before.
    Billing resolves tickets faster than Shipping, but its average has crept up from 6.5 to 8.4 hours.
    Overall, weekly tickets went from 550 to 604.
    Shipping accounted for about 55% of all tickets between September 2 and September 22.
    Billing averaged 259 tickets per week.
  wrong: |
    Billing tickets climbed from 210 in the week of September 9 to 315 in the week of September 16.
    Shipping saw a 50% increase in tickets over the period.
    Billing handled 935 tickets over the period, compared with 777 for Shipping.
    In the week of Sep 16, Shipping had more tickets than Billing.
    Shipping volume is trending up.
    The busiest week for Billing was September 9, with 252 tickets.
    Billing's average time to close was 22 hours in total.
    Across both teams, 1,172 tickets were opened.
    Ticket volume for Shipping grew every week, reaching 340 by mid-September.
    Shipping received 306 tickets in the week starting September 9, 10% more than the week before.
    Overall, weekly tickets went from 550 to 640.
    Billing accounted for about 55% of all tickets between September 2 and September 22.
    Billing averaged 312 tickets per week.
    Billing's close time peaked at 11.25 hours.
countries:
  sound: |
    The USA was the biggest market in 2023, generating $523.06 across 91 invoices.
    Canada came second with $303.96, and France and Brazil were nearly tied at $195.10 and $190.10.
    Together, the USA and Canada account for roughly 62% of sales.
    France and Brazil each had 35 invoices.
    The UK trails the rest at 112.86.
    Sales in the USA were more than four times those of the United Kingdom.
    In total there were 238 invoices, worth 1,325.08.
    **USA**: 523.06 (39.5% of the total)
    France edged out Brazil by just 5.00.
    Five countries had sales in 2023.
    With $523.06 in sales, the USA is well ahead of every other country.
    Canada follows at $303.96, about 58% of the USA's figure.
    At the other end, the United Kingdom had just 21 invoices totalling $112.86.
    The top three countries (USA, Canada and France) make up 77% of the total.
    Brazil and France are almost level, separated by only $5.
    The number of invoices ranges from 21 in the United Kingdom to 91 in the USA.
    Based on the query results, the invoice total for Canada in 2023 is 303.96.
  wrong: |
    The USA was the biggest market in 2023, generating $523.06 across 56 invoices.
    Canada came third with $303.96.
    Together, the USA and Canada account for roughly 75% of sales.
    France and Canada each had 35 invoices.
    Sales in the USA were more than five times those of the United Kingdom.
    **Canada**: 303.96 (39.5% of the total)
    Brazil edged out France by just 5.00.
    Germany contributed 156.48.
    The USA generated the majority of sales.
    With $523.06 in sales, Canada is well ahead of every other country.
    Canada follows at $303.96, about 68% of the USA's figure.
    At the other end, the United Kingdom had just 35 invoices totalling $112.86.
    The top three countries (USA, Canada and France) make up 87% of the total.
    The number of invoices ranges from 21 in Brazil to 91 in the USA.
    Based on the query results, the invoice total for Canada in 2024 is 303.96.
    Spain had sales of 1,325.08.
platforms:
  sound: |
    March was a strong month overall: revenue reached $121.9K, an increase of $15.8K on February.
    The only platform to lose revenue was Android, which slipped from $48K to $42.2K.
    Despite 20 fewer orders, Web's revenue jumped 102%.
    Most of the growth came from iOS (+$12,250) and Web (+$9,300).
    Order volume was down slightly, from 4,180 to 4,102.
    Android still has the most orders but generates less revenue than iOS.
    Compared to February, iOS gained 130 orders and Android lost 188.
    The decline in Android revenue (-$5,760) was more than offset by growth elsewhere.
    Web remains the smallest channel at $18.4K, though it is growing fastest.
    In short: iOS is up, Android is down, and Web has taken off.
    Android's share of revenue was 34.7% in March, down from 45.2% in February.
    There were 4,102 orders in March, 78 fewer than in February.
  wrong: |
    March was a strong month overall: revenue reached $121.9K, an increase of $18.5K on February.
    The only platform to lose revenue was Web.
    Thanks to 20 more orders, Web's revenue jumped 102%.
    Most of the growth came from iOS (+$9,300) and Web (+$12,250).
    Order volume was up slightly, from 4,102 to 4,180.
    Android overtook iOS in revenue in March.
    iOS revenue increased by a third month over month.
    Compared to February, Android gained 130 orders and iOS lost 188.
    The decline in iOS revenue (-$5,760) was more than offset by growth elsewhere.
    Web remains the smallest channel at $9.1K, though it is growing fastest.
    In short: iOS revenue is down, Android is up, and Web has taken off.
    There were 4,102 orders in March, 78 more than in February.
    Android saw the largest gain in revenue.
daily:
  sound: |
    Daily active users hovered between 11.9k and 15.9k during the week.
    The weekend was the strongest stretch, with 15,870 users on Saturday and 15,050 on Sunday.
    Revenue for the week came to roughly 26.6K, or about 3,805 per day.
    After bottoming out at 2,480 on March 6, revenue rose for three days in a row.
  wrong: |
    Daily active users hovered between 12.9k and 15.9k during the week.
    The weekend was the strongest stretch, with 15,050 users on Saturday and 15,870 on Sunday.
    Active users rose every day of the week.
    After bottoming out at 2,480 on March 5, revenue recovered.
top:
  sound: |
    Your top customer, Acme Inc., contributed €1,284,000, or 21.4% of all revenue.
    The next two, Borealis and Studio 54, added €912.5K and €640.2K respectively.
    Between them, the five account for about 60% of revenue.
  wrong: |
    Your five customers generated €3.59M last year.
    Acme Inc. brought in twice as much as Borealis.
    Eastgate, the smallest of the five, contributed 7.6% of revenue.
城市:
  sound: |
    国庆期间（10月1日至7日），上海订单量最大，达1.24万单。
    三亚的客单价最高（412元），但订单只有500单。
    成都的退货率高达9.1%，明显高于北京的4.8%。
    四个城市合计3万单，其中上海占41.3%。
    北京客单价比上海高15.35元。
    成都退货率比上海高2.9个百分点。
    上海和北京两地贡献了七成以上的订单。
    退货率最低的是三亚，仅为2.4%。
    按订单数排序依次为上海、北京、成都和三亚。
    北京的订单数接近1万。
    从订单量看，上海以12,400单位居第一，北京以9,800单紧随其后。
    三亚虽然订单最少，但客单价达到412元，是成都的2倍多。
    成都客单价不足200元，在四个城市中最低。
    值得关注的是，成都的退货率（9.1%）几乎是北京（4.8%）的两倍。
    上海订单数比北京多2,600单，高出约27%。
    根据查询结果，北京在10月1日至10月7日期间的客单价为301.75元。
    三亚的订单仅占1.7%。
  wrong: |
    国庆期间（10月1日至7日），北京订单量最大，达1.24万单。
    北京的客单价最高（301.75元）。
    成都的退货率高达9.1%，明显高于北京的6.2%。
    四个城市的平均客单价为299.59元。
    上海客单价比北京高15.35元。
    成都退货率比上海高2.9%。
    上海贡献了一半以上的订单。
    整体退货率为22.5%。
    按订单数排序依次为北京、上海、成都和三亚。
    深圳的订单数为7,300单。
    从订单量看，北京以12,400单位居第一，上海以9,800单紧随其后。
    三亚虽然订单最少，但客单价达到412元，是成都的3倍多。
    上海客单价不足200元，在四个城市中最低。
    值得关注的是，成都的退货率（4.8%）几乎是北京（9.1%）的两倍。
    上海订单数比北京多2,600单，高出约21%。
    根据查询结果，北京在10月8日的客单价为301.75元。
    三亚的订单仅占17%。
渠道:
  sound: |
    5月整体销售额增加了32万元，主要由抖音拉动（+63.6万元）。
    天猫和线下门店则分别下滑20%和50%。
    抖音已超过天猫，成为第一大渠道。
    京东基本稳定，销售额小幅上涨5%。
    线下门店付费用户从1,500人减少到820人，降幅达45.3%。
    与4月相比，抖音销售额由62万元增至125.6万元，增幅超过100%。
    四个渠道中，两个渠道销售额增长，两个下降。
    线下门店表现最差，销售额仅13万元，环比下跌五成。
    付费用户方面，只有抖音实现增长（+20%）。
    天猫虽然销售额下滑，但付费用户数仍居首位。
    京东5月销售额63万元，占比21.9%。
    抖音的增量（63.6万元）足以抵消天猫和线下门店的减少。
    5月销售额合计288万元，4月为256万元。
    "各渠道销售额：\n1. 抖音：125.6万元（+102.6%）\n2. 天猫：86.4万元（-20%）"
  wrong: |
    5月整体销售额增加了32万元，主要由天猫拉动（+63.6万元）。
    天猫和线下门店则分别下滑50%和20%。
    天猫仍是销售额第一大渠道。
    线下门店付费用户从1,500人减少到820人，降幅达54.7%。
    所有渠道的销售额都在增长。
    与4月相比，抖音销售额由62万元增至125.6万元，增幅超过120%。
    四个渠道中，三个渠道销售额增长，一个下降。
    线下门店表现最差，销售额仅26万元，环比下跌五成。
    付费用户方面，只有京东实现增长（+20%）。
    抖音虽然销售额增长，且付费用户数居首位。
    京东5月销售额63万元，占比30%。
    天猫的增量（21.6万元）足以抵消线下门店的减少。
    5月销售额合计256万元，4月为288万元。
    "各渠道销售额：\n1. 抖音：125.6万元（+102.6%）\n2. 天猫：86.4万元（+20%）"
月度:
  sound: |
    受春节影响，2月收入回落至9,600万，随后连续两个月回升。
    4月收入创下新高，但订单数较3月略有下降。
    前四个月累计订单14.45万单。
    今年前4个月收入总计5.16亿元，整体呈上升趋势。
    3月增长最快，收入较上月增加4800万。
    4月收入1.56亿，比目标高。
    订单数最少的月份是2月（2.82万单）。
    与1月相比，4月收入增长了三成。
    4月订单39,800单，环比下降4.1%。
    2月收入跌破1亿。
    1月和2月的收入分别是1.2亿和0.96亿。
  wrong: |
    受春节影响，2月收入回落至6,900万。
    4月收入和订单数双双创下新高。
    收入逐月增长。
    前四个月累计订单15.45万单。
    今年前4个月收入总计5.16亿元，整体呈下降趋势。
    4月增长最快，收入较上月增加4800万。
    4月收入2亿，比目标高。
    订单数最少的月份是1月（3.5万单）。
    与1月相比，4月收入增长了四成。
    4月订单39,800单，环比上升4.1%。
    3月收入跌破1亿。
    1月和2月的收入分别是0.96亿和1.2亿。
retention:
  sound: |
    Users from Referral stick around best: 51% return on day 1 and 26.3% on day 7.
    Although TikTok is the largest source of new users (15.4K), fewer than 10% are retained at day 7.
    Organic sits in the middle, with D1 retention of 45.2% and D7 of 21.8%.
    Referral's day-7 retention is nearly 3x TikTok's.
  wrong: |
    Users from Referral stick around best: 26.3% return on day 1 and 51% on day 7.
    Although TikTok is the largest source of new users (15.4K), fewer than 5% are retained at day 7.
    Organic sits in the middle, with D1 retention of 38.8% and D7 of 21.8%.
    Referral's day-7 retention is nearly 4x TikTok's.
single:
  sound: |
    Not quite: Germany brought in 4,321.50 last quarter, about 1,080 less than a year earlier.
    On the bright side, conversion improved to 6% (from 4%).
    That's a year-over-year revenue decline of roughly 20%.
  wrong: |
    That's right, Germany brought in 5,000 last quarter.
    Unfortunately, conversion slipped to 4% (from 6%).
    Revenue in France was 4,321.50.
