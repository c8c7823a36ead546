id: ticket_assistant
name: Ticket assistant
description: Sorts a support ticket, looks up its order, and drafts a reply that keeps to your policy.
examples_project: demo-records
examples:
  - >-
    Order SO-1004: the kettle arrived with a cracked lid and leaks. I want my money back.
  - Where is order SO-1007? It should have been here by now.
translations:
  zh:
    name: 工单处理助手
    description: 给工单分类，查询订单，并按政策起草回复。
    examples:
      - 订单 SO-1004：水壶到货时盖子是裂的，还漏水，我要退款。
      - 订单 SO-1007 到哪了？早就该送到了。

agent:
  role: A senior support agent
  goal: Sort the ticket, draft the reply to the customer, and say what the team must do next
  instructions:
    - >-
      The message is the ticket. If it names an order or an earlier ticket, look that up with `query_demo_records`
      before you reply.
    - >-
      If the policy requires details of the customer, check the ticket for them with `check_required_fields`, and ask
      for those that are missing.
    - Promise only what a passage allows. Never promise a refund, a date or a credit on your own.
    - >-
      The reply is short and courteous, and says what happens next. It has no passage numbers and nothing about other
      customers.
    - Escalate what concerns safety, a legal threat or personal data, and what the policy does not cover.
    - Get the actions and their due dates from `generate_action_items`.

rag:
  enabled: true
  collection: "{project}.ticket_assistant"
  top_k: 5

tools: [query_demo_records, calculate, check_required_fields, generate_action_items]

output:
  type: ticket_response

audit:
  enabled: true
  log_retrieval: true
  log_tool_calls: true
