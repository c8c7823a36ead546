# Model-written and model-labelled. Those under `refused` are true, but the check cannot follow their wording.
platforms:
  sound: |
    Looking at March, iOS generated the most revenue ($61,250.50), roughly half of the total.
    Android revenue came in at $42,240, a 12% decrease compared to the previous month.
    Web was the standout, with revenue up 102.2% month over month.
    All three platforms combined brought in $121,890.50.
    Monthly revenue rose 14.9% to $121.9K.
    iOS added $12,250 in revenue versus February.
    Android was the only platform whose revenue fell.
    Orders on Android declined from 2,300 to 2,112, even as iOS orders grew 9.3%.
    Web contributed $18,400 (15% of the total), up from $9,100 a month earlier.
    The company's revenue was $121,890.50 in March.
    Revenue: iOS $61,250.50, Android $42,240.00, Web $18,400.00.
    Ranked by revenue, the order is iOS, Android and Web.
    iOS and Web both grew in revenue, by 25% and 102% respectively.
    Daily revenue averaged about $3,932 in March.
    March revenue was about $15,800 higher than February's $106,100.
    iOS earned 45% more revenue than Android.
    Web revenue was roughly twice its February level.
    The biggest mover was Web, up $9,300 or 102%.
    The business earned $121,890.50 in revenue during March.
    Customers placed 4,102 orders in total.
    Web is still small, but its revenue doubled to $18,400.
    Android users placed 2,112 orders, the most of any platform.
    Revenue from iOS devices reached $61,250.50.
    February's revenue was $106,100.40.
    The Android app lost $5,760 in revenue month on month.
    To summarise, revenue is up 14.9% while orders are down 1.9%.
  refused: |
    In terms of orders, Android is first with 2,112, iOS second with 1,530, and Web third with 460.
    Android's 12% decline cost about $5,760 in revenue.
  wrong: |
    Mobile revenue was $121,890.50 in March.
    Revenue on tablets was $121,890.50.
    安卓的收入是121,890.50。
    Web contributed $18,400, up from $9,100 a year earlier.
    Revenue rose 14.9% year over year.
    Ranked by revenue, the order is Android, iOS and Web.
    Daily revenue averaged about $4,932 in March.
    Android revenue was 48,000 in the previous year.
    Revenue from subscriptions was {r1.total.revenue}.
    iPhone revenue was {r1.2.revenue}.
daily:
  sound: |
    Active users climbed from 12,040 on Monday to a peak of 15,870 on Saturday.
    The week's revenue was 26,635.75.
    Wednesday was the weakest day for both active users (11,875) and revenue (2,480).
    Revenue jumped 50% on March 7 compared with the day before.
    Saturday's revenue of 5,230 was more than double Wednesday's.
    Revenue over the weekend (March 9-10) was 9,880.
    By Sunday, active users had eased to 15,050.
    Average daily revenue was about 3,805.
    Revenue grew 50% over the period, from 3,100 to 4,650.
    DAU reached 15,870 on March 9.
    The seven days brought in a total of 26,635.75 in revenue.
    March 9 accounted for 19.6% of the week's revenue.
  wrong: |
    Revenue was 5,230 three days ago.
    Revenue peaked 3 days ago.
    3天前收入为5,230。
    Revenue jumped 50% on March 7 compared with a week earlier.
    The drop began 2 days ago.
    Revenue was 26,635.75 over the past month.
top:
  sound: |
    Acme Inc. tops the list with €1,284,000.
    The top two customers, Acme Inc. and Borealis, together account for 36.6% of revenue.
    Eastgate rounds out the top five at €301,750.
    Acme Inc. generated about 41% more revenue than Borealis.
    The top five make up about 60% of revenue.
    Studio 54 (€640,200) and Dunmore & Sons (€455,000) come next.
    Acme is the largest customer at €1.28M.
    Revenue among the top five ranges from €301,750 to €1,284,000.
  wrong: |
    The top five make up about 80% of revenue.
    Acme generated €912,500.
