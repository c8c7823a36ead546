too_many_loads: Leadline is busy with other loads. Try again shortly.
not_with_a_datacenter: A project that reads from a DataCenter cannot have files too. Use another project.
not_stored: "Nothing was loaded, because PostgreSQL refused the rows: {reason}"
out_of_use: "Out of use until the model or the data is mended: {what}"

loaded_before: "Skipped {file}: load {load} already put it into {table}. --again loads it once more."
several_loaded_before: "Skipped {file} and {more} more, which are loaded already. --again loads them once more."
same_as_another: "Skipped {file}: it is a copy of {other}. --again loads both."
other_columns: >-
  Nothing was loaded: {file} lacks {missing} of table {table}, and has {new} instead. If that is the same column, give
  it the same header. Otherwise use --other-columns to keep both, or --table for a table of its own.
keep_both_columns: Keep the columns of both
which_table: >-
  Nothing was loaded: {file} has the columns of table {stored}, under another name. Load it with --table {stored} if it
  is more of the same, or with --table {table} for a table of its own.
into_stored: Load it into {table}
into_new: Make a new table, {table}
two_spellings: >-
  Nothing was loaded: {column} has {a} in one file and {b} in another. If those are the same, give
  --type "{column}=integer". If they differ, give --type "{column}=text".
two_spellings_of_text: >-
  Nothing was loaded: {column} has {a} in one file and {b} in another. If those are the same, write them as the stored
  rows do. If they differ, give --type "{column}=text".
ids_as_integer: "{a} and {b} are the same"
ids_as_text: "{a} and {b} are different"

overlap: "Nothing was loaded into {table}, because {found}. Choose: {options}."
overlap_of_keys: "{rows} of the new rows match stored ones by {key}"
overlap_of_days: "{days} days from {first} to {last} have rows already"
overlap_of_a_day: "{first} has rows already"
overlap_of_rows: "{rows} of the new rows are the same as stored ones"
overlap_of_names: "{name} has rows already"
among_files_keys: "the files or sheets share {rows} of their values of {key}"
among_files_days: "{days} days from {first} to {last} are in more than one file or sheet"
among_files_a_day: "{first} is in more than one file or sheet"
among_files_rows: "the files or sheets share {rows} of their rows"
key_in_doubt: the same {key} is stored for another day or file, which the new rows may follow or correct
key_repeats: the table's key comes again on other days or in other files, so it does not say which rows to update
blanks_unmatched: more than one file has rows with no {columns}, and nothing says whether those are the same
keys_on_other_days: "{rows} of the new rows match others by {key} that replacing dates would leave"
copies_by_other_names: files with different names have mostly the same rows, and only those named alike replace each other
overlap_in_replacement: >-
  Nothing was loaded into {table}, because {found}. Replace it with one file and then load the others, or give --again
  to keep all the rows.
overlap_of_sheets: >-
  Nothing was loaded from {file}, because {found}. Choose the sheets with --sheet, or give --again to keep all the rows.
only_sheet: Load only the sheet {sheet}
days_by_other_names: "{files} have rows for the same days"
separate: >-
  Nothing was loaded into {table}, because {found}. If they hold different rows, as two regions do, give --separate. If
  one is a later edition of the other, load only that one, or name both alike.
are_separate: They hold different rows
rows_unmatched: "{rows} earlier rows have no {columns}, and a later file may have them again"
unmatched: >-
  Nothing was loaded into {table}, because {found}. Give --unmatched replace if it has them all, or --unmatched keep if
  it has none of them.
unmatched_keep: Keep those rows
unmatched_replace: Delete them, as the later file has them
part_days: >-
  Nothing was loaded into {table}: a file starts or ends within a day, and the {column} of {rows} earlier rows of that
  day is outside its times. Give --part-days keep if the file has only part of the day, or --part-days replace if it
  has all of it.
part_days_keep: Keep those rows
part_days_replace: Delete them, and replace whole days
or_give_a_key: To update by key, give --mode update --key COLUMN.
mode_update: Update the rows with the same {key}
mode_replace_dates: Replace the rows of those dates
mode_add: Add all the rows
mode_replace: Replace the whole of {table}
no_such_key: "The key {key} is not a column of the file. It has {columns}."
needs_a_key: The file has no known key of {table}. Name its columns with --key.
needs_a_date: The file has no date column, so it cannot replace dates of {table}.
cannot_keep_columns: >-
  Nothing was loaded: the file lacks {columns}, and several rows share one {key}, so their stored values cannot be
  kept. Add those columns to the file, or give a --key that identifies one row.

column_added: "{column} is a new column. It is empty in the earlier rows."
column_widened: "{column} was {before} and is now {after}, so that the new values fit. No value changed."
columns_absent: "The file lacks {columns}, so the new rows are empty there."
columns_kept: "The file lacks {columns}, so updated rows keep their values there."
later_file_stands: "{rows} rows of earlier files gave way to those of later ones."
origin_column: The column {column} was added, from the name of each row's file, sheet or folder.
type_text: text
type_integer: whole numbers
type_number: decimal numbers
type_date: dates
type_timestamp: dates with times
type_timestamptz: times with a zone
type_boolean: true or false

no_such_load: There is no load {load} in this project.
no_such_table: No table {table} was loaded from files in this project.
undo_later_first: Load {later} changed the same table after load {load}. Undo that one first.
too_old_to_undo: Load {load} replaced rows more than {days} days ago, and they are no longer kept.
