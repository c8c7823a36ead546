semantic_models:
  - name: sales
    model: ref('sales')
    defaults: {agg_time_dimension: sold_at}
    entities:
      - {name: sale, type: primary, expr: id}
      - {name: buyer, type: foreign, expr: Buyer_Id}
    dimensions:
      - &day {name: sold_at, type: time, type_params: {time_granularity: day}}
      - {<<: *day, name: sent_on}
      - {name: state, type: categorical}
      - {name: is_gift, type: categorical}
    measures:
      - {name: takings, agg: sum, expr: amount}
      - {name: sale_count, agg: sum, expr: 1, create_metric: true}
      - {name: states_known, agg: count, expr: state, create_metric: true}
      - {name: buyer_count, agg: count_distinct, expr: buyer_id, create_metric: true}
      - {name: moments, agg: count_distinct, expr: sold_at, create_metric: true}
      - {name: gifts, agg: sum_boolean, expr: is_gift, create_metric: true}
      - {name: smallest, agg: min, expr: amount, create_metric: true}
      - {name: largest, agg: max, expr: amount * loaves, create_metric: true}
      - {name: mean_loaves, agg: average, expr: loaves, create_metric: true}
      - {name: middle, agg: median, expr: amount, create_metric: true}
      - {name: high, agg: percentile, expr: amount, agg_params: {percentile: 0.9}, create_metric: true}
      - {name: stepped, agg: percentile, expr: amount, agg_params: {percentile: 0.9, use_discrete_percentile: true}}
      - {name: loaves_sent, agg: sum, expr: loaves, agg_time_dimension: sent_on, create_metric: true}
  - name: buyers
    model: ref('buyers')
    entities:
      - {name: buyer, type: primary, expr: id}
      - {name: town, type: foreign, expr: town_id}
    dimensions:
      - {name: tier, type: categorical}
      - {name: rank, type: categorical, expr: "coalesce(tier, 'none')"}
  - name: towns
    model: ref('towns')
    entities: [{name: town, type: primary, expr: id}]
    dimensions: [{name: coast, type: categorical}]
  - name: returns
    model: ref('returns')
    entities: [{name: sale, type: primary, expr: sale_id}]
    dimensions: [{name: was_returned, type: categorical, expr: "1"}]
  - name: flour
    model: ref('flour')
    primary_entity: stocktake
    defaults: {agg_time_dimension: counted_at}
    entities: [{name: bin, type: foreign}]
    dimensions: [{<<: *day, name: counted_at}]
    measures:
      - {name: stock, agg: sum, expr: kilos, create_metric: true, non_additive_dimension: {name: counted_at, window_choice: max}}
      - {name: opening, agg: sum, expr: kilos, non_additive_dimension: {name: counted_at, window_choice: min}}

metrics:
  - name: takings
    label: Turnover
    type: simple
    type_params: {measure: {name: takings, fill_nulls_with: 0}}
    filter: "{{ Dimension('sale__state') }} != 'void'"
  - {name: gross, label: Gross, type: simple, type_params: {measure: takings}}
  - name: returned
    label: Returned
    type: simple
    type_params: {measure: takings}
    filter: "{{ Dimension('sale__was_returned') }} = 1"
  - name: northern
    label: Northern
    type: simple
    type_params: {measure: {name: takings, filter: "{{ Entity('buyer') }} > 4"}}
    filter:
      - "{{ Dimension('town__coast', entity_path=['buyer']) }} IN ('north')"
      - "{{ Dimension('sale__is_gift') }} OR {{ Dimension('sale__state') }} LIKE 'p%'"
  - name: unranked
    label: Unranked
    type: simple
    type_params: {measure: takings}
    filter: "{{ Dimension('buyer__rank') }} = 'none'"
  - name: late
    label: Late
    type: simple
    type_params: {measure: takings}
    filter: "{{ TimeDimension('metric_time', 'month') }} > '2024-01-15' AND {{ TimeDimension('sale__sold_at', 'day') }} <= '2024-03-10'"
  - name: gold_share
    label: Gold share
    type: ratio
    type_params:
      numerator: {name: gross, filter: "{{ Dimension('buyer__tier') }} = 'gold'", alias: gold}
      denominator: gross
    filter: "{{ Dimension('sale__state') }} = 'paid'"
  - name: kept_per_loaf
    label: Kept per loaf
    type: derived
    type_params:
      expr: (sold - coalesce(returned, 0)) * 1.0 / nullif(loaves_sent, 0)
      metrics: [{name: gross, alias: sold}, {name: returned}, {name: loaves_sent}]
  - {name: so_far, label: So far, type: cumulative, type_params: {measure: takings, cumulative_type_params: {period_agg: last}}}
  - {name: weekly_buyers, label: Weekly buyers, type: cumulative, type_params: {measure: buyer_count, cumulative_type_params: {window: 1 week}}}
  - {name: to_date, label: To date, type: cumulative, type_params: {measure: takings, cumulative_type_params: {grain_to_date: month}}}
  - name: growth
    label: Growth
    type: derived
    type_params: {expr: gross - before, metrics: [{name: gross}, {name: gross, alias: before, offset_window: 1 month}]}
  - {name: twice_growth, label: Twice growth, type: derived, type_params: {expr: growth * 2, metrics: [{name: growth}]}}
  - {name: filled, label: Filled, type: simple, type_params: {measure: {name: mean_loaves, fill_nulls_with: 1}}}
  - name: of_regulars
    label: Of regulars
    type: simple
    type_params: {measure: takings}
    filter: "{{ Metric('sale_count', group_by=['buyer']) }} > 2"
  - name: came_back
    label: Came back
    type: conversion
    type_params: {conversion_type_params: {entity: buyer, base_measure: sale_count, conversion_measure: sale_count}}

saved_queries:
  - {name: monthly, query_params: {metrics: [gross]}}