retention:
  sound: |
    TikTok drives the most new users (15,400) but has the lowest day-1 retention (31.7%).
    Organic brought in 8,200 new users, 27% of the total.
    Day-7 retention is 26.3% for Referral, 21.8% for Organic and 9.4% for TikTok.
    Only 9.4% of TikTok users are still active on day 7.
    Referral is the smallest channel, with 1,900 new users.
    Organic's retention drops from 45.2% on day 1 to 21.8% on day 7.
    Referral has the strongest first-week retention, 26.3% at day 7.
    TikTok acquired 15,400 new users in the quarter.
  refused: |
    Referral users retain best, with 51% coming back on day 1.
    Search Ads retained 38.8% of users after one day.
    Organic's day-1 retention (45.2%) trails Referral's (51%).
    Across all channels we gained 30,000 new users.
  wrong: |
    Only 31.7% of TikTok users are still active on day 7.
    Search Ads retained 45.2% of users after one day.
    Influencers brought 30,000 new users.
    TikTok's day-1 retention (45.2%) trails Referral's (51%).
    Across all channels we gained 30,000 new users last week.
    Paid social acquired {r1.total.new_users} new users.
countries:
  sound: |
    Canada's 56 invoices totalled 303.96.
    North America (USA and Canada) accounted for 827.02.
    The UK had the fewest invoices, just 21.
    France (195.10) narrowly beat Brazil (190.10).
    Sales across the five countries add up to 1,325.08.
    The average per country was 265.02.
  refused: |
    The US led with 523.06 in sales from 91 invoices.
  wrong: |
    The UK led with 523.06 in sales.
    European sales were 1,325.08.
    日本的销售额为1,325.08。
weekly:
  sound: |
    Billing's tickets rose 25% in the week of September 16 compared with the previous week.
    Shipping's volume fell 15% over the three weeks, from 340 to 289.
    The two teams handled 604 tickets in the final week.
    Shipping's close time fell by 2.2 hours.
    Billing had 252 tickets in the second week.
written:
  sound: |
    Churn was lowest in February at 3.8%.
    March saw 391 signups, down 8% from February.
    Churn rose by 1.3 points in March.
  refused: |
    Signups went 340, 425 and 391 from January to March.
渠道:
  sound: |
    5月份抖音渠道的销售额达到125.6万元，较上月增长102.6%。
    从数据来看，天猫销售额为86.4万元，环比下降20%。
    京东实现销售额63万元。
    全渠道销售额为288万元。
    抖音是销售额最高的渠道，占总销售额的43.6%。
    线下门店的销售额从26万元下降到13万元，降幅50%。
    可以看到，5月的销售额比4月增加了32万元。
    按销售额从高到低依次是抖音、天猫、京东和线下门店。
    当月销售额为288万元。
    抖音付费用户增加了1,400人，达到8,400人。
    天猫和京东合计贡献了149.4万元的销售额。
    公司5月销售额为288万元，环比增长12.5%。
    5月日均销售额约9.3万元。
    下滑最严重的是线下门店，销售额减少了一半。
    5月各渠道销售额总计288万元，较4月增长12.5%。
    增长主要来自抖音，其销售额增加了63.6万元。
    天猫表现不佳，销售额缩水至86.4万元。
    京东销售额稳中有升，为63万元。
    抖音一个渠道就贡献了43.6%的销售额。
    线下门店的付费用户只剩820人。
    品牌整体销售额达到288万元。
    抖音销售额约是线下门店的9.7倍。
    京东付费用户略降4.1%，为3,500人。
    4月时天猫还是销售额最高的渠道。
    除线下门店外，各渠道销售额都超过60万元。
    销售额排名前两位的是抖音和天猫。
    三个月前销售额为256万元。
  refused: |
    天猫的付费用户流失了700人。
  wrong: |
    拼多多的销售额为288万元。
    淘宝销售额为{r1.1.销售额}。
    总销售额同比增长12.5%。
    按销售额从高到低依次是天猫、抖音、京东和线下门店。
    线上销售额为288万元。
    快手销售额达到288万元。
    Tmall sales were 1,256,000.
    Douyin made {r1.2.销售额}.
    电商渠道的销售额合计288万元。
    5月销售额较去年增长12.5%。
    京东销售额稳中有升，为60万元。
    实体店的付费用户有9,100人。
    5月时天猫还是销售额最高的渠道。
    抖音销售额约是京东的9.7倍。
    增长主要来自京东，其销售额增加了63.6万元。
    直播带货贡献了288万元销售额。
