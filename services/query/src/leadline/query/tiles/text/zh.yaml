tile_own_period: 使用自己的时间范围
tile_no_period: 时间范围不适用
tile_not_compared: 未选时间范围，因此没有对比
tile_no_filter: 未按{field}筛选
tile_no_chart: 这些数据不适合所选的图表。
tile_limit: "限 {count} 项"
tile_by: "{metrics}（按{groups}）"
tile_hour: 小时
tile_day: 天
tile_week: 周
tile_month: 月
tile_quarter: 季度
tile_year: 年
