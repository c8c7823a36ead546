description: "Generated data: the inspections, orders and expense claims of an invented maker of kettles."
time_zone: UTC
tables:
  inspections:
    names: [inspection, 质检记录]
    key: [inspection_id]
    time: inspected_on
    dimensions:
      inspection_id: {}
      inspected_on: {names: [inspection date, 检验日期]}
      line: {names: [line, 产线]}
      shift: {names: [shift, 班次]}
      seal_lot: {names: [seal lot, 密封圈批次]}
      main_defect: {names: [main defect, 主要缺陷]}
    measures:
      units_inspected: {names: [units inspected, 检验数]}
      units_defective: {names: [units defective, 不良数]}
  orders:
    names: [order, 订单]
    key: [order_no]
    time: ordered_on
    dimensions:
      order_no: {names: [order number, 订单号]}
      ordered_on: {names: [order date, 下单日期]}
      product: {names: [product, 产品]}
      status: {names: [status, 状态]}
      delivered_on: {names: [delivery date, 签收日期]}
    measures:
      amount: {names: [order amount, 订单金额], format: money, unit: EUR}
  expense_claims:
    names: [expense claim, 报销单]
    key: [claim_no]
    time: claimed_on
    dimensions:
      claim_no: {names: [claim number, 报销单号]}
      claimed_on: {names: [claim date, 报销日期]}
      department: {names: [department, 部门]}
      claimant: {names: [claimant, 报销人]}
      category: {names: [category, 类别]}
      invoice_no: {names: [invoice number, 发票号]}
      approver: {names: [approver, 审批人]}
    measures:
      nights: {names: [nights, 住宿晚数]}
      amount: {names: [claimed amount, 报销金额], format: money, unit: EUR}
metrics:
  defect_rate:
    names: [defect rate, 不良率]
    formula: sum(inspections.units_defective) / sum(inspections.units_inspected)
    format: percent
