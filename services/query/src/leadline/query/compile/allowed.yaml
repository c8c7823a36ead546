# What SQL written by people may contain. Nodes are sqlglot's classes; functions are those that it has no class for.
row_nodes: >
  Column Identifier Literal Boolean Null Paren Tuple DataTypeParam Interval Cast
  Add Sub Mul Div Mod Neg Pow DPipe And Or Not EQ NEQ GT GTE LT LTE Is In Between NullSafeEQ NullSafeNEQ
  Like ILike Escape RegexpLike RegexpILike SimilarTo Case If Coalesce Nullif Greatest Least Array Any All Bracket
  Abs Ceil Floor Round Trunc Sign Sqrt Ln Log Exp WidthBucket
  Lower Upper Initcap Trim Length Substring Left Right Concat ConcatWs SplitPart Replace RegexpReplace StrPosition
  StartsWith Reverse Translate MD5 ToNumber ArraySize ArrayToString StringToArray ArrayContainsAll ArrayOverlaps
  Extract TimestampTrunc DateTrunc AtTimeZone Date StrToDate StrToTime UnixToTime DateFromParts
  TimestampFromParts MakeInterval DateBin CurrentDate CurrentTimestamp
  JSONExtract JSONExtractScalar JSONBExtract JSONBExtractScalar JSONBContains JSONBContainsTopKey
  JSONPath JSONPathRoot JSONPathKey JSONPathSubscript JSONBContainsAnyTopKeys JSONBContainsAllTopKeys
  RawString ByteString Kwarg IntDiv Cbrt Pi Sin Cos Tan Asin Acos Atan Atan2 Radians Degrees BitwiseAnd BitwiseOr
  Pad Ascii Chr RegexpCount Collate Slice ArrayPosition ArrayRemove ArrayContainedBy
  CurrentTime Localtimestamp TimeFromParts Overlaps JustifyDays JustifyHours JustifyInterval
row_functions: >
  age btrim cardinality jsonb_typeof json_typeof jsonb_array_length json_array_length make_date isfinite
  all row log10 to_char timezone make_timestamptz octet_length num_nulls num_nonnulls regexp_match
  regexp_split_to_array jsonb_extract_path_text
query_nodes: >
  Select From Where Group Having Order Ordered Limit Offset Fetch LimitOptions Distinct Star Alias TableAlias Table
  Subquery Join Lateral With CTE Union Intersect Except Exists Values Unnest Explode
  Rollup Cube GroupingSets Grouping Filter WithinGroup Window WindowSpec
  Count Sum Avg Min Max Stddev StddevPop StddevSamp Variance VariancePop Corr CovarPop CovarSamp
  RegrSlope RegrIntercept RegrR2 RegrCount PercentileCont PercentileDisc Mode LogicalAnd LogicalOr ArrayAgg GroupConcat
  RowNumber Rank DenseRank PercentRank CumeDist Ntile Lag Lead FirstValue LastValue NthValue
  AnyValue JSONArrayAgg GenerateSeries ExplodingGenerateSeries
query_functions: >
  every jsonb_agg json_build_object jsonb_build_object jsonb_array_elements jsonb_array_elements_text
types: >
  TEXT VARCHAR CHAR BPCHAR SMALLINT INT BIGINT DECIMAL FLOAT DOUBLE BOOLEAN
  DATE TIME TIMESTAMP TIMESTAMPTZ INTERVAL JSON JSONB UUID ARRAY
