# Parts of sentences
sheet: "{file}, sheet {sheet}"
and_others: "{where} and {count} more"
a_text: text
a_integer: a whole number
a_number: a number
a_date: a date
a_timestamp: a date or time without a time zone
a_timestamptz: a time with a time zone
a_boolean: true or false

# Why a row is set aside
is_title: above the header
is_units: units
is_header: the header again
is_total: a total
is_note: a note

# Refusals
empty: "{where} is empty."
no_table: "{where} holds no table. Leadline reads CSV, TSV, space-aligned text, xlsx, xls and Parquet. If it is a table in text, give --delimiter, --encoding or --header-row."
damaged: "{where} is damaged, cut short, or no workbook or Parquet file. Save or export it again."
encrypted: "{where} is protected by a password. Save a copy without one."
undecodable: "{where}, line {line}: this is not valid {encoding}. Name the encoding with --encoding, or save the file as UTF-8."
unknown_encoding: "--encoding {encoding} is not a known encoding. Examples are utf-8, gbk and cp1252."
unknown_delimiter: "--delimiter {delimiter} cannot part cells. Give one character such as ;, or tab, or spaces."
unknown_column: "--type names the column {column}, which none of the files has."
unknown_sheet: "--sheet names {name}, but no file has a table on a sheet of that name."
no_such_sheet: "{where} has no table on the sheets that --sheet names."
no_header_there: "{where}, line {line}: --header-row names this line, but no row begins on it."
open_quote: "{where}, line {line}: a quote opens a cell and is not closed properly. Close it, or double it if it is part of the text."
many_cells: "{where}, line {line}: the row has {cells} cells, ending in “{value}”, but the header has {columns}. Put quotes around any value that holds the delimiter, or add the missing heading. If the file was misread, give --delimiter or --header-row."
out_of_line: "{where}, line {line}: the values do not line up with the columns. Align them, or give --header-row or --delimiter."
not_as_asked: "{where}, line {line}: “{value}” in the column {column} is not {type}, or is not written like the others. Correct it, or name it with --empty if it means no value."
not_as_stored: "{where}, line {line}: “{value}” does not fit the stored column {column}, where each value is {type}. Correct it, name it with --empty if it means no value, or replace the table or load into another."
other_unit: "{where}, line {line}: “{value}” cannot be added to the amounts in {unit} of the column {column}. Convert it or load it into another table. To add it as it is, give --type."
other_scale: "{where} states its figures in {own}, so they cannot be added to those in {unit} of the column {column}. Convert them or load them into another table. To add them as they are, give --type {column}=number."
unstated_scale: "{where}: some of this table's files state their figures in {unit} and others state no unit, so the column {column} may mix two scales. Convert them or load them into another table. If the scale is the same, give --type {column}=number."
other_type: "--type asks for {type} in the column {column}, but the table stores {stored} there. Replace the table, or load into another."

# Limits
many_columns: "{where} has more than the limit of {limits.COLUMNS:,} columns."
long_cell: "{where}, line {line}: a cell is longer than the limit of {limits.CELL_CHARACTERS:,} characters, or a quote is not closed."
long_line: "{where} has a line longer than the limit of {limits.LINE_CHARACTERS:,} characters."
large_sheet: "{where} spans more than the limit of {limits.SHEET_CELLS:,} cells. Delete any stray cell far from the table, or save it as CSV."
large_workbook: "{where} unpacks to more than it states, or to more than the limit of {limits.WORKBOOK_MB:,} MB or {limits.PACKING} times its size. If it is a real workbook, save it as CSV."
large_parquet: "{where} unpacks to more than the limit of {limits.PARQUET_MB:,} MB. Load it in several parts."
many_doubts: "{where} has more than the limit of {limits.DOUBTFUL_ROWS:,} rows that look like totals or notes. Remove them, or load them with --keep-totals."
memory: "{where} cannot be read within the limit of {limits.MEMORY_MB:,} MB of memory. A sheet may span {limits.SHEET_CELLS:,} cells: delete any stray cell far from the table, or save it as CSV."

# Questions, and their choices
which_date: "{where}, line {line}: “{value}” in the column {column} can be read as more than one date, and nothing in the file says which. Choose with --date-order."
by_day_first: "Day first: {value} is {read}"
by_month_first: "Month first: {value} is {read}"
by_year_first: "Year first: {value} is {read}"
which_number: "{where}, line {line}: “{value}” in the column {column} may have a decimal mark or a thousands separator, and nothing in the file says which. Choose with --decimal."
by_point: "Decimal point: {value} is {read}"
by_comma: "Decimal comma: {value} is {read}"
which_header: "{where}, line {line}: this may be the header, or the file may have none. Choose with --header-row."
header_at: "Line {line} is the header"
header_none: There is no header
which_rows: "{where}, line {line}: “{value}” may be a total of other rows, which would count them twice, or a row of its own. Such rows: {count:,}. Choose with --unclear-rows totals or --unclear-rows data."
rows_are_totals: "They are totals: set them aside"
rows_are_data: "They are data: load them"

# Notes
hidden_sheet: "{where} is hidden and was skipped. Name it with --sheet to load it."
no_table_in_sheet: "{where} holds no table and was skipped."
uncalculated: "{where} has formulas that were saved without their results, so those cells are empty. Open it in a spreadsheet program and save it again."
encoding: "{where}: read as {encoding}. If letters look wrong, give --encoding."
nuls: "{where}: NUL characters were removed."
headless: "{where}: the first row looks like data, so it was loaded and the columns were numbered. If it is the header, give --header-row."
renamed: "{where}: the column “{heading}” is named {column}."
blank_labels: "{where}: {column} seems to be filled in only on the first row of each group. The blanks stay blank, so fill them down before grouping by it."
like_a_total: "{where}, line {line}: “{value}” was loaded as data, since it is not the sum of other rows."
set_aside: "Rows set aside as titles, totals or notes: {count:,}. To load totals too, give --keep-totals."
blanked: "{column}: cells read as empty: {count:,}, such as “{value}” ({where}, line {line})."
percent: "{column}: “{value}” is stored as {read}."
unit: "{column}: the numbers are in {unit}, so “{value}” is stored as {read}."
scaled: "The figures are stated in {unit}, and are stored as they are written."
as_date: "{column}: “{value}” was read as {read}. If that is wrong, give --type or --date-order."
read_date: "{column}: “{value}” ({where}, line {line}) was read as {read}. If that is wrong, give --date-order."
read_number: "{column}: “{value}” ({where}, line {line}) was read as {read}. If that is wrong, give --decimal."
codes: "{column} is text, so that values such as “{value}” keep every digit. To add them up, give --type."
lost_digits: "{column}: “{value}” ({where}, line {line}) is in scientific notation, so a spreadsheet has probably dropped digits of this id. It is kept as written. Export the column as text to get them back."
mixed_units: "{column} is text and cannot be summed: some values are in {unit}, but not “{value}” ({where}, line {line})."
stays_text: "{column} is text, because “{value}” ({where}, line {line}) is not {type}. Such cells: {count:,}. Correct them, or name those that mean no value with --empty; --type insists on a type."
mixed_ways: "{column} is text, because “{value}” ({where}, line {line}) is written another way than the values before it. Write them all alike."
