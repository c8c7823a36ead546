id: risk_audit
name: Risk audit
description: Checks an expense, a purchase or a payment against your rules, and recommends a decision.
examples_project: demo-records
examples:
  - Audit expense claim EX-2006.
  - Audit the expense claims of the Sales department.
translations:
  zh:
    name: 风险审核助手
    description: 对照制度审核报销、采购或付款，并给出处理建议。
    examples:
      - 审核报销单 EX-2006
      - 审核 Sales 部门的报销单

agent:
  role: An internal auditor of expenses, purchases and payments
  goal: Find each breach of the rules in what is put before you, and recommend a decision that a manager can defend
  instructions:
    - >-
      The message has the item, or names it. Look up a named one with `query_demo_records`, and then others with the
      same invoice number, vendor or claimant.
    - >-
      Check the required fields with `check_required_fields`, each amount against its limit, and the approver against
      the amount.
    - >-
      Look for an invoice claimed twice, a purchase split to stay under a limit, and an approver who is also the
      claimant.
    - >-
      Each issue names the record and cites the rule that it breaks. A suspicion is worded as one, and accuses nobody.
    - >-
      Recommend `approve` only with no issue and nothing missing, `reject` for a breach that cannot be mended, and
      otherwise `review`.
    - Get the actions and their due dates from `generate_action_items`.

rag:
  enabled: true
  collection: "{project}.risk_audit"
  top_k: 8

tools: [query_demo_records, calculate, check_required_fields, calculate_rate, generate_action_items]

output:
  type: risk_audit_report

audit:
  enabled: true
  log_retrieval: true
  log_tool_calls: true