月度:
  sound: |
    4月收入达到1.56亿，为四个月中最高。
    2月收入环比下降20%，3月反弹50%。
    期间收入合计5.16亿。
    3月订单数比上个月多1.33万单。
    4月收入是2月的1.6倍。
    一季度订单数为104,700单。
  refused: |
    收入在2月触底（9600万）后持续回升。
城市:
  sound: |
    上海以12,400单排名第一。
    成都的退货率最高，达9.1%，是三亚的3.8倍。
    客单价方面，三亚（412元）最高，成都（198.2元）最低。
    北京的订单量为9,800单，客单价301.75元，退货率4.8%。
    假期总订单数为30,000单。
stores:
  sound: |
    Leeds had the best week, with sales of £28,400.
    Sales across the three stores totalled £57,000 last week, up 1.8% on the week before.
    Bristol slipped 11.4% to £19,750.
    York was essentially flat, with sales up just £150.
    Footfall was weaker: visitors fell from 6,750 to 6,570.
    Leeds was the only store to gain visitors (+150).
    The £3,400 gain in Leeds more than made up for Bristol's £2,550 drop.
    Leeds now accounts for almost half of sales.
    Compared with the previous week, York lost 10% of its visitors.
    Week over week, Leeds sales grew 13.6%.
    Bristol remains the second-largest store by sales, at £19,750.
    Combined weekly sales rose by £1,000.
    The Leeds branch welcomed 3,100 visitors.
    Bristol's sales were £22,300 two weeks ago.
    Leeds sold more than three times as much as York.
    York, the smallest store, took £8,850 from 990 visitors.
    Bristol is the main concern, as both sales (-11.4%) and visitors (-8.1%) declined.
    Average sales per store were £19,000.
    Sales improved in two of the three stores.
    In the week of June 24, Bristol attracted 2,480 visitors, 220 fewer than a week earlier.
    Leeds outsold Bristol by £8,650.
    Headline sales edged up 1.8% to £57,000.
    The stores took about £8,140 a day in sales.
    Despite fewer visitors, York's sales rose 1.7%.
    Last week was a mixed one: overall sales inched up to £57,000 while visitor numbers fell 2.7%.
    Leeds continues to lead the way, delivering £28,400 in sales.
    The picture in Bristol is less encouraging, with sales down £2,550.
    York held its ground at £8,850.
    Without Leeds, sales would have fallen.
    Bristol contributed 34.6% of last week's sales.
    Visitor traffic at York dropped to 990.
    That puts Leeds £19,550 ahead of York in sales.
    Growth came mainly from Leeds, where sales rose from £25,000 to £28,400.
    Total visitors stood at 6,570.
    The good news is that sales still grew by £1,000.
    Bristol recorded the steepest fall in sales (-11.4%).
    Between them, Bristol and York generated £28,600 in sales.
  refused: |
    Chain-wide sales came to £57,000.
  wrong: |
    Bristol had the best week, with sales of £28,400.
    Sales across the three stores totalled £57,000 last month.
    Online sales came to £57,000.
    Sales in the north were £57,000.
    Manchester took £8,850.
    Leeds sales grew 13.6% year on year.
    Bristol's sales were £19,750 three weeks ago.
    York gained 10% more visitors.
    Leeds accounts for two thirds of sales.
    Average sales per store were £21,000.
    Sales fell in two of the three stores.
    Leeds outsold Bristol by £3,400.
    Sales yesterday were £57,000.
    布里斯托的销售额为28,400。
    Clothing accounted for £57,000 of sales.
    Bristol attracted 2,480 visitors, 220 fewer than a month earlier.
    Leeds had 28,400 visitors.
    Sales to students were £57,000.
    York was the second-largest store by sales.
    Visitors rose from 6,570 to 6,750.
    Sales were £56,000 last week.
    The outlet took {r1.3.sales} in sales.
    Sales rose 1.8% five days ago.
    Bristol slipped 13.6% to £19,750.
    Total sales were £48,150.
