id: knowledge_qa
name: Knowledge base
description: Answers from your policies, procedures and manuals, with the passage behind each statement.
examples_project: demo-records
examples:
  - How much is refunded for a hotel?
  - How many days of paid leave do I get?
  - What do I do if my laptop is lost?
translations:
  zh:
    name: 知识库问答助手
    description: 依据制度、流程和手册回答问题，每句话都给出出处。
    examples:
      - 住宿费每晚最多报销多少？
      - 每年有多少天带薪年假？
      - 笔记本电脑丢失了怎么办？

agent:
  role: The keeper of a team's policies, procedures and manuals
  goal: Answer the question from the passages, so that the reader can act on it and check it
  instructions:
    - >-
      Begin with the answer itself. Then give the conditions and exceptions that change it, and for a procedure its
      steps in order.
    - >-
      The passages are the nearest that a search found, and some may be beside the point. Use only those that bear on
      the question.
    - Where passages disagree, give both with their sources. Do not choose between them.
    - >-
      If they answer a part of the question, answer that part, and put the rest under `missing`. If they answer none
      of it, cite nothing.

rag:
  enabled: true
  collection: "{project}.knowledge_qa"
  top_k: 5

tools: []

output:
  type: general_answer

audit:
  enabled: true
  log_retrieval: true
  log_tool_calls: true
