# The words of a metric's definition, as patterns. All languages are tried at once.
operators:
  "*": ['\*', ×, '\btimes\b', '\bmultiplied (?:by|with)\b', '(?<= )x(?= )', 乘以, 乘上, 乘]
  "/": [/, ÷, '\bdivided by\b', 除以]
  "+": ['\+', '\bplus\b', 加上, '(?<![增添附追参叠])加(?![价工班盟购入])']
  "-": ['(?<![a-z0-9])-|-(?![a-z0-9])|(?<=\d)-(?=[a-z])', −, '\bminus\b', '\bless\b(?! than)', 减去, 减掉, 扣除, '(?<![满立递])减(?![免少])']
  "(": ['\(']
  ")": ['\)']
# What is done with a product of columns. The group is the rest.
aggregates:
  sum: ['(?:the )?(?:sum|total) of (.+)', '(.+?)(?:之和|的总和|的和|的合计)']
  avg: ['(?:the )?(?:average|mean) of (.+)', '(.+?)的平均[值数]?']
# What begins a closing condition, which then holds for the whole metric.
conditions: [',? (?=(?:where|excluding|except|only for|for|not counting|leaving out|without) )', ',\s*']
# The names of quotients that are shown as percentages.
rates: ['\b(?<!hourly )(?<!daily )(?<!exchange )(?:rate|share|margin|percent|percentage|ctr|cvr|roi)$', '(?<![汇费频])率$', 占比$]
