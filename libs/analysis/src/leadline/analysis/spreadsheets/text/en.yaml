result_sheet: Result
first_rows_sheet: First {count} rows only
totals_sheet: Totals
about_sheet: About
understood: Understood as
note: Note
data_through: Data reaches
as_of: Read at
time_zone: Time zone
long_numbers: Numbers with more than 15 digits are stored as text, so that they stay whole. Formulas such as SUM skip them.
long_texts: Texts were cut at a cell's limit of 32,767 characters. The CSV file has them whole.
