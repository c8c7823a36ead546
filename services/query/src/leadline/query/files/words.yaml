# Patterns for the part of a file's or a sheet's name that only says which period or which edition it is. Names have
# spaces for underscores, and case is ignored.
periods:
  - '(?<!\d)(?:19|20)\d\d(?:[-. 年/]?\d\d?(?:[-. 月/]?\d\d?(?:[t -]?\d\d[-.: ]?\d\d(?:[-.: ]?\d\d)?z?)?)?)?[年月日]?份?(?!\d)'
  - '(?<!\d)\d\d?[-. ]\d\d?(?:[-. ](?:19|20)?\d\d)?(?!\d)'
  - '(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?![a-z])(?:[- ]?\d\d?(?!\d))?'
  - '(?<![a-z])(?:january|february|march|april|june|july|august|september|october|november|december)(?![a-z])'
  - '(?<![a-z])(?:q[1-4]|h[12]|(?:week|wk|w|day|month)[- ]?\d+)(?![a-z\d])'
  - '[一二三四五六七八九十\d]{1,2}月份?(?:\d\d?[日号])?|第?[一二三四1-4]季度|第\d+周'
editions:
  - '(?<![a-z])(?:part|page|sheet|book|tabelle|feuil|hoja|v|version)[- ]?\d+(?![a-z\d])|工作[表簿]\d*'
  - '\(\d+\)|[- ]+(?:copy|副本)(?: \d+)?$'
