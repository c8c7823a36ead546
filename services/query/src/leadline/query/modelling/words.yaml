# The words of a metric's definition, as patterns. All languages are tried at once.
operators:
  "*": ['\*', ×, '\btimes\b', '\bmultiplied (?:by|with)\b', '(?<= )x(?= )', 乘以, 乘上, 乘]
  "/": [/, ÷, '\bdivided by\b', '\bover\b(?! (?:[\d$€£¥]|(?:all )?time\b|the (?:last|past)\b))', 除以]
  "+": ['\+', '\bplus\b', 加上, '(?<![增添附追参叠])加(?![价工班盟购入])']
  "-": ['(?<![a-z0-9])-|-(?![a-z0-9])|(?<=\d)-(?=[a-z])', −, '\bminus\b', '\bless\b(?! than)', 减去, 减掉, 扣除, '(?<![满立递])减(?![免少])']
  "(": ['\(']
  ")": ['\)']
percent: ['%', 'per ?cent']
# A part of something. The whole is empty where a bracket follows.
parts: ['(?P<part>[\d.]+ ?(?:%|per ?cent)) of ?(?P<whole>.*)', '(?P<whole>.+?)的(?P<part>[\d.]+%)']
# A quotient, or an average for each thing.
per: ['(?P<whole>.+) per (?P<each>.+)', '每(?:[个位名笔件次])?(?P<each>.+?)的(?P<whole>.+)']
# A condition that ends by naming its table, as in "excluding cancelled orders".
exclusions: ['(?P<short>(?P<subject>.+?),? (?:excluding|except|not counting|leaving out|without) .+) (?P<table>\w+)']
# Before a number's name, this may subtract it or ask for the rows that lack it.
without: ['(?:excluding|not counting|without) (.+)']
# What is done with a product of columns. The group is the rest.
aggregates:
  sum: ['(?:the )?(?:sum|total) of (.+)', '(.+?)(?:之和|的总和|的和|的合计)']
  avg: ['(?:the )?(?:average|mean) of (.+)', '(.+?)的平均[值数]?']
# What begins a closing condition, which then holds for the whole metric.
conditions: [',? (?=(?:where|excluding|except|only for|for|not counting|leaving out|without) )', '(?:(?<!\d),|,(?!\d))\s*']
# The names of quotients that are shown as percentages.
rates: ['\b(?<!hourly )(?<!daily )(?<!exchange )(?:rate|share|margin|percent|percentage|ctr|cvr|roi)$', '(?<![汇费频])率$', 占比$]
