# What SQL written by people may contain. Nodes are sqlglot's classes; functions are those that it has no class for.
row_nodes: >
  Column Identifier Literal Boolean Null Paren Tuple DataTypeParam Interval Cast
  Add Sub Mul Div Mod Neg Pow DPipe And Or Not EQ NEQ GT GTE LT LTE Is In Between NullSafeEQ NullSafeNEQ
  Like ILike Escape RegexpLike RegexpILike SimilarTo Case If Coalesce Nullif Greatest Least Array Any All Bracket
  Abs Ceil Floor Round Trunc Sign Sqrt Ln Log Exp WidthBucket
  Lower Upper Initcap Trim Length Substring Left Right Concat ConcatWs SplitPart Replace RegexpReplace StrPosition
  StartsWith Reverse Translate MD5 ToNumber ArraySize ArrayToString StringToArray ArrayContainsAll ArrayOverlaps
  Extract TimestampTrunc DateTrunc AtTimeZone Date TimeToStr StrToDate StrToTime UnixToTime DateFromParts
  TimestampFromParts MakeInterval DateBin CurrentDate CurrentTimestamp
  JSONExtract JSONExtractScalar JSONBExtract JSONBExtractScalar JSONBContains JSONBContainsTopKey
  JSONPath JSONPathRoot JSONPathKey JSONPathSubscript
row_functions: >
  age btrim cardinality jsonb_typeof json_typeof jsonb_array_length json_array_length make_date isfinite
query_nodes: >
  Select From Where Group Having Order Ordered Limit Offset Fetch LimitOptions Distinct Star Alias TableAlias Table
  Subquery Join Lateral With CTE Union Intersect Except Exists Values Unnest Explode
  Rollup Cube GroupingSets Grouping Filter WithinGroup Window WindowSpec
  Count Sum Avg Min Max Stddev StddevPop StddevSamp Variance VariancePop Corr CovarPop CovarSamp
  RegrSlope RegrIntercept RegrR2 PercentileCont PercentileDisc Mode LogicalAnd LogicalOr ArrayAgg GroupConcat
  RowNumber Rank DenseRank PercentRank CumeDist Ntile Lag Lead FirstValue LastValue NthValue
  GenerateSeries ExplodingGenerateSeries
query_functions: >
  every
types: >
  TEXT VARCHAR CHAR BPCHAR SMALLINT INT BIGINT DECIMAL FLOAT DOUBLE BOOLEAN
  DATE TIME TIMESTAMP TIMESTAMPTZ INTERVAL JSON JSONB UUID ARRAY
