# Sentences about the results of test_prose_results.yaml. All of them are model-written and model-labelled.
platforms:
  sound: |
    iOS revenue was $61,250.50 in March.
    iOS brought in about $61,000, up 25% from February.
    Android revenue fell 12% to $42,240.
    Android revenue fell from 48,000 to 42,240, a 12% drop.
    Revenue on Web doubled.
    Web revenue more than doubled, from 9,100 in February to 18,400 in March.
    Total revenue was 121,890.50, up 14.9%.
    iOS accounts for about half of revenue.
    iOS had the highest revenue, at 61.3k.
    Android had the most orders (2,112).
    iOS rose 25% while Android fell 12%.
    Revenue was 61,250.50 for iOS and 42,240 for Android.
    iOS and Android made 61,250.50 and 42,240 respectively.
    iOS and Android together made 103,490.50.
    iOS revenue was 19,010.50 higher than Android.
    Web grew the fastest, at 102%.
    Android's revenue dropped by $5,760 (12%).
    There are three platforms.
    Two of the three platforms grew in revenue.
    Android's orders were down 8.2%, at 2,112.
    iOS leads with $61,250.50, followed by Android with $42,240 and Web with $18,400.
    In February, Android revenue was 48,000.
    Android revenue was 42,240, compared with 48,000 in the previous month.
    Two things stand out.
    Web is the smallest platform, with 15.1% of revenue.
    iOS revenue is about 3.3 times Web's.
    Android revenue did not grow.
    Android revenue: -12%.
    iOS made 61,250.50 from 1,530 orders.
    Android is the second largest platform by revenue.
    Excluding iOS, revenue was 60,640.
    iOS is the leader. Its revenue rose 25%.
    "Revenue by platform:\n- iOS: 61,250.50\n- Android: 42,240\n"
    "| Platform | Revenue | Orders |\n|---|---|---|\n| iOS | 61,250.50 | 1,530 |\n| Web | 18,400 | 460 |\n"
    "1. iOS revenue rose 25%.\n2. Android revenue fell 12%."
    Overall revenue grew, even though Android declined.
    I could check whether Android rose in other months.
    iOS revenue was over $60k.
    Android made 42,240 of the 121,890.50 total.
    iOS revenue of 61,250.50 was well ahead of Android's 42,240.
  wrong: |
    iOS revenue was $61,520.50 in March.
    iOS revenue fell 12%.
    Android revenue rose 12%.
    Android revenue rose 25%.
    Android revenue was 61,250.50.
    Android revenue was 48,000 in March.
    Android revenue was 48,000.
    Android revenue rose from 42,240 to 48,000.
    Android revenue fell by 42,240.
    Android revenue fell to 5,760.
    iOS revenue doubled.
    Web revenue tripled.
    Total revenue was 61,250.50.
    Revenue was 42,240.
    Android had the highest revenue.
    iOS had the most orders.
    iOS had 2,112 orders.
    iOS revenue was 1,530.
    Revenue was 42,240 for iOS and 61,250.50 for Android.
    iOS and Android made 42,240 and 61,250.50 respectively.
    Android revenue was 19,010.50 higher than iOS.
    iOS fell 25% while Android rose 12%.
    There are four platforms.
    iOS revenue was €61,250.50.
    iOS revenue was 61,250.50 in April.
    iOS revenue was 61,250.50 on March 15.
    iOS profit was 61,250.50.
    Windows revenue was 18,400.
    Android revenue grew in March.
    Web orders rose.
    Android accounts for half of revenue.
    iOS revenue was 61.3M.
    Android revenue was over $45k.
    Android revenue: +12%.
    "Revenue by platform:\n- iOS: 1,530\n"
    "| Platform | Revenue | Orders |\n|---|---|---|\n| iOS | 1,530 | 61,250.50 |\n"
    iOS leads on revenue, followed by Web.
    Android revenue was higher than iOS.
    Revenue rose on all platforms.
    Web is the second largest platform by revenue.
    Total revenue fell.
daily:
  sound: |
    Active users peaked at 15,870 on March 9.
    Active users rose from 12,040 on March 4 to 15,050 on March 10.
    Active users grew 25% over the last 7 days.
    Revenue totalled 26,635.75 from March 4 to March 10.
    The lowest revenue was 2,480, on 6 March.
    Revenue was highest on Saturday.
    Active users averaged about 13,365 a day.
    Revenue fell 26% on March 6.
    Revenue ranged from 2,480 to 5,230.
    On 2024-03-08 there were 13,420 active users.
    Revenue dipped on Wednesday, then recovered.
    Active users ended the week at 15,050.
    Revenue on March 9 was 580 higher than on March 10.
    The data runs through March 10, 2024.
  wrong: |
    Active users peaked at 15,870 on March 10.
    Active users peaked at 15,050.
    There were 93,555 active users in total.
    Active users fell over the last 7 days.
    Revenue totalled 26,635.75 in the last 30 days.
    Revenue was lowest on March 4.
    Revenue rose 26% on March 6.
    Revenue was highest on Sunday.
    On March 8 there were 12,990 active users.
    A promotion began on March 14.
    Average revenue was 26,635.75.
    Revenue on March 9, 2023 was 5,230.
    Active users rose from 11,875 on March 4 to 15,050 on March 10.
