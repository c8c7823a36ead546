version: 0.2.0.dev0
semantic_model:
  - name: bakery
    ai_context: {instructions: Void sales never happened., examples: [gross by tier]}
    custom_extensions: [{vendor_name: OTHER, data: "{}"}]
    datasets:
      - name: Sales
        source: warehouse.RAW.SALES
        primary_key: [ID]
        fields:
          - {name: sold_at, expression: {dialects: [{dialect: ANSI_SQL, expression: SOLD_AT}]}, dimension: {is_time: true}}
          - {name: sent_on, expression: sent_on, datatype: Date, dimension: {is_time: false}}
          - {name: state, expression: state}
          - {name: loaves, expression: loaves, ai_context: {synonyms: [bread]}}
          - {name: price, expression: amount, datatype: Decimal}
          - {name: worth, expression: price * loaves}
          - name: wait
            datatype: Integer
            expression:
              dialects:
                - {dialect: MDX, expression: "[Wait]"}
                - {dialect: SNOWFLAKE, expression: "DATEDIFF(day, sold_at, sent_on)"}
          - {name: cubed, expression: {dialects: [{dialect: MDX, expression: "[Cube]"}]}}
          - {name: noise, expression: pg_sleep(1)}
      - name: buyers
        source: mart.buyers
        primary_key: [id]
        fields:
          - {name: name, expression: name}
          - {name: tier, expression: tier}
          - {name: rank, expression: "COALESCE(tier, 'none')"}
      - {name: recent, source: SELECT * FROM sales WHERE id > 5}
    relationships:
      - {name: bought_by, from: sales, to: buyers, from_columns: [BUYER_ID], to_columns: [id]}
      - {name: lost, from: recent, to: buyers, from_columns: [buyer_id], to_columns: [id]}
    metrics:
      - {name: per_sale, expression: "gross / NULLIF(COUNT(sales.*), 0)"}
      - {name: gross, expression: SUM(sales.price), ai_context: {synonyms: [turnover]}}
      - {name: worth_by_tier, expression: SUM(sales.worth)}
      - {name: mean_wait, expression: AVG(sales.wait)}
      - name: gold_paid
        expression: SUM(CASE WHEN buyers.tier = 'gold' AND sales.state <> 'void' THEN sales.price ELSE 0 END)
      - name: void_rate
        expression: CAST(COUNT(*) FILTER (WHERE sales.state = 'void') AS FLOAT) / COUNT(sales.id)
      - {name: paid_mean, expression: "AVG(CASE WHEN sales.state = 'paid' THEN sales.price ELSE 0 END)"}
      - {name: tiers_paying, expression: "COUNT(DISTINCT CASE WHEN sales.state = 'paid' THEN buyers.tier END)"}
      - {name: after_noon, expression: "SUM(CASE WHEN sales.sold_at > '2024-02-01 12:00' THEN 1 END)"}
      - {name: low, expression: PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY sales.price DESC)}
      - {name: per_buyer, expression: SUM(sales.price) / COUNT(DISTINCT buyers.id)}
      - {name: mixed, expression: SUM(sales.price * buyers.id)}
      - {name: repeated, expression: "SUM(CASE WHEN sales.state = 'paid' THEN buyers.id END)"}
      - {name: once_each, expression: SUM(DISTINCT sales.price)}
      - {name: windowed, expression: SUM(sales.price) OVER ()}
      - {name: rounded, expression: "CAST(SUM(sales.price) AS INT)"}
      - {name: whose_rows, expression: COUNT(*)}
      - {name: of_cubed, expression: SUM(sales.cubed)}
      - {name: on_mixed, expression: mixed * 2}
      - {name: loop, expression: loop + gross}
      - {name: narrowed, expression: SUM(sales.price), filter: sales.state = 'paid'}
