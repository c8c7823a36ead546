# What names and values suggest to every pack. Words are in the singular and in lower case.

# What may follow a thing's name in the column that tells those things apart. The surest comes first.
identifiers: [id, uid, uuid, 编号, 编码, key, number, no, 号, code, email, 邮箱, phone, 手机号, account, 账号, name, 名称, 姓名, 昵称]
quantity: [quantity, qty, unit sold, unit, 数量, 件数, 销量]
price: [unit price, price each, selling price, sale price, price, 成交价, 单价, 售价, 价格]
not_a_price: [total, cost, list, original, 总, 成本, 原价]
# A table of an order's parts, which comes second to the table of whole orders.
line: [line, item, detail, 明细]

# Names of a status only if its values say so.
state: [state, result, outcome, stage, 结果]
# Values of a status. The first list that has a word of the value decides.
statuses:
  kept: [partial, partially, return pending, pending return, pending refund, refund pending, refund requested,
         refund rejected, refund failed, not refunded, not cancelled,
         pending shipment, pending shipping, pending fulfillment, pending delivery,
         部分, 退款中, 退货中, 未退款, 无退款, 未取消, 退款失败]
  refunded: [refund, refunded, return, returned, chargeback, charged back, reversed, 退款, 退货, 已退, 退单]
  test: [test, sandbox, 测试, 沙盒]
  unsold: [cancel, cancelled, canceled, cancellation, void, voided, fail, failed, failure, error, declined, denied,
           rejected, unpaid, not paid, pending, awaiting payment, expired, timeout, abandoned, draft, cart, fraud,
           deleted, invalid, unsuccessful, 取消, 作废, 失败, 未支付, 待支付, 未付款, 待付款, 等待买家付款, 关闭, 超时, 过期, 无效, 删除, 未成功]
# Whole values that are plainly sales, and so need no confirming when they first appear in a database.
sold: [paid, completed, complete, succeeded, success, shipped, delivered, fulfilled, 已支付, 已付款, 支付成功, 已发货, 已签收, 已完成, 交易成功]

# Names of flags, and of times that are set only when that happened, as `is_test` and `cancelled_at`.
flags:
  test: [test, tester, sandbox, internal, bot, 测试, 沙盒, 内部]
  refunded: [refund, refunded, returned, 退款, 退货]
  unsold: [cancel, cancelled, canceled, cancellation, void, voided, failed, deleted, fraud, 取消, 作废, 删除]
  # These are left out where they are not set.
  sold: [paid, success, successful, 已支付, 是否支付, 已付款, 是否付款, 成功]
  not_one: [unpaid, refundable, ab, group, passed, 可退]
yes: [y, yes, t, true, 1, 是]
no: [n, no, f, false, 0, 否]

# Columns in which the value "test" marks what is not real. Elsewhere it may be one arm of an experiment.
environment: [environment, env, mode, type, channel, source, method, 环境, 类型, 渠道, 来源]

# In a table of events of all kinds, only purchases are sales.
event: [event, action, behavior, behaviour, type, 事件, 行为, 类型]
purchase: [purchase, purchased, in app purchase, iap, buy, pay, payment, paid, purchase success, pay success,
           payment success, order completed, recharge, sale, 购买, 付费, 支付, 充值, 支付成功, 销售]

# Letters before an order's number. A rare prefix whose amounts are negative is a refund, whatever it spells.
prefixes:
  test: [test, tst, demo]
  unsold: [cancel, void]
  refunded: [cn, ret, return, refund, rma]