top:
  sound: |
    Acme Inc. is the largest customer, with €1.28M in revenue.
    Here are the top 5 customers in 2023.
    The top five customers brought in 3,593,450 together.
    Borealis accounts for 15.2% of revenue.
    Studio 54 is third, at 640,200 EUR.
    Acme Inc. made up about a fifth of revenue.
    Of these, Eastgate is the smallest, at 301,750.
    Acme Inc. spent 371,500 more than Borealis.
    The top 3 customers generated about 2.84 million.
    These five customers are listed by revenue.
    Dunmore & Sons had revenue of 455k.
  wrong: |
    There are 5 customers.
    We have five customers in total.
    Total revenue was 3,593,450.
    Eastgate has the lowest revenue of any customer.
    Borealis is the largest customer.
    Acme Inc. accounts for 35.7% of revenue.
    Borealis accounts for 21.4% of revenue.
    Acme Inc. had revenue of 1 million.
    Acme Inc. had revenue of 1,284,000 in 2022.
    The top 3 customers generated 3,593,450.
    Studio 54 had revenue of 455,000.
retention:
  sound: |
    Referral has the best day-7 retention, at 26.3%.
    TikTok brought 15,400 new users, but its D7 retention is only 9.4%.
    Day-1 retention for Organic was 45%.
    Organic's day 1 retention was 0.452.
    Referral's day-1 retention is 19.3 percentage points higher than TikTok's.
    In Q1 there were 30,000 new users in total.
    TikTok supplied over half of new users.
    Day-7 retention ranges from 9.4% to 26.3%.
    Search Ads has no day-7 retention yet.
    Organic retains 45.2% on day 1 and 21.8% on day 7.
  wrong: |
    Referral's day-7 retention is 51%.
    Organic's day-30 retention is 21.8%.
    TikTok has the best day-1 retention.
    Search Ads has a day-7 retention of 0%.
    Average day-1 retention was 41.7%.
    Referral's day-1 retention is 19.3% higher than TikTok's.
    Organic's day-1 retention was 4.52%.
    TikTok brought 15,400 orders.
    In Q2 there were 30,000 new users in total.
single:
  sound: |
    No, revenue in Germany was 4,321.50, not 5,000.
    Revenue was 4,321.50 in Q2 2024, down 20% from Q2 2023.
    Revenue is below your target of 4,800.
    The conversion rate rose 2 percentage points, to 6%.
    The conversion rate went from 4% to 6%.
    Revenue fell by a fifth.
    Refunds are accepted within 45 days.
    That is in policy v2.3.
    Revenue was ４，３２１.５０.
    Revenue did not reach 5,000.
    Revenue was roughly four thousand three hundred.
  wrong: |
    Yes, revenue is 5,000.
    Yes, it is 5,000.
    Revenue exceeded 5,000.
    Revenue is above your target of 4,800.
    The conversion rate rose 2%.
    The conversion rate rose 50 percentage points.
    The conversion rate fell to 4%.
    Revenue fell by a third.
    Refunds are accepted within 60 days.
    That is in policy v2.4.
    Revenue was 5,400 in Q2 2024.
    Revenue was ４，８２１.５０.
cut:
  sound: |
    There are 2,500 orders.
    Only the first 3 of 2,500 rows are shown.
    Order 90018 was returned, with an amount of 75.
  wrong: |
    There are 3 orders.
    The total amount is 505.50.
    Order 90018 has an amount of 310.
    Order 90020 was shipped.
projects:
  sound: |
    Revenue across both projects was 10,000.
    Puzzle made 73% of revenue.
    Racer has 640 active users.
  wrong: |
    There were 1,550 active users across both projects.
    Racer made 10,000 in revenue.
written:
  sound: |
    Signups peaked in February at 425.
    Churn was 5.1% in March.
    Signups rose 25% in February.
  wrong: |
    Signups were 425 in March.
    Churn fell in March.
    There were 1,156 signups in total.
