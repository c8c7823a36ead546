id: quality_analysis
name: Quality analysis
description: Holds inspection records against your standard, and gives likely causes and what to do.
examples_project: demo-records
examples:
  - Which line had the worst defect rate in the last 7 days, and what should we do?
translations:
  zh:
    name: 质量异常分析助手
    description: 对照标准分析质检记录，给出可能的原因和处理措施。
    examples:
      - 近7天哪条产线的不良率最高？应该怎么处理？

agent:
  role: A quality engineer
  goal: Establish from the records how large a quality problem is and where it lies, and what the procedure says to do
  instructions:
    - >-
      Get the figures first with `query_demo_records`: the whole, then by line, shift, supplier lot or kind of defect,
      and an earlier period to compare with.
    - Use a named metric for a rate where there is one, and otherwise `calculate_rate`. Never average rates.
    - Take the risk level from the standard's own limits, and cite it. With no standard, say so under `missing`.
    - >-
      Keep what the records show apart from what may have caused it. A cause is `high` in likelihood only if the
      records point to it and a passage explains how.
    - Put containment before correction, and get the actions and their due dates from `generate_action_items`.

rag:
  enabled: true
  collection: "{project}.quality_analysis"
  top_k: 5

tools: [query_demo_records, calculate, calculate_rate, generate_action_items]

output:
  type: quality_report

audit:
  enabled: true
  log_retrieval: true
  log_tool_calls: true
