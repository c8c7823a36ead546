# How a segment's definition is cut into conditions, each of which the parser then reads as a question.
between_conditions: '\s*(?:[,;、]\s*(?:(?:and|but)\s|并且|而且|但是|且|但)?|\s(?:and|but)(?: who)?\s|\s(?:who|that)\s|并且|而且|但是|且|但)\s*'
# Where a definition may name what it picks.
subject: ['^(\w+)', '^(\w+ \w+)', '的([^的]+)$']
# The first that is understood counts.
questions:
  en: ['how many {things} {condition}', 'how many {things} who {condition}', 'how many {things} with {condition}', 'how many {condition}']
  zh: ['{condition}的{things}有多少', '{condition}{things}有多少', '{condition}有多少']
# A number with no unit, as in "for 7", takes that of the condition before.
unit: '\d\s*(hour|day|week|month|year)s?\b'
lacks_a_unit: '\b(?:for|last|past) \d+$'
# What people say of a segment, in the parser's words. Somebody who came today has not been away for 7 days.
rewordings:
  - ['\b(for|in) an? (?=(?:day|week|month|year)$)', '\1 1 ']
  - ['\bpaid (?=(?:over|above|under|below|between|at (?:least|most)|up to|(?:more|less) than) \W?\d(?!.*\btimes\b))', 'spent ']
  - ['(?:累计|总共|一共)?(?:付费|支付|付款|付了)(?=(?:超过|大于|高于|少于|低于|小于|不足|不到|至少|满|达到|在)?\d[\d.]*(?![\d.]|次|笔|单))', '消费']
  - ['(\b(?:not|never|no|without)\b.*|n''t\b.*) (?:for|in) (?:at least )?(\d+ (?:day|week|month|year)s?)$', '\1 in the last \2 including today']
  - ['^(?:已经|已|连续)*([\d一二两三四五六七八九十]+(?:天|日|周|个月|年))(?:以上|内)?(?=未|没)', '近\1含今天']
  - ['^曾经?', '']
# Tried next, for a model that does not have these verbs.
without_verbs:
  - ['^(?:has |have )?(?:logged|log|signed|sign) (?:in|on)\b', 'has logins']
  - ['^(?:has |have )?(?:paid|pay)\b', 'spent over 0']
  - ['付过?费$', '消费超过0']
# Without these, what is left may be a deed, of which the condition is then the opposite.
denial: '^(?:(?:has|have|had|did)(?: not|n''t| never) |never |not )|从来没有?|从[未没]|没有?|未'
# A condition that begins so shares no "not" and no period with the one before.
begins_afresh: '^(?:has|have|had|did)(?:n''t)? '
# A condition with one of these is meant for all time.
all_time: '\b(?:n?ever|in total|all time)\b|累计|总共|一共|曾|从[未没来]|过$'
# These, or the name of the things' own time, say that a period is when they began.
newness: [new, 新]
# A condition with the first is only about rows whose status is one of the second, where they have such a status.
paying: '\b(?:paid|pays?)\b|付过?[费款]|支付|付了'
paid: [paid, 已支付, 已付款, 支付成功]
before_a_period: '^(?:in|during|over|within|on) (?:the )?'
