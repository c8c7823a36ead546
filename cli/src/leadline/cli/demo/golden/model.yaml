description: "Generated data: support tickets, on which leadline eval checks row filters and hidden fields."
time_zone: UTC
tables:
  tickets:
    schema: leadline_files
    names: [ticket, 工单]
    key: [ticket_id]
    time: opened_on
    row_filters: {country: countries}
    dimensions:
      ticket_id: {}
      opened_on: {}
      country: {names: [country, 国家]}
      topic: {names: [topic, 主题]}
      email: {names: [email, 邮箱], hidden_from: [viewer]}
    measures:
      credit: {names: [credit, 补偿], format: money, unit: USD}