渠道:
  sound: |
    抖音5月销售额为125.6万元。
    抖音销售额翻倍，达到125.6万。
    天猫销售额下降20%，至86.4万元。
    天猫销售额从108万降至86.4万。
    线下门店销售额减半。
    总销售额为288万元，环比增长12.5%。
    天猫占总销售额的三成。
    抖音销售额最高，其次是天猫。
    天猫的付费用户最多，有9,100人。
    抖音和天猫的销售额分别为125.6万和86.4万。
    抖音比天猫多39.2万元。
    抖音销售额约为京东的两倍。
    共有四个渠道。
    京东销售额增长百分之五，但付费用户减少了150人。
    线下门店降幅最大，为50%。
    京东销售额为六十三万元。
    抖音销售额超过120万。
    天猫销售额较4月减少21.6万元。
    建议进一步分析一下天猫的流量来源。
    4月天猫销售额为108万元，5月为86.4万元。
    抖音贡献了四成多的销售额。
    京东销售额排名第三。
    天猫销售额高于京东的63万。
    有两点值得注意。
  wrong: |
    抖音5月销售额为126.5万元。
    抖音销售额为125.6亿元。
    天猫销售额增长20%。
    京东销售额下降20%。
    天猫销售额从86.4万增至108万。
    京东销售额翻倍。
    天猫销售额减半。
    付费用户合计21,820人。
    天猫占总销售额的四成。
    天猫销售额最高。
    抖音的付费用户最多。
    抖音和天猫的销售额分别为86.4万和125.6万。
    天猫比抖音多39.2万元。
    共有五个渠道。
    京东销售额增长百分之十五。
    京东付费用户增加了150人。
    京东销售额为六十八万元。
    天猫销售额超过100万。
    5月天猫销售额为108万元。
    抖音销售额为125.6万美元。
    天猫销售额下降了86.4万。
    京东销售额排名第二。
    总销售额为125.6万元。
月度:
  sound: |
    4月收入为1.56亿，没有达到2亿。
    收入从1月的1.2亿增长到4月的1.56亿，增幅为30%。
    2月收入最低，为9600万。
    3月收入环比增长50%。
    1月至4月总收入为5.16亿。
    订单数在3月达到峰值41,500单。
    一月份订单数为三万五千。
    月均收入为1.29亿。
    第一季度收入合计3.6亿。
    4月收入高于1.5亿的目标。
    4月订单数比3月少1,700单。
  wrong: |
    是的，4月收入为2亿。
    3月收入最高。
    2月收入环比增长20%。
    3月收入为1.56亿。
    1月至3月总收入为5.16亿。
    订单数在4月达到峰值。
    5月收入为1.56亿。
    月均收入为1.44亿。
    4月订单数比3月多1,700单。
    3月15日收入为1.44亿。
platforms daily retention:
  sound: |
    iOS revenue was 61,250.50, and Referral has the best day-7 retention at 26.3%.
    Active users peaked on March 9.
    TikTok brought 15,400 new users.
    Revenue on March 5 was 3,350.50.
    Android revenue fell 12%, while active users rose 25%.
    Let me know if you would like a breakdown by country.
    Web had the fewest orders, with 460.
    iOS revenue (61,250.50) was the highest.
    The gap between iOS and Android is 19,010.50.
    Android lost 188 orders.
    iOS revenue rose by 12,250.10, or 25%.
    The other platforms made 60,640, and iOS 61,250.50.
  wrong: |
    iOS had 15,400 new users.
    TikTok revenue was 61,250.50.
    Android revenue on March 5 was 3,350.50.
    TikTok had 15,400 active users.
    There were 15,870 new users on March 9.
    Organic revenue rose 25%.
    Web had the fewest orders, with 480.
    The gap between iOS and Web is 19,010.50.
    Android gained 188 orders.
    iOS revenue rose by 12,250.10, or 20%.
    Android's share of revenue was 12%.
    Android revenue was flat.
渠道 月度:
  sound: |
    天猫付费用户数为9100人，环比下降7.1%。
    抖音销售额同比数据暂无，环比增长102.6%。
    销售额最低的是线下门店（13万元）。
    前两名渠道合计销售额212万元。
    抖音和京东的销售额均有增长。
    2024年3月订单数为41500。
    除抖音外，其余渠道销售额合计162.4万元。
    京东销售额为63万元，比4月多3万元。
    抖音销售额增长了一倍。
  wrong: |
    天猫付费用户数为9100人，环比增长7.1%。
    销售额最低的是京东（63万元）。
    前两名渠道合计销售额288万元。
    抖音和天猫的销售额均有增长。
    2023年3月订单数为41500。
    京东销售额为63万元，比4月少3万元。
    抖音销售额增长了两倍。
    天猫的订单数为41500。
    天猫销售额环比上涨。
    抖音付费用户数为125.6万。
