tile_own_period: Keeps its own period
tile_no_period: The period does not apply
tile_not_compared: Not compared, since no period is chosen
tile_no_filter: Not filtered by {field}
tile_no_chart: These rows do not suit the chosen chart.
tile_limit: "limited to {count}"
tile_by: "{metrics} by {groups}"
tile_hour: hour
tile_day: day
tile_week: week
tile_month: month
tile_quarter: quarter
tile_year: year
