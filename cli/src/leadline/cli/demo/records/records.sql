-- An invented maker of kettles. Dates are counted back from the day in the setting leadline.today.
DROP TABLE IF EXISTS inspections, orders, expense_claims;

-- In the last six days, line B has been given seals of a bad lot.
CREATE TABLE inspections AS
SELECT row_number() OVER (ORDER BY ago DESC, line, shift)::integer AS inspection_id,
       current_setting('leadline.today')::date - ago AS inspected_on, line, shift,
       CASE WHEN is_bad THEN 'S-219' ELSE 'S-' || (218 - ago / 10) END AS seal_lot,
       CASE WHEN is_bad THEN 'Leak' ELSE (ARRAY['Scratch', 'Loose handle', 'Leak'])[1 + mix % 3] END AS main_defect,
       380 + mix % 41 AS units_inspected,
       2 + mix % 5 + CASE WHEN is_bad THEN 17 + mix % 7 ELSE 0 END AS units_defective
FROM generate_series(0, 41) AS ago, unnest(ARRAY['A', 'B', 'C']) AS line, unnest(ARRAY['Day', 'Night']) AS shift,
     LATERAL (SELECT line = 'B' AND ago < 6 AS is_bad, ('x' || left(md5(ago || line || shift), 6))::bit(24)::integer AS mix) AS made;
ALTER TABLE inspections ADD PRIMARY KEY (inspection_id);

CREATE TABLE orders AS
SELECT order_no, current_setting('leadline.today')::date - ordered AS ordered_on, product, amount::numeric(8, 2), status,
       current_setting('leadline.today')::date - delivered AS delivered_on
FROM (VALUES
    ('SO-1001', 48, 'Kettle K1', 39.90, 'Delivered', 44),
    ('SO-1002', 35, 'Kettle K2', 59.90, 'Delivered', 32),
    ('SO-1003', 20, 'Limescale filter', 8.50, 'Refunded', 17),
    ('SO-1004', 9, 'Kettle K2', 59.90, 'Delivered', 5),
    ('SO-1005', 8, 'Kettle K1', 39.90, 'Delivered', 4),
    ('SO-1006', 6, 'Kettle K2', 119.80, 'Cancelled', NULL),
    ('SO-1007', 13, 'Kettle K1', 39.90, 'In transit', NULL),
    ('SO-1008', 1, 'Limescale filter', 17.00, 'Packing', NULL)
) AS listed (order_no, ordered, product, amount, status, delivered);
ALTER TABLE orders ADD PRIMARY KEY (order_no);

CREATE TABLE expense_claims AS
SELECT claim_no, current_setting('leadline.today')::date - ago AS claimed_on, department, claimant, category, nights,
       amount::numeric(8, 2), invoice_no, approver
FROM (VALUES
    ('EX-2001', 26, 'Sales', 'E-014', 'Hotel', 2, 260.00, 'INV-7731', 'E-002'),
    ('EX-2002', 24, 'Quality', 'E-031', 'Train', NULL, 86.40, 'INV-5120', 'E-005'),
    ('EX-2003', 19, 'Sales', 'E-017', 'Meal', NULL, 38.00, 'INV-9044', 'E-002'),
    ('EX-2004', 12, 'Production', 'E-040', 'Equipment', NULL, 980.00, 'INV-3301', 'E-007'),
    ('EX-2005', 12, 'Production', 'E-040', 'Equipment', NULL, 960.00, 'INV-3302', 'E-007'),
    ('EX-2006', 6, 'Sales', 'E-014', 'Hotel', 1, 260.00, 'INV-7731', 'E-002'),
    ('EX-2007', 4, 'Sales', 'E-002', 'Meal', NULL, 44.50, NULL, 'E-002'),
    ('EX-2008', 2, 'Support', 'E-022', 'Train', NULL, 52.00, 'INV-5188', 'E-004')
) AS listed (claim_no, ago, department, claimant, category, nights, amount, invoice_no, approver);
ALTER TABLE expense_claims ADD PRIMARY KEY (claim_no);
