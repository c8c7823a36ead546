# The part of the demo's model that the questions use.
project_configuration:
  time_spines:
    - node_relation: {alias: days, schema_name: public}
      primary_column: {name: day, time_granularity: day}
---
semantic_model:
  name: players
  node_relation: {alias: players, schema_name: public}
  defaults: {agg_time_dimension: installed_at}
  entities: [{name: player, type: primary, expr: player_id}]
  dimensions:
    - {name: installed_at, type: time, type_params: {time_granularity: day}}
    - {name: channel, type: categorical}
    - {name: platform, type: categorical}
    - {name: country, type: categorical}
    - {name: server, type: categorical}
  measures: [{name: installs, agg: sum, expr: "1"}]
---
semantic_model:
  name: logins
  node_relation: {alias: logins, schema_name: public}
  defaults: {agg_time_dimension: logged_in_at}
  primary_entity: login
  entities: [{name: player, type: foreign, expr: player_id}]
  dimensions: [{name: logged_in_at, type: time, type_params: {time_granularity: day}}]
  measures: [{name: visitors, agg: count_distinct, expr: player_id}]
---
semantic_model:
  name: orders
  node_relation: {alias: orders, schema_name: public}
  defaults: {agg_time_dimension: ordered_at}
  entities: [{name: order, type: primary, expr: order_id}, {name: player, type: foreign, expr: player_id}]
  dimensions:
    - {name: ordered_at, type: time, type_params: {time_granularity: day}}
    - {name: status, type: categorical}
  measures:
    - {name: amount, agg: sum}
    - {name: attempts, agg: sum, expr: "1"}
    - {name: buyers, agg: count_distinct, expr: player_id}
---
metric:
  name: new_players
  type: simple
  type_params: {measure: {name: installs}}
---
metric:
  name: active_players
  type: simple
  type_params: {measure: {name: visitors}}
---
metric:
  name: revenue
  type: simple
  type_params: {measure: {name: amount}}
  filter: "{{ Dimension('order__status') }} = 'paid'"
---
metric:
  name: paid_orders
  type: simple
  type_params: {measure: {name: attempts}}
  filter: "{{ Dimension('order__status') }} = 'paid'"
---
metric:
  name: payers
  type: simple
  type_params: {measure: {name: buyers}}
  filter: "{{ Dimension('order__status') }} = 'paid'"