日报:
  sound: |
    昨天收入为21,500元，比前天下降18.6%。
    最近5天累计收入9.5万元。
    6月29日收入最高，达到2.64万元。
    新增用户在6月27日最少，只有760人。
    这五天一共新增用户5,000人。
    日均收入为1.9万元。
    周六的新增用户为1,340人，较前一天增长48%。
    3天前的收入是17,800元。
    收入从6月26日的15,200元上升到6月30日的21,500元，涨幅41.4%。
    6月28日收入环比增长26.2%。
    6月30日新增用户回落至1,175人。
    整体来看，收入呈上升趋势，峰值为26,400元。
    平均每天新增用户1,000人。
    6月29日单日收入占这段时间总收入的27.8%。
    前天的收入为26,400元。
    6月27日收入小幅下滑7.2%，至14,100元。
    截至6月30日，累计新增用户达5,000人。
    近期收入合计为95,000元。
    6月26日至28日的收入合计47,100元。
    昨日新增用户1,175人，收入21,500元。
    收入最低的是6月27日，仅14,100元。
    这几天的收入总额为9.5万元。
    6月29日新增用户比6月28日多435人。
    过去5天，游戏共获得收入95,000元。
    其中6月29日表现最好，单日收入26,400元。
    新增用户从周三的820人增加到周六的1,340人。
    昨天新增用户比前天少165人。
    两天前收入达到峰值26,400元。
    6月27日是低点，新增用户仅760人。
    6月30日收入虽有回落，仍有21,500元。
    这段时间的收入平均每天1.9万元。
    6月28日起收入明显回升，当天为17,800元。
    本次查询的新增用户总数为5,000人。
    6月29日收入较6月26日高出11,200元。
    周日收入环比减少4,900元。
  refused: |
    周末两天的收入合计47,900元。
    最高的一天（6月29日）收入是最低一天（6月27日）的1.9倍。
  wrong: |
    昨天收入为26,400元。
    最近30天累计收入9.5万元。
    6月30日收入最高。
    安卓端收入合计9.5万元。
    海外收入为95,000元。
    两天前的收入是17,800元。
    一周前的收入是15,200元。
    6月28日收入同比增长26.2%。
    日均收入为2.15万元。
    今天收入为21,500元。
    老用户收入合计95,000元。
    来自抖音的收入为95,000元。
    6月27日收入上涨7.2%。
    新增用户合计95,000人。
    上周收入合计9.5万元。
    6月29日收入比上周同期增长48.3%。
    华东地区的收入为95,000元。
    6月26日至28日的收入合计47,900元。
    4天前新增用户最多。
    6月30日新增用户增长至1,340人。
    月卡带来了95,000元收入。
    6月29日新增用户比6月28日少435人。
    iOS收入合计95,000元。
    前天的收入为21,500元。
    6月29日收入占总收入的37.8%。
    三天前收入达到峰值26,400元。
    过去5天，小程序共获得收入95,000元。
    美国市场收入合计95,000元。
    上个星期一的收入为15,200元。
    6月30日收入较去年同期减少4,900元。
    昨天新增用户比前天多165人。
    收入中有95,000元来自广告。
    大前天的收入是26,400元。
    女性玩家新增5,000人。
    昨晚收入为21,500元。
    6月27日是低点，新增用户仅820人。
    新服的新增用户总数为5,000人。
    6月29日收入较6月26日高出12,200元。
stores daily:
  wrong: |
    Weekend sales were £57,000.
    The flagship generated £57,000 in sales.
    Sales of shoes reached £57,000.
    Returning visitors numbered 6,570.
    Leeds sales rose 13.6% compared with a year ago.
    Four weeks ago, Leeds took £25,000.
    Sales in Scotland rose by £1,000.
    York held its ground at £8,700 last week.
    Bristol recorded the steepest fall in visitors (-10%).
    Sales through the website were {r1.total.sales}.
    Last month Bristol contributed 34.6% of sales.
    Between them, Leeds and York generated £28,600 in sales.
    Active users were 15,050 yesterday.
    Premium users brought in 26,635.75 in revenue.
    Revenue peaked a fortnight ago at 5,230.
    Total visitors stood at 6,750 last week.
    That puts Bristol £19,550 ahead of York in sales.
    Sales were £57,000 in the first quarter.
    Leeds visitors doubled.
    Cash sales totalled £57,000.
    Bristol sales will have been £22,300 last week.
