"""Limits that a client checks too. This imports nothing, so that a command which needs them still starts quickly."""

MAX_UPLOAD_BYTES = 2 * 2**30
MAX_UPLOAD_FILES = 1000
UPLOAD_TOO_LARGE = "One load can have 1,000 files, and 2 GiB in all. Split the data, and load it part by part."
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".prn", ".xlsx", ".xlsm", ".xls", ".parquet")
"""Of the files in a folder that are loaded."""
MAX_ATTACHED_BYTES = 7 * 2**20
"""In base64, this leaves room for the rest of a request."""
